"""How a change has moved its teams in the table."""

from collections.abc import Iterable

from bot.leagues.season import Season
from bot.leagues.standings import Standings, standings, standings_if_any
from bot.words import counted
from rating.system import Unsuitable
from storage.records import Team

MOST_TEAMS = 8


async def moves(before: Season, after: Season, teams: Iterable[Team]) -> list[str]:
    """A line for each team, unless there are too many to be worth reading."""
    named = list(dict.fromkeys(after.team(team.number) for team in teams))
    if len(named) > MOST_TEAMS:
        return []
    lines = []
    for team in named:
        try:
            now = await standings(after, team.division)
        except Unsuitable as reason:
            return [f"There is no table yet. {reason}"]
        was = await standings_if_any(before, team.division)
        lines.append(_move(team, was, now, after.settings.min_games))
    return list(filter(None, lines))


def _move(team: Team, was: Standings | None, now: Standings, min_games: int) -> str | None:
    row = now.row(team)
    if row is None:
        return None
    if row.rank is None:
        missing = counted(max(min_games - row.played, 1), "more game")
        return f"{row.team.name} ({row.record}): ranked after {missing}"
    old = was.rank_of(team) if was else None
    if old is None:
        change = "enters at"
    elif old == row.rank:
        change = "stays at"
    else:
        change = f"{'up' if row.rank < old else 'down'} {abs(old - row.rank)} to"
    rating = "" if row.rating is None else f", rated {row.rating:{now.system.rating.format}}"
    return f"{row.team.name} ({row.record}): {change} No. {row.rank}{rating}"
