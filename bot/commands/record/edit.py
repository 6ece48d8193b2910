from typing import Annotated

from bot import describe
from bot.asking import Refusal
from bot.command import Option, command
from bot.commands.choosing import Division, division_to_fill, named_day
from bot.commands.record.entering import (
    BoxOption,
    StageOption,
    as_game,
    entered,
    remarks,
    with_options,
)
from bot.commands.record.lookup import GameId, find_game, require_right_to_correct
from bot.commands.record.moves import moves
from bot.context import Context
from bot.reading import read_results
from bot.reply import Reply
from storage.records import State


@command(
    "edit",
    "Correct a game",
    examples=["/edit 1 Otters 4, Herons 3", "/edit 1 date:yesterday"],
    details="The date, site and stage stay unless you give new ones. The old values are kept in "
    "the game's history. Editing a void game makes it count again.",
    writes=True,
)
async def edit(
    context: Context,
    id: GameId,
    text: Annotated[str | None, Option("The result as it should be")] = None,
    *,
    date: Annotated[str | None, Option("The day on which it was played")] = None,
    stage: StageOption = None,
    box: BoxOption = None,
    division: Division = None,
) -> Reply:
    before, old = await find_game(context, id)
    await require_right_to_correct(context, old)
    if not (text or date or stage or box):
        raise Refusal(f"Say what #{id} should be, as in: /edit {id} Otters 4, Herons 3")
    draft = context.draft(before)
    sides = old_sides = before.sides(old)
    game = old
    if text:
        within = division_to_fill(context, division, before) if division else sides[0].division
        reports = await context.read(read_results, text, context.scope(within, before))
        if len(reports) > 1:
            raise Refusal(f"/edit takes one game, and that reads as {len(reports)}.")
        report = reports[0]
        sides = entered(context, draft, report.first), entered(context, draft, report.second)
        merged = old._replace(first=old_sides[0].number, second=old_sides[1].number)
        game = as_game(report, *sides, merged)
    game = with_options(game, stage, box)._replace(date=named_day(context, date) or game.date)
    if sides[0].number == sides[1].number:
        raise Refusal(f"Both sides of #{id} are now {sides[0].name}. Name the right two teams.")
    if date and game.winner and game.date and game.date > context.today:
        raise Refusal("A result cannot lie in the future. /whatif shows imagined results.")
    if game == old and old.state is State.LIVE:
        return Reply(body=[f"That is how it stands: {describe.line(before, old)}"], private=True)

    game = game._replace(state=State.LIVE, corrected=True, disputed=False)
    draft.change_game(game)
    was, now = describe.sentence(old, old_sides), describe.sentence(game, sides)
    context.await_approval(f"Change #{id} from: {was}\nto: {now}")
    after = await context.commit(draft, f"Corrected #{id} {now}")
    earlier = f"Was: {was}" + ("" if old.state is State.LIVE else f" ({old.state})")
    return Reply(
        title=f"Corrected {describe.line(after, game, context.today)}",
        body=["\n".join([earlier, *await moves(before, after, [*sides, *old_sides])])],
        notes=remarks(draft, list(sides), [game]),
        buttons=[context.undo_button()],
        data={"games": [describe.game_data(after, game)]},
    )
