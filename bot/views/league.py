"""A league as a whole: its facts, its rules, its teams and its export."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.leagues.overview import Overview, RosterEntry, game_counts
from bot.leagues.rule_books import as_typed
from bot.leagues.season import Season
from bot.leagues.settings import PRESETS, SETTABLE, Settings, shown_lines
from bot.names import fold, mention_of
from bot.views.describe import handle, label
from bot.views.naming import division_name, division_noun, titled
from bot.views.view import File, View
from bot.words import counted, listed
from rating.rule_book import PointsRules
from rating.system import Unsuitable
from rating.systems import SYSTEMS


def overview_view(overview: Overview, channel_division: str | None = None) -> View:
    season, league, games = overview.season, overview.season.league, overview.games
    people = {fold(team.name) for team in season.roster.teams.values() if not team.merged_into}
    count = len(people) if season.game_names else overview.teams
    size = f"{counted(count, season.noun)}, {counted(games.results, 'game')}"
    games_played = [division_name(season, name) for name in season.game_names]
    facts = {
        season.name: size + (f", {counted(games.fixtures, 'fixture')}" if games.fixtures else ""),
        "Earlier seasons": listed(league.seasons[:-1]),
        f"{division_noun(season).title()}s": listed(games_played or overview.divisions, 15),
        f"This channel's {division_noun(season)}": channel_division,
        "Admins": listed(overview.admins) or "the workspace's admins",
        "Scorers": listed(overview.scorers),
    }
    return View(
        title=league.name,
        body=[
            "\n".join(f"{name}: {fact}" for name, fact in facts.items() if fact),
            rules_in_words(season.settings),
        ],
        data={
            "name": league.name,
            "seasons": list(league.seasons),
            "settings": season.settings.model_dump(mode="json"),
            "roles": dict(league.roles),
            "disputed": overview.disputed,
            "pending": overview.pending,
        },
    )


def rules_in_words(settings: Settings) -> str:
    """The settings that matter to this league, under the names that /league set takes."""
    defaults = Settings(**PRESETS["general"])
    always = {"min_games", "reporting", "timezone"}
    if not settings.has_plain_rules:
        always |= {"system", *SYSTEMS[settings.system].settings}
    if settings.system == "points":
        always.remove("min_games")
    elif settings.sport == "hockey":
        always |= {"ot_win", "shootout"}
    lines = [
        f"{name}: {settings.shown(name)}"
        for name in SETTABLE
        if name in always or getattr(settings, name) != getattr(defaults, name)
    ]
    if settings.system == "points" or settings.points:
        lines += rule_book_lines(settings.rule_book)
    own_lines = list(settings.division_lines.items())[:15]
    return "\n".join([*lines, *(f"lines in {name}: {shown_lines(of)}" for name, of in own_lines)])


def rule_book_lines(rules: PointsRules) -> list[str]:
    """Under the names that /league points takes."""
    return [f"{name}: {text}" for name, text in as_typed(rules).items()]


def roster_view(
    season: Season,
    entries: Sequence[RosterEntry],
    lines: Sequence[str],
    page: slice,
    division: str | None,
) -> View:
    return View(
        title=f"{division or season.league.name}: {counted(len(lines), season.noun)}",
        body=["\n".join(lines[page])],
        data={
            "teams": lambda: [
                {
                    "team": handle(entry.team),
                    "name": entry.team.name,
                    "division": entry.team.division,
                    "conference": entry.team.conference,
                    "aliases": entry.aliases,
                    "retired": entry.team.retired,
                }
                for entry in entries
            ]
        },
    )


def roster_lines(season: Season, entries: Sequence[RosterEntry], division: str | None) -> list[str]:
    """Where there are several games, a person has one line, which names those that they play."""
    if division is not None or not season.game_names:
        return [
            _roster_line(each.team.name if division else label(each.team), each) for each in entries
        ]
    people = defaultdict(list)
    for entry in entries:
        people[entry.team.name].append(entry)
    lines = []
    for name in sorted(people, key=str.casefold):
        games = ", ".join(division_name(season, each.team.division) for each in people[name])
        lines.append(_roster_line(f"{name} ({games})", people[name][0]))
    return lines


def _roster_line(name: str, entry: RosterEntry) -> str:
    team, aliases = entry.team, [alias for alias in entry.aliases if not mention_of(alias)]
    also = f"also {listed(aliases, 3)}" if aliases else ""
    return titled(name, team.conference, also, "retired" if team.retired else "")


def file_stem(season: Season) -> str:
    return re.sub(r"\W+", "-", f"{season.league.name} {season.name}").strip("-")[:60] or "games"


def export_view(
    season: Season, extension: str, content: bytes, without_table: Mapping[str, Unsuitable]
) -> View:
    league, games = season.league, game_counts(season)
    fixtures = f" and {counted(games.fixtures, 'fixture')}" if games.fixtures else ""
    return View(
        body=[f"{league.name}, {season.name}: {counted(games.results, 'game')}{fixtures}."],
        notes=[
            *league.credits,
            *(["The workbook adds the standings."] if extension == "csv" else []),
            *(f"No table for {name or 'the league'}: {why}" for name, why in without_table.items()),
        ],
        files=[File(f"{file_stem(season)}.{extension}", content)],
        data={"games": games.results, "fixtures": games.fixtures},
    )
