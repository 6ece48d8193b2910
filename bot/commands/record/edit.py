import re
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role, require
from bot.commands.choosing import Division, division_to_fill
from bot.commands.record.entering import (
    BoxOption,
    StageOption,
    check_distinct,
    read_box,
    typed_game,
)
from bot.commands.record.lookup import GameId, find_game, require_live, require_right_to_correct
from bot.commands.record.moves import moves
from bot.commands.record.scheduled import (
    TimeOption,
    VenueOption,
    confirm_venue,
    rescheduled,
    with_shootout_winner,
)
from bot.errors import Refusal
from bot.leagues.change_set import ChangeSet
from bot.leagues.recording import Recorded, entered_over
from bot.leagues.same_game import result_key
from bot.leagues.season import Season
from bot.names.finding import pick
from bot.parsing import read_results
from bot.views import describe, entries
from storage.records import Ending, Game, State, Winner, winner_of

_SCORE_ALONE = re.compile(r"([0-9]{1,3}) ?[-–:] ?([0-9]{1,3})")


@command(
    "edit",
    "Correct a game, or move or postpone a fixture",
    examples=[
        "/edit 1 Otters 4, Herons 3",
        "/edit 1 5-3",
        "/edit 1 date:yesterday time:7pm venue:North Field",
    ],
    details="The date, site and stage stay unless you give new ones. The old values are kept in "
    "the game's history. Editing a void game makes it count again. A postponed fixture waits "
    "for its result or a new date:, and is never overdue.",
    writes=True,
)
async def edit(
    context: Context,
    id: GameId,
    text: Annotated[str | None, Option("The result as it should be")] = None,
    *,
    date: Annotated[str | None, Option("The day on which it was or will be played")] = None,
    time: TimeOption = None,
    venue: VenueOption = None,
    postponed: Annotated[bool | None, Option("yes puts a fixture off, to no day yet")] = None,
    stage: StageOption = None,
    box: BoxOption = None,
    division: Division = None,
    keep: Annotated[bool, Option("yes keeps a result that its file no longer lists")] = False,
) -> Reply:
    before, old = await find_game(context, id)
    await require_right_to_correct(context, old)
    if text and text.casefold() in ("postponed", "postpone", "ppd"):
        text, postponed = None, True
    has_changes = text or date or time or venue or stage or box or postponed is not None
    if keep and not has_changes:
        return await _keep_without_source(context, before, old)
    if not has_changes:
        raise Refusal(f"Say what #{id} should be, as in: {_example(before, old)}")
    change_set = context.change_set(before)
    game = await _retyped(context, change_set, old, text, division) if text else old
    game = game._replace(stage=stage or game.stage, box=read_box(box) or game.box)
    if old.is_fixture and game.is_played:
        game = game._replace(date=min(game.date or context.today, context.today), postponed=False)
    game = rescheduled(context, game, date=date, time=time, venue=venue, postponed=postponed)
    confirm_venue(context, before, game)
    check_distinct(list(map(change_set.team_of, game.members)), game)
    if date and game.is_played and game.date and game.date > context.today:
        raise Refusal("A result cannot lie in the future. /whatif shows imagined results.")
    if game == old and old.state is State.LIVE:
        return Reply(body=[f"That is how it stands: {describe.line(before, old)}"], private=True)
    game = with_shootout_winner(context, change_set, game) if text else game
    return await _save_correction(context, change_set, old, game, in_full=bool(time or venue))


async def _retyped(
    context: Context, change_set: ChangeSet, old: Game, text: str, division: str | None
) -> Game:
    season = change_set.season
    if score := _SCORE_ALONE.fullmatch(text):
        return _rescored(context, season, old, int(score[1]), int(score[2]))
    own = season.teams_in(old)[0].division
    within = division_to_fill(context, division, season) if division else own
    reports = await context.read(read_results, text, context.scope(within, season))
    if len(reports) > 1:
        raise Refusal(f"/edit takes one game, and that reads as {len(reports)}.")
    return entered_over(season.merged(old), typed_game(context, change_set, reports[0]))


async def _save_correction(
    context: Context, change_set: ChangeSet, old: Game, game: Game, *, in_full: bool
) -> Reply:
    before = change_set.season
    # A member cannot shake off a dispute by an edit that leaves the result as it was.
    is_settled = context.role >= Role.SCORER or result_key(game.sides) != result_key(old.sides)
    game = game._replace(state=State.LIVE, corrected=True, disputed=old.disputed and not is_settled)
    change_set.correct_game(game)

    teams = list(map(change_set.team_of, game.members))
    was = describe.told(before, old, in_full=in_full)
    now = describe.sentence(game, teams, in_full=in_full, home_first=context.settings.home_first)
    context.await_approval(f"Change #{game.number} from: {was}\nto: {now}")
    after = await context.commit(change_set, f"Corrected #{game.number} {now}")

    earlier = f"Was: {was}" + ("" if old.state is State.LIVE else f" ({old.state})")
    affected = [*teams, *before.teams_in(old)] if game.is_played else []
    notes = entries.remarks(change_set, Recorded([game]))
    if old.disputed:
        notes.append("That settles the dispute." if is_settled else "It is still disputed.")
    return Reply(
        title=f"Corrected {describe.line(after, game, context.today, in_full=in_full)}",
        body=["\n".join([earlier, *await moves(before, after, affected)])],
        notes=notes,
        buttons=[context.undo_button()],
        data={"games": [describe.game_data(after, game)]},
    )


async def _keep_without_source(context: Context, season: Season, game: Game) -> Reply:
    """From now on it stands like a typed result, which no edition is expected to list."""
    require(context.role, Role.SCORER, "decide on a result that its file no longer lists")
    require_live(game)
    if game.source is None:
        return Reply(body=[f"#{game.number} depends on no file, so it stays."], private=True)
    change_set, summary = context.change_set(season), f"Kept {describe.line(season, game)}"
    change_set.change_game(game._replace(source=None, source_id=None, source_row=None))
    await context.commit(change_set, summary)
    return Reply(title=summary, buttons=[context.undo_button()])


def _rescored(context: Context, season: Season, old: Game, one: int, other: int) -> Game:
    """The game with another score. Unless the winner is plain, the sender says whose is whose."""
    names = describe.side_names(old, [team.name for team in season.teams_in(old)], in_full=True)
    if len(names) != 2 or one == other or old.ending in (Ending.SO, Ending.FORFEIT):
        raise Refusal(f"Type the whole result, as in: {_example(season, old)}")
    readings = [
        old.with_result(winner_of(*scores), scores)._replace(sets=None)
        for scores in ((one, other), (other, one))
    ]
    if old.winner is readings[0].winner is Winner.FIRST:
        return readings[0]
    offered = {str(place): describe.outcome(game, *names) for place, game in enumerate(readings)}
    return readings[int(pick(context.answers, "score", "Who won?", offered))]


def _example(season: Season, game: Game) -> str:
    names = describe.side_names(game, [team.name for team in season.teams_in(game)], in_full=True)
    if game.is_fixture and len(names) == 2:
        game = game.with_result(Winner.FIRST, (4, 3))
    return f"/edit {game.number} {describe.outcome(game, *names, in_full=True)}"
