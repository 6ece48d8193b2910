"""The options that /import and /league follow share."""

from typing import Annotated

from bot.chat.command import Option
from bot.imports.readers.cells.date_cells import DateOrder

Confirm = Annotated[bool, Option("yes saves the sound rows without a preview")]
Division = Annotated[str | None, Option("The division of rows that name none", suggest="division")]
ColumnNames = Annotated[str, Option('Columns that I do not know: "home=Hosts, away=4"')]
DatesOption = Annotated[DateOrder | None, Option("Whether 3/2/2026 has the day or the month first")]
Lineups = Annotated[bool | None, Option("Whether Ana & Ben is two players, or one team")]
WhichSeason = Annotated[str | None, Option("Which to take from a file of several seasons, or all")]
