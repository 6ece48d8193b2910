from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from bot.table import PHONE_WIDTH, Heading, Table, shortened

HEADINGS = [
    Heading("#"),
    Heading("Team", is_name=True),
    Heading("Rating"),
    Heading("SOS", optional=True),
]


def table(*names, **more):
    return Table(
        HEADINGS, [(str(n), name, "1234.5", "99.9") for n, name in enumerate(names, 1)], **more
    )


def test_a_roomy_table_shows_everything():
    assert table("Otters", "東京", lines={1: "Bye"}).text().splitlines() == [
        "# Team   Rating  SOS",
        "1 Otters 1234.5 99.9",
        "- Bye --------------",
        "2 東京   1234.5 99.9",
    ]


def test_optional_columns_go_before_names_get_too_short():
    assert table("Northern Lakes Junior Otters").text(24).splitlines() == [
        "# Team            Rating",
        "1 Northern…Otters 1234.5",
    ]


def test_sister_teams_stay_distinct_even_across_pages():
    sisters = [f"Northern Lakes Junior {colour} Otters 2013" for colour in ("Red", "Blue")]
    pages = [shortened([name], 14, sisters)[0] for name in sisters]
    assert pages[0] != pages[1]


@given(
    st.lists(
        st.text("ab 東é", min_size=1, max_size=39).map(str.strip).filter(bool),
        min_size=1,
        unique=True,
    )
)
def test_any_names_fit_a_phone_and_stay_distinct(names):
    assert max(map(wcswidth, table(*names).text().splitlines())) <= PHONE_WIDTH
    assert len(set(shortened(names, 10))) == len(names)
