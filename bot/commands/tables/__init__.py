"""Tables."""

from bot.commands.tables import rankings, team

COMMANDS = (rankings.rankings, team.team)
