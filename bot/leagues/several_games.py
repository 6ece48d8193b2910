"""Several games in one league, such as foosball and chess: divisions with the same players."""

from collections import Counter
from collections.abc import Sequence

from bot.errors import Refusal
from bot.leagues.change_set import ChangeSet
from bot.leagues.season import Season
from bot.names import Roster, fold
from storage.records import Team

MOST_GAMES = 20


def is_ladder(season: Season) -> bool:
    """Whether a new division here would be another game, and not an age group or the like."""
    settings = season.settings
    is_casual = settings.has_plain_rules or (settings.of_people and settings.sport == "any")
    return bool(season.game_names) or (is_casual and not any(season.roster.divisions))


def add_game(change_set: ChangeSet, name: str, *, first: bool = False) -> None:
    names = change_set.settings.get("game_names") or filter(None, change_set.season.game_names)
    others = [each for each in names if each != name]
    if len(others) >= MOST_GAMES:
        raise Refusal(f"A league has up to {MOST_GAMES} games. Start another in its own channel.")
    change_set.settings["game_names"] = [name, *others] if first else [*others, name]


def name_main_game(change_set: ChangeSet, name: str) -> None:
    """Give a name to the games that were recorded without one."""
    add_game(change_set, name, first=True)
    for team in change_set.season.teams.stored.values():
        if not team.division:
            change_set.change_team(team._replace(division=name))


def division_now(season: Season, stored: str) -> str:
    """The present name of a stored division: the nameless one may since have been named."""
    divisions = season.roster.divisions
    if stored or "" in divisions:
        return stored
    return divisions[0] if len(divisions) == 1 else next(iter(season.settings.game_names), "")


def with_everyone(season: Season, games: Sequence[str]) -> Roster:
    """The roster as if each person had played each game. A stand-in has a negative number."""
    roster = season.roster
    members = {team.member: team for team in roster.teams.values() if team.member}
    plain = {
        fold(team.name): team
        for team in roster.teams.values()
        if not any(each.member for each in roster.exact(team.name))
    }
    stand_ins = [
        Team(
            -team.number * len(games) - place,
            team.name,
            game,
            aliases=team.aliases,
            member=team.member,
        )
        for team in (*members.values(), *plain.values())
        for place, game in enumerate(games)
        if team.merged_into is None and not records_of(roster, team, game)
    ]
    return Roster([*roster.teams.values(), *stand_ins])


def records_of(roster: Roster, person: Team, game: str | None = None) -> list[Team]:
    """In one game or in all: a member's own, and those of their name that are nobody else's."""
    named = [*roster.exact(person.member or person.name, game), *roster.exact(person.name, game)]
    owners = {None, person.member}
    return [team for team in dict.fromkeys(named) if not person.member or team.member in owners]


def latest_game(season: Season, people: Sequence[Sequence[Team]] = ()) -> str:
    """Of the games that most of these have played, the one that any of them played last.

    Each person is given as all of their records.
    """
    records = [team for person in people for team in person]
    counts = Counter(division for person in people for division in {t.division for t in person})
    most = [name for name, count in counts.items() if count == max(counts.values())]

    def last_played(division: str) -> int:
        own = [team.number for team in records if team.division == division]
        played = season.recorded(division)
        numbers = played.numbers[played.games.involving(own)] if own else played.numbers
        return int(numbers.max(initial=0))

    return max(most or season.game_names, key=last_played)
