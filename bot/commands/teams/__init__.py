"""The roster."""

from bot.commands.teams import add, alias, merge, rename, retire, roster

COMMANDS = (roster.roster, add.add, alias.alias, rename.rename, merge.merge, retire.retire)
