"""What a game's place in a schedule adds to typing it: moving it, playing it early, and ties."""

from typing import Annotated

from bot.chat.command import Option
from bot.chat.context import Context
from bot.commands.choosing import named_day
from bot.errors import Refusal
from bot.leagues.change_set import ChangeSet
from bot.leagues.competitions.booking import Diary
from bot.leagues.season import Season
from bot.names import checked_name, fold
from bot.parsing import read_time
from bot.views import describe
from storage.records import Ending, Game, Winner

TimeOption = Annotated[str | None, Option("The start time: 7:30pm")]
VenueOption = Annotated[str | None, Option("The field, rink or court")]


def rescheduled(
    context: Context,
    game: Game,
    *,
    date: str | None = None,
    time: str | None = None,
    venue: str | None = None,
    postponed: bool | None = None,
) -> Game:
    """A time or a venue of "none" is taken away, and a new day ends a postponement."""
    if postponed and not game.is_fixture:
        raise Refusal(f"#{game.number} is played. If it was not, first use /void {game.number}")
    if postponed is not None:
        game = game._replace(postponed=postponed)
    if date:
        game = game._replace(date=named_day(context, date, ahead=game.is_fixture), postponed=False)
    if time:
        game = game._replace(
            start=None if fold(time) == "none" else read_time(time, context.answers)
        )
    if venue:
        game = game._replace(venue=None if fold(venue) == "none" else checked_name(venue))
    return game


def confirm_venue(context: Context, season: Season, game: Game) -> None:
    """Ask before a fixture takes a venue that another holds."""
    if not (game.is_fixture and game.venue) or game.postponed:
        return
    others = (g for g in season.live_games() if g.date == game.date and g.number != game.number)
    if other := Diary(others).clash(game):
        prompt = f"{game.venue} is booked then: {describe.line(season, other)}. Book it as well?"
        context.answers.confirm(f"venue:{other.number}", prompt, "Book it")


def ask_if_early(context: Context, place: int, fixture: Game) -> bool:
    line = describe.line(context.season, fixture, context.today)
    prompt = f"They are due to meet in {line}. Is this that game, played early?"
    choices = {"That game": "early", "An extra game": "extra"}
    return context.answers.choose(f"early:{place}:{fixture.number}", prompt, choices) == "early"


def with_shootout_winner(context: Context, change_set: ChangeSet, game: Game) -> Game:
    """Asks who won, where a knockout's game is a tie. Any other game is returned as it is."""
    if not (game.slot and game.is_duel and game.winner is Winner.TIE):
        return game
    first, second = (team.name for team in change_set.teams_of([game]))
    answer = context.answers.choose(
        f"tie:{game.number}",
        f"{describe.outcome(game, first, second)}, but {game.competition} needs a winner. "
        "Who won the shootout or tiebreak?",
        {first: Winner.FIRST, second: Winner.SECOND, "Nobody: play it again": Winner.TIE},
    )
    if answer != Winner.TIE:
        game = game.with_result(Winner(answer), game.scores)._replace(ending=Ending.SO)
        change_set.correct_game(game)
    return game
