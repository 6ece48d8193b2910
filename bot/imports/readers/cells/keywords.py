"""The words that files use for endings, stages, venues, outcomes and the state of a game."""

import re
from enum import Enum
from typing import NamedTuple, TypeVar

from bot.imports.readers.cells.text import (
    Unreadable,
    is_nothing,
    key_of,
    plain,
    quoted,
    whole_number,
)
from storage.records import Ending, Home, Stage

Meaning = TypeVar("Meaning")


class Progress(Enum):
    FINAL = "final"
    TO_COME = "scheduled"
    UNFINISHED = "unfinished"
    CANCELLED = "cancelled"


class OutcomeWord(Enum):
    WIN = "win"
    LOSS = "loss"
    TIE = "tie"
    HOME = "home"
    AWAY = "away"


class WordedOutcome(NamedTuple):
    word: OutcomeWord
    ending: Ending | None = None


DOUBLE_FORFEIT = "doubleforfeit"
UNCLEAR_NOTE = "mention"
"""Stands for a note that has a keyword, but may not be saying so of its game."""

_LONGEST_OUTCOME = 12
_FINAL = "(status)?(final|f|ft|after)?"
_ENDINGS = {
    Ending.SO: _FINAL
    + r"(\d*ot|aet)?(so[wl]?|(penalty)?shootout|pens?|penalties|pks?|pso|gws|ap|np|ie)",
    Ending.OT: _FINAL + r"((\d*|double|triple)(ot|overtime)[\dwl]?|a?et|extratime|nv|ow|ol)",
    Ending.FORFEIT: _FINAL + "(by)?(forfeit(ed)?|fft?|wo|walkover|default(ed)?|awarded|awd)",
    Ending.REGULATION: "r|rt|ft|reg|regular(time)?|regulation|final|fulltime|normal(time)?|no?|0"
    "|bye",
}
_PROGRESS = {
    Progress.FINAL: r"(status)?(f\d*|final\d*|ft|fulltime|completed?|(match)?finished|played|done"
    "|official|unofficial|closed|ended|concluded|approved|confirmed|verified|off|result|post"
    "|beendet|gespielt|termine|joue|finalizado|terminado|jugado|encerrado|finita|gespeeld)",
    Progress.TO_COME: "(status)?(scheduled|upcoming|notstarted|notplayed|unplayed|fixture|preview"
    "|future|fut|timed|pending|incomplete|postponed|ppd?|pst|rescheduled|ns|tb[adc]|pregame|vs?|at"
    "|(un|not)reported)",
    Progress.UNFINISHED: "(status)?(inprogress|inplay|live|halftime|ht|paused|suspended|delayed"
    r"|started|running|ongoing|playing|interrupted|endperiod|[12]h|q[1-4]|(top|bot(tom)?|mid|end)\d.*"
    r"|(\d(st|nd|rd|th)|first|second)(half|period|quarter|inning|set))",
    Progress.CANCELLED: "(status)?(cancell?ed|canc|cxl|abandoned|abd|void(ed)?|nocontest"
    "|noresult|rain(ed)?out|washedout|abgesagt|annule|cancelado)",
}
_STAGES = {
    Stage.REGULAR: r"reg|regular(season)?\d*|league(game)?|season|(non)?conference|r"
    r"|tournament|showcase|group(stage|[a-z])?|(round|week|matchday)?\d+",
    Stage.POSTSEASON: "post(season)?|playoffs?|playin|conferencetournament|wildcard|wc|div"
    "|division(al)?|con|confchamp|superbowl|sb|(the|quarter|semi|grand)?finals?"
    r"|championships?|roundof\d+",
    Stage.NCAA_PLAYIN: "ncaaplayin|firstfour",
    Stage.NCAA: "ncaa(tournament)?",
    Stage.NIT: "nit",
    Stage.OTHER: "other",
    Stage.EXHIBITION: r"ex|exh|exhibition(game)?|friendly|scrimmage|pre(season)?\d*",
}
_VENUES = {
    Home.FIRST: "h|home|vs?|versus|first",
    Home.SECOND: "a|away|at|road|visitor|second",
    Home.NEUTRAL: "n|neutral(site)?",
    Home.UNSTATED: "unstated|unknown",
}
_OUTCOMES = {
    OutcomeWord.WIN: "r?w|win|won|true|yes",
    OutcomeWord.LOSS: "r?l|loss|lost|lose",
    OutcomeWord.TIE: "t|d|x|tied?|drawn?",
    OutcomeWord.HOME: "h|(home(team)?|first|(team|player|p)(1|a)|white)(wins?|won)?",
    OutcomeWord.AWAY: "a|((away|visitor)(team)?|second|(team|player|p)(2|b)|black)(wins?|won)?",
}
_IN_NOTES = {
    DOUBLE_FORFEIT: r"(?i:\b(double[ -]forfeit|both (teams |sides )?forfeit))",
    "forfeit": r"(?i:\b(forfeit(ed)?|walkover)\b)",
    "so": r"\bSO\b|(?i:\b(shoot-? ?out|(?<=on )penalties|penalty kicks)\b)",
    "ot": r"\b\d?OT\b|(?i:\b(overtime|extra time)\b)",
    "exhibition": r"(?i:\b(exhibition|scrimmage)\b)",
    "cancelled": r"(?i:\b(cancell?ed|abandoned)\b)",
    "postponed": r"(?i:\bpostponed\b)",
    "tie": r"(?i:^(draw|drawn|tied?)$)",
    "retired": r"(?i:^(retired|ret\.?)$)",
}
_SMALL_WORD = r"\b(in|into|after|to|on|by|via|a|an|the|double|triple|penalty) "
_LEAD_IN = re.compile(
    rf"(?i)(^|[,;.:(\d-]|\b(game|match|rain|in|after)) ?({_SMALL_WORD})*$"
    rf"|\b(won|wins?|lost|loss|decided|ended|went|tied?)\b(.*{_SMALL_WORD}| )$"
)
_CLOSE = re.compile(
    r"(?i) ?($|[,;.:!()-]|\d|(win|loss|winner|game|match|by|due"
    r"|for|because|at|to|until|after|following)\b)"
)
TELLING_WORDS = re.compile(
    r"(?i)\b(forfeit(ed)?|walkover|shoot-?out|on penalties|cancell?ed|abandoned|disqualified)\b"
)
"""Words that bear on a result, whatever their column is called."""


