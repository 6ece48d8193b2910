"""What the bot posts unasked: a live board and a weekly digest."""

from bot.commands.posts import board, digest
from bot.scheduler import Chore

COMMANDS = (board.board, digest.digest)
CHORES: dict[str, Chore] = {board.KIND: board.refresh, digest.KIND: digest.send}
