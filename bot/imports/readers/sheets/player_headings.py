"""The headings of a column for each player, such as Winner 2, Team A Player 1 or 3rd."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.imports.readers.headings import PAIRS, side_words, usual_role

PLAYER = "(?:player|p|name|spieler|jugador|joueur|giocatore|jogador|speler|member)"
_COLOURS = "red|blue|yellow|green|orange|white|black|rot|blau|gelb|rojo|azul|rouge|bleu"
_COLOUR = re.compile(rf"^({_COLOURS})|(?:(?<=team)|(?<=score)|(?<=goals)|(?<=\d))({_COLOURS})$")
_POSITION = (
    "offen[sc]e|defen[sc]e|off|def|attack(?:er)?|defender|front|back|goalie|keeper|striker|forward"
    "|left|right|top|jungle|mid|middle|bot|adc|support|sturm|abwehr"
)
_PARTNER = "partner|teammate|mate"
_SEAT = rf"(?P<seat>\d\d?|[ab]|one|two|{_POSITION}|{_PARTNER})"
_TWO_MARKS = re.compile(f"{PLAYER}([12ab])([12ab])")
_PATTERNS = [
    (side, re.compile(f"{pattern}(?:name)?".replace("SIDE", f"(?:{'|'.join(side_words(side))})")))
    for pattern in (
        f"{PLAYER}{_SEAT}(?:team)?SIDE",
        f"SIDE(?:team)?{PLAYER}?{_SEAT}{PLAYER}?",
        f"(?P<seat>{_POSITION}|{_PARTNER})SIDE",
    )
    for pair in PAIRS
    for side in pair
]
_SHORT = {"a": "first", "b": "second", "1": "first", "2": "second"}
_LATER_SEAT = re.compile(rf"[2-9]|b|two|{_PARTNER}")
_ORDINALS = (
    "first|winner|gold|sieger|erster",
    "second|runnerup|silver|zweiter",
    "third|bronze|dritter",
    *("fourth|vierter", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"),
)
_ORDINAL = re.compile(
    r"(\d\d?)(?:st|nd|rd|th|place|platz)+(?:player|name)?|(?:place|pos|position|rank|platz)(\d\d?)"
)


def colours_of(keys: Sequence[str]) -> dict[str, str]:
    """The role of each, where two sides go by their colours and by nothing else."""
    roles = {found.role for found in map(usual_role, keys) if found}
    if any(roles >= set(pair) for pair in PAIRS):
        return {}
    colours = dict.fromkeys(found[0] for key in keys if (found := _COLOUR.search(key)))
    return dict(zip(colours, PAIRS[1], strict=True)) if len(colours) == 2 else {}


def without_colours(keys: Sequence[str], colours: Mapping[str, str]) -> Sequence[str]:
    """Red Score as First Score."""
    if not colours:
        return keys
    return [_COLOUR.sub(lambda found: colours[found[0]], key, count=1) for key in keys]


def place_headed(key: str) -> int:
    """3 for a column of those who came third; 0 for any other heading."""
    if match := _ORDINAL.fullmatch(key):
        return int(match[1] or match[2])
    fits = (re.fullmatch(f"({words})(place)?(player|name)?", key) for words in _ORDINALS)
    return next((place for place, fit in enumerate(fits, 1) if fit), 0)


def is_seat(key: str) -> bool:
    return may_be_seat(key) and bool(_TWO_MARKS.fullmatch(key) or seats({0: key}))


def may_be_seat(key: str) -> bool:
    return bool(re.search(rf"\d|[ab]$|one|two|{_POSITION}|{_PARTNER}|{PLAYER}[ab]", key))


def seats(names: Mapping[int, str]) -> dict[str, dict[int, str]]:
    """For two sides, each one's columns and their seats. `names` are headings over names."""
    found: defaultdict[str, dict[int, str]] = defaultdict(dict)
    marked = {at: match for at, key in names.items() if (match := _TWO_MARKS.fullmatch(key))}
    if len(marked) == 4:
        # Of Player 1A, either mark can be the side's: it is the one that neighbours share.
        one, two, *_ = marked.values()
        side = 1 if one[1] == two[1] else 2
        for at, match in marked.items():
            found[_SHORT[match[side]]][at] = match[3 - side]
        return found
    for at, key in names.items():
        if match := re.fullmatch(rf"([ab])(?:{PLAYER})?(\d)|({_PARTNER})([12ab])?", key):
            found[_SHORT.get(match[1] or match[4], "team")][at] = match[2] or match[3]
        elif fits := [(s, m) for s, pattern in _PATTERNS if (m := pattern.fullmatch(key))]:
            found[fits[0][0]][at] = fits[0][1]["seat"]
    # Player 1 and Player 2 are one side only where the other is called the opponents.
    return next(
        (
            {side: found[side] for side in pair}
            for pair in PAIRS
            if found[pair[1]] or (pair[0] != "team" and found[pair[0]])
        ),
        {},
    )


def lacks_first_seat(side: Mapping[int, str]) -> bool:
    """Then the side's own column, such as Winner beside Winner 2, has its first player."""
    return all(map(_LATER_SEAT.fullmatch, side.values()))
