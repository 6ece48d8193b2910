"""The words of a name, and the key under which two spellings are one name."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain

from bot import limits
from bot.errors import Refusal

APOSTROPHES = "'’‘ʼʻ´`"
# `re` counts no vowel sign or accent as a letter, so the scripts that need them are added.
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u109f\u3099\u309a])"
WORD = rf"{_LETTER}(?:\.{_LETTER}(?!{_LETTER}))+|{_LETTER}+(?:[{APOSTROPHES}]{_LETTER}+)*"
"""Dotted initials, or letters with any apostrophes inside them."""
MENTION = r"<(?:@!?|(?P<group>@&|!subteam\^))(?P<id>[^\s<>|&]{1,64})(?:\|(?P<label>[^<>\n]*))?>"

_PARTS = re.compile(rf"({WORD}|\d+)|\S")
_MENTION = re.compile(MENTION)
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys([*APOSTROPHES, ".", *map(chr, range(0x300, 0x370))])
)
_JOINERS = "\u200c\u200d"
_DIRECTIONS = dict.fromkeys(map(ord, "\u200e\u200f"))
"""Marks that come along when a right-to-left name is copied from a reply."""


def word_key(word: str) -> str:
    """One word without its case, accents, dots and apostrophes."""
    if not word.isascii():
        word = unicodedata.normalize("NFKD", word)
    return word.casefold().translate(_PLAIN_LETTERS)


def symbol_key(character: str) -> str:
    """What a character that is no letter or digit adds to a name: punctuation adds nothing."""
    if character == "&":
        return "and"
    if character in "|~<>®™©":
        return ""
    return character if unicodedata.category(character) in ("So", "Sc", "Sm", "Mc") else ""


def words(text: str) -> tuple[str, ...]:
    """The folded words, numbers and symbols of a name."""
    return tuple(chain.from_iterable(map(_folded_parts, text.split())))


@lru_cache(maxsize=4_096)
def _folded_parts(unspaced: str) -> tuple[str, ...]:
    keys = (word_key(m[1]) if m[1] else symbol_key(m[0]) for m in _PARTS.finditer(unspaced))
    return tuple(filter(None, keys))


@lru_cache(maxsize=2_048)
def fold(text: str) -> str:
    """The key under which two spellings are the same name."""
    if mention := mention_of(text):
        return mention[0]
    return " ".join(words(text)) or "".join(text.split())


def mention_of(text: str) -> tuple[str, str] | None:
    """The member that the whole text mentions, as <@ID> or <@&ID>, and its label or ""."""
    match = _MENTION.fullmatch(text.strip())
    if match is None:
        return None
    label = (match["label"] or "").strip().removeprefix("@")
    return f"<@{'&' if match['group'] else ''}{match['id']}>", label


def checked_name(text: str) -> str:
    """The name with tidy white space, or a refusal if it cannot be a name."""
    name = unicodedata.normalize("NFC", " ".join(text.translate(_DIRECTIONS).split()))
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal(f"A name can have {limits.NAME_CHARACTERS} characters at most.")
    if not name.isprintable() and any(map(_is_control, name)):
        raise Refusal("A name cannot hold control or invisible characters. Type it afresh.")
    if all(unicodedata.category(character)[0] in "CMZ" for character in name):
        raise Refusal("The name is empty. Give one, such as Otters.")
    return name


def _is_control(character: str) -> bool:
    # Joiners and tags are invisible too, but emoji, flags and Persian are spelt with them.
    if character in _JOINERS or "\U000e0020" <= character <= "\U000e007f":
        return False
    return unicodedata.category(character) in ("Cc", "Cf", "Cs")
