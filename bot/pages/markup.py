"""Links and cells that a large league's pages repeat so often that macros would be too slow."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from bot import words
from bot.pages.chat_ids import without_mentions
from bot.pages.paths import PagePath
from bot.pages.site import Section
from storage.records import Team

SHADES = 5
KEPT_LINKS = 2_000


class ChancesAgainst(NamedTuple):
    opponent: Team
    rank: int | None
    chances: Sequence[float]


@lru_cache(1_000)
def _heat_cell(shade: int, text: str) -> str:
    return Markup('<td class="heat h{}">{}</td>').format(shade, text)


def heat_cells(chances: Sequence[float], texts: Iterable[str]) -> Markup:
    return Markup(_heat_cells(chances, texts))


def _heat_cells(chances: Sequence[float], texts: Iterable[str]) -> str:
    cells = zip(chances, texts, strict=True)
    return "".join([_heat_cell(round(SHADES * chance), text) for chance, text in cells])


@lru_cache(KEPT_LINKS)
def _team_link(address: str, name: str, division: str) -> Markup:
    name, division = without_mentions(words.left_to_right(name)), without_mentions(division)
    link = Markup('<a href="{}">{}</a>').format(address, name)
    return link + Markup(" <small>{}</small>").format(division) if division else link


@lru_cache(KEPT_LINKS)
def _team_page(number: int, front_page: PagePath) -> tuple[PagePath, str]:
    path = front_page._replace(kind="team", details=(str(number),))
    return path, str(path)


class PageLinks:
    """Writes one page's links, and remembers where they lead."""

    def __init__(self, section: Section, path: PagePath) -> None:
        self.targets: set[PagePath] = set()
        self._section, self._front_page = section, section.front_page
        self._root = "../" * str(path).count("/")

    def href(self, target: PagePath, *, in_full: bool = False) -> str:
        self.targets.add(target)
        url = self._section.site.url
        return f"{url if in_full and url else self._root}{target}"

    def team(self, team: Team) -> Markup:
        """With its division, if that is not the page's."""
        path, address = _team_page(team.number, self._front_page)
        self.targets.add(path)
        division = "" if team.division == self._section.division else team.division
        return _team_link(self._root + address, team.name, division)

    def lineup(self, members: Sequence[Team]) -> Markup:
        if len(members) == 1:
            return self.team(members[0])
        return Markup(" & ".join(map(self.team, members)))

    def chance_rows(self, rows: Iterable[ChancesAgainst]) -> Markup:
        return Markup(
            "".join(
                f'<tr><td class="rank">{row.rank or "–"}</td>'
                f'<th scope="row" class="name">{self.team(row.opponent)}</th>'
                f"{_heat_cells(row.chances, map(words.percent, row.chances))}</tr>\n"
                for row in rows
            )
        )
