"""Files in, files out, and sources to follow."""

from bot.commands.files import download, follow, upload
from bot.feeds import KIND

COMMANDS = (upload.import_file, download.export, follow.follow)
CHORES = {KIND: follow.refresh}
