"""A team that a new edition of its source lists under another name."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

from bot.imports.matching.edition_evidence import FEWEST_TELLING
from bot.imports.matching.listings import merged
from bot.imports.readers.rows import GameRow, TeamKey, members_by, members_of, numbered_sides
from bot.leagues.same_game import has_scores, is_filed_result, result_key
from bot.leagues.season import Season
from storage.records import Game, Side, Sides, Team

_ANYONE = 0


def renamed(
    season: Season, rows: Sequence[GameRow], known: Mapping[TeamKey, int]
) -> dict[TeamKey, Team]:
    """Each new name that has half the results or more of a team which the file no longer names.

    A team without results is known by its fixtures.
    """
    present, is_dated = set(known.values()), any(row.date for row in rows)
    if not known or present >= season.roster.teams.keys():
        return {}
    listed, names = _listed(rows, known)

    def key_of(game: Game) -> Hashable:
        date, sides = game.as_filed or (game.date, game.sides)
        return date if is_dated else None, result_key(_anonymous(sides, present))

    days = [row.date for row in rows if row.date]
    first, last = min(days, default=None), max(days, default=None)
    canonical_ids = season.teams.canonical_ids.tolist()
    of_team: defaultdict[int, list[Game]] = defaultdict(list)
    of_source: defaultdict[int | None, list[Game]] = defaultdict(list)
    for stored in season.live_games() if names else ():
        game = merged(stored, canonical_ids)
        if game.source and not present.isdisjoint(game.members):
            for absent in set(game.members) - present:
                of_team[absent].append(game)
            if not (first and last and game.date) or first <= game.date <= last:
                of_source[game.source].append(game)

    found: dict[TeamKey, Team] = {}
    for number, games in of_team.items():
        games = [game for game in games if is_filed_result(game)] or games
        votes: Counter[TeamKey] = Counter()
        for key, count in Counter(map(key_of, games)).items():
            votes.update({name: min(count, times) for name, times in names.get(key, {}).items()})
        if not votes:
            continue
        name, count = votes.most_common(1)[0]
        is_telling = is_dated or has_scores(games[0]) or FEWEST_TELLING <= count == len(games)
        if is_telling and 2 * count >= len(games) and name not in found:
            source = Counter(key_of(g) for s in {g.source for g in games} for g in of_source[s])
            repeated = (source & listed).total()
            if repeated >= FEWEST_TELLING and 2 * repeated > source.total():
                found[name] = season.team(number)
    return found


def _listed(
    rows: Sequence[GameRow], known: Mapping[TeamKey, int]
) -> tuple[Counter[Hashable], Mapping[Hashable, Counter[TeamKey]]]:
    """Each row as a result and as a fixture, with any new name left blank; and those names."""
    listed: Counter[Hashable] = Counter()
    names: defaultdict[Hashable, Counter[TeamKey]] = defaultdict(Counter)
    for row, played in zip(rows, numbered_sides(rows, members_by(known)), strict=True):
        new = [m for side in row.sides for m in members_of(side) if m not in known]
        is_known = any(any(side.members) for side in played)
        for sides in {played, tuple(Side(side.members) for side in played)} if is_known else ():
            listed[key := (row.date, result_key(sides))] += 1
            if len(new) == 1:
                names[key][new[0]] += 1
    return listed, names


def _anonymous(sides: Sides, present: set[int]) -> Sides:
    return tuple(
        side._replace(members=tuple(m if m in present else _ANYONE for m in side.members))
        for side in sides
    )
