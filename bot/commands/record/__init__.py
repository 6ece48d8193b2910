"""Recording and correcting."""

from bot.commands.record import dispute, edit, games, result, undo, void

COMMANDS = (result.result, games.games, edit.edit, void.void, undo.undo, dispute.dispute)
