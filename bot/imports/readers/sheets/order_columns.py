"""Finds finishing orders in a sheet, and gives them a row for each player, whatever their form."""

import re
from collections import Counter
from itertools import product, zip_longest

from bot import limits
from bot.imports.readers.cells.date_cells import looks_like_date
from bot.imports.readers.cells.keywords import flag_of, outcome_of
from bot.imports.readers.cells.score_cells import has_pair, is_amount, place_of
from bot.imports.readers.cells.text import is_nothing, key_of
from bot.imports.readers.columns import Columns
from bot.imports.readers.headings import PAIRS, SIDES, usual_role
from bot.imports.readers.sheets.column_detection import NUMBERED_PLAYER, Sheet
from bot.imports.readers.sheets.implied_columns import Cells, role_cells
from bot.imports.readers.sheets.player_headings import PLAYER, place_headed
from bot.imports.readers.sheets.sections import carried_down
from bot.imports.readers.sheets.unread_columns import unread_columns

_HEADINGS = {
    "player": "player(name)? (full)?name driver(name)? rider athlete runner golfer competitor "
    "participant person user(name)? spieler(name)? jugador jogador joueur piloto fahrer nombre nom "
    "(racer|swimmer|skier|sailor|bowler|entrant|contestant)(name)? (last|sur|family)name "
    "abbreviation (horse|boat|bot|model|display|nick|riot)name team(name)? school club",
    "place": "positionorder (finish(ing)?|final|race|overall|end)(pos(ition)?|place|rank) "
    "finish place(ment)? placing pos(ition)? rank(ing)? standing result platz(ierung)? rang puesto "
    "posicion plaats (?!.*(start|grid|qual|prev|seed|before|after|table|world)).*(position|place)",
    "side": "side team(number|id|name)? pair",
    "won": "won win winner iswinner result outcome wl",
    "high_score": "victorypoints vps?",
    "low_score": "strokes topar (lap|race|finish|best|total|chip)time",
    "amount": "score finalscore totalscore total points pts totalpoints punkte puntos net time",
}
"""For each role, patterns of its headings, best first."""
_AS_NAMED = {"team": "player", "team_score": "amount", "score": "amount"}
_LOOKS = {
    "player": lambda cell: not is_amount(cell),
    "place": place_of,
    "side": bool,
    "won": lambda cell: flag_of(cell) is not None or outcome_of(cell),
}
_GAME = re.compile(
    r"(board)?(game|match|race|event|heat|table|session|round|play|hand|tournament|grandprix|track"
    r"|course|spiel|runde|partie|partida|carrera)(id|n[or]|num(ber)?|name|title)?"
)
_STANDINGS = frozenset(["wins", "losses", "played", "gp", "rating", "elo", "record", "w", "l"])
_ABOUT_THE_GAME = (
    *("date", "time", "season", "year", "id", "division", "lineups"),
    *("status", "round", "stage", "ending", "venue_name", "notes"),
)
_OF_A_PLAYER = {
    "amount": "score|points|pts|total|punkte|puntos|time",
    "high_score": "vp|victorypoints",
    "place": "place|placement|rank|pos|position|finish|platz",
}
_BETWEEN = re.compile("[,&/+;|]| and ")
_GIVEN_NAME = re.compile("(first|given|fore)name")
_WINDS = ("east", "south", "west", "north")
_PERSON = re.compile(r"[^\W\d_]{2,}([ .'-]+[^\W\d_]+)*\.?")
_NOT_A_PERSON = re.compile("total|sum|average|avg|mean|players|duration|minutes|length|max|min")


def order_columns(sheet: Sheet) -> Columns | None:
    """`row` has each line's row in the sheet, and `game` is the same for the lines of one game."""
    if sheet.layout.is_closed or any(role in SIDES for role in sheet.further.values()):
        return None
    # Beside a home and an away team, Position 1 to 3 are the officials'.
    has_home = sheet.pair == PAIRS[0]
    players = None if has_home else _by_place(sheet) or _by_seat(sheet) or _by_list(sheet)
    if players is None and (cells := _by_row(sheet)):
        columns = Columns(sheet.table.name, sheet.top + 1, cells, sheet.layout.name)
        columns.unread += [] if sheet.pair else [c for c in unread_columns(sheet) if not c.if_level]
        return columns
    if not (players := players or _by_person(sheet)):
        return None
    shared = _about_the_game(sheet) | {"game": list(map(str, range(len(sheet.body))))}
    winner = sheet.positions.get("winner")
    if winner is not None and all(p["player"] is not sheet.column(winner) for p in players):
        for player in players:
            player["won"] = list(map(_is_named, sheet.column(winner), player["player"]))
    header = sheet.table.rows[sheet.top - 1]
    lines = [
        (at, shared | player)
        for at in range(len(sheet.body))
        for player in players
        if not is_nothing(player["player"][at])
        and not (player["player"][at] in sheet.headings and sheet.body[at][:2] == header[:2])
    ]
    roles = [*shared, *(role for role in players[0] if role in players[1])]
    long: Cells = {r: [line[r][at] if r in line else "" for at, line in lines] for r in roles}
    long["row"] = [str(sheet.top + 1 + at) for at, _ in lines]
    return Columns(sheet.table.name, sheet.top + 1, long)


