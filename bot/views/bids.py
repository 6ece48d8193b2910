"""The words for a tournament bid, which text and pictures share."""

from bot import words
from bot.leagues.forecasts.field import Bid, Candidate, ProjectedField

FAVOURITE = "*"


def chance_in(field: ProjectedField, each: Candidate | None) -> str:
    """Only what is settled is 0% or 100%. A committee settles nothing but the champions."""
    if each is None:
        return "0%"
    is_final = field.is_over and not field.by_committee and each.p_in in (0, 1)
    return f"{each.p_in:.0%}" if each.is_champion or is_final else words.percent(each.p_in)


def mark(each: Candidate) -> str:
    return "A" if each.is_champion else FAVOURITE if each.bid is Bid.AUTOMATIC else ""


def legend(field: ProjectedField) -> str:
    meanings = {"A": "automatic bid", FAVOURITE: "favourite for one"}
    used = set(map(mark, field.chosen))
    if "A" not in used:
        meanings[FAVOURITE] = "favourite for an automatic bid"
    return " ".join(f"{sign} = {meaning}." for sign, meaning in meanings.items() if sign in used)


def place_in_words(field: ProjectedField, each: Candidate) -> str:
    if not each.berth:
        place = field.first_out(len(field.candidates)).index(each) + 1
        return "first out" if place == 1 else f"out, {words.ordinal(place)} in line"
    bid = "at-large"
    if each.bid is Bid.AUTOMATIC:
        role = "champion" if each.is_champion else "favourite"
        bid = f"{each.team.conference or 'conference'} {role}"
    opening = ", in an opening game" if each.berth.opens else ""
    return f"seed {each.berth.seed}, {bid}{opening}"
