"""How storage fails, in terms that need no knowledge of the driver."""


class Stale(Exception):
    """Someone else wrote first. Nothing was saved: read again and retry."""


class Unavailable(Exception):
    """The database cannot be used just now. The message says why."""
