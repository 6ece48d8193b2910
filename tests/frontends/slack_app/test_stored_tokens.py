"""No workspace's token can be read from the database, or from a backup."""

import asyncio
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.config import Config
from bot.frontends import slack_app
from bot.runtime.backup import back_up
from storage import installations
from storage.opening import database_at
from tests.frontends.slack_app.driver import Driver
from tests.frontends.slack_app.fake import CLIENT_SECRET
from tests.frontends.slack_app.test_http import MANY, run_bot  # noqa: F401
from tests.frontends.slack_app.workspace import BOT_TOKEN, TEAM

WORKSPACE = f"slack:{TEAM}"
AS_RELEASED = {
    "enterprise_id": None,
    "team_id": TEAM,
    "bot_id": "B1",
    "bot_user_id": "U1",
    "bot_token": BOT_TOKEN,
}


@pytest.fixture
def can_post(fake, run_bot):  # noqa: F811
    async def started(**settings):
        async with run_bot(**MANY | settings) as (_, work):
            slack = Driver(fake, work)
            await slack.say("/result Otters 4, Herons 2")
            return "board is up" in (await slack.say("/league board")).text

    return started


def holds_token(pattern):
    return any(b"xoxb" in path.read_bytes() for path in Path().glob(pattern))


async def test_a_new_install_is_encrypted(fake, run_bot, config, can_post):  # noqa: F811
    async with run_bot(**MANY):
        await fake.install(TEAM)
        assert await back_up(config, Path("backup.db")) == 0
        assert not holds_token("*.db*")
    fake.ports.clear()
    assert await can_post(database_url="backup.db")


async def test_an_install_of_the_released_version_opens_and_gets_encrypted(services, can_post):
    await installations.save(services.database, WORKSPACE, AS_RELEASED)
    assert await can_post()
    assert "xoxb" not in str(await installations.find(services.database, WORKSPACE))
    assert not holds_token("*.db*")


async def test_a_backup_before_the_upgrade_holds_no_clear_token(services, can_post, monkeypatch):
    async def backup(name):
        command = ["backup", name, "--db", services.config.database_url]
        done = await asyncio.to_thread(CliRunner().invoke, app, command)
        assert (done.exit_code, holds_token(name)) == (0, False)
        return done.stderr

    await installations.save(services.database, WORKSPACE, AS_RELEASED)
    assert "left out" in await backup("without.db")
    monkeypatch.setenv("SLACK_CLIENT_SECRET", CLIENT_SECRET)
    assert await backup("with.db") == ""
    assert await installations.find(services.database, WORKSPACE) == AS_RELEASED
    assert await can_post(database_url="with.db")


async def test_a_new_client_secret_loses_no_install(fake, run_bot, config, can_post):  # noqa: F811
    stored = installations.Cipher(["earlier"]).encrypted(AS_RELEASED)
    async with database_at(config.database_url) as database:
        await installations.save(database, WORKSPACE, stored)
        async with run_bot(**MANY) as (services, _):
            *_, finding = await slack_app.check(services.config)
        assert "RANKBOT_SLACK_OLD_CLIENT_SECRET" in finding.remedy
        assert await installations.find(database, WORKSPACE) == stored
        fake.ports.clear()
        assert await can_post(slack_old_client_secret="earlier")
        only_new = installations.Cipher(Config(**MANY).installation_secrets)
        assert only_new.decrypted(await installations.find(database, WORKSPACE)) == AS_RELEASED
