"""A reply in Block Kit, within Slack's limits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.chat.questions import question_of
from bot.chat.reply import Button, Reply, in_rows
from bot.frontends.slack_app.markup import Json, clipped, link, ping, plain, rich, start, weight
from bot.views.view import LINK_LABEL, File
from bot.words import left_to_right

# Slack refuses a message whose blocks come to about 13,000 characters in all.
MESSAGE_WEIGHT = 12_000
MESSAGE_BLOCKS = 50
TEXT_WEIGHT = 10_000
TEXT_BLOCKS = 40
PIECE = 2_000
LABEL = 75
BUTTONS_A_ROW = 5
PREVIEW = 300

WHOLE_TEXT = "whole-reply.txt"
ONE_OF_SEVERAL = "one of several"
"""The value of the buttons in a list of requests. A private message is not sent with a press."""


@dataclass(frozen=True)
class Rendering:
    messages: list[Json]
    """One, unless the buttons overflow it."""
    files: list[File]


def rendered(reply: Reply, footer: Sequence[Json] = ()) -> Rendering:
    """A text too long for one message is cut short, and goes whole into a file."""
    blocks: list[Json] = []
    files = list(reply.files)
    for block in _text_blocks(reply):
        if not _fits([*blocks, block], TEXT_BLOCKS, TEXT_WEIGHT):
            blocks.append(note("This is cut short to fit in a message."))
            files.append(File(WHOLE_TEXT, reply.text().encode(errors="replace")))
            break
        blocks.append(block)
    groups: list[list[Json]] = [[]]
    for block in (*(blocks or [rich("Done.")]), *_button_rows(reply.buttons), *footer):
        if not _fits([*groups[-1], block], MESSAGE_BLOCKS, MESSAGE_WEIGHT):
            groups.append([])
        groups[-1].append(block)
    preview = reply.title or next((part for part in reply.body if isinstance(part, str)), "")
    return Rendering([message(preview, group) for group in groups], files)


def message(preview: str, blocks: list[Json]) -> Json:
    """`preview` is what a notification shows. Slack may parse it, so no @ in it names anyone."""
    preview = left_to_right(preview)
    text = clipped(preview.replace("@", "@\N{ZERO WIDTH SPACE}"), PREVIEW) or "Rankbot"
    return {"text": text, "blocks": blocks, "unfurl_links": False, "unfurl_media": False}


def bare(whole: Json) -> Json:
    return {name: value for name, value in whole.items() if name != "blocks"} | {"mrkdwn": False}


def notice(text: str) -> Json:
    return rendered(Reply(body=[text])).messages[0]


def note(text: str) -> Json:
    return {"type": "context", "elements": [plain(text, PIECE)]}


def button(label: str, action: str, value: str = "") -> Json:
    element = {"type": "button", "text": plain(left_to_right(label), LABEL), "action_id": action}
    return element | ({"value": value} if value else {})


def settled(blocks: Sequence[Json], pressed: str) -> list[Json]:
    """A message's blocks without its buttons, but for those that answer another request."""
    kept = []
    for block in blocks:
        if block["type"] != "actions":
            kept.append(block)
        elif others := [
            each
            for each in block["elements"]
            if question_of(each["action_id"]) not in (None, question_of(pressed))
        ]:
            kept.append(block | {"elements": others})
    return kept


def _fits(blocks: list[Json], count: int, room: int) -> bool:
    return len(blocks) <= count and weight(blocks) <= room


def _text_blocks(reply: Reply) -> Iterator[Json]:
    if user := re.fullmatch(r"<@([UW][A-Z0-9]+)>", reply.notifies or ""):
        yield ping(user[1])
    yield from (rich(piece, bold=True) for piece in _pieces(reply.title))
    for part in reply.body:
        if isinstance(part, str):
            yield from map(rich, _pieces(part))
        else:
            yield from (rich(piece, "preformatted") for piece in _pieces(part.text()))
    for line in "\n".join(reply.notes).splitlines():
        yield from map(note, _pieces(line))
    if reply.link:
        yield link(f"{LINK_LABEL}: ", reply.link)


def _pieces(text: str) -> Iterator[str]:
    """Cut between lines where that can be done, or else between words."""
    text = left_to_right(text)
    while text:
        piece = start(text, PIECE)
        if piece != text:
            piece = piece[: piece.rfind("\n") + 1 or piece.rfind(" ") + 1 or None]
        text = text[len(piece) :]
        if piece.strip():
            yield piece.strip("\n")


def _button_rows(buttons: Sequence[Button]) -> Iterator[Json]:
    requests = {question_of(each.id) for each in buttons} - {None}
    value = ONE_OF_SEVERAL if len(requests) > 1 else ""
    for row in in_rows(buttons, BUTTONS_A_ROW):
        yield {"type": "actions", "elements": [button(each.label, each.id, value) for each in row]}
