"""A member's card of games to pick, everyone's picks once they are locked, and the table."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any

from bot import words
from bot.leagues.forecasts.game_day import Billing, Focus
from bot.leagues.picks import Picker, Pool, choices, outcome_of
from bot.views import describe
from bot.views.game_day import day_title, fixture_notes
from bot.views.naming import titled
from bot.views.score_lines import Scoreboard
from bot.views.table import Heading, Table, shortened
from bot.views.view import View
from storage.records import Game, Winner

RANKBOT = "Rankbot"
MOST_NAMES = 4
NAME_WIDTH = 20


def choice_name(board: Scoreboard, game: Game, choice: Winner, *, ticked: bool) -> str:
    first, second = board.sides(game)
    name = {Winner.FIRST: first, Winner.SECOND: second, Winner.TIE: "Draw"}[choice]
    return f"✓ {name}" if ticked else name


def card_view(
    board: Scoreboard,
    focus: Focus,
    games: Sequence[Billing],
    *,
    card: Sequence[Billing],
    visible: Sequence[Billing],
    own: Mapping[int, Winner],
    today: dt.date,
) -> View:
    """`games` are all that are open, `card` those on offer, and `visible` those of this page."""
    season = board.season

    def lines(billing: Billing) -> str:
        game, choice = billing.game, own.get(billing.game.number)
        when = f"{game.date:%a} {game.start:%H:%M}" if game.start else f"{game.date:%a}"
        picked = f"\n{choice_name(board, game, choice, ticked=True)}" if choice else ""
        details = titled(when, board.forecast(billing, with_score=False))
        return f"{board.pairing(billing)}\n{details}{picked}"

    def data(game: Game) -> dict[str, Any]:
        return describe.game_data(season, game) | {"pick": own.get(game.number)}

    days = [each.game.date for each in (*card[:1], *card[-1:]) if each.game.date]
    done = sum(each.game.number in own for each in card)
    rule = "Nobody sees a pick, and you can change it, until its game starts."
    if not all(each.game.start for each in visible):
        rule += " A game with no time locks as its day begins."
    progress = f"You have picked {done} of {words.counted(len(card), 'game')}."
    if len(card) < len(games):
        progress += f" They are the best of {len(games):,}."
    nothing = "No game is open for picks. A fixture can be picked once it has a day."
    return View(
        title=day_title(season, focus, titled("Your picks", _period(days, today))),
        body=[progress, *map(lines, visible)] if card else [nothing],
        notes=[" ".join([rule, *fixture_notes(season, visible)])] if card else [],
        data={"games": lambda: [data(each.game) for each in games]},
    )


def _period(days: Sequence[dt.date], today: dt.date) -> str:
    return " to ".join(words.day(day, today) for day in dict.fromkeys(days))


def _title(pool: Pool, subject: str, today: dt.date) -> str:
    season = "" if pool.season.is_current else pool.season.name
    return day_title(
        pool.season, pool.focus, titled(subject, season, _period(pool.days or (), today))
    )


def locked_view(pool: Pool, games: Sequence[Game], visible: Sequence[Game], today: dt.date) -> View:
    season, board = pool.season, Scoreboard(pool.season, visible)

    def lines(game: Game) -> str:
        (picks, forecast), outcome = pool.locked[game.number], outcome_of(season, game)
        result = describe.outcome(game, *board.sides(game), home_first=season.settings.home_first)
        text = [titled(result, words.day(game.date, today) if game.date else "")]
        for choice in choices(season, game):
            names = [pool.names[member] for member, pick in picks.items() if pick is choice]
            names.sort(key=str.casefold)
            if forecast is choice:
                names.insert(0, RANKBOT)
            if names:
                side = choice_name(board, game, choice, ticked=choice is outcome)
                backers = words.listed((shortened([n], NAME_WIDTH)[0] for n in names), MOST_NAMES)
                text.append(f"{side}: {backers}")
        return "\n".join(text)

    def data(game: Game) -> dict[str, Any]:
        return describe.game_data(season, game) | pool.locked[game.number]._asdict()

    return View(
        title=_title(pool, "Everyone's picks", today),
        body=list(map(lines, visible)) or ["Picks are shown here once their game has started."],
        data={"games": lambda: list(map(data, games))},
    )


def table_view(pool: Pool, visible: Sequence[Picker], viewer: str, today: dt.date) -> View:
    """Rankbot has no rank. It stands where its right picks would put it."""
    title = _title(pool, "Pick'em", today)
    wrong = pool.games - pool.rankbot_right
    data = {
        "rows": [each._asdict() for each in pool.pickers],
        "rankbot": {"right": pool.rankbot_right, "wrong": wrong},
    }
    if not pool.pickers:
        return View(title, ["No picked game has a result yet."], data=data)
    rows = [
        [
            str(each.rank),
            each.name,
            f"{each.right}-{each.wrong}",
            f"{each.lead:+}".replace("+0", "0"),
        ]
        for each in visible
    ]
    ahead = sum((-each.right, each.wrong) <= (-pool.rankbot_right, wrong) for each in visible)
    rows.insert(ahead, ["", RANKBOT, f"{pool.rankbot_right}-{wrong}", ""])
    headings = [Heading("#"), Heading("Name", is_name=True), Heading("W-L"), Heading("±Bot")]
    notes = [
        f"{words.counted(pool.games, 'game')} scored. ±Bot is the lead over Rankbot in the games "
        "that each has picked."
    ]
    for own in pool.pickers:
        if own.member == viewer and own not in visible:
            notes.append(f"{own.name} is {words.ordinal(own.rank)}, at {own.right}-{own.wrong}.")
    return View(title, [Table(headings, rows)], notes, data=data)


def leaders_line(pool: Pool) -> str:
    """Empty until a picked game has a result."""
    leaders = [each for each in pool.pickers if each.rank == 1]
    if not leaders:
        return ""
    names = words.listed((each.name for each in leaders), MOST_NAMES - 1)
    return (
        f"Pick'em: {names} {'leads' if len(leaders) == 1 else 'lead'} at "
        f"{leaders[0].right}-{leaders[0].wrong}. "
        f"{RANKBOT} is {pool.rankbot_right}-{pool.games - pool.rankbot_right}."
    )
