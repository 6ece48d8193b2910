"""Files in, files out, and sources to follow."""

from bot.commands.files.download import export
from bot.commands.files.follow import follow
from bot.commands.files.upload import import_file

COMMANDS = (import_file, export, follow)
