from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.chat.request import TERMINAL
from bot.commands.choosing import Division
from bot.commands.pairing import button_state
from bot.commands.pairing.player_list import listed_players
from bot.commands.pairing.proposals import load_slate, win_buttons
from bot.commands.record.entering import enter_team
from bot.errors import Refusal
from bot.leagues.pairing.formats import PairingFormat
from bot.leagues.pairing.proposing import first_slate
from bot.leagues.pairing.slates import Slate, game_between
from bot.leagues.pairing.stakes import moves_if_won
from bot.leagues.recording import meetings, record
from bot.names import mention_of
from bot.parsing.players import distinct, member_in
from bot.views import describe, entries
from bot.views.pairing import HOW_TO_RECORD, challenge_view
from bot.views.view import paragraphs
from storage import prompts
from storage.records import Team


@command(
    "challenge",
    "Challenge someone to a game, and show what is at stake",
    examples=["/challenge @ben"],
    details="They are notified, and nobody else is. If they accept, the game is a fixture with a "
    "button for either win.",
    writes=True,
)
async def challenge(
    context: Context,
    name: Annotated[str, Option("The person to challenge", suggest="team")],
    *,
    division: Division = None,
    accept: Annotated[bool | None, Option("The answer; name is its token", hidden=True)] = None,
) -> Reply:
    if accept is not None:
        return await _answer(context, name, accept)
    season, sender = context.season, context.request.sender
    within, listed = await listed_players(context, name, division)
    if len(listed) != 1:
        raise Refusal("Challenge one person: /challenge @ben. /pair makes sides of several.")
    own, other = member_in(context.scope(within), within, sender.mention, sender.name), listed[0]
    if _is_sender(context, other):
        raise Refusal("You cannot challenge yourself. /pair finds your best next opponents.")
    own, other = distinct([own, other])

    # The same token, and so no second ping, until the day is over or the two have played.
    played = sum(game.is_played for game in meetings(season, game_between([(own,), (other,)])))
    facts = context.league.id, within, sender.id, _mention_of(context, other), context.today, played
    token = button_state.token_for(context, *facts)
    repeated = await button_state.find(context, token, Slate)
    cache = context.services.season_cache
    slate = repeated or await first_slate(
        season, cache, [own, other], PairingFormat(), context.today
    )
    if not repeated:
        await button_state.store(context, token, slate)
    if_won = await moves_if_won(season, slate, context.today)
    return Reply.of(
        challenge_view(season, slate, if_won),
        buttons=[
            button("Accept", "challenge", name=token, accept="yes"),
            button("Decline", "challenge", name=token, accept="no"),
        ],
        notifies=None if repeated else _mention_of(context, other),
    )


def _mention_of(context: Context, player: Team) -> str:
    """The mention of the one person who stands for a record."""
    mention = player.member or next(filter(mention_of, player.aliases), None)
    if mention is None and context.request.platform == TERMINAL:
        return f"<@{player.name}>"
    if mention is None or mention.startswith("<@&"):
        raise Refusal(
            f"I do not know {player.name} as one person in this chat. Mention them, as in "
            "/challenge @ben, or add the game with /fixture."
        )
    return mention


def _is_sender(context: Context, player: Team) -> bool:
    """In the terminal, the record Ben is the user ben."""
    return _mention_of(context, player).casefold() == context.request.sender.mention.casefold()


async def _answer(context: Context, token: str, accepts: bool) -> Reply:
    slate = await load_slate(context, token)
    season, (challenger, challenged), (proposed,) = context.season, slate.players, slate.games
    if not _is_sender(context, challenged):
        raise Refusal(f"That challenge is for {challenged.name}.")
    games = slate.games_since(season, proposed)
    if agreed := [game for game in games if game.number > slate.last_game]:
        line = describe.line(season, agreed[0], context.today)
        return Reply(body=[f"Already in: {line}. /void {agreed[0].number} drops it."], private=True)
    if not accepts:
        await prompts.discard(context.services.database, token)
        return Reply(f"{challenged.name} declines {challenger.name}'s challenge", settles=True)
    title, notes, undo = f"{challenged.name} accepts {challenger.name}'s challenge", [], []
    if not games:
        change_set = context.change_set()
        lineups = [
            (enter_team(context, change_set, *side),) for side in slate.lineups(season, proposed)
        ]
        recorded = record(change_set, [game_between(lineups)], context.today, is_repeat=None)
        games, (sentence,) = recorded.games, entries.sentences(change_set, recorded.games)
        context.await_approval(f"Fixture: {sentence}")
        season = await context.commit(change_set, f"Added fixture #{games[0].number} {sentence}")
        notes, undo = entries.remarks(change_set, recorded), [context.undo_button()]
    return Reply(
        title=title,
        body=paragraphs([describe.line(season, games[0], context.today)]),
        notes=[*notes, HOW_TO_RECORD],
        buttons=[*win_buttons(context, token, slate, 0), *undo],
        settles=True,
        data={"games": [describe.game_data(season, games[0])]},
    )
