"""A league's rules, and the presets that fill them in."""

import re
import zoneinfo
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from bot import limits
from bot.errors import Refusal
from bot.leagues.reports import Sport
from bot.leagues.rule_books import USUAL_RULES
from rating.rule_book import PointsRules
from rating.system import PAIRWISE_CRITERIA, Options
from rating.systems import SYSTEMS
from storage.records import Game, Home

MOST_LINES = 5
LONGEST_LINE_NAME = 24
USUAL_IDLE_DAYS = 30
LARGEST_FIELD = 128
DEFAULT_SYSTEMS = ("skill", "federation")
"""Of a new league, and of one from the first release."""

_NUMBER = re.compile(r"\d{0,9}[.,]?\d{1,9}(/\d{1,9})?")
_PLACES = r"(?P<foot>\b(?:bottom|last)[\s-]*|(?<![^\s:=])-)?(?<!\d)(?P<rank>[1-9]\d{0,3})"
_LINE = re.compile(rf"(?P<name>.*?)[\s:=]*(?<!\w){_PLACES}", re.IGNORECASE)
_RANK_FIRST = re.compile(rf"{_PLACES}[\s:=]+(?P<name>.+)", re.IGNORECASE)


def _zone(name: str) -> str:
    try:
        return zoneinfo.ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        wanted = "/" + name.casefold().replace(" ", "_")
        found = [
            key for key in zoneinfo.available_timezones() if f"/{key}".lower().endswith(wanted)
        ]
        if not found:
            raise ValueError("not a time zone such as America/Chicago") from None
        return min(found, key=lambda key: (len(key), key))


def _fraction(value: Any) -> Any:
    if isinstance(value, str) and _NUMBER.fullmatch(value) and not re.search(r"/0+$", value):
        return float(Fraction(value.replace(",", ".")))
    return value


def _items(value: Any) -> Any:
    return re.split(r"[\s,]+", value.strip().lower()) if isinstance(value, str) else value


