"""Addresses as hosts hand them out, on the servers of .ci/postgres."""

import asyncio
import os
from pathlib import Path

import pytest
import sqlalchemy as sa
import trustme
from yarl import URL

from bot.chat.dispatcher import Dispatcher
from bot.chat.services import open_services
from bot.commands import COMMANDS
from bot.config import Config
from bot.runtime.backup import back_up
from storage.errors import Locked, Unavailable
from storage.opening import database_at, open_database
from storage.postgres import parameters
from tests.conversation import Chat

SETTING = sa.text("SELECT current_setting(:name)")


def address(name):
    return os.environ.get(name) or pytest.skip(f"no {name}: run under .ci/postgres")


@pytest.fixture
def secure(config):
    return address("POSTGRES_TLS_URL")


@pytest.fixture
def pooled(config):
    return address("POSTGRES_POOLED_URL")


@pytest.mark.postgres
async def test_an_address_means_what_it_does_to_psql(secure):
    query = (
        "sslmode=require&channel_binding=require&connect_timeout=5&keepalives=1"
        "&application_name=rank%20bot&options=-c%20work_mem%3D7MB"
    )
    async with await open_database(f"{secure}?{query}") as database:
        assert await database.rows(SETTING, name="work_mem") == [("7MB",)]
        assert await database.rows(SETTING, name="application_name") == [("rank bot",)]
        assert "secret" not in database.name


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslmode=disable&channel_binding=require", "channel binding"),
        ("sslmode=verify-full&sslrootcert=other.pem", "certificate verify failed"),
        ("sslrootcert=system", "certificate verify failed"),
        ("target_session_attrs=standby", "standby"),
    ],
)
async def test_a_demand_that_cannot_be_met_is_not_dropped(secure, query, cause, monkeypatch):
    trustme.CA().cert_pem.write_to_path("other.pem")
    monkeypatch.setenv("SSL_CERT_FILE", "other.pem")
    with pytest.raises(Unavailable, match=cause):
        await open_database(f"{secure}?{query}")


@pytest.mark.postgres
async def test_through_a_pooler_that_lends_a_session_for_one_transaction(pooled, monkeypatch):
    config = Config(database_url=pooled)
    async with open_services(config) as services:
        chat = Chat(Dispatcher(services, COMMANDS))
        await asyncio.gather(*(chat.ok(f"/result Otters {n}, Herons 0") for n in range(1, 21)))
        assert len(await chat.games()) == 20
        await back_up(config, Path("backup.db"))
        monkeypatch.setattr("storage.database.Database.WAIT_SECONDS", 0.2)
        async with database_at(pooled) as other:
            with services.database.writing() as holder:
                holder.execute(sa.text("UPDATE leagues SET name = name"))
                with pytest.raises(Locked):
                    await other.rows(sa.text("SELECT 1 FROM leagues FOR UPDATE"))


@pytest.mark.postgres
async def test_another_programs_database_gets_no_tables(config):
    elsewhere = URL(address("POSTGRES_TLS_URL")).with_query(options="-csearch_path=kitchen")
    async with database_at(config.database_url) as own:
        await own.execute(sa.text("CREATE SCHEMA kitchen CREATE TABLE recipes (n int)"))
        try:
            with pytest.raises(Unavailable, match="another program's"):
                await open_database(str(elsewhere))
            tables = sa.text("SELECT tablename FROM pg_tables WHERE schemaname = 'kitchen'")
            assert await own.rows(tables) == [("recipes",)]
        finally:
            await own.execute(sa.text("DROP SCHEMA kitchen CASCADE"))


@pytest.mark.parametrize(
    ("typed", "meant"), [("a/b#c?d", "a/b#c?d"), ("p%40ss", "p@ss"), ("100%", "100%")]
)
def test_a_password_as_it_is_pasted(typed, meant):
    found = parameters(f"postgres://ana:{typed}@one:1,two:2/club?connect_timeout=3", 10, 60)
    assert (found["password"], found["host"], found["connect_timeout"]) == (meant, "one,two", "3")


def test_a_misspelt_parameter_is_named():
    with pytest.raises(Unavailable, match="ssl_mode"):
        database_at("postgresql://ana:secret@db/club?ssl_mode=require")
