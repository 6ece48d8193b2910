"""Small leagues written as results."""

from rating.games import Games
from rating.system import Options
from rating.systems import SYSTEMS, rate


def league(results, **given):
    """ "AB AB CA": A beat B twice and C beat A. Teams are numbered by their letters."""
    pairs = [[ord(letter) - ord("A") for letter in game] for game in results.split()]
    first, second = zip(*pairs, strict=True)
    return Games.of(max(first + second) + 1, first, second, **given)


def table(name, games, **options):
    return rate(SYSTEMS[name], games, Options(**options))


FOUR_TEAMS = league(
    "AB " * 2 + "AD " + "BA " * 3 + "BC " * 5 + "CB " * 3 + "CD " + "DA " * 4 + "DC " * 3
)
