"""Spares thousands of short tests what a running bot pays only once, or never notices."""

import gc

import pytest
import sqlalchemy as sa

from storage.sqlite import SQLite


def pytest_configure():
    gc.set_threshold(200_000)  # As in the bot itself.


def pytest_collection_finish():
    """Modules and test items live to the end, so no collection needs to walk them again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def statements_compiled_once():
    """SQLAlchemy files compiled statements under the dialect, so the engines share that too."""
    create_engine, compiled = sa.create_engine, {}
    dialects = []

    def create_sharing_engine(url, **options):
        engine = create_engine(url, **options)
        if engine.name == "sqlite":
            dialects.append(engine.dialect)
            engine.dialect = dialects[0]
            engine.update_execution_options(compiled_cache=compiled)
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sa, "create_engine", create_sharing_engine)
        yield


@pytest.fixture(scope="session", autouse=True)
def commits_without_flushing():
    """Only a power cut could tell the difference. Programs that tests start still flush."""
    configure = SQLite._configure

    def configure_without_flushing(self, connection, record):
        configure(self, connection, record)
        connection.execute("PRAGMA synchronous=OFF")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SQLite, "_configure", configure_without_flushing)
        yield
