"""Taking back all of one person's changes as one, around what others have done since."""

import asyncio
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from bot.leagues.season import Season
from bot.leagues.undo import FINAL, clashes
from storage import audit
from storage.database import Database
from storage.records import Change, Revision


class Rollback(NamedTuple):
    changes: list[Change]
    """Those that go, in whole or in part. The latest comes first."""
    games: list[int]
    revisions: list[Revision]
    built_on: list[Change]
    """Later changes by others. What they touch stays."""
    final: list[Change]
    """The person's undos, new seasons and choices of channel, which all stay."""
    elsewhere: int = 0
    """How many changes of theirs other seasons hold."""


async def rollback_of(database: Database, season: Season, person: str) -> Rollback:
    league = season.league.id
    standing = await audit.standing_by(database, league, person)
    own = [change for change in standing if change.season == season.number]
    added = await audit.games_added_by(database, league, season.number, person)
    revised = await audit.revised(database, league, since=own[0].number) if own else []
    plan = await asyncio.to_thread(_planned, own, added, revised)
    return plan._replace(elsewhere=len(standing) - len(own))


def _planned(
    own: Sequence[Change],
    added: Mapping[int, Sequence[int]],
    revised: Sequence[tuple[Change, Revision]],
) -> Rollback:
    """From the person's changes, oldest first, the games that each added, and the log since."""
    numbers = {change.number for change in own}
    made = defaultdict(list)
    others: dict[tuple[str, int], list[tuple[Change, Revision]]] = defaultdict(list)
    for change, revision in revised:
        if change.number in numbers:
            made[change.number].append(revision)
        elif not change.undone and not change.undoes:
            others[revision.kind, revision.number].append((change, revision))
    plan = Rollback(changes=[], games=[], revisions=[], built_on=[], final=[])
    for change in reversed(own):
        if _is_final(change, made[change.number]):
            plan.final.append(change)
            continue
        games, revisions = [], []
        for game in added.get(change.number, ()):
            later = _built_on(change, others["game", game], added=[game])
            plan.built_on.extend(later)
            if not later:
                games.append(game)
        for revision in made[change.number]:
            later = _built_on(change, others[revision.kind, revision.number], own=[revision])
            plan.built_on.extend(later)
            if not later:
                revisions.append(revision)
        if games or revisions:
            plan.changes.append(change)
        plan.games.extend(games)
        plan.revisions.extend(revisions)
    revisions = _combined(plan.revisions, removed=set(plan.games))
    return plan._replace(revisions=revisions, built_on=list(dict.fromkeys(plan.built_on)))


def _is_final(change: Change, revisions: Sequence[Revision]) -> bool:
    changes_seasons = any("seasons" in revision.after for revision in revisions)
    return bool(change.undoes) or change.command in FINAL or changes_seasons


def _built_on(
    change: Change,
    log: Sequence[tuple[Change, Revision]],
    *,
    added: Sequence[int] = (),
    own: Sequence[Revision] = (),
) -> list[Change]:
    """The later changes in one thing's log that keep this part of a change from going."""
    later = [(other, revision) for other, revision in log if other.number > change.number]
    if change.command == "dispute":
        return [other for other, _ in later if other.command == "dispute"]
    return [clash.change for clash in clashes(added, own, later)]


def _combined(latest_first: Sequence[Revision], removed: Container[int]) -> list[Revision]:
    """One for each thing, with its earliest values, and none for a game that is removed.

    The league's own stay apart, since someone else's draw may lie between two of them.
    """
    combined: dict[tuple[str, int], Revision] = {}
    for revision in latest_first:
        if revision.kind != "league" and not (
            revision.kind == "game" and revision.number in removed
        ):
            key = revision.kind, revision.number
            newer = combined.get(key, revision)
            combined[key] = revision._replace(before=newer.before | revision.before)
    return [*(each for each in latest_first if each.kind == "league"), *combined.values()]
