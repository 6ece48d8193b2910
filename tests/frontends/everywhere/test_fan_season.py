"""A fan channel that runs itself: after its set-up, people only press buttons."""

import datetime as dt
import re
from dataclasses import dataclass
from zoneinfo import ZoneInfo

import pytest

from bot.names.directory import directory
from tests.commands.files.test_follow import authority, site  # noqa: F401
from tests.frontends.discord_app.fake import LATER_UPDATE

EASTERN = ZoneInfo("America/New_York")
HEADER = (
    "game_id,season,game_type,week,gameday,gametime,"
    "away_team,away_score,home_team,home_score,location,overtime,stadium"
)
TEAMS = ["KC", "BUF", "DET", "PHI", "DAL", "CHI"]
"""From the best to the worst."""
ROUNDS = [["05", "14", "23"], ["40", "53", "21"], ["03", "42", "51"]]
"""Away and home, by their places in TEAMS."""
OPENING = dt.date(2026, 9, 13)


def eastern(day, hour):
    return dt.datetime.combine(day, dt.time(hour), EASTERN).timestamp()


def nickname(code):
    return directory("nfl").team(code).name.split()[-1]


@dataclass
class Match:
    week: int
    away: str
    home: str
    winner: str

    @property
    def day(self):
        return OPENING + dt.timedelta(weeks=self.week)

    def row(self, now):
        away, home = (27, 20) if self.winner == self.away else (20, 27)
        if now < eastern(self.day, 17):
            away = home = ""
        cells = [f"{self.week}_{self.away}_{self.home}", 2026, "REG", self.week + 1, self.day]
        return ",".join(
            map(str, [*cells, "13:00", self.away, away, self.home, home, "Home", 0, ""])
        )


def button_for(shown, code):
    (label,) = [label for label in shown.buttons if label.endswith(nickname(code))]
    return label


@pytest.mark.parametrize("people", ["discord", "slack"], indirect=True)
async def test_a_season_through_a_feed(site, people, services, clock):  # noqa: F811
    matches = [
        Match(week, TEAMS[int(away)], TEAMS[int(home)], TEAMS[int(min(away, home))])
        for week, games in enumerate(ROUNDS)
        for away, home in games
    ]
    upset = matches[-1]
    upset.winner = "CHI"
    services.config.follow_nfl = site.base

    async def wait_until(day, hour):
        """Returns the mornings' posts that have come meanwhile."""
        before, clock.now = len(people.posts("fans")), eastern(day, hour)
        site.pages["games.csv"] = "\n".join([HEADER, *(m.row(clock.now) for m in matches)])
        await people.run_jobs()
        return [post for post in people.posts("fans")[before:] if post.text.startswith("NFL · ")]

    await wait_until(OPENING - dt.timedelta(1), 12)
    await people.say("/league new NFL", "Started", channel="fans")
    preview = await people.say("/league follow nfl", "", channel="fans")
    following = await people.press(preview, "Follow", "NFL")
    await people.press(following, "Today's games", "The next are on Sun Sep 13")
    await people.press(following, "Post each morning", "every day at 09:00")
    await people.say("/help", "a daily post", "pat", channel="fans")
    await people.say("/league set field_size:4", "4", channel="fans")
    await people.say("/league morning 8am", "every day at 08:00", channel="fans")

    for day in (OPENING + dt.timedelta(n) for n in range(17)):
        week = [match for match in matches if match.day == day]
        is_monday = any(match.day == day - dt.timedelta(1) for match in matches)
        # The feed has not been read since before the games, as after an outage.
        posts = await wait_until(day, 8)
        assert len(posts) == bool(week or is_monday)
        if is_monday:
            (monday,) = posts
            assert "Yesterday: 3 results" in monday.text and "Pick'em: pat leads" in monday.text
        if not week:
            continue
        (post,) = posts
        assert "3 games, the best first" in post.text and post.text.count("13:00 · ") == 3
        assert (await people.press(post, "All games", "Times are EDT", "pat")).private
        pats = await people.press(post, "Make picks", "picked 0 of 3", "pat")
        for match in week:
            pats = await people.press(pats, button_for(pats, match.winner), "✓", "pat")
        lees = await people.press(post, "Make picks", "picked 0 of 3", "lee")
        assert lees.private and "✓" not in lees.text and "picked 3 of 3" in pats.text
        lees = await people.press(lees, button_for(lees, week[0].home), "picked 1 of 3", "lee")
        await wait_until(day, 13)
        await people.press(lees, button_for(lees, week[1].winner), "Too late", "lee")

    assert re.search(r"Bears beat \(\d\) (Buffalo )?Bills 27-20 · \d+% upset", monday.text)
    await people.press(monday, "Results", "1 upset", "lee")
    table = await people.press(monday, "Pick'em table", "9 games scored", "lee")
    assert re.search(r"1 pat +9-0 .*\n +Rankbot +\d-\d\n2 lee +1-2", table.text)
    await people.press(table, "Everyone's picks", "Bears: pat", "lee")
    field = await people.press(monday, "Field", "Chiefs", "lee")
    await people.press(field, "Bracket", "projected field", "pat")
    await people.say("/team Bills", "record 2-1", "pat", channel="fans")
    await people.say("/matchup Bills vs Bears", "Projected score", "pat", channel="fans")

    upset.winner = "BUF"
    await wait_until(day, 23)
    await people.press(monday, "Pick'em table", "8-1", "pat")


@pytest.mark.parametrize("people", ["discord"], indirect=True)
async def test_in_a_crowd_a_pick_is_acknowledged_before_it_is_worked_on(people, monkeypatch):
    await people.say("/fixture Voles @ Otters tomorrow 7pm", "Added")
    card = await people.say("/picks", "picked 0 of 1")
    monkeypatch.setattr("bot.frontends.discord_app.client.CROWD", 0)
    press = people.driver.button(card, "Voles")
    assert "✓ Voles" in (await people.driver.reply_to(press)).text
    assert (press.response_type, press.calls) == (LATER_UPDATE, 2)
