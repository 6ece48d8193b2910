"""Running a league."""

from bot.commands.league import configure, delete, new, role, season, show, use

COMMANDS = (
    show.show,
    new.new,
    configure.configure,
    use.use,
    season.season,
    role.role,
    delete.delete,
)
