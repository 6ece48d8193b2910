"""The team-by-team grid, in chat and as a file."""

import datetime as dt
import math
from string import ascii_uppercase

from bot import words
from bot.leagues.season import Season
from bot.leagues.tables.rankings import Rankings
from bot.leagues.tables.win_grid import WinGrid
from bot.views import describe, listing
from bot.views.cards import GridCard, GridCell
from bot.views.league import file_stem
from bot.views.naming import title_of, titled
from bot.views.pictures.framing import DESCRIBED_TEAMS, frame
from bot.views.table import Heading, Table
from bot.views.view import File, Picture, View

KEY = "Each row's wins against each column."


def grid_view(rankings: Rankings, grid: WinGrid, conference: str | None, today: dt.date) -> View:
    """Of one page of a table, which has fewer rows than there are letters."""
    season, label = rankings.season, titled(listing.title(rankings), conference)
    names, wins = [team.name for team in grid.teams], grid.wins.tolist()
    letters = ascii_uppercase[: len(names)]
    rows = [
        [letter, name, *("x" if at == row else _shown(of) or "." for at, of in enumerate(own))]
        for row, (letter, name, own) in enumerate(zip(letters, names, wins, strict=True))
    ]
    headings = [Heading(""), Heading(season.noun.title(), is_name=True)]
    key = KEY if season.settings.ties == "refused" else f"{KEY} A tie is half a win."
    notes = [key, f"Order: {listing.basis(rankings, today)}", *_left_out(grid)]

    async def card() -> GridCard:
        leads = (grid.wins - grid.wins.T).tolist()
        cells = [
            [GridCell(_shown(won), lead) for won, lead in zip(*row, strict=True)]
            for row in zip(wins, leads, strict=True)
        ]
        return GridCard(frame(season, label, "Who beat whom", *notes), letters, names, cells)

    def described() -> str:
        return f"Grid of the wins between {words.listed(names, DESCRIBED_TEAMS)}."

    table = Table([*headings, *(Heading(letter, optional=True) for letter in letters)], rows)
    is_cut = not table.text().partition("\n")[0].endswith(f" {letters[-1:]}")
    cut = ["The picture has the columns that do not fit."] if is_cut else []
    return View(
        title=titled(label, "Who beat whom"),
        body=[table],
        notes=[*notes, *cut, *season.league.credits],
        picture=Picture("grid.png", described, card, season.league.id) if names else None,
        data={
            "teams": list(map(describe.handle, grid.teams)),
            "wins": [[None if math.isnan(won) else won for won in row] for row in wins],
        },
    )


def grid_rows(grid: WinGrid) -> list[list[str]]:
    """For a spreadsheet."""
    names = [team.name for team in grid.teams]
    if len(set(names)) < len(names):
        names = describe.names(grid.teams)
    rows = [
        [name, *("" if math.isnan(won) else f"{won:.1f}".removesuffix(".0") for won in own)]
        for name, own in zip(names, grid.wins.tolist(), strict=True)
    ]
    return [["wins", *names], *rows]


def grid_export_view(season: Season, division: str, grid: WinGrid, content: bytes) -> View:
    teams = words.counted(len(grid.teams), season.noun)
    return View(
        body=[f"{title_of(season, division)}: the grid of {teams}."],
        notes=[
            KEY,
            "For dates, scores and each tie, use /export.",
            *_left_out(grid),
            *season.league.credits,
        ],
        files=[File(f"{file_stem(season)}-grid.csv", content)],
        data={"teams": len(grid.teams)},
    )


def _shown(wins: float) -> str:
    if math.isnan(wins):
        return ""
    return f"{int(wins) or ''}½" if wins % 1 else f"{wins:.0f}"


def _left_out(grid: WinGrid) -> list[str]:
    games = words.counted(grid.left_out, "game")
    return [f"Left out: {games} of more than one against one."] if grid.left_out else []
