"""A knockout's prospects as a picture."""

from bot import words
from bot.leagues.draws import Draw
from bot.leagues.forecasts.bracket import BracketOdds
from bot.leagues.forecasts.pairing_odds import OddsSource
from bot.views.cards import BracketCard, BracketSlot, isolated
from bot.views.competitions.drawn import seeded_from
from bot.views.describe import score
from bot.views.naming import title_of
from bot.views.pictures.framing import frame
from bot.views.view import Picture
from rating.forecast import bracket
from rating.forecast.bracket import BracketPick, Prospects
from storage.records import Winner

FAVOURITES = 5
FEWEST_ROUNDS, MOST_ROUNDS = 4, 6
"""Rounds that are over are left out, down to a bracket with room to name every winner."""


def bracket_picture(odds: BracketOdds) -> Picture:
    season, draw, prospects = odds.season, odds.draw, odds.prospects
    label = title_of(season, draw.divisions[0] if len(draw.divisions) == 1 else "")

    def slots() -> dict[int, BracketSlot]:
        titles = zip(prospects.teams.tolist(), prospects.through[:, -1].tolist(), strict=True)
        return {
            number: BracketSlot(
                number, draw.entrants[number].seed, draw.entrants[number].team.name, chance
            )
            for number, chance in titles
        }

    def favourites() -> list[BracketSlot]:
        alive = [slot for slot in slots().values() if slot.chance]
        return sorted(alive, key=lambda slot: (-slot.chance, slot.seed))[:FAVOURITES]

    async def card() -> BracketCard:
        rounds = odds.rounds
        to_come = max((rounds - at.round for at in prospects.likeliest if at.chance < 1), default=0)
        shown = min(max(to_come, FEWEST_ROUNDS), MOST_ROUNDS)
        notes = [
            f"{_final(draw, prospects)}.",
            *origin_notes(odds),
            "At neutral sites." if to_come else "",
            f"Shown from the last {2**shown}." if rounds > shown else "",
            f"{words.counted(prospects.played, 'game')} played." if prospects.played else "",
        ]
        final = _tree(odds, slots(), shown)
        return BracketCard(frame(season, label, "Bracket", *notes), favourites(), final)

    def describe() -> str:
        chances = words.listed(f"{team.name} {words.percent(team.chance)}" for team in favourites())
        text = f"Bracket of {len(draw.entrants)} teams in {label}. {_final(draw, prospects)}."
        return text if prospects.likeliest[-1].chance == 1 else f"{text} To win it all: {chances}."

    return Picture("bracket.png", describe, card, season.league.id)


def origin_notes(odds: BracketOdds) -> list[str]:
    """Where the seeds and the chances come from, if not from a file and the forecast."""
    notes, day = [], odds.draw.table_date
    if odds.draw.is_from_table:
        notes.append(seeded_from(day))
    if odds.draw.is_projected:
        notes.append(f"Seeded from the projected field{f' of {words.day(day)}' if day else ''}.")
    return notes + source_notes(odds.source)


def source_notes(source: OddsSource | None) -> list[str]:
    if not source:
        return []
    return [f"Odds by {source.system.title}{f' ({source.model})' if source.model else ''}."]


def _final(draw: Draw, prospects: Prospects) -> str:
    pick = prospects.likeliest[-1]
    winner, loser = (
        isolated(draw.entrants[number].team.name) for number in (pick.winner, pick.loser)
    )
    if pick.chance == 1:
        return f"{winner} beat {loser} in the final"
    return f"Likeliest final: {winner} over {loser}, {words.percent(pick.chance)}"


def score_of(odds: BracketOdds, pick: BracketPick) -> str | None:
    """The winner's first, or a series' count of games. None for a prediction."""
    if pick.chance < 1:
        return None
    games = odds.played.games.get(frozenset((pick.winner, pick.loser)), [])
    turned = [g if odds.season.team(g.first).number == pick.winner else g.flipped() for g in games]
    won, lost = ([g for g in turned if g.winner is end] for end in (Winner.FIRST, Winner.SECOND))
    if len(won) + len(lost) != 1:
        return score(len(won), len(lost)) if won else None
    own, other = won[0].scores
    return "" if own is None or other is None else score(own, other)


def _tree(odds: BracketOdds, entrants: dict[int, BracketSlot], shown: int) -> BracketSlot:
    draw, prospects = odds.draw, odds.prospects
    picks = {frozenset((pick.winner, pick.loser)): pick for pick in prospects.likeliest}

    def region_of(slot: bracket.Slot) -> str:
        regions = {draw.entrants[number].region for number in bracket.entrants(slot)}
        return regions.pop() if len(regions) == 1 else ""

    def played_out(slot: bracket.Slot, rounds: int, within: str) -> BracketSlot:
        region = region_of(slot)
        heading = "" if within else region
        if isinstance(slot, int):
            return entrants[slot]._replace(region=heading)
        feeders = tuple(played_out(feeder, rounds - 1, region) for feeder in slot)
        pick = picks[frozenset(feeder.team for feeder in feeders)]
        winner = entrants[pick.winner]._replace(region=heading)
        game = winner._replace(chance=pick.chance, feeders=feeders, score=score_of(odds, pick))
        return game if rounds > 0 else winner

    return played_out(draw.bracket, shown, "")
