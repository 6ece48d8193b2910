"""A game as a sentence for people, and as data for scripts."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from bot import words
from bot.leagues.season import Season
from bot.parsing.outcomes import SPOKEN_ENDINGS
from storage.records import HALF_POINT, Ending, Game, Home, Score, Stage, Team, Winner, winner_of

MOST_SIDES = 6
"""Of a finishing order, in one line."""
MOST_MEMBERS = 7

_BYES: dict[Score | None, str] = {
    0: "Bye for {}, without points",
    HALF_POINT: "Half-point bye for {}",
}
_VERBS = {Winner.FIRST: "beat", Winner.SECOND: "lost to", Winner.TIE: "drew with"}
_TIE_ENDINGS = {**SPOKEN_ENDINGS, Ending.OT: " after overtime", Ending.SO: " (shootout)"}


def outcome(game: Game, *sides: str, in_full: bool = False, home_first: bool = False) -> str:
    """The winner comes first, whichever way it was typed: "Herons beat Otters 4-2"."""
    if home_first and _has_host(game):
        return _home_side_first(game, *sides)
    if len(sides) == 1:
        return _BYES.get(game.sides[0].score, "Bye for {}").format(sides[0])
    if len(sides) > 2:
        return _finishing_order(game, sides, len(sides) if in_full else MOST_SIDES)
    first, second = sides
    if game.is_fixture:
        if game.home in (Home.FIRST, Home.SECOND):
            return f"{second} @ {first}" if game.home is Home.FIRST else f"{first} @ {second}"
        return f"{first} vs {second}"
    if not game.is_contested:
        return f"{first} and {second} both forfeited"
    order = -1 if game.winner is Winner.SECOND else 1
    winner, loser = (first, second)[::order]
    text = f"{winner} {'tied' if game.winner is Winner.TIE else 'beat'} {loser}"
    if game.first_score is not None and game.second_score is not None:
        text += f" {score(*(game.first_score, game.second_score)[::order])}"
    if game.sets:
        text += f" ({', '.join('{}-{}'.format(*points[::order]) for points in game.sets)})"
    return text + _ending(game)


def _ending(game: Game) -> str:
    return (_TIE_ENDINGS if game.winner is Winner.TIE else SPOKEN_ENDINGS).get(game.ending, "")


def _home_side_first(game: Game, first: str, second: str) -> str:
    """As soccer and chess put it: "Otters 2-4 Herons", and a fixture as "Otters v Herons"."""
    home, away = (first, second) if game.home is Home.FIRST else (second, first)
    game = game if game.home is Home.FIRST else game.flipped()
    if game.is_fixture:
        return f"{home} v {away}"
    verb, ending = _VERBS[game.winner or Winner.TIE], _ending(game)
    own, other = game.scores
    if own is None or other is None:
        return f"{home} {verb} {away}{ending}"
    if winner_of(own, other) is game.winner:
        return f"{home} {score(own, other)} {away}{ending}"
    return f"{home} {verb} {away} {score(own, other)}{ending}"


def _has_host(game: Game) -> bool:
    is_game = game.is_fixture or game.is_contested
    return is_game and len(game.sides) == 2 and game.home in (Home.FIRST, Home.SECOND)


def score(own: float, other: float) -> str:
    """A dash would run into a minus."""
    return f"{own}{' to ' if min(own, other) < 0 else '-'}{other}"


def _finishing_order(game: Game, names: Sequence[str], most: int) -> str:
    """As "1. Ana 54, 2= Ben 48, 2= Cy 48"."""
    if game.is_fixture:
        entries, between = list(names), " vs "
    else:
        sharing = Counter(side.place for side in game.sides)
        ordered = sorted(zip(game.sides, names, strict=True), key=lambda each: each[0].place or 0)
        entries, between = [], ", "
        for side, name in ordered:
            points = "" if side.score is None else f" {side.score}"
            entries.append(f"{side.place}{'=' if sharing[side.place] > 1 else '.'} {name}{points}")
    if len(entries) > most:
        return f"{between.join(entries[: most - 1])} and {len(entries) - most + 1} more"
    return between.join(entries)


def sentence(
    game: Game,
    teams: Sequence[Team],
    today: dt.date | None = None,
    *,
    in_full: bool = False,
    home_first: bool = False,
) -> str:
    """With its site, stage and date. `teams` are its members, side after side.

    Today's date goes without saying, and a big game is cut short unless it is wanted in full.
    """
    sides = side_names(game, names(teams), in_full=in_full)
    hosts = dict(zip((Home.FIRST, Home.SECOND), sides, strict=False)) if game.is_played else {}
    details = (
        "neutral site" if game.home is Home.NEUTRAL else "",
        f"at {hosts[game.home]}" if game.home in hosts and not home_first else "",
        game.stage is not Stage.REGULAR and game.stage.value,
        game.date and game.date != today and words.day(game.date, today),
        *(when_and_where(game) if game.is_fixture or in_full else ()),
    )
    result = outcome(game, *sides, in_full=in_full, home_first=home_first)
    return ", ".join([result, *(text for text in details if text)])


def told(season: Season, game: Game, today: dt.date | None = None, *, in_full: bool = False) -> str:
    """A stored game's sentence, in the manner of its league's sport."""
    teams, home_first = season.teams_in(game), season.settings.home_first
    return sentence(game, teams, today, in_full=in_full, home_first=home_first)


def when_and_where(game: Game) -> list[str]:
    """Its start time and venue, and whether it is postponed."""
    details = game.start and f"{game.start:%H:%M}", game.venue, game.postponed and "postponed"
    return [text for text in details if text]


def line(season: Season, game: Game, today: dt.date | None = None, *, in_full: bool = False) -> str:
    prefix = game_prefix(season.teams_in(game), season.game_names) if season.game_names else ""
    return f"#{game.number} {prefix}{told(season, game, today, in_full=in_full)}"


def game_prefix(teams: Iterable[Team], game_names: Sequence[str]) -> str:
    """As it is typed in a league of several games: "foosball: "."""
    game, *others = {team.division for team in teams}
    return f"{game}: " if game and game in game_names and not others else ""


def names(teams: Sequence[Team]) -> list[str]:
    """With their divisions, where those differ."""
    apart = len({team.division for team in teams}) > 1
    return [label(team) if apart else team.name for team in teams]


def joined(members: Iterable[str], most: int | None = MOST_MEMBERS) -> str:
    """A line-up's name: "Ana & Ben"."""
    named = list(members)
    if most and len(named) > most:
        named[most - 1 :] = [f"{len(named) - most + 1} more"]
    return " & ".join(named)


