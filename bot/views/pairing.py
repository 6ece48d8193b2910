"""Proposed games, sign-ups and challenges in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot.leagues.pairing.formats import PairingRequest
from bot.leagues.pairing.slates import Bout, Slate, as_now
from bot.leagues.season import Lineup, Season
from bot.leagues.tables.moves import Moves
from bot.views import describe
from bot.views.moves import move_lines
from bot.views.naming import titled
from bot.views.view import View, headed, paragraphs
from bot.words import counted, listed, percent
from storage.records import Game, Team

SHORT_NAME = 20
"""On a button, which has to hold two."""


def slate_view(season: Season, slate: Slate, results: Sequence[Game | None]) -> View:
    players = (as_now(season, player, slate.division) for player in slate.players)
    new = [player.name for player in players if not player.number]
    is_all_new = len(new) == len(slate.players) > 2
    lines = [
        describe.line(season, result) if result else _line(season, slate, bout, not is_all_new)
        for bout, result in zip(slate.bouts, results, strict=True)
    ]
    first, last = slate.bouts[0].round, slate.bouts[-1].round
    if slate.format is None:
        title, body = f"Next opponents for {slate.players[0].name}", ["\n".join(lines)]
    elif len(lines) == 1 and not slate.format.rotates(len(slate.players)):
        title, body = "Fair sides", lines
    else:
        title = f"Round {first}" if first == last else f"Rounds {first} to {last}"
        body = _by_round(slate, lines)
    notes = [f"New here, so rated as any newcomer: {listed(new)}."] if new else []
    if is_all_new:
        notes = ["Everyone is new here. The sides get fairer with each result."]
    if not all(results):
        notes.append("Press who won, or type it with its score in /result.")
    return View(titled(title, slate.division), body, notes, data=slate_data(season, slate))


def _by_round(slate: Slate, lines: Sequence[str]) -> list[str]:
    is_one = slate.bouts[0].round == slate.bouts[-1].round
    groups = []
    for number, group in groupby(zip(slate.bouts, lines, strict=True), lambda each: each[0].round):
        bouts, texts = zip(*group, strict=True)
        playing = {seat for bout in bouts for side in bout.sides for seat in side}
        out = [player.name for seat, player in enumerate(slate.players) if seat not in playing]
        rest = f"Sitting out: {listed(out, len(out))}" if out else ""
        groups.append(["" if is_one else f"Round {number}", *texts, rest])
    return paragraphs(*groups)


def _line(season: Season, slate: Slate, bout: Bout, with_odds: bool = True) -> str:
    first, second = (
        describe.joined((player.name for player in lineup), most=None)
        for lineup in slate.lineups(season, bout)
    )
    between = "\nvs " if len(bout.first) > 2 else " vs "
    if not with_odds:
        return first + between + second
    chance = round(bout.p_first, 2)
    return f"{first} ({percent(chance)}){between}{second} ({percent(1 - chance)})"


def slate_data(season: Season, slate: Slate) -> dict[str, Any]:
    games = []
    for bout in slate.bouts:
        first, second = lineups = slate.lineups(season, bout)
        sides = [list(map(describe.handle, lineup)) for lineup in lineups]
        games.append(
            {
                "first": describe.lineup_handle(first),
                "second": describe.lineup_handle(second),
                "sides": [{"members": each, "score": None, "place": None} for each in sides],
                "round": bout.round,
                "p_first": bout.p_first,
            }
        )
    return {"games": games}


def win_label(lineups: Sequence[Lineup], winner: int) -> str:
    won, lost = lineups[winner], lineups[1 - winner]
    if len(won) == len(lost) == 1:
        return f"{_short(won[0])} beat {_short(lost[0])}"
    if len(won) > 2:
        return f"{_short(won[0])}'s side won"
    return f"{describe.joined(map(_short, won))} won"


def _short(player: Team) -> str:
    name, half = player.name, SHORT_NAME // 2
    return name if len(name) <= SHORT_NAME else f"{name[:half]}…{name[1 - half :]}"


def sign_up_view(format: PairingRequest, division: str, names: Sequence[str]) -> View:
    size = format.size
    left = counted(format.places - len(names), "more player")
    return View(
        title=titled(f"Who is in for {size} v {size}? {len(names)} of {format.places}", division),
        body=[", ".join(names) or "Nobody yet."],
        notes=[f"With {left}, I pick fair sides."],
        data={"games": [], "players": list(names)},
    )


def challenge_view(season: Season, slate: Slate, if_won: Sequence[Moves]) -> View:
    challenger, challenged = slate.players
    stakes = [
        headed(f"If {winner.name} wins", move_lines(Moves(moves.moves)))
        for winner, moves in zip(slate.players, if_won, strict=True)
    ]
    return View(
        title=titled(f"{challenger.name} challenges {challenged.name}", slate.division),
        body=paragraphs([_line(season, slate, slate.bouts[0])], *stakes),
        notes=[f"Only {challenged.name} can answer."],
        data=slate_data(season, slate),
    )
