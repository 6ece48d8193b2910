import secrets
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.commands.page_links import origin_of
from bot.pages.paths import KEY_BYTES, site_path
from bot.views.publishing import published_view, withdrawn_view


@command(
    "league web",
    "Publish the league's web page, at an address that cannot be guessed",
    examples=["/league web", "/league web replace", "/league web off"],
    details="Anyone with the address sees the names and games, and replies link to it. "
    "replace gives it a new address and off withdraws it. An old address never works again.",
    role=Role.ADMIN,
    writes=True,
)
async def web(
    context: Context,
    action: Annotated[
        str, Option("Publish it, withdraw it, or change its address", ("on", "off", "replace"))
    ] = "on",
) -> Reply:
    old = context.league.web_key
    fresh = secrets.token_hex(KEY_BYTES)
    key = {"on": old or fresh, "replace": fresh, "off": None}[action]
    if key != old:
        change_set = context.change_set()
        change_set.change_league(web_key=key)
        verb = "Withdrew" if key is None else "Gave a new address to" if old else "Published"
        await context.commit(change_set, f"{verb} the web page")
    if key is None:
        return Reply.of(withdrawn_view(was_published=bool(old)), private=True)
    config = context.services.config
    view = published_view(
        site_path(key),
        origin_of(context),
        is_public=bool(config.web_url),
        replaces_one=old not in (None, key),
    )
    return Reply.of(view, private=True)
