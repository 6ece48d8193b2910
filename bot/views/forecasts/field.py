"""The tournament field: its seeds, the bubble, and one team's way in."""

import datetime as dt
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot import words
from bot.leagues.forecasts.field import Candidate, ProjectedField
from bot.views import describe
from bot.views.bids import chance_in, legend, mark, place_in_words
from bot.views.forecasts.key_games import key_game_data, sampling_notes, what_matters
from bot.views.naming import system_name, titled
from bot.views.pictures.field import field_picture
from bot.views.table import Heading, Table
from bot.views.view import View, paragraphs
from storage.records import Team

NO_CONFERENCES = (
    "No team has a conference, so there are no automatic bids. /import a list with the columns "
    "team, conference and, once it is known, champion."
)


def field_view(field: ProjectedField, today: dt.date, team: Team | None = None) -> View:
    notes, body = field_notes(field, today), field_body(field)
    data = {"rows": field_rows(field), "size": len(field.chosen), "seasons": field.seasons.done}
    data |= {
        name: [describe.handle(each.team) for each in teams]
        for name, teams in (("last_in", field.last_in()), ("first_out", field.first_out()))
    }
    if team:
        key_games = field.key_games(team)
        games = what_matters(field.season, key_games, team, "a bid", today)
        body = [*paragraphs(bid_lines(field, team)), *games]
        data["games"] = [key_game_data(field.season, key, "p_in") for key in key_games]
    subject = team.name if team else field.season.league.name
    has_bids = any(map(mark, field.chosen))
    return View(
        title=titled(f"Field of {len(field.chosen)}", subject, field.division),
        body=body,
        notes=list(
            filter(
                None, ["" if team else legend(field), *notes, "" if has_bids else NO_CONFERENCES]
            )
        ),
        picture=field_picture(field, notes, team),
        data=data,
    )


def bid_lines(field: ProjectedField, team: Team) -> list[str]:
    if not (each := field.of(team)):
        return [f"{team.name} cannot be picked: it is retired, or has no game this season."]
    chance = f"Chance of a bid: {chance_in(field, each)}"
    if each.p_automatic and not each.is_champion:
        chance += f" ({words.percent(each.p_automatic)} as champion)"
    return [chance, f"As things stand: {place_in_words(field, each)}"]


def field_body(field: ProjectedField, *, with_seeds: bool = True) -> list[str | Table]:
    """A large field is a line of text for each seed, and only its bubble is a table."""
    last, out = field.last_in(), field.first_out()
    if field.is_regional:
        bubble = [_table(field, last, out, "Last in")] if last or out else []
        return [_seed_lines(field), *bubble] if with_seeds else [*bubble]
    # Without automatic bids, the last in are simply the table's last.
    names = ", ".join(each.team.name for each in last) if any(map(mark, field.chosen)) else ""
    return [_table(field, field.chosen, out, ""), *paragraphs([names and f"Last in: {names}"])]


def _seed_lines(field: ProjectedField) -> str:
    lines = []
    for seed, line in groupby(field.chosen, lambda each: each.berth and each.berth.seed):
        places = groupby(line, lambda each: each.berth and each.berth.region)
        lines.append(f"{seed}: " + ", ".join(" / ".join(map(_marked, on)) for _, on in places))
    return "\n".join(lines)


def _marked(each: Candidate) -> str:
    return each.team.name + (f" ({mark(each)})" if each.is_champion else mark(each))


def _table(
    field: ProjectedField, inside: Sequence[Candidate], out: Sequence[Candidate], heading: str
) -> Table:
    headings = [
        Heading("#"),
        Heading(heading or field.season.noun.title(), is_name=True),
        Heading(""),
        Heading("Record", optional=True),
        Heading("In"),
    ]
    rows = [
        [
            str(each.berth.seed) if each.berth else "",
            each.team.name,
            mark(each),
            str(each.record),
            chance_in(field, each),
        ]
        for each in (*inside, *out)
    ]
    return Table(
        headings=headings,
        rows=rows,
        lines={len(inside): "First out"} if out else {},
        other_names=[each.team.name for each in field.candidates],
    )


def field_changes(
    before: ProjectedField, after: ProjectedField, teams: Sequence[Team]
) -> list[str]:
    """Who comes in and drops out, and how the chances of these teams move."""
    was, now = ({each.team.number: each.team.name for each in f.chosen} for f in (before, after))
    came, went = ([a[n] for n in a if n not in b] for a, b in ((now, was), (was, now)))
    lines = [f"In: {words.listed(came)}", f"Out: {words.listed(went)}"]
    if not (came and went):
        lines = ["The same teams are in."]
    for team in dict.fromkeys(teams):
        old, new = before.of(team), after.of(team)
        if old and new and (chances := {chance_in(before, old): 0, chance_in(after, new): 0}):
            lines.append(f"{team.name}: {place_in_words(after, new)}; bid {' → '.join(chances)}")
    return lines


def field_notes(field: ProjectedField, today: dt.date) -> list[str]:
    order = f"By {system_name(field.season, field.system)}"
    if field.by_committee:
        order = "An estimate of the committee's choice, from wins above bubble and NET"
    notes = [order + (f", as of {words.day(field.through, today)}." if field.through else ".")]
    if not field.is_over:
        to_come = {
            "remaining game": field.games_left,
            "assumed conference game": field.games_assumed,
            "conference playoff": field.open_races,
        }
        played = words.listed(words.counted(n, what) for what, n in to_come.items() if n)
        notes.append(f"Chances are from {played}, simulated {field.seasons.done:,} times.")
    if field.open_races and not field.season.settings.is_college:
        notes.append("It is picked as a college field is, not by this league's own playoff rules.")
    if field.has_started:
        notes.append("The tournament's own games are left out.")
    return [*notes, *sampling_notes(field.seasons)]


def field_rows(field: ProjectedField) -> list[dict[str, Any]]:
    return [
        {
            "team": describe.handle(each.team),
            "bid": each.bid and each.bid.value,
            "seed": each.berth and each.berth.seed,
            "p_in": each.p_in,
            "p_automatic": each.p_automatic,
            "champion": each.is_champion,
            "opening_game": bool(each.berth and each.berth.opens),
            "conference": each.team.conference or None,
            "rank": each.rank,
        }
        for each in field.candidates
    ]
