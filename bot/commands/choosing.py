"""The options that many commands share, and what their values stand for."""

import datetime as dt
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Annotated

from bot.chat.command import Option
from bot.chat.context import Context
from bot.chat.rights import Role
from bot.errors import Question, Refusal
from bot.leagues.season import Season
from bot.leagues.several_games import latest_game
from bot.names import checked_name, fold
from bot.names.finding import pick
from bot.parsing import read_day
from bot.parsing.game_names import games_named, people_named
from bot.views.naming import MAIN_GAME, NO_DIVISION, division_name, division_noun
from bot.words import either
from rating.systems import SYSTEMS

Division = Annotated[str | None, Option("The division, or the game", suggest="division")]
DivisionOrAll = Annotated[
    str | None, Option("The division, or the game, or all", suggest="division")
]
AsOf = Annotated[str | None, Option("Count games up to and including this day: 2026-01-31")]
SeasonName = Annotated[str | None, Option("An earlier season", suggest="season")]
ConferenceTable = Annotated[
    str | None, Option("The points table of the games within this conference", suggest="conference")
]
SystemName = Annotated[str | None, Option("The rating system", choices=tuple(SYSTEMS))]
MODELS = {model: system.name for system in SYSTEMS.values() for model in system.models}
ModelName = Annotated[str | None, Option("The system's variant", ("default", *MODELS))]

MOST_BUTTONS = 20
ALL = "all"


def _key(name: str) -> str:
    return fold(name).replace(" ", "")


_UNNAMED = tuple(map(_key, ("none", NO_DIVISION, MAIN_GAME)))


def one_of(context: Context, kind: str, typed: str, known: Iterable[str]) -> str:
    """The division, conference or season that was typed, in full or in part."""
    names = [name for name in dict.fromkeys(known) if name]
    wanted = _key(typed)
    fitting = (
        [name for name in names if name == typed]
        or [name for name in names if _key(name) == wanted]
        or [name for name in names if _key(name).startswith(wanted)]
        or [name for name in names if wanted in _key(name)]
    )
    if not fitting:
        offer = f"Use {either(names, 15)}." if names else "This league has none."
        raise Refusal(f'No {kind} is called "{typed}". {offer}')
    return _only_or_picked(context, kind, fitting)


def _only_or_picked(context: Context, kind: str, names: list[str]) -> str:
    if len(names) == 1:
        return names[0]
    return pick(context.answers, kind, f"Which {kind}?", {name: name for name in names})


def named_division(context: Context, typed: str | None, season: Season | None = None) -> str | None:
    """An existing division. None, for any, where neither the sender nor the channel names one."""
    season = season or context.season
    divisions = _divisions(season)
    if typed is None:
        if context.channel_division is None and season.game_names and not _writes(context):
            return _game_in_question(context, season)
        return context.channel_division
    if "" in divisions and _key(typed) in _UNNAMED:
        return ""
    return one_of(context, division_noun(season), typed, divisions)


def is_every_division(context: Context, typed: str | None, season: Season | None = None) -> bool:
    """Whether `all` was typed, and no division goes by that name."""
    divisions = (season or context.season).roster.divisions
    return typed is not None and _key(typed) == ALL and ALL not in map(_key, divisions)


def every_division(season: Season) -> Sequence[str]:
    return _divisions(season) or ("",)


def _divisions(season: Season) -> Sequence[str]:
    return season.game_names or season.roster.divisions


def _writes(context: Context) -> bool:
    command = context.commands.get(context.call.command)
    return command is None or command.writes


def _game_in_question(context: Context, season: Season) -> str | None:
    """The game that a look-up names, or else the one that the people it names played last."""
    text, roster = " ".join(context.call.arguments.values()), season.roster
    named = games_named(text, season.game_names, roster)
    people = people_named(text, context.scope(season=season))
    return named[0] if named else latest_game(season, people) if people else None


def table_division(context: Context, typed: str | None, season: Season | None = None) -> str:
    """The one division that a table is of, asking where the league has several."""
    named = named_division(context, typed, season)
    season = season or context.season
    divisions = _divisions(season)
    if named is not None:
        return named
    if len(divisions) <= 1:
        return next(iter(divisions), "")
    if season.game_names:
        return ask_which_game(context, season) if _writes(context) else latest_game(season)
    if len(divisions) > MOST_BUTTONS:
        raise Question(f"Which division? Add division: with {either(divisions, 15)}.")
    choices = {division or NO_DIVISION: division for division in divisions}
    return context.answers.choose("division", "Which division?", choices)


