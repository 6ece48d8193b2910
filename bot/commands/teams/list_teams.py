from bot.chat.command import command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.commands.choosing import Division, named_division
from bot.commands.paging import Page, PageNumber
from bot.leagues.overview import roster_entries
from bot.views.league import roster_lines, roster_view


@command("teams list", "List the teams with their aliases", examples=["/teams list"])
async def roster(context: Context, *, division: Division = None, page: PageNumber = None) -> Reply:
    season, within = context.season, named_division(context, division)
    entries = roster_entries(season, within)
    lines = roster_lines(season, entries, within)
    pages = Page(len(lines), page or 1)
    reply = Reply.of(roster_view(season, entries, lines, pages.span, within))
    return pages.added_to(reply, context, division=within)
