"""The forecast's log loss on real seasons, each game predicted from earlier days only.

Run as `python -m benchmarks.forecast`. Betting lines are read for comparison, never as an input.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import partial

import numpy as np

from benchmarks.reference import reference
from benchmarks.seasons import generate_league, load_season, read_rows
from benchmarks.timing import best_times
from rating.forecast.backtest import accuracy, log_loss
from rating.forecast.fitting import fit_forecast
from rating.forecast.model import Forecast
from rating.games import Flags, Floats, Games
from rating.solver import logistic
from rating.system import Options
from rating.systems import SYSTEMS, rate

LINES = {"line_espn": "ESPN", "line_open": "opening line", "line": "closing line"}
POINTS_A_LOG_ODD = 6.1


@dataclass(frozen=True)
class Trial:
    games: Games
    judged: Flags
    refit_days: int
    previous: Forecast | None = None

    def winners_only(self) -> "Trial":
        blank = np.full(len(self.games), np.nan)
        return replace(self, games=replace(self.games, first_score=blank, second_score=blank))

    def calls(self) -> Floats:
        """Rows of the outcomes, the forecast's chances and Elo's."""
        games, opening = self.games, self.games.day[self.judged].min()
        stretch = (games.day - opening) // self.refit_days
        calls = []
        for each in np.unique(stretch[self.judged]):
            past, next_ = (
                games.select(stretch < each),
                games.select(self.judged & (stretch == each)),
            )
            pairs = next_.first, next_.second, next_.site
            elo = rate(SYSTEMS["elo"], past, Options()).chance
            assert elo is not None
            ours = fit_forecast(past, self.previous).chances(*pairs).share
            calls.append([next_.outcome, ours, elo(*pairs)])
        return np.hstack(calls)


def second_half(games: Games) -> Trial:
    return Trial(games, games.day >= np.sort(games.day)[len(games) // 2], refit_days=7)


def basketball(year: int) -> tuple[Trial, list[str]]:
    """From January 1, with the season before as the prior where there is a file of it."""
    games, names = load_season(reference(f"college-basketball/games_{year}.csv"))
    previous = None
    if (before := reference(f"college-basketball/games_{year - 1}.csv")).exists():
        earlier, former = load_season(before)
        numbers = [former.index(name) if name in former else -1 for name in names]
        previous = fit_forecast(earlier).renumbered(np.array(numbers))
    return Trial(games, games.day >= date(year, 1, 1).toordinal(), 1, previous), names


def with_lines(year: int) -> tuple[Trial, Floats]:
    """Only the games that have all three lines, and those lines."""
    trial, names = basketball(year)
    lines = {
        (date.fromisoformat(row["date"]).toordinal(), row["home"], row["away"]): [
            float(row[column] or "nan") for column in LINES
        ]
        for row in read_rows(reference(f"college-basketball/lines_{year}.csv"))
    }
    games = trial.games
    keys = zip(games.day, games.first, games.second, strict=True)
    found = np.array([lines.get((day, names[a], names[b]), [np.nan] * 3) for day, a, b in keys])
    judged = trial.judged & ~np.isnan(found).any(axis=1)
    return replace(trial, judged=judged), found[judged]


def youth_hockey(season: str) -> Iterator[Trial]:
    path = reference(f"youth-hockey/games_{season}.csv")
    for division in sorted({row["division"] for row in read_rows(path)}):
        yield second_half(load_season(path, division=division)[0])


def spanish_football() -> Trial:
    rows = read_rows(reference("layouts/football_data_spain.csv"))
    names = sorted({row["HomeTeam"] for row in rows})
    games = Games.of(
        len(names),
        [names.index(row["HomeTeam"]) for row in rows],
        [names.index(row["AwayTeam"]) for row in rows],
        first_score=[int(row["FTHG"]) for row in rows],
        second_score=[int(row["FTAG"]) for row in rows],
        site=1,
        day=[datetime.strptime(f"{row['Date']}Z", "%d/%m/%Y%z").toordinal() for row in rows],
    )
    return second_half(games)


def report(title: str, trials: Iterable[Trial]) -> None:
    outcome, ours, elo = np.hstack([trial.calls() for trial in trials])
    print(
        f"{title:<42}{len(outcome):>7,} games  log loss {log_loss(ours, outcome):.4f}"
        f"  right {accuracy(ours, outcome):.1%}  Elo {log_loss(elo, outcome):.4f}"
    )


def time_fits() -> None:
    for teams, count in ((12, 60), (64, 1_100), (365, 5_800), (5_000, 250_000)):
        taken = best_times({"fit": partial(fit_forecast, generate_league(teams, count))})["fit"]
        print(f"One fit, {teams:,} teams and {count:,} games: {taken * 1000:.1f} ms")


def main() -> None:
    lined, lines = zip(*map(with_lines, (2023, 2024, 2025)), strict=True)
    report("Basketball 2023-25, from January 1", lined)
    outcome = np.concatenate([trial.games.outcome[trial.judged] for trial in lined])
    for name, line in zip(LINES.values(), np.vstack(lines).T, strict=True):
        print(f"  {name}: {log_loss(logistic(line / POINTS_A_LOG_ODD), outcome):.4f}")
    report("  without the previous season", [replace(trial, previous=None) for trial in lined])
    boxless = [replace(each, games=replace(each.games, box=each.games.box * 0)) for each in lined]
    report("  without box scores", boxless)
    seasons = [basketball(year)[0] for year in (2023, 2024, 2025, 2026)]
    autumns = [replace(trial, judged=~trial.judged) for trial in seasons]
    report("Basketball 2023-25, November and December", autumns[:3])
    report("Basketball 2026, from January 1", seasons[3:])
    report("Basketball 2026, November and December", autumns[3:])
    college = {
        season: second_half(load_season(reference(f"college-hockey/games_{season}.csv"))[0])
        for season in ("2019-20", "2023-24", "2024-25", "2020-21", "2025-26")
    }
    judged = list(college.values())[:3]
    report("College hockey 2019-20, 2023-24, 2024-25", judged)
    report("  winners only", [trial.winners_only() for trial in judged])
    report("College hockey 2020-21, 2025-26", list(college.values())[3:])
    report("Youth hockey 2023-24", youth_hockey("2023-24"))
    report("Youth hockey 2022-23", youth_hockey("2022-23"))
    report("Spanish football 2025-26", [spanish_football()])
    time_fits()


if __name__ == "__main__":
    main()
