"""GameSheet tells of overtime and shootouts only by the names of a game's periods."""

import re
from typing import Any

_REGULATION = re.compile(r"[123](ST|ND|RD)?|FINAL")


def with_ending(game: dict[str, Any]) -> dict[str, Any]:
    """A period that is not known is given as the ending, which holds the row."""
    if "scoresByPeriod" in game:
        periods = [period.get("title") for period in game["scoresByPeriod"] or ()]
    elif isinstance(game.get("home"), dict) and "goalsByPeriod" in game["home"]:
        periods = [*(game["home"]["goalsByPeriod"] or ())]
        periods += (game.get("visitor") or {}).get("goalsByPeriod") or ()
    else:
        return game
    names = [str(period).upper() for period in periods]
    extra = [name for name in names if not _REGULATION.fullmatch(name)]
    unknown = [f"period {name}" for name in extra if not re.fullmatch(r"SO|\d?OT[ _]?\d?", name)]
    ending = "SO" if "SO" in extra else "OT" if extra else ""
    return {**game, "ending": unknown[0] if unknown else ending}
