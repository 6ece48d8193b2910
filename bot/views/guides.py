"""What each kind of league is shown in /help, and offered among an option's choices."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.leagues.season import Season
from bot.leagues.several_games import is_ladder
from rating.systems import SYSTEMS
from storage.records import Stage

_COLLEGE_STAGES = (Stage.NCAA_PLAYIN, Stage.NCAA, Stage.NIT)
_BASKETBALL_OPTIONS = ("box", "chart", "model")
_COLLEGE_ONLY = (*_COLLEGE_STAGES, *_BASKETBALL_OPTIONS, "field", "field_size")


class Guide(NamedTuple):
    first_steps: Sequence[str]
    """Lines to type, some with a dash and what they give."""
    verbs: Sequence[str] = ()
    """The other commands to name. Without any, all that are not `hidden`."""
    hidden: Sequence[str] = ()
    """The commands, options and choices that it has no use for."""
    examples: Mapping[str, Sequence[str]] = {}
    """By command, in place of its own."""


_LADDER_EXAMPLES = {
    "result": [
        "/result I beat @ben 11-7",
        "/result me and @ben beat @cy and @dee 10-4",
        "/result 1. ana 2. ben 3. cy",
        "/result foosball: ana beat ben yesterday",
    ],
    "rankings": ["/rankings", "/rankings foosball", "/rankings month:this games:singles"],
    "team": ["/team me", "/team ana foosball"],
    "matchup": ["/matchup me vs @ben", "/matchup ana & ben vs cy & dee"],
    "games": ["/games", "/games me opponent:ben"],
    "edit": ["/edit 1 11-9", "/edit 1 ben beat ana 11-9", "/edit 1 date:yesterday"],
    "league game": ["/league game foosball", '/league game main:"ping pong"'],
}
_LADDER = Guide(
    first_steps=[
        "/result I beat @ben 11-7",
        "/result me and @ben beat @cy and @dee",
        "/result foosball: ana beat ben – another game",
        "/rankings",
        "/team me",
        "/pair ana, ben, cy, dee – fair sides",
        "/pair size:5 – a sign-up",
        "/challenge @ben",
        "/league board – a table that stays up to date",
        "/league digest friday 5pm – a weekly post",
        "/undo",
    ],
    verbs=("matchup", "why", "games", "edit", "dispute", "league"),
    hidden=(
        *_COLLEGE_ONLY,
        *("stage", "conference", "keep", "playoffs", "ot_win", "shootout", "forfeits"),
    ),
    examples=_LADDER_EXAMPLES,
)
_POINTS = Guide(
    first_steps=[
        "/teams add Otters, Herons, Foxes, Moles",
        "/schedule round-robin start:Saturday",
        "/result Otters 4, Herons 2",
        "/standings",
        "/schedule",
        "/odds",
        "/undo",
    ],
    hidden=(*_COLLEGE_ONLY, "pair", "challenge", "backtest", "min_games", "idle_days", "ot_win"),
)
_RATED_STEPS = ["/rankings", "/team Otters", "/matchup Otters @ Herons", "/why Otters", "/odds"]
_RATED = Guide(
    first_steps=["/import – with your file", "/result Otters 4, Herons 2", *_RATED_STEPS, "/undo"],
    hidden=(*_COLLEGE_ONLY, "pair", "challenge"),
)
_COLLEGE = Guide(
    first_steps=[
        "/league follow – fetches the season",
        "/today",
        "/picks",
        *_RATED_STEPS,
        "/field",
        "/bracket",
        "/league morning – a daily post",
    ],
    hidden=("pair", "challenge"),
)
_FOLLOWING = Guide(
    first_steps=["/today", "/picks", *_RATED_STEPS, "/league morning – a daily post"],
    verbs=("whatif", "bracket", "compare", "games", "export", "league", "teams"),
    hidden=_RATED.hidden,
)
_NEW = Guide(
    first_steps=[
        "/result Otters 4, Herons 2",
        "/result I beat @ben 11-7",
        "/rankings",
        "/pair ana, ben, cy, dee – fair sides",
        "/pair size:5 – a sign-up",
        "/league new NAME preset:soccer – a sport with its own rules",
        "/league follow nfl – a fan channel",
        "/undo",
    ],
    verbs=("matchup", "team", "games", "import", "schedule", "league"),
    hidden=(*_COLLEGE_STAGES, "field"),
)


def guide_for(season: Season) -> Guide:
    guide, own = _by_kind(season), SYSTEMS[season.settings.system].settings
    others = (name for system in SYSTEMS.values() for name in system.settings if name not in own)
    return guide._replace(hidden=(*guide.hidden, *others))


def _by_kind(season: Season) -> Guide:
    settings = season.settings
    if not season.league.id:
        return _NEW
    if season.league.credits and not settings.is_college:
        return _FOLLOWING
    if is_ladder(season):
        return _LADDER
    if settings.system == "points":
        return _POINTS
    if settings.sport == "basketball":
        return _COLLEGE
    if settings.counts_playoffs:
        return _COLLEGE._replace(hidden=(*_COLLEGE.hidden, *_BASKETBALL_OPTIONS))
    return _RATED
