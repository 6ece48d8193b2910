"""A reply as a person sees it, whichever front end showed it."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Seen:
    text: str
    buttons: dict[str, Any] = field(default_factory=dict)
    """From each label to whatever its driver needs in order to press it."""
    files: dict[str, bytes] = field(default_factory=dict)
    private: bool = False
    message: Any = None