def _is_named(winners: str, *names: str) -> str:
    named = {key_of(winners), *map(key_of, _BETWEEN.split(winners))}
    return "" if is_nothing(winners) else "no" if named.isdisjoint(map(key_of, names)) else "yes"


def _about_the_game(sheet: Sheet) -> Cells:
    cells = role_cells(sheet)
    if "date" not in cells:
        dated = [at for at in sheet.unassigned() if sheet.holds(at, looks_like_date, 0.9)]
        cells |= {"date": sheet.column(dated[0])} if len(dated) == 1 else {}
    return {role: cells[role] for role in _ABOUT_THE_GAME if role in cells}


def _by_row(sheet: Sheet) -> Cells | None:
    """A row for each player."""
    found = _roles(sheet)
    has_winner = "winner" in sheet.positions and not sheet.has_sides
    if "player" not in found or (found.keys() <= {"player", "side"} and not has_winner):
        return None
    players, cells = sheet.column(found["player"]), _about_the_game(sheet)
    if sheet.pair and any(map(all, zip(players, sheet.column(sheet.positions[sheet.pair[1]])))):  # noqa: B905
        return None
    places = [at for at, key in enumerate(sheet.keys) if _GAME.fullmatch(key)]
    places = [at for at in places if not sheet.given(at) and at not in found.values()]
    keys = [sheet.column(at) for at in places] + [cells[r] for r in ("id", "date") if r in cells]
    # Only the sender can tell one race from the standings.
    keys = keys or ([["1"] * len(players)] if sheet.named_roles >= {"team", "place"} else [])
    is_ranking = not places and "id" not in cells and "rank" in sheet.keys
    if not keys or (not sheet.pair and len(_STANDINGS.intersection(sheet.keys)) + is_ranking > 1):
        return None
    if not sheet.pair:
        keys = carried_down(keys, players)
        cells |= {"date": keys[-1]} if "date" in cells else {}
        if cells.keys() >= {"date", "id"}:
            # Each row of a numbered game may have the moment at which it was entered.
            keys[-1] = [re.sub(r"\d+:\d\d.*", "", date) for date in keys[-1]]
    games = list(map("\t".join, zip(*keys, strict=True)))
    are_teams = sheet.keys[found["player"]] != "player"
    if sheet.has_sides and not sheet.pair and "place" not in found and are_teams:
        sizes = Counter(filter(None, cells.get("id", ()))).values()
        if 2 * sum(size > 2 for size in sizes) <= len(sizes):
            return None
    if "id" not in cells and len(places) == 1 and not sheet.pair:
        cells["id"] = keys[0]
    if found.get("amount") == sheet.positions.get("time"):
        cells.pop("time", None)
    if "amount" in found and sheet.keys[found["amount"]] == "time":
        found.setdefault("low_score", found.pop("amount"))
    cells |= {role: sheet.column(at) for role, at in found.items()}
    heading = sheet.headings[found["player"]]
    others = (heading, "Par") if "hole1" in sheet.keys else (heading,)
    given = next((at for at, key in enumerate(sheet.keys) if _GIVEN_NAME.fullmatch(key)), None)
    has_given = given is not None and re.match("last|sur|family", sheet.keys[found["player"]])
    firsts = sheet.column(given) if has_given else [""] * len(players)
    cells["player"] = [
        "" if name in others else f"{first} {name}".strip()
        for first, name in zip(firsts, players, strict=True)
    ]
    if "won" not in found and "winner" in sheet.positions and not sheet.pair:
        winners = sheet.column(sheet.positions["winner"])
        cells["won"] = list(map(_is_named, winners, cells["player"], cells.get("side", players)))
    rows = range(sheet.top + 1, sheet.top + 1 + len(games))
    return cells | {"game": games, "row": list(map(str, rows))}


def _roles(sheet: Sheet) -> dict[str, int]:
    given = {sheet.given(at) or "": at for at in reversed(range(len(sheet.keys)))}
    found = {_AS_NAMED.get(role, role): at for role, at in given.items()}
    found = {role: found[role] for role in _HEADINGS if role in found}
    for role, headings in _HEADINGS.items():
        fits = product(map(re.compile, headings.split()), enumerate(sheet.keys))
        for at in (at for words, (at, key) in fits if words.fullmatch(key)):
            is_free = at not in found.values() and sheet.given(at) in (None, "place")
            is_blank = role == "place" and sheet.pair and not any(sheet.column(at))
            if is_free and (is_blank or sheet.holds(at, _LOOKS.get(role, is_amount))):
                found.setdefault(role, at)
    return found


