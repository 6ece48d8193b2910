import re
from collections.abc import Sequence
from typing import Annotated

from bot.chat.command import Command, Option, command
from bot.chat.context import Context, button
from bot.chat.reply import Reply
from bot.chat.rights import Role
from bot.errors import Refusal
from bot.views.guides import Guide, guide_for
from bot.views.naming import division_noun
from bot.views.rating_systems import system_view, systems_view
from bot.words import either
from rating.systems import SYSTEMS

WHO = {Role.MEMBER: "", Role.SCORER: "For scorers and admins.", Role.ADMIN: "For admins."}


@command(
    "help",
    "Explain a command or a rating system",
    examples=["/help", "/help result", "/help systems", "/help krach"],
    needs_league=False,
    needs_games=False,
)
async def help(
    context: Context,
    command: Annotated[str, Option("A command or a rating system", suggest="command")] = "",
) -> Reply:
    topic, commands = " ".join(command.lower().lstrip("/").split()), context.commands
    guide = guide_for(context.season)
    noun = division_noun(context.season) if context.league.id else "division"
    if not topic:
        return _overview(context, guide)
    if topic in commands:
        return _of_command(commands[topic], guide, noun)
    if topic in SYSTEMS:
        return Reply.of(system_view(SYSTEMS[topic]), private=True)
    if topic in ("system", "systems"):
        return Reply.of(systems_view(), private=True)
    group = [
        each for name, each in commands.items() if topic == "all" or name.startswith(f"{topic} ")
    ]
    if not group:
        raise Refusal(f'There is no help on "{topic[:40]}". /help all lists the commands.')
    lines = [f"/{each.name}: {_in_own_words(each.summary, noun)}" for each in group]
    return Reply(body=["\n".join(lines)], notes=[f"/help {group[0].name} says more."], private=True)


def _overview(context: Context, guide: Guide) -> Reply:
    shown = {line[1:].split()[0] for line in guide.first_steps} - {"league", "teams"}
    verbs = guide.verbs or dict.fromkeys(name.partition(" ")[0] for name in context.commands)
    others = (verb for verb in verbs if verb not in {*shown, *guide.hidden, "help"})
    return Reply(
        title="Rankbot keeps your results and ranks who plays",
        body=["\n".join(guide.first_steps), "Also: " + " ".join(f"/{verb}" for verb in others)],
        notes=["/help result explains one command, with examples."],
        buttons=[
            button("All commands", "help", command="all"),
            button("Rating systems", "help", command="systems"),
        ],
        private=True,
    )


def option_help(option: Option, hidden: Sequence[str] = ()) -> str:
    choices = [choice for choice in option.choices if choice not in hidden]
    return option.help + (f" ({either(choices)})" if choices else "")


def _of_command(command: Command, guide: Guide, noun: str) -> Reply:
    options = [
        f"{option.name}: {_in_own_words(option_help(option, guide.hidden), noun)}"
        for option in command.visible_options
        if option.name not in guide.hidden
    ]
    about = " ".join(filter(None, [f"{command.summary}.", command.details, WHO[command.role]]))
    examples = guide.examples.get(command.name, command.examples)
    body = [_in_own_words(about, noun), "\n".join(examples), "\n".join(options)]
    return Reply(f"/{command.name}", body, private=True)


def _in_own_words(text: str, noun: str) -> str:
    return re.sub(r"division(?!:)(, or the game)?", noun, text)
