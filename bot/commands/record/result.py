from functools import partial
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.commands.choosing import Division
from bot.commands.record.entering import (
    BoxOption,
    StageOption,
    ask_if_repeat,
    enter_team,
    read_box,
    typed_game,
)
from bot.commands.record.moves import moves
from bot.commands.record.scheduled import ask_if_early, with_shootout_winner
from bot.commands.record.which_game import scope_to_fill, start_games, with_new_games
from bot.errors import Refusal
from bot.leagues.change_set import ChangeSet
from bot.leagues.recording import IsRepeat, at_first_named, days_of_entry, record
from bot.parsing import Report, read_results, split_byes
from bot.views import describe, entries
from bot.words import counted
from storage.records import Game, Stage


@command(
    "result",
    "Record a game, or a pasted list of games",
    examples=[
        "/result Otters 4, Herons 2",
        "/result Foxes beat Badgers 3-2 OT yesterday",
        "/result Herons 1 @ Foxes 5 stage:postseason",
    ],
    details='Type it as you would say it, "I beat @ben 11-7" too: nobody has to register. Where '
    "there are two readings I ask, and save nothing.",
    writes=True,
    queues=True,
)
async def result(
    context: Context,
    text: Annotated[str, Option("The teams and the score")],
    *,
    stage: StageOption = None,
    box: BoxOption = None,
    division: Division = None,
) -> Reply:
    change_set = context.change_set()
    scope, text = scope_to_fill(context, text, division)
    byes, text = await context.read(split_byes, text, scope)
    reports = await context.read(read_results, text, scope) if text or not byes else []
    if box and len(reports) > 1:
        raise Refusal("A box score belongs to one game. Send each game with its own /result.")
    typed = [_game(context, change_set, each)._replace(box=read_box(box)) for each in reports]
    typed += [
        Game.bye(enter_team(context, change_set, bye.team).number, bye.score, date=bye.date)
        for bye in byes
    ]
    return await record_results(context, change_set, typed, partial(ask_if_repeat, context), stage)


def _game(context: Context, change_set: ChangeSet, report: Report) -> Game:
    game = typed_game(context, change_set, report)
    return at_first_named(change_set.season, game) if report.is_scoreline else game


async def record_results(
    context: Context,
    change_set: ChangeSet,
    typed: list[Game],
    is_repeat: IsRepeat,
    stage: Stage | None = None,
) -> Reply:
    """For results that were typed, and for one that a button gives."""
    before = change_set.season
    recorded = record(
        change_set,
        typed,
        context.today,
        is_repeat=is_repeat,
        is_early=partial(ask_if_early, context),
        stage=stage,
        entry_days=await days_of_entry(context.services.database, before, typed, context.today),
    )
    games = [with_shootout_winner(context, change_set, game) for game in recorded.games]
    teams = change_set.teams_of(games)
    if not games:
        lines = [f"Already in: {describe.line(before, g, context.today)}" for g in recorded.repeats]
        return Reply(body=entries.cut_short(lines), private=True, data={"games": []})

    started = start_games(context, change_set)
    sentences = entries.sentences(change_set, games)
    context.await_approval("\n".join(sentences))
    summary = f"Recorded {counted(len(games), 'game')}"
    if len(games) == 1:
        summary = f"Recorded #{games[0].number} {sentences[0]}"
    after = await context.commit(change_set, summary)
    games = [after.games[game.number] for game in games]

    notes = entries.remarks(change_set, recorded)
    if context.approver:
        notes.append(f"Reported by {context.request.sender.name}, approved by {context.approver}.")
    lines = entries.cut_short([describe.line(after, game, context.today) for game in games])
    ids = " ".join(str(game.number) for game in games)
    reply = Reply(
        title=summary if len(games) > 1 else f"Recorded {lines.pop()}",
        body=["\n".join([*lines, *await moves(before, after, teams)])],
        notes=notes,
        buttons=[context.undo_button(), button("Dispute", "dispute", among=ids)],
        data={"games": [describe.game_data(after, game) for game in games]},
    )
    return with_new_games(reply, after, started)
