import json
import random
from dataclasses import fields

import numpy as np
import pytest

from bot.leagues.game_numbers import boxes_of, sides_of, stored_boxes, stored_sides
from storage.records import Game, Side


def random_game(chance):
    sides = tuple(
        Side(
            tuple(chance.sample(range(1, 5_000), chance.choice([1, 1, 2, 30]))),
            chance.choice([None, 1, 2, 100]),
            chance.choice([None, 0, 71, -3, 0.5, 1e-07, 10**12]),
        )
        for _ in range(chance.choice([1, 2, 2, 3, 100]))
    )
    return Game(0, 1, sides, box=chance.choice([None, tuple(chance.choices(range(90), k=8))]))


@pytest.mark.parametrize("separator", [",", ", \n "], ids=["sqlite", "postgres"])
def test_stored_json_gives_the_arrays_that_its_records_do(separator):
    chance = random.Random(0)
    for _ in range(100):
        games = [random_game(chance) for _ in range(chance.randint(1, 6))]
        sides, boxes = (
            json.dumps(
                [getattr(game, field) for game in games], separators=(separator, ":")
            ).encode()
            for field in ("sides", "box")
        )
        read, made = stored_sides(sides), sides_of(games)
        for field in fields(made):
            np.testing.assert_equal(getattr(read, field.name), getattr(made, field.name))
        np.testing.assert_equal(stored_boxes(boxes), boxes_of(games))