def _holds_names(sheet: Sheet, at: int) -> bool:
    return not sheet.holds(at, lambda c: is_amount(c) or has_pair(c), 0.5) and not sheet.given(at)


def _by_place(sheet: Sheet) -> list[Cells] | None:
    """1st, 2nd, 3rd."""
    places = {at: place for at, key in enumerate(sheet.keys) if (place := place_headed(key))}
    places = {at: place for at, place in places.items() if _holds_names(sheet, at)}
    has_two = not sheet.has_sides and set(places.values()) == {1, 2}
    if not has_two and not {1, 2, 3} <= set(places.values()):
        return None
    return [
        _with_own(sheet, at, str(place)) | {"place": [str(place)] * len(sheet.body)}
        for at, place in places.items()
    ]


def _by_seat(sheet: Sheet) -> list[Cells] | None:
    """Player 1, Score 1, Player 2, Score 2, Player 3, Score 3."""
    marks = {
        at: match[1] if match else key.removesuffix("player")
        for at, key in enumerate(sheet.keys)
        if (match := NUMBERED_PLAYER.fullmatch(key)) or key.removesuffix("player") in _WINDS
        if _holds_names(sheet, at)
    }
    if sum(any(sheet.column(at)) for at in marks) < 3:
        return None
    players = [_with_own(sheet, at, mark) for at, mark in marks.items()]
    is_scored = all(len(player) > 1 for player in players[:3])
    return players if is_scored or "winner" in sheet.positions else None


def _by_list(sheet: Sheet) -> list[Cells] | None:
    """Winner, and in one cell the Players, or the several Losers whom one winner has each time."""
    lists = [
        at for at, key in enumerate(sheet.keys) if key in ("players", "participants", "losers")
    ]
    if not lists or "winner" not in sheet.positions or not _holds_names(sheet, lists[0]):
        return None
    cells, winners = sheet.column(lists[0]), sheet.column(sheet.positions["winner"])
    if sheet.pair:
        are_several = sheet.pair[0] == "winner" and sheet.holds(lists[0], _BETWEEN.search, 0.5)
        if not are_several or any(map(_BETWEEN.search, winners)):
            return None
        cells = list(map(",".join, zip(winners, cells, strict=True)))
    rows = [_BETWEEN.split(cell, limits.SIDES_A_GAME) for cell in cells]
    players = list(zip_longest(*rows, fillvalue=""))
    return [{"player": names} for names in players] if len(players) > 1 else None


def _with_own(sheet: Sheet, at: int, mark: str) -> Cells:
    """A column of players, with the scores and places that are headed as theirs or follow it."""
    cells: Cells = {"player": sheet.column(at)}
    whose = f"({re.escape(sheet.keys[at])}|({PLAYER}|team)?{mark}(st|nd|rd|th)?)"
    for role, words in _OF_A_PLAYER.items():
        for other, key in enumerate(sheet.keys):
            is_next = at < other <= at + 2 and re.fullmatch(words, key)
            is_own = is_next or re.fullmatch(f"{whose}({words})|({words}){whose}", key)
            if is_own and not (other == at + 2 and _holds_names(sheet, at + 1) and is_next):
                cells.setdefault(role, sheet.column(other))
    return cells


def _by_person(sheet: Sheet) -> list[Cells] | None:
    """A column for each person, with their score or place, and empty where they did not play."""
    if not sheet.top or sheet.has_sides or (sheet.positions.keys() & SIDES) - {"winner"}:
        return None
    others = [
        at
        for at in sheet.unassigned()
        if sheet.keys[at] and any(sheet.column(at)) and not usual_role(sheet.keys[at])
        if not (_GAME.fullmatch(sheet.keys[at]) or _NOT_A_PERSON.fullmatch(sheet.keys[at]))
    ]
    people = [at for at in others if sheet.holds(at, is_amount)]
    has_games = "date" in sheet.positions or any(map(_GAME.fullmatch, sheet.keys))
    are_names = all(_PERSON.fullmatch(sheet.headings[at].strip()) for at in people)
    if not (has_games and are_names) or len(people) < 2 or len(others) - len(people) > 1:
        return None
    is_total = [any(_NOT_A_PERSON.match(key_of(cell)) for cell in row[:2]) for row in sheet.body]
    return [
        {
            "player": [
                "" if total or is_nothing(cell) or cell == name else name
                for cell, total in zip(sheet.column(at), is_total, strict=True)
            ],
            "amount": sheet.column(at),
        }
        for at in people
        for name in [sheet.headings[at]]
    ]
