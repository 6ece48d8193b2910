"""What stands behind a team's card: its games to come, and its games by quadrant."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from typing import Any

from bot import words
from bot.leagues.forecasts.quadrant_games import QuadrantGame
from bot.leagues.forecasts.team_outlook import ComingGame, TeamOutlook
from bot.leagues.tables.own_games import Meeting
from bot.leagues.tables.team_sheet import TeamProfile
from bot.views import describe, meetings
from bot.views.cards import BELOW, TableCard, TableLine
from bot.views.chances import REMOTE_TIE, score_figures
from bot.views.naming import title_of, titled
from bot.views.pictures.framing import DESCRIBED_TEAMS, frame
from bot.views.prospects import projected_data, projected_text
from bot.views.table import Heading, Table
from bot.views.view import Picture, View
from storage.records import Game, Home

_SITES = {"@": "@ is away", "n": "n is a neutral site"}
_SITE_NAMES = {1: "home", 0: "neutral", -1: "away"}


def schedule_view(profile: TeamProfile, outlook: TeamOutlook, page: slice, today: dt.date) -> View:
    season, team, shown = profile.season, profile.team, outlook.coming[page]
    data = {
        "team": describe.handle(team),
        "games": [_coming_data(each) for each in outlook.coming],
        **projected_data(outlook),
    }
    title = titled(team.name, f"{words.counted(len(outlook.coming), 'game')} to play")
    if not shown:
        return View(title, ["A scorer can add some with /fixture or /import."], data=data)
    has_ties = any(each.tie >= REMOTE_TIE for each in outlook.coming)
    tie = "Draw" if season.settings.record_form else "Tie"
    headings = ["Win", tie] if has_ties else ["Win"]
    marks = [_mark(each.game, each.site) for each in shown]
    lines = [
        TableLine(
            rank=profile.sheet.table.rank_of(each.opponent) if profile.sheet else None,
            name=each.opponent.name,
            cells=[_when(each.game), *_expected(each.score)],
            chances=(chances := [each.win, each.tie] if has_ties else [each.win]),
            percents=list(map(words.percent, chances)),
        )
        for each in shown
    ]
    projected = projected_text(season, team, outlook)
    projected = projected and f"Projected record: {projected}."
    notes = _notes(profile, marks, today)
    card = TableCard(
        frame=frame(season, _label(profile, "To play"), team.name, projected, *notes),
        headings=["Date", "Projected", *headings] if shown[0].score else ["Date", *headings],
        rows=_with_sites(lines, marks),
        lines={},
        needed=1,
        rank_heading="No.",
    )
    said = [f"{line.name} {line.percents[0]}" for line in card.rows]
    return View(
        title=title,
        body=[_schedule_table(lines, marks, headings), *filter(None, [projected])],
        notes=notes,
        picture=_picture(profile, "schedule.png", "chances of winning", card, said),
        data=data,
    )


def _schedule_table(lines: Sequence[TableLine], marks: Sequence[str], odds: Sequence[str]) -> Table:
    """A phone has room for the opponent's rank or for a draw, which is too common to leave out."""
    has_ranks = "Draw" not in odds
    return Table(
        headings=[
            *map(Heading, ("Date", "")),
            Heading("Opponent", is_name=True),
            *([Heading("No.", optional=True)] if has_ranks else []),
            *(Heading(text, optional=text == "Tie") for text in odds),
        ],
        rows=[
            [
                line.cells[0],
                mark,
                line.name,
                *([str(line.rank or "-")] if has_ranks else []),
                *line.percents,
            ]
            for line, mark in zip(lines, marks, strict=True)
        ],
    )


