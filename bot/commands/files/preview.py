"""The preview of a plan, its questions, and saving it."""

from dataclasses import replace

from bot.chat.context import Context, button
from bot.chat.reply import Button, Reply
from bot.errors import Answers
from bot.imports import past
from bot.imports.matching.editions import IsEdition
from bot.imports.matching.team_matching import NEW, name_key
from bot.imports.plan import EVERY_DOUBT, Origin, Plan, Verdict, verdict_key
from bot.imports.preparing import Choices, Past, prepare
from bot.imports.readers.cells.text import quoted
from bot.imports.readers.contents import ALL_SEASONS
from bot.imports.readers.extract import Extract
from bot.imports.readers.rows import HOLD
from bot.leagues.change_set import ChangeSet
from bot.views.import_report import describe, doubt_prompt, edition_prompt, summary

MERGE_HINT = "If two names are one team, use /teams merge."
_OFFERED_TEAMS = 3
_REST_ARE_NEW = "rest"
_DROPPED_WITH_BUTTONS = 2
_MOST_ASKED_ONE_BY_ONE = 3


async def planned(
    context: Context,
    found: Extract,
    choices: Choices,
    answers: Answers,
    origin: Origin,
    *,
    unattended: bool,
    begun: ChangeSet | None = None,
) -> Plan:
    """`begun` has settings under which the file is to be read, and saved with it."""
    rules = (replace(context, season=begun.applied()) if begun else context).rules
    season, services, last = context.season, context.services, None
    if season.number > 1 and choices.season != ALL_SEASONS:
        last = await services.season_cache.season(context.league, season.number - 1)
    earlier = Past(last, await past.before_corrections(services.database, season))
    return await context.long_work(
        lambda: prepare(
            begun or context.change_set(),
            found,
            choices,
            rules,
            answers,
            origin=origin,
            earlier=earlier,
            unattended=unattended,
        )
    )


def edition_question(context: Context) -> IsEdition:
    def ask(games: list[int]) -> bool:
        choices = {"A new edition": "yes", "New games": "no"}
        prompt = edition_prompt(context.season, games)
        return context.answers.choose(f"edition:{games[0]}", prompt, choices) == "yes"

    return ask


def settle(plan: Plan, answers: Answers) -> None:
    """Asks about each row that may be a stored game. One that is answered is in doubt no more."""
    doubts = [each for each in plan.doubts if answers.given.get(verdict_key(each)) != HOLD]
    if not doubts or answers.given.get(EVERY_DOUBT) == HOLD:
        return
    if len(doubts) > _MOST_ASKED_ONE_BY_ONE:
        choices = {
            "One by one": "each",
            "All the same games": Verdict.FILED,
            "All other games": Verdict.ANOTHER,
            "Hold them all": HOLD,
        }
        answers.choose(EVERY_DOUBT, doubt_prompt(plan, doubts), choices)
    choices = {
        "Same game: take the row": Verdict.FILED,
        f"Same game: keep #{doubts[0].stored.number}": Verdict.STORED,
        "Another game": Verdict.ANOTHER,
        "Hold the row": HOLD,
    }
    answers.choose(verdict_key(doubts[0]), doubt_prompt(plan, doubts[:1]), choices)


def decision_buttons(plan: Plan) -> list[Button]:
    """For the first results that an edition no longer lists."""
    if plan.looks_older:
        return []
    return [
        each
        for number in (game.number for game in plan.dropped[:_DROPPED_WITH_BUTTONS])
        for each in (
            button(f"Void #{number}", "void", id=number),
            button(f"Keep #{number}", "edit", id=number, keep="yes"),
        )
    ]


def agree(plan: Plan, preview: Reply, answers: Answers, verb: str) -> None:
    """Asks until the sender has seen the plan as it will be saved, and has agreed to it."""
    preview = replace(preview, notes=[*preview.notes, "Nothing is saved yet."])
    if plan.lookalikes or "names" in answers.given:
        if answers.choose("names", preview, {verb: "yes", "Match names": "ask"}) == "yes":
            return
        _ask_names(plan, answers)
    answers.confirm("save", preview, verb)


def _ask_names(plan: Plan, answers: Answers) -> None:
    """A name that has been matched is no longer among the plan's lookalikes."""
    for place, (side, teams) in enumerate(plan.lookalikes.items(), 1):
        choices = {team.name: str(team.number) for team in teams[:_OFFERED_TEAMS]}
        choices["It is a new team"] = NEW
        if place < len(plan.lookalikes):
            choices["The rest are all new"] = _REST_ARE_NEW
        prompt = (
            f"Is {quoted(side.name)} one of these? If so, I will know that spelling from now on."
        )
        if answers.choose(name_key(side), prompt, choices) == _REST_ARE_NEW:
            return


async def described(context: Context, plan: Plan, title: str, how_to_settle: str) -> Reply:
    return Reply.of(await context.long_work(lambda: describe(plan, title, how_to_settle)))


async def saved(context: Context, plan: Plan, reply: Reply, title: str) -> Reply:
    await context.commit(plan.change_set, f"{title}: {summary(plan)}.")
    hints = [MERGE_HINT] if plan.lookalikes else []
    return replace(
        reply,
        title=title,
        notes=[*reply.notes, *hints],
        buttons=[context.undo_button(), *decision_buttons(plan)],
    )
