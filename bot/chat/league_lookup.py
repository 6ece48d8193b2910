"""Which league a request is about."""

from dataclasses import replace

from bot.chat.command import Command
from bot.chat.context import Context, button
from bot.chat.invocation import Invocation
from bot.chat.new_league import unsaved_league
from bot.chat.reply import Reply
from bot.chat.request import Request
from bot.chat.services import Services
from bot.errors import Refusal
from bot.leagues.season import Season
from bot.words import listed
from storage import leagues
from storage.league_records import League
from storage.records import Binding


async def seen(
    services: Services, request: Request, expected: int | None
) -> tuple[League, Binding] | None:
    """The channel's league, which must be the one that a pressed button belongs to."""
    found = await leagues.seen_from(services.database, request.workspace, request.channel)
    if expected is not None and (found is None or found[0].id != expected):
        raise Refusal("That button belongs to a league that this channel does not use.")
    return found


async def place(
    services: Services, request: Request, command: Command, expected: int | None
) -> tuple[League, Binding | None]:
    if found := await seen(services, request, expected):
        return found
    if command.needs_league:
        if await leagues.in_workspace(services.database, request.workspace):
            # Someone may have started it here between the two look-ups.
            if found := await seen(services, request, None):
                return found
            raise Refusal(
                "This channel has no league. An admin can bring one here with /league use NAME, "
                "or start one with /league new NAME."
            )
        if not command.writes:
            raise Refusal(
                "There is no league here yet. Your first result starts one: "
                "/result Otters 4, Herons 2\nOr follow a real league: /league follow nfl"
            )
    return unsaved_league(request, services.config.timezone), None


async def as_asked(
    services: Services,
    invocation: Invocation,
    command: Command,
    league: League,
    binding: Binding | None,
) -> tuple[Season, Binding | None]:
    """The current season and the binding, or for an answer those of its question."""
    if not command.needs_games:
        return await services.season_cache.outline(league), binding
    season, origin = await services.season_cache.season(league), invocation.origin
    if not (origin and binding):
        return season, binding
    if invocation.approver and origin.season < season.number:
        season = await services.season_cache.season(season.league, origin.season)
    elif command.writes and not invocation.approver and origin.season != season.number:
        raise Refusal("The season has changed since I asked, so nothing was saved. Send it again.")
    return season, binding._replace(division=origin.division)


def welcomed(reply: Reply, context: Context) -> Reply:
    """Tell the sender that their command has started a league."""
    zone = context.settings.timezone.replace("Etc/UTC", "UTC")
    admins = {mention: held["name"] for mention, held in context.league.roles.items()}
    who = "you" if context.request.sender.mention in admins else listed(admins.values()) or "nobody"
    note = f"This starts a league in this channel, with {who} as its admin. Its time zone is {zone}"
    if context.request.sender.timezone:
        return replace(reply, notes=[*reply.notes, f"{note}."])
    return replace(
        reply,
        notes=[*reply.notes, f"{note}; change it with /league set timezone:America/Chicago"],
        buttons=[*reply.buttons, button("Change time zone", "league set", ask="timezone")],
    )
