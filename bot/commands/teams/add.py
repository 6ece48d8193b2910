import re
from typing import Annotated

from bot.chat.command import Option, command
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.rights import Role, require
from bot.commands.choosing import Division, division_to_fill, table_division
from bot.commands.record.entering import enter_team
from bot.commands.saving import save
from bot.names import checked_name, mention_of
from bot.names.folding import MENTION
from bot.views.describe import label
from bot.words import counted, listed
from storage.records import Team

MOST_PARTS_OF_A_NAME = 3
"""As in Berg, Ida, Jr."""


@command(
    "teams add",
    "Add teams or players under exactly these names",
    examples=["/teams add Otters II", "/teams add Otters conference:East"],
    details="A result adds a plainly new team by itself. Use this for a name that is close to "
    "another, to list the teams before a schedule, or to give a team its conference.",
    writes=True,
)
async def add(
    context: Context,
    name: Annotated[str, Option("A name or a mention, or several with commas between")],
    *,
    division: Division = None,
    conference: Annotated[str | None, Option("A label to filter by", suggest="conference")] = None,
) -> Reply:
    change_set = context.change_set()
    joined = checked_name(conference) if conference else None
    found = [_team(context, each, division) for each in _names(context, name)]
    known = [team for team in found if team.number]
    if len(known) == len(found) and not joined:
        verb = "are" if len(known) > 1 else "is"
        text = f"{listed([label(team) for team in known])} {verb} on the roster already."
        return Reply(body=[text], private=True)
    if known and joined:
        require(context.role, Role.SCORER, "change a team's conference")
    teams = [enter_team(context, change_set, team) for team in found if joined or not team.number]
    for team in teams:
        change_set.change_team(team._replace(kept=True, conference=joined or team.conference))
    labels = list(dict.fromkeys(map(label, teams)))
    belonging = f" {'to' if known else 'in'} {joined}" if joined else ""
    context.await_approval(f"Add {listed(labels, len(labels))}{belonging}")
    return await save(context, change_set, f"Added {listed(labels)}{belonging}")


def _names(context: Context, text: str) -> list[str]:
    """A line or a mention each. Commas may also be inside one name, as in Olsen, Magnus."""
    if context.season.roster.exact(text):
        return [text]
    mentions = [found[0] for found in re.finditer(MENTION, text)]
    if mentions and not re.sub(rf"{MENTION}|and|[\s,;&]", "", text):
        return mentions
    lines = [line for line in text.splitlines() if line.strip()]
    parts = [part for part in re.split(r"[,;\n]", text) if part.strip()]
    if len(parts) <= len(lines):
        return lines
    if len(parts) > MOST_PARTS_OF_A_NAME * len(lines):
        return parts
    noun = context.season.roster.noun
    choices = {counted(len(parts), noun): "parts", counted(len(lines), noun): "lines"}
    prompt = "Do the commas separate several names, or belong to one?"
    return parts if context.answers.choose("list", prompt, choices) == "parts" else lines


def _team(context: Context, name: str, division: str | None) -> Team:
    """The stored one, or a new one numbered 0."""
    member, shown = mention_of(name) or (None, checked_name(name))
    roster, within = context.season.roster, division_to_fill(context, division)
    known = roster.exact(member or shown, within)
    if len(known) != 1 and within is None:
        within = table_division(context, None)
        known = roster.exact(member or shown, within)
    return known[0] if known else Team(0, shown or member or "", within or "", member=member)
