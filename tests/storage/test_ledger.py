import datetime as dt

import pytest

from storage import deleted_leagues, leagues, ledger
from storage.copying import copy
from storage.errors import Stale, Unavailable
from storage.league_records import (
    Deduction,
    KeptBracket,
    League,
    NetWeight,
    ScheduleState,
    Seed,
    TieOrder,
)
from storage.opening import open_database
from storage.records import (
    Binding,
    Change,
    Ending,
    Game,
    Home,
    Side,
    SourceRow,
    Stage,
    State,
    Team,
    Winner,
    two_sides,
)
from storage.schema import metadata

LEAGUE = League(0, "discord:1234567890123456789", "Club", {"ot_win": 2 / 3}, {}, ["One"], 1, 2, 2)
LEAGUE = LEAGUE._replace(
    brackets={"12U": KeptBracket(1, dt.date(2026, 3, 17), (Seed(1, 1, "East"), Seed(2, 2)))},
    column_names={"hosts": "home"},
    followed=("abc",),
    credits=("Data: Pond Stats.",),
    deductions=(Deduction(1, 2, -0.5, "Fair play"),),
    tie_orders=(TieOrder(1, (2, 1)),),
    net_weights=(NetWeight(1, 2027, 2.125),),
    schedule_states=(ScheduleState(1, "12U", True),),
)
TEAMS = [
    Team(1, "O'tters; --", "12U", "東", ("OTT",), "<@1>", 1, True),
    Team(2, "Herons", merged_into=1),
]
GAMES = [
    Game.fixture(1, 2, number=1, season=1),
    Game(
        number=2,
        season=1,
        sides=(Side((2, 5), 1, 2.5), Side((1,), 1, -3), Side((3, 4, 6), 3)),
        home=Home.NEUTRAL,
        ending=Ending.SO,
        stage=Stage.NCAA_PLAYIN,
        date=dt.date(2026, 3, 9),
        start=dt.time(19, 30),
        venue="Rink 2",
        round=3,
        competition="Gold",
        slot=4,
        postponed=True,
        sets=((11, 7), (9, 11)),
        box=tuple(range(8)),
        source=1,
        source_id="007",
        source_row=SourceRow(dt.date(2026, 3, 8), two_sides(1, 2, Winner.TIE, (0, 0))),
        reporter="U1",
        corrected=True,
        disputed=True,
        state=State.VOID,
    ),
]


def entry(league, event, **parts):
    return ledger.LedgerEntry(
        league, Change(league.version, 1, event, "result", "", "U1", "Ana", None, 2**33), **parts
    )


@pytest.fixture
async def league(services):
    first = entry(LEAGUE, "first", new_teams=TEAMS, new_games=GAMES, bindings=[Binding("c")])
    return await ledger.commit(services.database, first)


async def test_every_field_comes_back_as_it_was_stored(services, league):
    stored = await leagues.changed_since(services.database, league.id, 1, 0)
    assert (stored.league, sorted(stored.teams), sorted(stored.games.values())) == (
        league,
        TEAMS,
        GAMES,
    )
    assert await leagues.changed_since(services.database, league.id, 1, 1) == (league, [], {})


@pytest.mark.parametrize(
    ("version", "event", "number"), [(3, "next", 3), (2, "first", 3), (2, "next", 2)]
)
async def test_a_write_that_clashes_stores_none_of_itself(services, league, version, event, number):
    games = [Game.fixture(1, 2, number=each, season=1) for each in (4, number)]
    with pytest.raises(Stale):
        await ledger.commit(
            services.database, entry(league._replace(version=version), event, new_games=games)
        )
    stored = await leagues.changed_since(services.database, league.id, 1, 0)
    assert (stored.league, sorted(stored.games.values())) == (league, GAMES)


async def contents(database):
    return {
        name: sorted(map(repr, await database.rows(table.select())))
        for name, table in metadata.tables.items()
    }


async def erase(database, league):
    await deleted_leagues.set_aside(database, league, "ana", 0)
    await deleted_leagues.erase(database, league.id)


async def test_erasing_a_league_leaves_no_row(services, league):
    await erase(services.database, league)
    assert not any((await contents(services.database)).values())


async def test_a_copy_goes_to_a_file_and_back_whole(chat, league):
    database = chat.services.database
    await chat.ok("/result Otters 4, Herons 2", "/edit 1 Otters 5, Herons 2")
    await chat.asked("/result Otters 5, Herons 2")
    deleted = await ledger.commit(database, entry(LEAGUE._replace(name="Gone"), "gone"))
    await erase(database, deleted)
    before = await contents(database)
    file = await open_database("copy.db")
    assert copy(database, file)["games"] == 3
    with pytest.raises(Unavailable, match="overwrites nothing"):
        copy(file, database)
    for workspace in (LEAGUE.workspace, chat.request.workspace):
        await erase(database, (await leagues.in_workspace(database, workspace))[0])
    copy(file, database)
    assert await contents(database) == await contents(file) == before
    for each in (file, database):
        assert (
            await ledger.commit(each, entry(LEAGUE._replace(name="New"), "new"))
        ).id > deleted.id
    await file.close()
