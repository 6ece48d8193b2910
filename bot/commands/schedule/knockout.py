import re
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.choosing import Division, table_division
from bot.commands.schedule.scheduling import (
    Confirm,
    Every,
    Skip,
    Start,
    Times,
    Venues,
    calendar_choices,
    items,
    named_teams,
    preview_or_save,
)
from bot.errors import Refusal
from bot.leagues.competitions.advancing import advance
from bot.leagues.competitions.booking import Diary
from bot.leagues.competitions.knockouts import Running, Seeding, draw_knockout, seeding_from_table
from bot.leagues.competitions.register import USUAL_NAMES
from bot.names import checked_name
from bot.views.competitions.drawn import seeding_view
from bot.views.view import View
from storage.league_records import Calendar, Competition, Format

_PLACES = re.compile(r"(?i)(?:top ?|(?P<first>[0-9]{1,4}) ?(?:[-–]|to) ?)?(?P<last>[0-9]{1,4})")


@command(
    "schedule knockout",
    "Draw a knockout from the table, which then runs itself",
    examples=[
        "/schedule knockout seeds:4 third_place:yes",
        "/schedule knockout name:Silver seeds:5-8 best_of:3",
    ],
    details="It shows a preview first, and locks the seeding. The best seeds get the byes. Each "
    "result advances its winner and makes the next fixture, and /bracket shows how it stands.",
    role=Role.SCORER,
    writes=True,
)
async def knockout(
    context: Context,
    name: Annotated[str | None, Option("Its name, if there are several: Gold")] = None,
    *,
    seeds: Annotated[
        str | None, Option("Places in the table, as 8 or 5-8, or names in order")
    ] = None,
    best_of: Annotated[int, Option("Games in each series: 3")] = 1,
    double: Annotated[bool, Option("yes puts a team out only at its second loss")] = False,
    third_place: Annotated[bool, Option("yes adds a game for third place")] = False,
    start: Start = None,
    every: Every = None,
    skip: Skip = None,
    times: Times = None,
    venues: Venues = None,
    division: Division = None,
    confirm: Confirm = False,
) -> Reply:
    season, change_set, today = context.season, context.change_set(), context.today
    within = table_division(context, division)
    choices = calendar_choices(
        context, start=start, every=every, skip=skip, times=times, venues=venues
    )
    named = named_teams(context, seeds, within) if seeds and len(items(seeds)) > 1 else None
    places = _places(seeds) if seeds and not named else None
    title = checked_name(name) if name else USUAL_NAMES[Format.KNOCKOUT]

    def draw() -> View:
        seeding = Seeding(named) if named else seeding_from_table(season, within, title, places)
        wanted = Competition(
            season=season.number,
            division=within,
            name=title,
            format=Format.KNOCKOUT,
            calendar=Calendar(**{"start": today, **choices}) if choices else Calendar(),
            seeds=tuple(team.number for team in seeding.teams),
            first_seed=seeding.first_seed,
            table_date=seeding.table_date,
            best_of=best_of,
            double=double,
            third_place=third_place,
        )
        competition = draw_knockout(change_set, wanted)
        advance(change_set)
        running = Running.of(change_set.applied(), competition)
        opening = [game for game in running.games if game.round == 1]
        placed = sum(bool(game.start or game.venue) for game in opening)
        if (wanted.calendar.times or wanted.calendar.venues) and placed < len(opening):
            raise Diary.no_room(opening[0], len(opening), placed)
        return seeding_view(running, seeding, today, is_named=bool(named))

    return await preview_or_save(
        context, change_set, await context.long_work(draw), confirm=confirm
    )


def _places(text: str) -> range:
    typed = _PLACES.fullmatch(text)
    places = range(int(typed["first"] or 1), int(typed["last"]) + 1) if typed else range(0)
    if len(places) < 2 or places[0] < 1:
        raise Refusal(
            f'seeds cannot be "{text}": a knockout takes two or more. Use places in the table, as '
            'in seeds:8 or seeds:5-8, or names, as in seeds:"Otters, Herons, Foxes"'
        )
    return places