def quadrants_view(
    profile: TeamProfile, games: Sequence[QuadrantGame], page: slice, today: dt.date
) -> View:
    season, team, shown = profile.season, profile.team, games[page]
    marks = [_mark(each.what.game, each.site) for each in shown]
    lines = [
        TableLine(
            rank=each.opponent_rank,
            name=each.opponent.name,
            cells=[
                _result(each.what),
                "" if each.efficiency is None else f"{each.efficiency:+z.0f}",
                _when(each.what.game),
            ],
        )
        for each in shown
    ]
    starts = {each.quadrant: at for at, each in reversed(list(enumerate(shown)))}
    groups = {at: _quadrant(games, quadrant) + BELOW for quadrant, at in starts.items()}
    table = Table(
        headings=[*map(Heading, ("NET", "")), Heading("Opponent", is_name=True), Heading("Result")],
        rows=[
            [str(line.rank), mark, line.name, line.cells[0]]
            for line, mark in zip(lines, marks, strict=True)
        ],
        lines=groups,
    )
    basis = "By our estimate of the NET."
    if any(isinstance(each.what, ComingGame) for each in shown):
        basis += " A game to come has the chance of a win."
    notes = [basis, *_notes(profile, marks, today)]
    efficiency = "Eff is the lead in points per 100 possessions."
    card = TableCard(
        frame=frame(season, _label(profile, "By quadrant"), team.name, efficiency, *notes),
        headings=["Result", "Eff", "Date"],
        rows=_with_sites(lines, marks),
        lines=groups,
        needed=1,
        rank_heading="NET",
    )
    said = [f"{line.name} {line.cells[0]}" for line in card.rows]
    return View(
        title=titled(team.name, "Games by quadrant"),
        body=[table],
        notes=notes,
        picture=_picture(profile, "quadrants.png", "games by quadrant", card, said),
        data={"team": describe.handle(team), "games": list(map(_quadrant_data, games))},
    )


def _mark(game: Game, site: float) -> str:
    return "@" if site < 0 else "n" if game.home is Home.NEUTRAL else ""


def _with_sites(lines: Sequence[TableLine], marks: Sequence[str]) -> list[TableLine]:
    forms = {"@": "@ {}", "n": "{} (n)", "": "{}"}
    pairs = zip(lines, marks, strict=True)
    return [line._replace(name=forms[mark].format(line.name)) for line, mark in pairs]


def _when(game: Game) -> str:
    if game.postponed:
        return "Ppd"
    if game.date:
        return words.day(game.date, game.date)
    return f"Rd {game.round}" if game.round else ""


def _expected(score: tuple[float, float] | None) -> list[str]:
    """Its cell, if the league has scores."""
    return ["-".join(score_figures(*score))] if score else []


def _result(what: Meeting | ComingGame) -> str:
    if isinstance(what, ComingGame):
        return words.percent(what.win)
    return f"{what.letter} {meetings.score(what)}".strip()


def _quadrant(games: Sequence[QuadrantGame], quadrant: int) -> str:
    own = (each.what for each in games if each.quadrant == quadrant)
    letters = Counter(what.letter for what in own if isinstance(what, Meeting))
    return f"Quadrant {quadrant}: {letters['W']}-{letters['L']}"


def _notes(profile: TeamProfile, marks: Sequence[str], today: dt.date) -> list[str]:
    key = words.listed(text for mark, text in _SITES.items() if mark in marks)
    through = profile.asof and f"From games through {words.day(profile.asof, today)}"
    return [f"{text}." for text in (key, through) if text] + [*profile.season.league.credits]


def _label(profile: TeamProfile, subject: str) -> str:
    return titled(title_of(profile.season, profile.team.division), subject)


def _picture(
    profile: TeamProfile, name: str, subject: str, card: TableCard, said: Sequence[str]
) -> Picture:
    async def drawn() -> TableCard:
        return card

    def describe() -> str:
        return f"{profile.team.name}, {subject}: {words.listed(said, DESCRIBED_TEAMS)}."

    return Picture(name, describe, drawn, profile.season.league.id)


def _game_data(game: Game, site: float) -> dict[str, Any]:
    day = game.date.isoformat() if game.date else None
    return {"id": game.number, "date": day, "site": _SITE_NAMES[round(site)]}


def _coming_data(each: ComingGame) -> dict[str, Any]:
    chances = {"p_win": each.win, "p_tie": each.tie, "expected_score": each.score}
    return _game_data(each.game, each.site) | {"opponent": describe.handle(each.opponent)} | chances


def _quadrant_data(each: QuadrantGame) -> dict[str, Any]:
    what = each.what
    return _game_data(what.game, each.site) | {
        "opponent": describe.handle(each.opponent),
        "opponent_rank": each.opponent_rank,
        "quadrant": each.quadrant,
        "result": what.letter if isinstance(what, Meeting) else None,
        "efficiency": each.efficiency,
        "p_win": what.win if isinstance(what, ComingGame) else None,
    }
