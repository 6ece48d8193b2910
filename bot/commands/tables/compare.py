from functools import partial
from typing import Annotated
from zoneinfo import ZoneInfo

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.request import Upload
from bot.chat.rights import Role, require
from bot.commands import choosing
from bot.commands.choosing import AsOf, Division, ModelName, SeasonName, SystemName
from bot.errors import Question, Refusal
from bot.imports.readers.cells.date_cells import DateOrder
from bot.imports.readers.lists.published_table import (
    by_date,
    published_ranks,
    read_published,
    written,
)
from bot.leagues.standings import standings
from bot.leagues.tables.published import agreement, latest_table, learn_net_weight
from bot.views.published import agreement_view, learnt_line
from rating.systems.net import NET

DATE_ORDERS = {"mdy": DateOrder.MONTH_FIRST, "dmy": DateOrder.DAY_FIRST}


@command(
    "compare",
    "Set our table beside a published table or poll",
    examples=["/compare poll.csv", "/compare poll.csv system:elo asof:yesterday"],
    details="The file has the columns team and rank, and can be a top 25. With a date column it "
    "can hold several tables. An admin's calibrate:yes learns the season's NET weight from an "
    "official table.",
    undone_by=Role.ADMIN,
)
async def compare(
    context: Context,
    file: Annotated[Upload, Option("A published table: team, rank")],
    *,
    system: SystemName = None,
    asof: AsOf = None,
    calibrate: Annotated[bool, Option("Learn this season's NET weight from it (admins)")] = False,
    model: ModelName = None,
    division: Division = None,
    season: SeasonName = None,
) -> Reply:
    system, model = choosing.named_model(system, model)
    if calibrate:
        require(context.role, Role.ADMIN, "calibrate the NET")
        if (system or context.settings.system) != NET.name:
            raise Refusal("Only the NET has a weight to learn. Use system:net calibrate:yes")
    long_work = context.long_work
    rows = await long_work(lambda: read_published(file.content))
    try:
        shown = await choosing.named_season(context, season)
        within = choosing.table_division(context, division, shown)
        day = choosing.named_day(context, asof)
        zone = ZoneInfo(context.settings.timezone)
        tables = await long_work(lambda: by_date(rows, zone, lambda cell: _order(context, cell)))
    except Question:
        context.stand_in = Upload("table.csv", await long_work(lambda: written(rows)))
        raise
    date, chosen = next(iter(tables)), None
    if len(tables) > 1:
        date = day = latest_table(shown, within, list(filter(None, tables)), day)
        chosen = date, len(tables)
    day = day or date
    if not shown.has_results(within, day):
        raise Refusal(f"There are no games{f' up to {day}' if day else ' yet'} to make a table of.")
    published = await long_work(lambda: published_ranks(tables[date], shown.roster, within))
    ours = await standings(shown, within, system, model, day)
    found = await long_work(lambda: agreement(shown, within, ours, published))
    describe = partial(
        agreement_view,
        today=context.today,
        chosen=chosen,
        unranked=len(tables[date]) - len(published),
    )
    if not calibrate:
        return Reply.of(describe(found))
    change_set = context.change_set(shown)
    learnt = await long_work(lambda: learn_net_weight(change_set, found, day))
    view = describe(learnt)
    await context.commit(change_set, f"Set the NET's weight of value to {view.data['weight']:g}")
    body = [learnt_line(found, learnt), *view.body]
    return Reply.of(view, body=body, buttons=[context.undo_button()])


def _order(context: Context, cell: str) -> DateOrder:
    return DATE_ORDERS.get(context.settings.date_order) or DateOrder(
        context.answers.choose(
            "dates",
            f"Does the date “{cell}” give the day or the month first?",
            {"Day first": DateOrder.DAY_FIRST, "Month first": DateOrder.MONTH_FIRST},
        )
    )
