"""Proposed games, sign-ups and challenges in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot.leagues.pairing.sign_ups import SignUp
from bot.leagues.pairing.slates import ProposedGame, Slate, current_record
from bot.leagues.season import Lineup, Season
from bot.leagues.tables.moves import Moves
from bot.views import describe
from bot.views.moves import move_lines
from bot.views.naming import titled
from bot.views.view import View, headed, paragraphs
from bot.words import counted, listed, percent
from storage.records import Game, Team

HOW_TO_RECORD = "Press who won, or type it with its score in /result."
SHORT_NAME = 20
"""On a button, which has to hold two."""


def slate_view(season: Season, slate: Slate, results: Sequence[Game | None]) -> View:
    players = (current_record(season, player, slate.division) for player in slate.players)
    new = [player.name for player in players if not player.number]
    is_all_new = len(new) == len(slate.players) > 2
    lines = [
        describe.line(season, result) if result else _line(season, slate, game, not is_all_new)
        for game, result in zip(slate.games, results, strict=True)
    ]
    if slate.format is None:
        title, body = f"Next opponents for {slate.players[0].name}", ["\n".join(lines)]
    elif len(lines) == 1 and not slate.rotates:
        title, body = "Fair sides", lines
    else:
        first, last = slate.games[0].round, slate.games[-1].round
        title = f"Rounds {first} to {last}" if slate.has_rounds else f"Round {first}"
        body = _by_round(slate, lines)
    notes = []
    if is_all_new:
        notes.append("Everyone is new here. The sides get fairer with each result.")
    elif new:
        notes.append(f"New here, so rated as any newcomer: {listed(new)}.")
    if not all(results):
        notes.append(HOW_TO_RECORD)
    return View(titled(title, slate.division), body, notes, data=_data(season, slate))


def _by_round(slate: Slate, lines: Sequence[str]) -> list[str]:
    groups = []
    for number, group in groupby(zip(slate.games, lines, strict=True), lambda each: each[0].round):
        games, texts = zip(*group, strict=True)
        playing = {index for game in games for side in game.sides for index in side}
        out = [player.name for index, player in enumerate(slate.players) if index not in playing]
        resting = f"Sitting out: {listed(out, len(out))}" if out else ""
        groups.append([f"Round {number}" if slate.has_rounds else "", *texts, resting])
    return paragraphs(*groups)


def _line(season: Season, slate: Slate, game: ProposedGame, with_odds: bool = True) -> str:
    first, second = (
        describe.joined((player.name for player in lineup), most=None)
        for lineup in slate.lineups(season, game)
    )
    between = "\nvs " if len(game.first) > 2 else " vs "
    if not with_odds:
        return first + between + second
    chance = round(game.p_first, 2)
    return f"{first} ({percent(chance)}){between}{second} ({percent(1 - chance)})"


def _data(season: Season, slate: Slate) -> dict[str, Any]:
    games = []
    for game in slate.games:
        first, second = lineups = slate.lineups(season, game)
        sides = [list(map(describe.handle, lineup)) for lineup in lineups]
        games.append(
            {
                "first": describe.lineup_handle(first),
                "second": describe.lineup_handle(second),
                "sides": [{"members": each, "score": None, "place": None} for each in sides],
                "round": game.round,
                "p_first": game.p_first,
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


def sign_up_view(sign_up: SignUp) -> View:
    size, capacity, names = sign_up.format.size, sign_up.format.capacity, [*sign_up.names.values()]
    return View(
        title=titled(
            f"Who is in for {size} v {size}? {len(names)} of {capacity}", sign_up.division
        ),
        body=[", ".join(names) or "Nobody yet."],
        notes=[f"With {counted(capacity - len(names), 'more player')}, I pick fair sides."],
        data={"games": [], "players": names},
    )


def challenge_view(season: Season, slate: Slate, if_won: Sequence[Moves]) -> View:
    challenger, challenged = slate.players
    stakes = [
        headed(f"If {winner.name} wins", move_lines(Moves(moves.moves)))
        for winner, moves in zip(slate.players, if_won, strict=True)
    ]
    return View(
        title=titled(f"{challenger.name} challenges {challenged.name}", slate.division),
        body=paragraphs([_line(season, slate, slate.games[0])], *stakes),
        notes=[f"Only {challenged.name} can answer."],
        data=_data(season, slate),
    )
