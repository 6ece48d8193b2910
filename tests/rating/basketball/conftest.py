import pytest

from benchmarks.calibrate_net import load_tables
from tests.reference import reference


@pytest.fixture(scope="package")
def official():
    return load_tables(reference("data/college-basketball"))


@pytest.fixture(scope="package")
def sundays(official):
    return [table for table in official if table.selection_sunday]
