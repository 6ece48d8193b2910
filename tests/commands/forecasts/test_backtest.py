async def test_each_suitable_system_is_scored_beside_the_forecast(league):
    data = await league.data("/backtest")
    losses = {row["system"]: row["log_loss"] for row in data["rows"]}
    assert {"forecast", "federation", "elo"} <= set(losses)
    assert "net" not in losses
    assert list(losses.values()) == sorted(losses.values())
    assert sum(band["games"] for band in data["calibration"]) == data["games"] == 9


async def test_games_typed_on_one_day_are_replayed_in_order_of_entry(chat):
    await chat.ok("/result " + "; ".join(f"Otters 11, Herons {n}" for n in range(10)))
    data = await chat.data("/backtest")
    assert data["games"] == 8
    assert {row["system"]: row["accuracy"] for row in data["rows"]}["forecast"] == 1


async def test_too_few_games_are_said_to_be_too_few(chat):
    await chat.ok("/result Otters 4, Herons 2")
    assert "needs 10 rated games" in (await chat.ok("/backtest")).text()
