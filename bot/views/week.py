"""What a digest says of a week."""

from collections.abc import Callable, Sequence

from bot import words
from bot.leagues.tables.week import FEW, DivisionWeek, Mover, RankedGame, Week
from bot.views import describe, listing
from bot.views.naming import division_name, titled
from bot.views.pictures.rankings import rankings_picture
from bot.views.points_table import points_in_words
from bot.views.table import TABLE_ROWS, shortened
from bot.views.view import View, headed, paragraphs
from storage.records import Team

MOST_WITH_MOVERS = 15
"""With more divisions than this, a message has room only for their leaders."""
NAME_WIDTH = 30

_Namer = Callable[[Team], str]


def week_view(week: Week) -> View:
    season, today, only = week.season, week.today, week.only_division
    all_names = [team.name for team in season.roster.teams.values()]

    def name(team: Team) -> str:
        return shortened([team.name], NAME_WIDTH, all_names)[0]

    played = f"{words.counted(len(week.played), 'game')} played."
    opening = played if week.played else "No games this week."
    notes, picture = list(season.league.credits), None
    if only:
        rankings, system = only.rankings, only.rankings.now.system
        tables = paragraphs(
            [f"{opening} {_leader(only, name)}"],
            headed("Rising", _movers(only.rising, name)),
            headed("Falling", _movers(only.falling, name)),
        )
        if system.sports:
            notes.insert(0, f"Ranks: {system.title}.")
        if week.played:
            rows = rankings.rows()[:TABLE_ROWS]
            picture = rankings_picture(rankings, rows, listing.title(rankings), today)
    else:
        tables = paragraphs([opening], _divisions(week, name))
    games = paragraphs(
        headed("Upsets, by last week's ranks", [_game(week, each, name) for each in week.upsets]),
        headed("Coming up", _fixtures(week, name)),
    )
    title = f"{titled(season.league.name, week.division)}: the week to {words.day(today, today)}"
    return View(title, [*tables, *games], notes, picture=picture)


def _leader(division: DivisionWeek, name: _Namer) -> str:
    leaders = division.leaders
    names = words.listed((name(row.team) for row in leaders), FEW)
    if len(leaders) != 1:
        return f"Level at the top: {names}." if leaders else "Nobody is ranked yet."
    record = listing.record_in_words(leaders[0])
    if division.rankings.now.points:
        record = points_in_words(leaders[0].rating)
    return f"{'New No. 1' if division.has_new_leader else 'No. 1'}: {names} ({record})."


def _movers(movers: Sequence[Mover], name: _Namer) -> list[str]:
    return [
        f"{name(mover.row.team)} {mover.places:+}, to No. {mover.row.rank}"
        for mover in sorted(movers, key=lambda mover: -abs(mover.places))
    ]


def _divisions(week: Week, name: _Namer) -> list[str]:
    """One line for each division that has played, and one that names all the others."""
    lines, idle = [], []
    has_room = sum(each.has_played for each in week.divisions.values()) <= MOST_WITH_MOVERS
    for title, division in week.divisions.items():
        if division.has_played:
            best = _movers(division.rising[:1], name)
            rising = f" Rising: {best[0]}." if best and has_room else ""
            lines.append(f"{division_name(week.season, title)} · {_leader(division, name)}{rising}")
        else:
            idle.append(division_name(week.season, title))
    idle += [
        division_name(week.season, title)
        for title in week.season.roster.divisions
        if title not in week.divisions
    ]
    return [*lines, f"No games in {words.listed(idle, len(idle))}."] if lines and idle else lines


def _game(week: Week, ranked: RankedGame, name: _Namer) -> str:
    teams = week.season.teams_in(ranked.game)
    members = (
        f"No. {rank} {name(team)}" if rank else name(team)
        for team, rank in zip(teams, ranked.ranks, strict=True)
    )
    division = teams[0].division
    where = f" ({division})" if division and len(week.divisions) > 1 else ""
    sides, home_first = describe.side_names(ranked.game, members), week.season.settings.home_first
    return describe.outcome(ranked.game, *sides, home_first=home_first) + where


def _fixtures(week: Week, name: _Namer) -> list[str]:
    lines = [f"{each.game.date:%a}: {_game(week, each, name)}" for each in week.best_coming]
    more = len(week.coming) - len(lines)
    return [*lines, f"And {words.counted(more, 'more game')}."] if more else lines
