"""What a league can follow, and how each is turned into columns."""

import datetime as dt
import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from yarl import URL

from bot.errors import Refusal
from bot.imports.feeds import (
    basketball,
    college_football,
    gamesheet_pages,
    nba,
    nfl,
    scoreboard,
    soccer,
)
from bot.imports.feeds.downloads import Fetcher
from bot.imports.feeds.feed import Feed, Wanted
from bot.imports.feeds.fetching import NotFound, as_download, checked_address
from bot.imports.preparing import Choices
from bot.imports.readers.contents import LATEST_SEASON
from bot.imports.readers.extract import Extract, extract
from bot.names.folding import words

FEEDS = {
    feed.name: feed
    for feed in (
        nfl.FEED,
        college_football.FEED,
        nba.FEED,
        *basketball.FEEDS,
        scoreboard.COLLEGE_HOCKEY,
        *soccer.FEEDS,
    )
}
_OTHER_NAMES = {
    "college-football": "cfb ncaaf fbs",
    "college-basketball": "basketball cbb ncaab",
    "college-basketball-women": "basketball-women wbb ncaaw",
    "premier-league": "epl english-premier-league",
    "la-liga": "laliga",
}
_SAME_WORDS = {"ncaa": "college", "womens": "women", "men": "", "mens": "", "the": ""}
_HOUR_SECONDS = 3600


@dataclass(frozen=True)
class Source:
    address: str
    """An https address, or the name of a feed."""
    choices: Choices = field(default_factory=Choices)
    """A feed's season is the year by which its publisher names it."""
    columns: str = ""

    @property
    def feed(self) -> Feed | None:
        return FEEDS.get(self.address)

    @property
    def year(self) -> int:
        return int(self.choices.season or 0)

    def in_year(self, year: int) -> "Source":
        return replace(self, choices=replace(self.choices, season=str(year)))

    def following(self, today: dt.date) -> "Source | None":
        """The same feed's next season, once its schedule may be out."""
        latest = self.feed.latest_years(today)[0] if self.feed else 0
        return self.in_year(latest) if self.feed and latest > self.year else None

    @property
    def key(self) -> str:
        """Stands for the address wherever members could see it: a sheet's address opens it."""
        return hashlib.sha256(self.address.encode()).hexdigest()[:16]

    @property
    def label(self) -> str:
        if feed := self.feed:
            return f"{feed.title} {feed.season_name(self.year)}"
        division = f" ({self.choices.division})" if self.choices.division else ""
        return f"a file on {URL(self.address).host}{division}"

    @property
    def credit(self) -> str:
        if self.feed:
            return self.feed.credit
        return scoreboard.CREDIT if scoreboard.is_scoreboard(URL(self.address)) else ""

    @property
    def hours(self) -> int:
        """Between refreshes."""
        return self.feed.hours if self.feed else 1

    @property
    def interval(self) -> int:
        return self.hours * _HOUR_SECONDS

    async def download(
        self,
        fetcher: Fetcher,
        folders: Mapping[str, str],
        column_names: Mapping[str, str],
        today: dt.date,
    ) -> Extract:
        if feed := self.feed:
            wanted = Wanted(folders[feed.publisher].rstrip("/"), self.year, today)
            try:
                return await feed.download(fetcher, wanted)
            except NotFound as cause:
                season = f"season ending in {self.year}" if feed.named_by_end else self.label
                raise NotFound(f"The feed has no {season} at present. {cause}") from None
        url = URL(self.address)
        if scoreboard.is_scoreboard(url):
            return await scoreboard.any_sport(fetcher, url, today)
        if gamesheet_pages.as_season(url):
            return await gamesheet_pages.season(fetcher, url)
        return await fetcher.get(self.address, _file, self.columns, tuple(column_names.items()))


def _file(data: bytes, columns: str, column_names: Sequence[tuple[str, str]]) -> Extract:
    return extract(data, columns, dict(column_names))


def sources_of(
    text: str, choices: Choices, columns: str, hosts: Sequence[str], today: dt.date
) -> list[Source]:
    """The first that exists is meant: a feed's coming season, or else its last."""
    if "/" not in text:
        feed = _feed_called(text)
        years = [_year(feed, choices.season, today)] if choices.season else feed.latest_years(today)
        return [Source(feed.name, Choices(choices.division)).in_year(year) for year in years]
    # Chat programs wrap an address in angle brackets, and Slack adds a label.
    url = checked_address(text.strip("<>").partition("|")[0], hosts)
    address = gamesheet_pages.as_season(url) or as_download(url)
    return [Source(str(address), replace(choices, season=choices.season or LATEST_SEASON), columns)]


def _feed_called(text: str) -> Feed:
    def key(name: str) -> set[str]:
        return {_SAME_WORDS.get(word, word) for word in words(name)} - {""}

    for name, feed in FEEDS.items():
        if key(text) in map(key, (name, *_OTHER_NAMES.get(name, "").split())):
            return feed
    raise Refusal(f"Give a file's https:// address, or one of {', '.join(FEEDS)}.")


def _year(feed: Feed, season: str, today: dt.date) -> int:
    if not (match := re.fullmatch(r"((?:19|20)\d\d)(\D\d{2,4})?", season)):
        example = feed.season_name(feed.latest_years(today)[-1])
        raise Refusal(f"Name the season as in season:{example}.")
    return int(match[1]) + bool(match[2] and feed.named_by_end)
