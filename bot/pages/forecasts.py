"""The season's odds, the field, the matchup picker, and one team's chances against every other."""

import math
from contextlib import suppress
from functools import partial

from bot.errors import Refusal
from bot.leagues.forecasts.chances_against import chances_against
from bot.leagues.forecasts.field import projected_field
from bot.leagues.forecasts.matchup import forecast_matchup
from bot.leagues.forecasts.odds import season_odds
from bot.leagues.standings import standings_if_any
from bot.pages.markup import ChancesAgainst
from bot.pages.paths import NoSuchPage
from bot.pages.site import Section, WebPage
from bot.views.forecasts.field import field_notes
from bot.views.forecasts.odds import odds_view
from bot.views.pictures.field import WIDE_BUBBLE, field_picture
from bot.views.pictures.matchup import matchup_picture
from rating.system import Unsuitable
from storage.records import Home, Team

MOST_OPPONENTS = 400
SITES = {"neutral": Home.UNSTATED, "first": Home.FIRST, "second": Home.SECOND}


async def odds_page(section: Section) -> WebPage:
    site, card, rows = section.site, None, []
    with suppress(Refusal, Unsuitable):
        odds = await season_odds(section.season, site.cache, section.division, run=site.run)
        if odds and odds.games_left and (picture := odds_view(odds, slice(None)).picture):
            card, rows = await picture.card(), [each.team for each in odds.teams]
    return WebPage(section, "odds.html", "Season odds", {"card": card, "teams": rows}, "odds")


async def field_page(section: Section) -> WebPage:
    site, card, teams = section.site, None, []
    with suppress(Refusal, Unsuitable):
        field = await projected_field(section.season, site.cache, section.division, run=site.run)
        card = await field_picture(field, field_notes(field, site.today), in_full=True).card()
        teams = [each.team for each in (*field.chosen, *field.first_out(WIDE_BUBBLE))]
    return WebPage(section, "odds.html", "Field", {"card": card, "teams": teams}, "field")


def _has_hosts(section: Section) -> bool:
    return bool(section.season.rated(section.division).games.site.any())


async def matchup_page(section: Section) -> WebPage:
    query, card = section.query, None
    chosen = [section.team(query[side]) for side in ("first", "second") if side in query]
    home = SITES.get(query.get("home", "neutral"))
    if home is None or any(team.division != section.division for team in chosen):
        raise NoSuchPage
    if len(set(chosen)) == 2:
        sides, cache = [(team,) for team in chosen], section.site.cache
        found = await forecast_matchup(section.season, cache, sides, section.today, home=home)
        card = await matchup_picture(found, section.today).card()
    values = {"card": card, "chosen": chosen, "has_hosts": _has_hosts(section)}
    return WebPage(section, "matchup.html", "Matchup", values, "matchup")


async def _best_first(section: Section) -> list[tuple[Team, int | None]]:
    """Its teams, each with its rank."""
    table = await standings_if_any(section.season, section.division)
    ranks = {team: table.rank_of(team) if table else None for team in section.teams}
    return [(team, ranks[team]) for team in sorted(ranks, key=lambda of: ranks[of] or math.inf)]


async def chances_page(section: Section, number: str) -> WebPage:
    team, season = section.team(number), section.season
    section = section.of(team.division)
    if "matchup" not in section.kinds:
        raise NoSuchPage
    every = await section.shared(partial(_best_first, section), "opponents")
    others = [(other, rank) for other, rank in every if other.number != team.number]
    teams = [other for other, _ in others[:MOST_OPPONENTS]]
    sites = {"Home": 1, "Neutral": 0, "Away": -1} if _has_hosts(section) else {"To win": 0}
    columns = [
        await chances_against(season, section.site.cache, team, teams, site)
        for site in sites.values()
    ]
    values = {
        "team": team,
        "headings": list(sites),
        "rows": map(
            ChancesAgainst, teams, (rank for _, rank in others), zip(*columns, strict=True)
        ),
    }
    return WebPage(section, "chances.html", f"{team.name} against the rest", values, "matchup")
