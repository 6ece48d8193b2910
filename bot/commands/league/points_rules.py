from dataclasses import asdict
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.leagues.rule_books import amended
from bot.leagues.settings import stored_rules
from bot.views.league import rule_book_lines
from bot.words import listed
from rating.rule_book import Step


@command(
    "league points",
    "Set the points for each result, and the tiebreaks",
    examples=[
        "/league points 3-1-0 tiebreak:h2h-points,difference,scored",
        "/league points 2-1-0 overtime:2-1 cap:8 restart:yes",
        "/league points 1-0.5-0 overtime:none tiebreak:buchholz bye:1",
    ],
    details=f"What you leave out stays as it is. The steps are {listed(Step, len(Step))}.",
    role=Role.ADMIN,
    writes=True,
)
async def points_rules(
    context: Context,
    points: Annotated[str | None, Option("For a win, a tie and a loss: 3-1-0")] = None,
    *,
    overtime: Annotated[
        str | None, Option("For winning and for losing after regulation: 2-1, or none")
    ] = None,
    tiebreak: Annotated[str | None, Option("The steps in order: h2h-points,difference")] = None,
    restart: Annotated[
        bool | None, Option("Teams still level go back to the first step once one is separated")
    ] = None,
    cap: Annotated[str | None, Option("The most that a game adds to goal difference: 8")] = None,
    forfeit: Annotated[str | None, Option("The score awarded for a forfeit: 3-0")] = None,
    bye: Annotated[str | None, Option("The points for a bye: 1, or win")] = None,
    meetings: Annotated[
        str | None, Option("How often two teams meet, if the fixtures are not entered: 2")
    ] = None,
) -> Reply:
    options = {
        "points": points,
        "overtime": overtime,
        "tiebreak": tiebreak,
        "cap": cap,
        "forfeit": forfeit,
        "bye": bye,
        "meetings": meetings,
    }
    typed = {name: text for name, text in options.items() if text}
    rules = amended(context.settings.rule_book, typed, restart)
    lines, buttons = rule_book_lines(rules), [button("Standings", "standings")]
    notes = ["Change them as in /league points 3-1-0 tiebreak:h2h-points,difference"]
    if is_change := bool(typed) or restart is not None:
        change_set = context.change_set()
        change_set.settings["points"] = stored_rules(rules)
        await context.commit(change_set, f"Set {'; '.join(lines)}")
        notes, buttons = [], [*buttons, context.undo_button()]
    if context.settings.system != "points":
        notes.append("/standings shows this table. For /rankings too: /league set system:points")
    title = f"{context.league.name} {'now has' if is_change else 'has'}"
    return Reply(title, ["\n".join(lines)], notes, buttons=buttons, data=asdict(rules))
