import pytest

HEADER = "date,home,away,home_score,away_score\n"
SEASON = """\
2026-02-01,Otters,Herons,4,2
2026-02-01,Foxes,Badgers,3,1
2026-02-08,Otters,Foxes,5,1
2026-02-08,Herons,Badgers,2,2
2026-02-15,Badgers,Otters,0,6
2026-02-15,Foxes,Herons,2,3
2026-02-22,Herons,Otters,3,2
2026-02-22,Badgers,Foxes,1,4
2026-03-01,Foxes,Otters,1,3
2026-03-01,Badgers,Herons,1,5
2026-03-08,Herons,Foxes,1,2
"""


@pytest.fixture
async def league(chat):
    """Otters 4-1, Herons 3-2-1, Foxes 3-3 and Badgers 0-4-1, in that order."""
    await chat.ok("/import confirm:yes", file=HEADER + SEASON)
    return chat
