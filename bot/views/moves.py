"""How a change has moved its teams, a line each."""

from collections.abc import Sequence

from bot.leagues.tables.highlights import Highlights, WinningRun
from bot.leagues.tables.moves import Move, Moves
from bot.views.listing import cell
from bot.views.points_table import points_in_words
from bot.words import counted, listed
from rating.systems.points import POINTS

MOST_LINES = 12
MOST_IN_A_PARAGRAPH = 45


def move_lines(found: Moves) -> list[str]:
    if found.unsuitable:
        return [f"There is no table yet. {found.unsuitable}"]
    moves = found.moves
    if moves and all(map(_is_unmoved, moves)):
        lines = ["No rating changes."]
    elif len(moves) <= 2 or moves[0].old_rating is None:
        lines = list(map(_line, moves))
    elif len(moves) <= MOST_LINES:
        lines = list(map(_short_line, moves))
    else:
        shown = [f"{move.row.team.name} {_rating(move)}" for move in moves[:MOST_IN_A_PARAGRAPH]]
        more = len(moves) - len(shown)
        lines = [" · ".join([*shown, f"and {more} more"] if more else shown)]
    return [*lines, *_highlights(found.highlights)]


def _is_unmoved(move: Move) -> bool:
    is_same = (move.row.rating, move.row.rank) == (move.old_rating, move.old_rank)
    return is_same and move.old_rating is not None


def _line(move: Move) -> str:
    row, rating = move.row, _rating(move)
    place = _place(move) or f"ranked after {counted(move.games_to_rank, 'more game')}"
    if move.system is POINTS:
        points = points_in_words(row.rating, move.sport)
        return f"{row.team.name} ({row.record_text}): {place}, {points}"
    is_shown = rating and (row.rank or move.old_rating is not None)
    rated = f", rated {rating}" if is_shown else ""
    return f"{row.team.name} ({row.record_text}): {place}{rated}"


def _short_line(move: Move) -> str:
    """The rank only where it has changed."""
    place = _place(move) if move.row.rank != move.old_rank else ""
    return ", ".join(filter(None, [f"{move.row.team.name} {_rating(move)}", place]))


def _place(move: Move) -> str:
    rank, old = move.row.rank, move.old_rank
    if rank is None:
        return ""
    if old is None or old == rank:
        return f"{'stays' if old else 'enters'} at No. {rank}"
    return f"{'up' if rank < old else 'down'} {abs(old - rank)} to No. {rank}"


def _rating(move: Move) -> str:
    """A ladder adds the change, between the rounded figures that people have seen."""
    new, old = move.row.rating, move.old_rating
    if new is None or old is None:
        return cell(new, move.system.rating)
    return f"{round(new)}, {round(new) - round(old):+}"


def _highlights(found: Highlights) -> list[str]:
    lines = [f"An upset, from {found.upset:.0f} points behind."] if found.upset else []
    if found.extended:
        names, wins = _longest(found.extended)
        lines.append(f"{wins} wins in a row for {names}.")
    if found.ended:
        names, wins = _longest(found.ended)
        lines.append(f"A run of {wins} wins ends for {names}.")
    return lines


def _longest(runs: Sequence[WinningRun]) -> tuple[str, int]:
    wins = max(run.wins for run in runs)
    return listed((run.team.name for run in runs if run.wins == wins), 3), wins