def named_conference(
    context: Context, typed: str | None, season: Season | None = None
) -> str | None:
    teams = (season or context.season).roster.teams.values()
    return (
        one_of(context, "conference", typed, sorted(t.conference for t in teams)) if typed else None
    )


def conference_division(
    context: Context, typed: str | None, conference: str | None, season: Season | None = None
) -> str:
    """As `table_division`, but a conference that lies within one division names it."""
    teams = (season or context.season).roster.teams.values()
    divisions = {team.division for team in teams if team.conference == conference}
    if len(divisions) == 1 and typed is None:
        return divisions.pop()
    return table_division(context, typed, season)


def ask_which_game(context: Context, season: Season) -> str:
    offered = {f"in {name}": division_name(season, name) for name in season.game_names}
    return pick(context.answers, "which game", "Which game?", offered).removeprefix("in ")


def other_games(season: Season, shown: str) -> dict[str, str]:
    """For buttons: each game, and the name that labels and finds it."""
    return {name: division_name(season, name) for name in season.game_names if name != shown}


def division_option(season: Season, division: str) -> str | None:
    """What a button must say to name this division, if the league has several."""
    has_several = len(_divisions(season)) > 1
    return division_name(season, division) if has_several else None


def division_to_fill(
    context: Context, typed: str | None, season: Season | None = None
) -> str | None:
    """The division that new games and teams go to. A plainly new name starts one."""
    if typed is None:
        return context.channel_division
    season, name = season or context.season, checked_name(typed)
    divisions, noun = _divisions(season), division_noun(season)
    wanted = _key(name)
    if "" in season.game_names and wanted in _UNNAMED:
        return ""
    known = {_key(division): division for division in divisions if division}
    if wanted in known:
        return known[wanted]
    near = {division: division for key, division in known.items() if _is_near(wanted, key)}
    if not near:
        return name
    if context.role < Role.SCORER:  # Only a scorer may start a division so like another.
        return _only_or_picked(context, noun, list(near))
    prompt = f'No {noun} is called "{name}". Which one do you mean?'
    return pick(context.answers, "division", prompt, near, {name: f"New {noun}: {name}"})


def _is_near(typed: str, known: str) -> bool:
    """Whether it is the start of the known name, or a typo for it."""
    from rapidfuzz.distance import OSA

    # 12U and 14U differ by one character, and neither is a typo for the other.
    same_digits = [c for c in known if c.isdigit()] == [c for c in typed if c.isdigit()]
    is_typo = same_digits and len(typed) > 4 and OSA.distance(known, typed) == 1
    return is_typo or (len(typed) > 2 and known.startswith(typed))


async def named_season(context: Context, typed: str | None) -> Season:
    if typed is None:
        return context.season
    seasons = list(context.league.seasons)
    number = seasons.index(one_of(context, "season", typed, seasons)) + 1
    return await context.services.season_cache.season(context.league, number)


def named_model(system: str | None, model: str | None) -> tuple[str | None, str | None]:
    """The system and its variant. A variant alone names its system too."""
    return (system or MODELS[model], model) if model in MODELS else (system, None)


def named_month(context: Context, typed: str) -> dt.date:
    """Its first day. A month without a year is the latest that has begun."""
    text = " ".join(typed.lower().split()).removesuffix(" month")
    this = context.today.replace(day=1)
    if text in ("this", "last"):
        return this if text == "this" else (this - dt.timedelta(days=1)).replace(day=1)
    for form in ("%Y-%m", "%m/%Y", "%B %Y", "%b %Y", "%B", "%b", "%m"):
        with suppress(ValueError):
            month = dt.datetime.strptime(text, form).replace(tzinfo=dt.UTC).date()
            return month if "%Y" in form else month.replace(this.year - (month.month > this.month))
    raise Refusal(f'month cannot be "{typed}". Use this, last, {this:%B} or {this:%Y-%m}.')


def named_day(context: Context, typed: str | None, *, ahead: bool = False) -> dt.date | None:
    return read_day(typed, context.rules, context.answers, ahead=ahead) if typed else None
