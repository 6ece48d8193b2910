"""Taking a change back, from the revisions that it left in the audit log."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.leagues.change_set import ChangeSet, with_values
from bot.leagues.season import Season
from bot.names import fold
from storage import audit
from storage.database import Database
from storage.league_records import Competition
from storage.records import ROLLBACK, Change, Revision, State

FINAL = {"league new": "league use", "league use": "league use", "league web": "league web"}
"""Commands that cannot be undone, each with the one that reverses it."""
_COMPETITIONS = "competitions"


class Clash(NamedTuple):
    change: Change
    can_be_overridden: bool


class UndoPlan(NamedTuple):
    added: Sequence[int]
    """The ids of the games that the change added."""
    revisions: Sequence[Revision]
    clashes: Sequence[Clash]

    @property
    def games(self) -> list[int]:
        return [*self.added, *(each.number for each in self.revisions if each.kind == "game")]


async def plan_undo(database: Database, current: Season, change: Change) -> UndoPlan:
    added = await audit.games_added(database, current.league.id, change)
    log = await audit.revised(database, current.league.id, since=change.number)
    own = [revision for made, revision in log if made.number == change.number]
    later = [(made, revision) for made, revision in log if made.number > change.number]
    if change.command == "dispute":
        _require_no_later_dispute(own[0].number, later)
    if any(map(_starts_season, own)) and current.live_games():
        raise Refusal(f"{current.name} has games now, so starting it cannot be undone.")
    return UndoPlan(added, own, clashes(added, own, later))


def _starts_season(revision: Revision) -> bool:
    return len(revision.after.get("seasons", ())) > len(revision.before.get("seasons", ()))


def _require_no_later_dispute(game: int, later: Sequence[tuple[Change, Revision]]) -> None:
    """Withdrawing an old dispute must not take down the flag that someone has raised since."""
    for change, revision in reversed(later):
        is_flag = revision.number == game and revision.after.get("disputed")
        if is_flag and change.command == "dispute" and not change.undone:
            raise Refusal(f"That cannot be undone: {change.author_name} has disputed it since.")


def stands(change: Change) -> bool:
    """Whether the change still bears on results: a dispute only flags one."""
    return not change.undone and change.undoes is None and change.command != "dispute"


def is_reversible(change: Change) -> bool:
    return change.command == ROLLBACK or not (change.undoes or change.command in FINAL)


def clashes(
    added: Sequence[int], own: Sequence[Revision], later: Sequence[tuple[Change, Revision]]
) -> list[Clash]:
    """The later changes that stand and touch the same games, or the same fields of anything else.

    A game that was added can still be removed whole. Half of a revised one cannot be restored.
    """
    new_games = set(added)
    fields = {(revision.kind, revision.number): _fields(revision) for revision in own}
    found = []
    for change, revision in later:
        if not stands(change):
            continue
        mine = fields.get((revision.kind, revision.number))
        if revision.kind == "game" and revision.number in new_games:
            found.append(Clash(change, True))
        elif (
            mine and mine != {"disputed"} and (revision.kind == "game" or mine & _fields(revision))
        ):
            found.append(Clash(change, False))
    return found


def _fields(revision: Revision) -> set[Hashable]:
    """What it changed. Each competition is a field of its own, so that draws do not clash."""
    return {*revision.after.keys() - {_COMPETITIONS}, *_former_competitions(revision)}


def _former_competitions(revision: Revision) -> dict[tuple[int, str], Competition | None]:
    """The competitions that it changed, by season and label, as they were."""
    if _COMPETITIONS not in revision.after:
        return {}
    read = TypeAdapter(list[Competition]).validate_python
    before, after = (
        {(each.season, each.label): each for each in read(values[_COMPETITIONS])}
        for values in (revision.before, revision.after)
    )
    return {key: before.get(key) for key in before | after if before.get(key) != after.get(key)}


def _restore_league(change_set: ChangeSet, revision: Revision) -> None:
    league = change_set.league
    draws = {(each.season, each.label): each for each in league.competitions}
    kept = tuple(filter(None, {**draws, **_former_competitions(revision)}.values()))
    change_set.league = with_values(league, revision.before)._replace(competitions=kept)


def revert(change_set: ChangeSet, added: Sequence[int], revisions: Sequence[Revision]) -> None:
    season = change_set.season
    for number in added:
        change_set.change_game(season.games[number]._replace(state=State.UNDONE, disputed=False))
    for revision in revisions:
        kind, number, before = revision.kind, revision.number, revision.before
        if kind == "game":
            game = season.games[number]
            # A game whose entry has since been undone stays gone, whatever else is restored.
            gone = game.state is State.UNDONE and "state" not in before
            change_set.change_game(game if gone else with_values(game, before))
        elif kind == "team":
            team = with_values(stored := season.teams.stored[number], before)
            # A team that has been given another name since is wanted, whoever added it.
            is_wanted = stored.kept and team.aliases
            change_set.change_team(team._replace(kept=True) if is_wanted else team)
        elif kind == "league":
            _restore_league(change_set, revision)
        elif kind == "change":
            change_set.redoes.append(number)
        else:
            _restore(change_set.settings if kind == "settings" else change_set.roles, before)
    _check(season, change_set.applied(), [r.number for r in revisions if r.kind == "game"])


def _restore(values: dict[str, Any], before: dict[str, Any]) -> None:
    values.update(before)
    for key in before:
        if before[key] is None:
            del values[key]


def _shared_names(season: Season) -> set[tuple[str, str]]:
    teams = (
        team for team in season.roster.teams.values() if not team.merged_into and not team.member
    )
    uses = Counter((team.division, fold(team.name)) for team in teams)
    return {name for name, count in uses.items() if count > 1}


def _check(before: Season, after: Season, restored: Sequence[int]) -> None:
    """Merges and renames since then can make the old state an impossible one."""
    for game in filter(None, map(after.live_game, restored)):
        if twice := after.on_two_sides(game):
            raise Refusal(
                f"That would have {twice.name} play itself in #{game.number}, "
                "because the two sides have been merged. Undo the merge first."
            )
    for _, name in _shared_names(after) - _shared_names(before):
        raise Refusal(f'That would leave two teams called "{name}". Rename the present one first.')
