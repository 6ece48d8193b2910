import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from storage import migrate
from storage.errors import Unavailable
from storage.opening import database_at, open_database
from storage.schema import metadata


async def test_the_migrations_build_the_schema(services):
    differences = await services.database.read(
        lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
    )
    assert differences == []


def test_head_names_the_latest_migration():
    assert ScriptDirectory(str(migrate.SCRIPTS)).get_current_head() == migrate.HEAD


async def test_a_newer_database_is_refused_and_left_alone(services):
    async def stamp(version):
        await services.database.execute(
            sa.text(f"UPDATE alembic_version SET version_num = '{version}'")
        )

    await stamp("9999")
    try:
        with pytest.raises(Unavailable, match="newer"):
            await open_database(services.config.database_url)
    finally:
        await stamp(migrate.HEAD)


async def test_a_migration_that_fails_leaves_nothing_behind(monkeypatch):
    def upgrade_then_fail(connection):
        migrate.upgrade(connection)
        raise RuntimeError

    monkeypatch.setattr("storage.database.upgrade", upgrade_then_fail)
    with pytest.raises(RuntimeError):
        await open_database("new.db")
    database = database_at("new.db")
    assert await database.rows(sa.text("SELECT name FROM sqlite_master")) == []
    await database.close()


@pytest.mark.parametrize("location", ["mysql://ana:secret@db/x", "postgresql://ana:secret@db:x/x"])
async def test_an_unusable_url_is_refused_without_its_password(location):
    with pytest.raises(Unavailable) as refusal:
        await open_database(location)
    assert "secret" not in str(refusal.value)