def _weights(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    weights = [float(number) for number in re.split(r"[\s,/-]+", value.strip())]
    whole = 100 if sum(weights) > 50 else 1
    if not abs(sum(weights) / whole - 1) < 1e-6:
        raise ValueError("the weights must add up")
    return [weight / whole for weight in weights]


def places_of(line: int) -> str:
    """A line is a number of places: from the top, or if negative from the foot."""
    return f"top {line}" if line > 0 else f"bottom {-line}"


def last_above(line: int, teams: int) -> int:
    """The last rank above a line, in a table of so many ranked teams."""
    return line if line > 0 else teams + line


def down_the_table(line: int) -> tuple[bool, int]:
    """A key to sort lines by."""
    return line < 0, line


def _lines(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    parts = [] if value.lower() in ("none", "off") else re.split(r"\s*[,;]\s*", value.strip())
    found = [_LINE.fullmatch(part) or _RANK_FIRST.fullmatch(part) for part in parts]
    lines = {}
    for line in filter(None, found):
        places = int(line["rank"]) * (-1 if line["foot"] else 1)
        unnamed = "Playoffs" if len(parts) == 1 and places > 0 else places_of(places).capitalize()
        lines[line["name"] or unnamed] = places
    if len(set(lines.values())) != len(parts):
        raise ValueError("each line needs a name and a rank of its own")
    return dict(sorted(lines.items(), key=lambda line: down_the_table(line[1])))


def _idle_days(value: Any) -> Any:
    words = {"auto": None, "off": 0, "none": 0, "never": 0}
    return words.get(value.lower(), value) if isinstance(value, str) else value


def _auto(value: Any) -> Any:
    return None if isinstance(value, str) and value.lower() == "auto" else _fraction(value)


def _criteria(names: tuple[str, ...]) -> tuple[str, ...]:
    if not set(names) <= set(PAIRWISE_CRITERIA):
        raise ValueError("not a criterion")
    return tuple(name for name in PAIRWISE_CRITERIA if name in names)


Zone = Annotated[str, AfterValidator(_zone)]
Number = Annotated[float, BeforeValidator(_fraction)]
Lines = Annotated[
    dict[Annotated[str, Field(max_length=LONGEST_LINE_NAME)], int],
    BeforeValidator(_lines),
    Field(max_length=MOST_LINES),
]


class Settings(BaseModel):
    """Each field with a description is an option of /league set."""

    model_config = ConfigDict(frozen=True)

    system: str = Field("federation", description="The rating system behind the table")
    min_games: int = Field(
        3, ge=0, le=limits.GAMES_A_SEASON, description="Games that a team needs to be ranked: 3"
    )
    idle_days: Annotated[int | None, BeforeValidator(_idle_days)] = Field(
        None,
        ge=0,
        le=9999,
        description="Days without a game until someone is unranked, or off. auto is 30 under skill",
    )
    reporting: Literal["everyone", "scorers"] = Field(
        "everyone", description="Whose results count at once; others wait for a scorer"
    )
    sport: Sport = Field(
        "any", description="Decides which scores look unlikely, and what team cards show"
    )
    ot_win: Number = Field(
        1.0, ge=0.5, le=1, description="Share of a win for an overtime win, from 0.5 to 1: 2/3"
    )
    shootout: Literal["win", "tie"] = Field("win", description="What a shootout counts as")
    ties: Literal["allowed", "refused"] = Field("allowed", description="Whether a game can be tied")
    forfeits: Literal["record", "rated"] = Field(
        "record", description="Whether forfeits count only in the record, or in ratings too"
    )
    playoffs: Literal["auto", "apart", "counted"] = Field(
        "auto",
        description="Whether playoff games count in ratings. auto: only under a college system",
    )
    lines: Lines = Field(
        {}, description='Up to 5 lines, as "Bye 2, Playoffs 8, Relegation bottom 3", or none'
    )
    timezone: Zone = Field("UTC", description="The league's time zone: America/Chicago")
    date_order: Literal["ask", "mdy", "dmy"] = Field(
        "ask", description="Whether 3/2 is month first (mdy) or day first (dmy)"
    )
    alpha: Number = Field(
        Options().alpha, ge=0.01, le=100, description="federation's dummy games, 0.01 to 100: 0.85"
    )
    rpi_weights: Annotated[tuple[float, float, float], BeforeValidator(_weights)] = Field(
        Options().rpi_weights, description="rpi's three weights, adding up to 100: 25-24-51"
    )
    criteria: Annotated[tuple[str, ...], BeforeValidator(_items), AfterValidator(_criteria)] = (
        Field(PAIRWISE_CRITERIA, description=f"pairwise's criteria: {','.join(PAIRWISE_CRITERIA)}")
    )
    elo_k: Number = Field(Options().elo_k, gt=0, le=400, description="elo's K, up to 400: 32")
    home_edge: Annotated[float | None, BeforeValidator(_auto)] = Field(
        None, ge=0, le=100, description="margin's home edge in points or goals, or auto: 3.5"
    )
    field_size: Annotated[int | None, BeforeValidator(_auto)] = Field(
        None,
        ge=2,
        le=LARGEST_FIELD,
        description=f"Teams in /field, 2 to {LARGEST_FIELD}. auto is the NCAA's number: 16",
    )

    division_lines: dict[str, Lines] = {}
    points: PointsRules | None = None
    """As /league points has set them. None takes the sport's usual ones."""
    game_names: tuple[str, ...] = ()
    """The divisions that are kinds of game. The one that had no name at first comes first."""
    of_people: bool = False
    """Its names are players', even where none is a chat member and all play singles."""

    def days_until_idle(self, system: str) -> int:
        """In a table under this system. 0 for never."""
        if self.idle_days is not None:
            return self.idle_days
        return USUAL_IDLE_DAYS if system == self.system == "skill" else 0

    @property
    def has_plain_rules(self) -> bool:
        """The league has chosen neither a sport nor a system."""
        return self.sport == "any" and self.system in DEFAULT_SYSTEMS

    @property
    def rule_book(self) -> PointsRules:
        return replace(self.points or USUAL_RULES[self.sport], ties=self.ties == "allowed")

    @property
    def counts_playoffs(self) -> bool:
        """In a table of ratings. The systems that are made for a sport are the colleges'."""
        if self.playoffs == "auto":
            return bool(SYSTEMS[self.system].sports)
        return self.playoffs == "counted"

    @property
    def is_college(self) -> bool:
        """Its season leads to the NCAA's tournament."""
        by_rating = self.counts_playoffs and self.system != "points"
        return by_rating and self.sport in ("hockey", "basketball")

    @property
    def home_first(self) -> bool:
        """The sport names the home side, or White, first."""
        return self.sport in ("soccer", "chess")

    def names_second_first(self, game: Game) -> bool:
        """A fixture is written as Away @ Home, or in some sports as Home v Away."""
        return game.home is (Home.SECOND if self.home_first else Home.FIRST)

    @property
    def record_form(self) -> str:
        """Empty for wins, losses and any ties."""
        return "W-D-L" if self.home_first else ""

    def lines_of(self, division: str) -> Mapping[str, int]:
        """Each line's name, and its number of places: negative from the foot."""
        return self.division_lines.get(division, self.lines)

    def options(self) -> Options:
        return Options(
            basketball=self.sport == "basketball",
            alpha=self.alpha,
            rpi_weights=self.rpi_weights,
            criteria=self.criteria,
            elo_k=self.elo_k,
            home_edge=self.home_edge,
            points=self.rule_book,
        )

    def shown(self, name: str) -> str:
        """A setting as it would be typed."""
        value = getattr(self, name)
        if name == "rpi_weights":
            return "-".join(f"{100 * weight:g}" for weight in value)
        if name == "lines":
            return shown_lines(value)
        if value is None:
            return "auto"
        if name == "idle_days":
            return str(value or "off")
        if isinstance(value, tuple):
            return ",".join(value)
        if isinstance(value, float):
            return "2/3" if value == 2 / 3 else f"{value:g}"
        return str(value)


SETTABLE = {name: field for name, field in Settings.model_fields.items() if field.description}

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "general": {"system": "skill"},
    "ladder": {"system": "skill", "idle_days": USUAL_IDLE_DAYS, "of_people": True},
    "soccer": {"system": "points", "sport": "soccer", "points": None},
    "hockey": {"system": "points", "sport": "hockey", "points": None},
    "chess": {"system": "points", "sport": "chess", "points": None, "of_people": True},
    "youth-hockey": {
        "system": "federation",
        "sport": "hockey",
        "min_games": 4,
        "reporting": "scorers",
    },
    "college-hockey": {
        "system": "krach",
        "sport": "hockey",
        "ot_win": 2 / 3,
        "shootout": "tie",
        "playoffs": "counted",
        "min_games": 1,
        "reporting": "scorers",
    },
    "college-football": {
        "system": "power",
        "sport": "football",
        "ties": "refused",
        "playoffs": "counted",
        "min_games": 1,
        "reporting": "scorers",
    },
    "college-basketball": {
        "system": "net",
        "sport": "basketball",
        "ties": "refused",
        "playoffs": "counted",
        "min_games": 1,
        "reporting": "scorers",
    },
}


def preset_values(preset: str) -> dict[str, Any]:
    """Every setting on which presets differ, so that one preset can replace another."""
    names = {name for values in PRESETS.values() for name in values}
    return Settings(**PRESETS[preset]).model_dump(mode="json", include=names)


def stored_rules(rules: PointsRules) -> Any:
    return Settings(points=rules).model_dump(mode="json")["points"]


def checked(typed: Mapping[str, str]) -> dict[str, Any]:
    """Typed settings as they are stored."""
    try:
        return Settings.model_validate(typed).model_dump(mode="json", include=set(typed))
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise Refusal(f'{name} cannot be "{typed[name]}". {SETTABLE[name].description}') from None


def shown_lines(lines: Mapping[str, int]) -> str:
    typed = (f"{name} {line if line > 0 else places_of(line)}" for name, line in lines.items())
    return ", ".join(typed) or "none"
