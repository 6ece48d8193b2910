import asyncio
from dataclasses import replace
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.progress import progress_reporter
from bot.chat.reply import Reply
from bot.chat.request import Upload
from bot.chat.rights import Role
from bot.commands import choosing
from bot.commands.choosing import AsOf, Division, ModelName
from bot.commands.page_links import linked
from bot.errors import Question, Refusal
from bot.imports.readers.lists.bracket_file import draw_from_file, read_bracket, written
from bot.leagues.competitions.register import competitions
from bot.leagues.draws import MOST_TEAMS, Draw, keep_draw, kept_draw
from bot.leagues.forecasts.bracket import bracket_odds
from bot.leagues.forecasts.campaigns import has_tournament
from bot.leagues.forecasts.field import projected_field
from bot.leagues.forecasts.knockout import knockout_odds
from bot.leagues.forecasts.pairing_odds import OddsSource
from bot.leagues.season import Season
from bot.names import find_team, fold
from bot.views.forecasts.bracket import bracket_view
from bot.views.forecasts.key_games import odds_progress
from bot.views.forecasts.knockout import knockout_view
from rating.systems import SYSTEMS
from storage.league_records import Competition, Format
from storage.records import Team


@command(
    "bracket",
    "Each team's chances in a knockout, round by round, and the likeliest bracket",
    examples=["/bracket", "/bracket top:3", "/bracket team:Otters", "/bracket bracket.csv"],
    details="It shows the knockout that /schedule knockout has drawn, if there is one. "
    "A file has the columns seed, team and, if there are several, region; two teams on one "
    "line play in. A scorer's file is kept for the season, and /bracket alone follows it. Until "
    "then, or with top:, the top of the table is seeded, with byes for the best, or in a college "
    "league with conferences the projected field. Games recorded "
    "with stage:postseason, or on and after start:, are taken as played.",
)
async def bracket(
    context: Context,
    file: Annotated[Upload | None, Option("A file of seeds: region, seed, team")] = None,
    *,
    name: Annotated[str | None, Option("Which of the scheduled knockouts: Gold")] = None,
    team: Annotated[str | None, Option("Follow this team's path", suggest="team")] = None,
    top: Annotated[int | None, Option("Seed this many teams from the table instead: 8")] = None,
    division: Division = None,
    start: Annotated[str | None, Option("The bracket's first day: 2026-03-17")] = None,
    asof: AsOf = None,
    field: Annotated[bool | None, Option("Start from the field that /field projects")] = None,
    system: Annotated[
        str | None, Option("Take this system's odds, not the forecast's", tuple(SYSTEMS))
    ] = None,
    model: ModelName = None,
) -> Reply:
    if top is not None and (file or not 2 <= top <= MOST_TEAMS):
        raise Refusal(f"Give either a file, or top: from 2 to {MOST_TEAMS} as in /bracket top:8")
    if name and (file or top or start):
        raise Refusal("name: shows a scheduled knockout, so it takes no file, top: or start:")
    if field and (file or top or start or name):
        raise Refusal("field:yes makes the draw itself, so it takes no file, top:, start: or name:")
    system, model = choosing.named_model(system, model)
    source = OddsSource(SYSTEMS[system], model) if system else None
    entries = await asyncio.to_thread(read_bracket, file.content) if file else None
    season = context.season
    try:
        day = choosing.named_day(context, asof)
        first_day = choosing.named_day(context, start)
        scope = context.scope(choosing.named_division(context, division))
        followed, draw = find_team(team, scope) if team else None, None
        if entries:
            draw = replace(await asyncio.to_thread(draw_from_file, entries, scope), start=first_day)
    except Question:
        context.stand_in = Upload("bracket.csv", written(entries)) if entries else None
        raise
    cache, within = context.services.season_cache, ""
    if not draw:
        within = followed.division if followed else _division(context, division, name)
        if not (top or start or field) and (knockout := _knockout(context, within, name, followed)):
            chances = await knockout_odds(season, cache, knockout, day, source)
            view = await asyncio.to_thread(knockout_view, chances, context.today, followed)
            return linked(context, Reply.of(view), season, within, "bracket")
        if field or (field is None and not (top or start) and _awaits_field(season, within)):
            progress = progress_reporter(context, odds_progress)
            found = await projected_field(
                season, cache, within, asof=day, run=context.long_work, on_progress=progress
            )
            draw, day = found.draw(), found.through if found.has_started else day
    odds = await bracket_odds(
        season, cache, within, draw, top=top, start=first_day, asof=day, source=source
    )
    reply = Reply.of(await asyncio.to_thread(bracket_view, odds, followed))
    return await _kept(context, draw, reply) if draw and file else reply


def _division(context: Context, typed: str | None, name: str | None) -> str:
    """A knockout's name that only one division has names that division."""
    drawn = competitions(context.season, None, Format.KNOCKOUT)
    found = [each.division for each in drawn if name and fold(each.name) == fold(name)]
    if len(found) == 1 and choosing.named_division(context, typed) is None:
        return found[0]
    return choosing.table_division(context, typed)


def _awaits_field(season: Season, division: str) -> bool:
    is_drawn = kept_draw(season, division) or season.settings.lines_of(division)
    return not is_drawn and has_tournament(season, division)


def _knockout(
    context: Context, division: str, name: str | None, team: Team | None
) -> Competition | None:
    season = context.season
    drawn = {each.name: each for each in competitions(season, division, Format.KNOCKOUT)}
    if not drawn and not name:
        return None
    own = [
        n for n, each in drawn.items() if team and not name if team in map(season.team, each.seeds)
    ]
    return drawn[choosing.one_of(context, "knockout", name or "", own or drawn)]


async def _kept(context: Context, draw: Draw, reply: Reply) -> Reply:
    """So that nobody needs the file again. A member's draw is only a question."""
    division, *others = draw.divisions
    if others or context.role < Role.SCORER or draw == kept_draw(context.season, division):
        return reply
    change_set = context.change_set()
    keep_draw(change_set, division, draw)
    await context.commit(change_set, f"Kept a bracket of {len(draw.entrants)} teams")
    note = "Kept for the season: /bracket alone now follows this draw."
    return replace(reply, notes=[*reply.notes, note], buttons=[context.undo_button()])
