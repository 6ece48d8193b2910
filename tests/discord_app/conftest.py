import pytest

from tests.discord_app.driver import open_driver
from tests.discord_app.fake import open_fake


@pytest.fixture
async def driver(dispatcher):
    async with open_driver(dispatcher) as opened:
        yield opened


@pytest.fixture
async def fake():
    async with open_fake() as opened:
        yield opened
