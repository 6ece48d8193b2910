"""/import"""

from dataclasses import replace
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.request import Upload
from bot.chat.rights import Role
from bot.commands.choosing import division_to_fill
from bot.commands.files.options import (
    ColumnNames,
    Confirm,
    DatesOption,
    Division,
    Lineups,
    WhichSeason,
)
from bot.errors import Question

_NAME_CHARACTERS = 60
_HOW_TO_SETTLE = "import the file again without confirm:yes"


@command(
    "import",
    "Add or update games, fixtures or teams from a file",
    examples=["/import games.csv", "/import games.xlsx confirm:yes"],
    details=(
        "Takes CSV, TSV, Excel and JSON files, also zipped, and shows a preview first. "
        "Import the same file every week: only what is new is added, and corrections stay."
    ),
    role=Role.SCORER,
    writes=True,
)
async def import_file(
    context: Context,
    file: Annotated[Upload, Option("A file of games or teams")],
    *,
    confirm: Confirm = False,
    division: Division = None,
    columns: ColumnNames = "",
    dates: DatesOption = None,
    season: WhichSeason = None,
    lineups: Lineups = None,
    edition: Annotated[
        bool | None, Option("Whether it is a new edition of an earlier file, or new games")
    ] = None,
) -> Reply:
    from bot.commands.files import preview
    from bot.imports.plan import Origin
    from bot.imports.preparing import Choices
    from bot.imports.readers.extract import extract

    long_work, name = context.long_work, file.name[-_NAME_CHARACTERS:]
    found = await long_work(
        lambda: extract(file.content, columns, dict(context.league.column_names))
    )
    try:
        choices = Choices(division_to_fill(context, division), dates, season, lineups)
        origin = Origin(preview.edition_question(context) if edition is None else edition)
        plan = await preview.planned(
            context, found, choices, context.answers, origin, unattended=confirm
        )
        if not confirm:
            preview.settle(plan, context.answers)
        reply = await preview.described(context, plan, f"Preview of {name}", _HOW_TO_SETTLE)
        if plan.is_idle:
            return replace(
                reply, title=f"Nothing to save from {name}", buttons=preview.decision_buttons(plan)
            )
        if not confirm or (plan.looks_older and not edition):
            preview.agree(plan, reply, context.answers, "Import")
    except Question:
        context.stand_in = Upload(name, await long_work(found.reduced))
        raise
    return await preview.saved(context, plan, reply, f"Imported {name}")
