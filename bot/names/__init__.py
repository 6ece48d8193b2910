"""Team names: when two are the same, and which team a typed one means."""

from bot.names.finding import Scope, find_team
from bot.names.folding import checked_name, fold, mention_of
from bot.names.roster import Roster

__all__ = ["Roster", "Scope", "checked_name", "find_team", "fold", "mention_of"]
