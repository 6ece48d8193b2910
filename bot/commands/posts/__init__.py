from bot.scheduler import Chore

COMMANDS = ()
CHORES: dict[str, Chore] = {}
