import asyncio
from dataclasses import dataclass, replace
from typing import Annotated, Any

from bot import describe, words
from bot.asking import Question, Refusal
from bot.command import Option, command
from bot.commands import choosing
from bot.commands.choosing import AsOf, Division
from bot.context import Context
from bot.forecasting.bracket_file import MOST_TEAMS, read_bracket, written
from bot.forecasting.draws import Draw, Tournament, draw_from_file
from bot.forecasting.forecasts import forecast_of
from bot.pictures.bracket import bracket_picture
from bot.reply import File, Reply
from bot.request import Upload
from bot.table import Heading, Table
from rating.forecast.bracket import Pick, Prospects, prospects

SHOWN_TEAMS = 16
SHOWN_ROUNDS = 3
FILE_WIDTH = 120
LAST_ROUNDS = ("Final", "Semifinals", "Quarterfinals")
LAST_HEADINGS = ("Win", "Final", "Semi")


@command(
    "bracket",
    "Each team's chances in a knockout, round by round, and the likeliest bracket",
    examples=["/bracket", "/bracket top:3", "/bracket bracket.csv"],
    details="Without a file it seeds the top of the table, with byes for the best. A file has the "
    "columns seed, team and, if there are several, region; two teams on one line play in. Games "
    "recorded with stage:postseason, or on and after start:, are taken as played.",
)
async def bracket(
    context: Context,
    file: Annotated[Upload | None, Option("A file of seeds: region, seed, team")] = None,
    *,
    top: Annotated[int | None, Option("Without a file, how many teams of the table: 8")] = None,
    division: Division = None,
    start: Annotated[str | None, Option("The bracket's first day: 2026-03-17")] = None,
    asof: AsOf = None,
) -> Reply:
    if top is not None and (file or not 2 <= top <= MOST_TEAMS):
        raise Refusal(f"Give either a file, or top: from 2 to {MOST_TEAMS} as in /bracket top:8")
    entries = await asyncio.to_thread(read_bracket, file.content) if file else None
    try:
        day = choosing.named_day(context, asof)
        first_day = choosing.named_day(context, start)
        tournament = Tournament(context.season, first_day, day)
        if entries:
            scope = context.scope(choosing.named_division(context, division))
            draw = await asyncio.to_thread(draw_from_file, entries, scope)
        else:
            within = choosing.table_division(context, division)
            draw = await asyncio.to_thread(tournament.draw_from_table, within, top)
    except Question as question:
        question.upload = Upload("bracket.csv", written(entries)) if entries else None
        raise
    divisions = {entrant.team.division for entrant in draw.entrants.values()}
    forecast = await forecast_of(context, divisions, day)
    title = " · ".join(filter(None, ["Bracket", context.league.name, *sorted(divisions)]))

    def worked_out() -> Reply:
        slots = draw.bracket
        chances = prospects(slots, forecast, tournament.known(slots))
        picture = bracket_picture(context.season, draw, chances)
        return replace(Knockout(draw, chances).reply(title), picture=picture)

    return await asyncio.to_thread(worked_out)


@dataclass(frozen=True)
class Knockout:
    draw: Draw
    prospects: Prospects

    @property
    def rounds(self) -> int:
        return int(self.prospects.through.shape[1])

    @property
    def chances(self) -> list[tuple[int, list[float]]]:
        """Each team's number and its chance of getting through each round, favourites first."""
        pairs = zip(self.prospects.teams.tolist(), self.prospects.through.tolist(), strict=True)
        return sorted(pairs, key=lambda pair: (pair[1][::-1], -self._seed(pair[0])), reverse=True)

    def _seed(self, number: int) -> int:
        return self.draw.entrants[number].seed

    def _name(self, number: int) -> str:
        return self.draw.entrants[number].team.name

    def reply(self, title: str) -> Reply:
        chances, played = self.chances, self.prospects.played
        alive = [pair for pair in chances if pair[1][-1] > 0]
        whole = len(chances) <= SHOWN_TEAMS and self.rounds <= SHOWN_ROUNDS
        notes = ["Chances of reaching each round and of winning it all, at neutral sites."]
        if played:
            notes.append(f"{words.counted(played, 'game')} taken as played.")
        if not whole:
            notes.append(f"The file has all {len(chances)} teams and every round.")
        return Reply(
            title=title,
            body=[
                self._table(chances if whole else alive[:SHOWN_TEAMS], SHOWN_ROUNDS),
                self._likeliest(SHOWN_ROUNDS),
            ],
            notes=notes,
            files=[] if whole else [File("bracket.txt", self._in_full(title).encode())],
            data={
                "rows": [self._row(number, through) for number, through in chances],
                "likeliest": [self._pick_data(pick) for pick in self.prospects.likeliest],
                "played": played,
            },
        )

    def _in_full(self, title: str) -> str:
        table = self._table(self.chances, self.rounds).text(FILE_WIDTH)
        return f"{title}\n\n{table}\n\n{self._likeliest(self.rounds)}\n"

    def _table(self, chances: list[tuple[int, list[float]]], rounds: int) -> Table:
        rounds = min(rounds, self.rounds)
        reached = [
            Heading(LAST_HEADINGS[left] if left < 3 else f"Last {2**left}", optional=left > 1)
            for left in reversed(range(rounds))
        ]
        rows = [
            [str(self._seed(number)), self._name(number), *map(_cell, through[-rounds:])]
            for number, through in chances
        ]
        others = list(map(self._name, self.draw.entrants))
        return Table([Heading("#"), Heading("Team", is_name=True), *reached], rows, {}, others)

    def _likeliest(self, rounds: int) -> str:
        lines = ["The likeliest bracket:"]
        for left in reversed(range(min(rounds, self.rounds))):
            picks = [
                pick for pick in self.prospects.likeliest if self.rounds - pick.round == left + 1
            ]
            lines.append(LAST_ROUNDS[left] if left < 3 else self._early_round(left, len(picks)))
            for pick in picks:
                winner, loser = self._name(pick.winner), self._name(pick.loser)
                lines.append(
                    f"• {winner} beat {loser}"
                    if pick.chance == 1
                    else f"• {winner} over {loser}, {words.percent(pick.chance)}"
                )
        return "\n".join(lines)

    def _early_round(self, left: int, games: int) -> str:
        return f"Last {2 * games}" if games == 2**left else "Opening round"

    def _row(self, number: int, through: list[float]) -> dict[str, Any]:
        entrant = self.draw.entrants[number]
        return {
            "team": describe.handle(entrant.team),
            "seed": entrant.seed,
            "region": entrant.region,
            "p_champion": through[-1],
            "p_rounds": through,
        }

    def _pick_data(self, pick: Pick) -> dict[str, Any]:
        winner, loser = (self.draw.entrants[number].team for number in (pick.winner, pick.loser))
        return {
            "round": pick.round + 1,
            "winner": describe.handle(winner),
            "loser": describe.handle(loser),
            "p": pick.chance,
        }


def _cell(chance: float) -> str:
    """What is settled is a fact, and no forecast."""
    return {0.0: "out", 1.0: "yes"}.get(chance) or words.percent(chance)