def _meaning(cell: str, patterns: dict[Meaning, str]) -> Meaning | None:
    key = key_of(cell)
    return next((meaning for meaning, words in patterns.items() if re.fullmatch(words, key)), None)


def ending_of(cell: str) -> Ending | None:
    return _meaning(cell, _ENDINGS)


def special_ending(cell: str) -> Ending | None:
    ending = ending_of(cell)
    return None if ending is Ending.REGULATION else ending


def progress_of(cell: str) -> Progress | None:
    return Progress.FINAL if special_ending(cell) else _meaning(cell, _PROGRESS)


def says_postponed(cell: str) -> bool:
    return re.fullmatch("(status)?(postponed|ppd?|pst)", key_of(cell)) is not None


def stage_of(cell: str) -> Stage | None:
    return _meaning(cell, _STAGES)


def venue_of(cell: str) -> Home | None:
    return Home.SECOND if plain(cell) == "@" else _meaning(cell, _VENUES)


def outcome_of(cell: str) -> WordedOutcome | None:
    """W, Draw or Home, with the ending that some write beside it: OTL, W (SO)."""
    # Baseball-Reference's W-wo is a walk-off, not a walkover.
    if outcome := _meaning(cell.removesuffix("-wo"), _OUTCOMES):
        return WordedOutcome(outcome)
    key = key_of(cell)
    for cut in range(1, min(len(key), _LONGEST_OUTCOME)):
        for word, rest in ((key[:cut], key[cut:]), (key[cut:], key[:cut])):
            if (outcome := _meaning(word, _OUTCOMES)) and (ending := special_ending(rest)):
                return WordedOutcome(outcome, ending)
    return None


def outcome_word(cell: str) -> OutcomeWord | None:
    return found.word if (found := outcome_of(cell)) else None


def flag_of(cell: str) -> bool | None:
    text = whole_number(plain(cell)).removesuffix(".")
    if text in ("1", "true", "t", "yes", "y", "x", "*", "✓", "✔", "wahr", "vrai"):
        return True
    return (
        False if is_nothing(cell) or text in ("0", "false", "f", "no", "falsch", "faux") else None
    )


def read_flag(cell: str, column: str) -> bool:
    """A tick may also be the column's own name, or for a neutral site an N."""
    flag = flag_of(cell)
    if flag is None and key_of(cell) not in (column, "n"):
        raise Unreadable(f"{column} is {quoted(cell)}; write yes or no")
    return key_of(cell) == column if flag is None else flag


def keyword_in(note: str) -> str:
    """All that is kept of free text, which may name people."""
    if ending := special_ending(note):
        return ending.value
    if (progress := progress_of(note)) in (Progress.CANCELLED, Progress.UNFINISHED):
        return "cancelled" if progress is Progress.CANCELLED else "live"
    if re.search(r"(?i)\b(no|not|nearly|almost|if|from|was|originally|make-?up)\b", note):
        return ""
    for word, pattern in _IN_NOTES.items():
        if found := re.search(pattern, note):
            before, after = note[: found.start()], note[found.end() :]
            # "Herons forfeit" names who did. Nobody does that to overtime.
            is_led = _LEAD_IN.search(before[-200:]) or (
                word == "forfeit" and len(before.split()) < 4
            )
            return word if is_led and _CLOSE.match(after) else UNCLEAR_NOTE
    return ""
