"""What leagues, divisions and systems are called in a view."""

from bot.leagues.season import Season
from bot.leagues.several_games import is_ladder
from bot.leagues.tables.excerpts import WHOLE_SEASON, Excerpt
from rating.system import System

FIRST_LEAGUE = "League"
NO_DIVISION = "No division"
MAIN_GAME = "Main game"


def titled(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def title_of(season: Season, division: str, excerpt: Excerpt = WHOLE_SEASON) -> str:
    league = season.league
    period = "All time" if excerpt.all_time else season.name if len(league.seasons) > 1 else ""
    if excerpt.month:
        period = f"{excerpt.month:%B %Y}"
    return titled(league.name, period, division, (excerpt.discipline or "").title())


def division_noun(season: Season) -> str:
    return "game" if is_ladder(season) else "division"


def division_name(season: Season, division: str) -> str:
    return division or (MAIN_GAME if season.game_names else NO_DIVISION)


def is_casual(season: Season, system: System) -> bool:
    """Whether a table under this system is shown without its jargon."""
    return season.settings.has_plain_rules and system.name == season.settings.system


def system_name(season: Season, system: System) -> str:
    return system.rating.heading if is_casual(season, system) else system.title