def lineup_name(lineup: Iterable[Team]) -> str:
    return joined(team.name for team in lineup)


def side_names(game: Game, members: Iterable[str], *, in_full: bool = False) -> list[str]:
    """From a name for each member, side after side."""
    remaining, most = iter(members), None if in_full else MOST_MEMBERS
    return [joined(islice(remaining, len(side.members)), most) for side in game.sides]


def label(team: Team) -> str:
    return f"{team.name} ({team.division})" if team.division else team.name


def handle(team: Team) -> str:
    """What scripts know a team by: a chat member's id, since a display name can change."""
    return team.member if team.member and team.member != f"<@{team.name}>" else team.name


def lineup_handle(lineup: Iterable[Team]) -> str:
    return joined(map(handle, lineup), most=None)


def game_data(season: Season, game: Game) -> dict[str, Any]:
    lineups = season.lineups(game)
    two_sided: dict[str, Any] = {}
    if len(lineups) == 2:
        two_sided = {
            "first": lineup_handle(lineups[0]),
            "second": lineup_handle(lineups[1]),
            "first_score": game.first_score,
            "second_score": game.second_score,
            "winner": game.winner,
        }
    return {
        "id": game.number,
        "date": game.date.isoformat() if game.date else None,
        "start": f"{game.start:%H:%M}" if game.start else None,
        "venue": game.venue,
        "round": game.round,
        "competition": game.competition,
        "postponed": game.postponed,
        **two_sided,
        "home": game.home,
        "ending": game.ending,
        "stage": game.stage,
        "division": lineups[0][0].division,
        "sets": game.sets,
        "box": game.box,
        "state": game.state,
        "disputed": game.disputed,
        "sides": [
            {
                "members": list(map(handle, lineup)),
                "score": side.score,
                "place": side.place,
            }
            for side, lineup in zip(game.sides, lineups, strict=True)
        ],
    }
