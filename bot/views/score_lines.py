"""Games in the few words of a scoreboard: "(3) Otters @ (1) Herons", "Herons 58% · 74-71"."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from bot import words
from bot.leagues.forecasts.game_day import Billing, Odds
from bot.leagues.season import Season
from bot.views import describe
from bot.views.chances import REMOTE_TIE, score_figures, split
from bot.views.naming import titled
from bot.views.short_forms import without_club
from bot.views.table import shortened
from storage.records import Game

NAME_WIDTH = 14
"""Two such names and their ranks fill a line of a phone."""
LIKELY_TIE = 0.15


class Scoreboard:
    """Of the games in one reply. A long name takes its usual short form, and is never cut."""

    def __init__(self, season: Season, games: Iterable[Game]) -> None:
        self.season = season
        teams = {game.number: (game, season.teams_in(game)) for game in games}
        short = _short_names(frozenset(team.name for _, of in teams.values() for team in of))
        self._sides = {
            number: describe.side_names(
                game, describe.names([team._replace(name=short[team.name]) for team in of])
            )
            for number, (game, of) in teams.items()
        }

    def sides(self, game: Game) -> list[str]:
        return self._sides[game.number]

    def pairing(self, billing: Billing) -> str:
        """With ranks, and with the result once there is one."""
        game, sides = billing.game, self.sides(billing.game)
        if game.is_duel:
            ranked = zip(sides, billing.ranks, strict=True)
            sides = [f"({rank}) {name}" if rank else name for name, rank in ranked]
        return describe.outcome(game, *sides, home_first=self.season.settings.home_first)

    def forecast(self, billing: Billing, *, with_score: bool = True) -> str:
        """The favourite's chance or, where draws are common, all three. Then the score."""
        odds = billing.odds
        if odds is None:
            return ""
        if is_three_way(self.season, odds):
            order = -1 if self.season.settings.names_second_first(billing.game) else 1
            shares = split(("", ""), *(odds.first, odds.tie, odds.second)[::order])
            percents = (shares.first.percent, shares.tie, shares.second.percent)
            chances = " / ".join(each.removesuffix("%") for each in percents) + "%"
            return titled(chances, _projected(odds, order) if with_score else "")
        if round(odds.first, 2) == round(odds.second, 2):
            return "Even"
        order = 1 if odds.first > odds.second else -1
        favourite, _ = self.sides(billing.game)[::order]
        chances = f"{favourite} {words.percent(max(odds.first, odds.second))}"
        return titled(chances, _projected(odds, order) if with_score else "")


def is_three_way(season: Season, odds: Odds | None) -> bool:
    """In soccer and chess that holds for every game, so that a day's lines read alike."""
    return odds is not None and odds.tie > (
        REMOTE_TIE if season.settings.home_first else LIKELY_TIE
    )


@lru_cache(maxsize=256)
def _short_names(names: frozenset[str]) -> Mapping[str, str]:
    plain = list(map(without_club, names))
    distinct = plain if len(set(plain)) == len(names) else list(names)
    pairs = zip(names, shortened(distinct, NAME_WIDTH), strict=True)
    return {name: name if "…" in short else short for name, short in pairs}


def _projected(odds: Odds, order: int) -> str:
    figures = score_figures(*odds.scores)[::order] if odds.scores else []
    return (" to " if "-" in "".join(figures) else "-").join(figures)
