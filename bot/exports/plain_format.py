"""A season's games in the plain format."""

from collections.abc import Sequence

from bot.imports.readers.cells.text import key_of
from bot.imports.readers.headings import BOX
from bot.leagues.season import Season
from bot.names import fold
from storage.records import Ending, Game, Home, Team, Winner, winner_of

_ALWAYS = (
    *("date", "home", "away", "home_score", "away_score"),
    *("neutral", "ending", "stage", "winner", "venue"),
)
_BOX = [f"{side}_{stat}" for side in ("home", "away") for stat in BOX]
_IF_USED = (
    ("division",),
    ("home_division", "away_division"),
    ("home_conference", "away_conference"),
    ("id",),
    ("time",),
    ("venue_name",),
    ("round",),
    ("status",),
    ("sets",),
    _BOX,
    ("game", "player", "place", "score"),
)
_VENUES = {Home.NEUTRAL: "neutral", Home.UNSTATED: "unstated"}


def game_rows(season: Season) -> list[Sequence[object]]:
    """The header, then every result and fixture in order of entry."""
    games = [row for game in season.live_games() for row in _rows(season, game)]
    used = [group for group in _IF_USED if any(game.get(name) for game in games for name in group)]
    header = [*_ALWAYS, *(name for group in used for name in group)]
    if any("&" in str(game.get(role)) for game in games for role in ("home", "away", "player")):
        header.append("lineups")
    teams = [team for team in season.roster.teams.values() if team.merged_into is None]
    if len({(team.division, fold(team.name)) for team in teams}) < len(teams):
        # Their ids tell the importer that members such as Sam and sam are not one.
        header += ["home_id", "away_id"]
    return [header, *([game.get(name) for name in header] for game in games)]


def _rows(season: Season, game: Game) -> list[dict[str, object]]:
    """A finishing order has a row for each side, as has a game that the lower score won."""
    if len(game.sides) == 1:
        return [_bye(season, game)]
    game = game.flipped() if game.home is Home.SECOND else game
    lineups = season.lineups(game)
    has_lineups = any(len(lineup) > 1 for lineup in lineups)
    names = [
        " & ".join(team.name.replace("&", "&&") if has_lineups else team.name for team in lineup)
        for lineup in lineups
    ]
    shared: dict[str, object] = {
        "date": game.date,
        "ending": _ending(game),
        "stage": game.stage.value,
        "id": game.source_id,
        "time": game.start and f"{game.start:%I:%M %p}",
        "venue_name": game.venue,
        "round": game.round,
        "status": "postponed" if game.postponed else None,
        "lineups": "yes" if has_lineups else "no",
    }
    if len(names) == 2 and not _is_won_by_less(game):
        return [shared | _two_sides(game, lineups[0][0], lineups[1][0], names)]
    return [
        shared
        | {"game": game.number, "player": name, "place": side.place, "score": side.score}
        | {"division": lineup[0].division}
        for side, lineup, name in zip(game.sides, lineups, names, strict=True)
    ]


def _bye(season: Season, bye: Game) -> dict[str, object]:
    """As a game against nobody, which is tied for a half-point bye and lost for no points."""
    (side,) = bye.sides
    winner = Winner.FIRST if side.score is None else Winner.TIE if side.score else Winner.SECOND
    (cells,) = _rows(season, bye._replace(sides=(side, side)).with_result(winner))
    return {name: cell for name, cell in cells.items() if "away" not in name} | {"ending": "bye"}


def _ending(game: Game) -> str | None:
    if game.is_fixture:
        return None
    return game.ending.value if game.is_contested else "double forfeit"


def _is_won_by_less(game: Game) -> bool:
    first, second = game.scores
    if first is None or second is None or first == second or game.ending is Ending.FORFEIT:
        return False
    return game.is_contested and game.winner is not winner_of(first, second)


def _two_sides(game: Game, home: Team, away: Team, names: Sequence[str]) -> dict[str, object]:
    """`home` and `away` are the first of each side."""
    cells: dict[str, object] = {
        "home": names[0],
        "away": names[1],
        "home_score": game.first_score,
        "away_score": game.second_score,
        "neutral": int(game.home is Home.NEUTRAL),
        "winner": _winner(game.winner, names),
        "venue": _VENUES.get(game.home, "home"),
        "home_conference": home.conference if game.is_duel else "",
        "away_conference": away.conference if game.is_duel else "",
        "home_id": home.number,
        "away_id": away.number,
        "sets": " ".join(f"{ours}-{theirs}" for ours, theirs in game.sets or ()),
        **dict(zip(_BOX, game.box or (), strict=False)),
    }
    if home.division == away.division:
        return cells | {"division": home.division}
    return cells | {"home_division": home.division, "away_division": away.division}


def _winner(winner: Winner | None, names: Sequence[str]) -> str | None:
    """A word that is neither team's name, since the importer tries it as a name first."""
    if winner is None:
        return None
    words = {
        Winner.FIRST: ("home", "first", "h"),
        Winner.SECOND: ("away", "second", "a"),
        Winner.TIE: ("tie", "draw", "t"),
    }
    taken = {key_of(name) for side in names for name in (side, *side.split(" & "))}
    return next((word for word in words[winner] if word not in taken), words[winner][0])
