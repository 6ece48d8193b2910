"""What a command is given: who asks, of which league, and the way to change it."""

import asyncio
import datetime as dt
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar
from zoneinfo import ZoneInfo

from bot import limits
from bot.chat import quotas
from bot.chat.approval import Approval
from bot.chat.reply import Button
from bot.chat.request import Call, Request, Upload
from bot.chat.rights import Role, role_of
from bot.chat.services import Services
from bot.errors import Answers, Refusal
from bot.leagues.change_set import ChangeSet
from bot.leagues.competitions.advancing import advance
from bot.leagues.long_work import in_thread_unless
from bot.leagues.season import FEW_ROWS, Season
from bot.leagues.settings import Settings
from bot.names import Scope
from bot.parsing import Rules
from bot.views.competitions.news import news
from storage import ledger
from storage.errors import Stale, Withdrawn
from storage.league_records import League
from storage.records import Binding, Change, Job, Team

if TYPE_CHECKING:
    from bot.chat.command import Command

T = TypeVar("T")

# Up to these sizes, reading text takes less time than handing it to a thread.
FEW_CHARACTERS = 200
FEW_TEAMS = 500

GAMES_TO_KNOW_SCORES = 3


@dataclass
class Context:
    services: Services
    request: Request
    call: Call
    season: Season
    """The current one, or that of an approved request. With no league here, its league has id 0."""
    binding: Binding | None = None
    answers: Answers = field(default_factory=Answers)
    commands: "Mapping[str, Command]" = field(default_factory=dict)
    approver: str | None = None
    """The name of the scorer who has let this run."""
    has_turn: bool = False
    prompt: str = ""
    """The token of the question whose answer has led to this run."""
    proposal: str = ""
    committed: Change | None = None
    consequences: Sequence[str] = ()
    """What the commit has meant for the season's competitions."""
    stand_in: Upload | None = None
    """Kept with a question in place of the command's file, which is never stored whole."""

    def __post_init__(self) -> None:
        self.season = self.services.season_cache.on_day(self.season, self.today)

    @property
    def league(self) -> League:
        return self.season.league

    @property
    def settings(self) -> Settings:
        return self.season.settings

    @property
    def role(self) -> Role:
        return role_of(self.request.sender, self.league)

    @property
    def now(self) -> dt.datetime:
        return dt.datetime.fromtimestamp(self.services.clock(), ZoneInfo(self.settings.timezone))

    @cached_property
    def today(self) -> dt.date:
        return self.request.today or self.now.date()

    @property
    def rules(self) -> Rules:
        settings, games = self.settings, self.season.columns
        live, played = games.live, games.played
        return Rules(
            today=self.today,
            sport=settings.sport,
            ties=settings.ties == "allowed",
            shootouts_decide=settings.shootout == "win",
            date_order=None if settings.date_order == "ask" else settings.date_order,
            league=self.league.name,
            has_results=bool((live & played).any()),
            has_schedule=bool((live & ~played).any()),
            top_score=games.top_score(GAMES_TO_KNOW_SCORES),
            of_people=self.season.noun == "player",
            has_fields=bool((live & games.fields).any()),
            lowest_wins=self.season.lowest_wins,
        )

    @property
    def channel_division(self) -> str | None:
        return self.binding.division if self.binding else None

    def scope(self, division: str | None = None, season: Season | None = None) -> Scope:
        """For reading names, within a division or else the channel's own."""
        season, sender = season or self.season, self.request.sender
        roster, of_people = season.roster, season.noun == "player"
        division = self.channel_division if division is None else division
        known = roster.exact(sender.mention, division) or roster.exact(sender.mention)
        unknown = Team(0, sender.name, division or "", member=sender.mention)
        own = known[0] if known else unknown
        return Scope(roster, self.answers, division, own, of_people=of_people)

    async def read(self, reader: Callable[[str, Scope, Rules], T], text: str, scope: Scope) -> T:
        """Run one of bot.parsing's readers, off the event loop unless it is sure to be quick."""
        is_small = len(text) <= FEW_CHARACTERS and len(scope.roster.teams) <= FEW_TEAMS
        return await in_thread_unless(is_small, reader, text, scope, self.rules)

    async def long_work(self, work: Callable[[], T]) -> T:
        """For what can take seconds: it holds up neither other commands nor other leagues."""
        async with self.services.turn(self.league, "work"):
            return await self.services.long_work(work)

    def change_set(self, season: Season | None = None) -> ChangeSet:
        return ChangeSet(season or self.season, self.request.sender.id)

    def await_approval(self, proposal: str) -> None:
        """Word the coming commit for a scorer. It waits for their yes wherever one is needed."""
        self.proposal = proposal

    async def commit(self, change_set: ChangeSet, summary: str) -> Season:
        """Store the change_set, once for this event, and return its season as it then is.

        If someone else has written first, the dispatcher runs the command again.
        """
        request, league = self.request, change_set.season.league
        if change_set.league.competitions or league.competitions:
            await asyncio.to_thread(advance, change_set)
        if not league.id:
            await quotas.check_new_league(self.services, request)
        if (count := change_set.teams_added) and league.last_team + count > limits.FREE_TEAMS:
            # Where only scorers report, one of them will have seen every new team.
            is_seen = self.role >= Role.SCORER or self.settings.reporting != "everyone"
            await quotas.check_new_teams(self.services, request, count, is_seen)
        approval = Approval(
            self.services.database, request, self.role, self.answers, self.approver is not None
        )
        await approval.require(change_set, self.proposal, summary)
        if not league.id and not change_set.bindings:
            change_set.bindings.append(Binding(request.channel))
        change = Change(
            number=league.version + 1,
            season=change_set.season.number,
            event=request.event,
            command=self.call.command,
            summary=summary,
            author=request.sender.id,
            author_name=request.sender.name,
            approver_name=self.approver,
            time=int(self.services.clock()),
            undoes=max(change_set.undoes, default=None),
            teams_added=change_set.teams_added,
        )
        is_small = change_set.size <= FEW_ROWS
        entry = await in_thread_unless(is_small, change_set.entry, change)
        async with nullcontext() if self.has_turn else self.services.turn(league):
            if self.services.season_cache.has_newer(change_set.season):
                raise Stale  # The database would say so too, but only after a wait for its writer.
            league = await self._store(entry)
            self.committed = change
            season = await in_thread_unless(is_small, change_set.applied, league)
            self.services.season_cache.keep(season)
        if league.competitions:
            self.consequences = await asyncio.to_thread(news, change_set, season, self.today)
        self.season = await self.services.season_cache.season(league)
        return season

    async def _store(self, entry: ledger.LedgerEntry) -> League:
        # Anyone may take a free channel, but not from a league that has come to it meanwhile.
        rebinds = self.binding is not None
        try:
            return await ledger.commit(
                self.services.database, entry, prompt=self.prompt, rebinds=rebinds
            )
        except Withdrawn:
            raise Refusal("That has just been withdrawn or rejected. Nothing was saved.") from None

    def undo_button(self) -> Button:
        assert self.committed, "only a committed change can be undone"
        return button("Undo", "undo", change=self.committed.number)


JobRunner = Callable[[Context, Job], Awaitable[Job | None]]
"""Does a job, and returns it with its next due time, or None to end it."""


def button(label: str, command: str, /, **arguments: object) -> Button:
    """A button that runs a command for whoever presses it, with that person's rights."""
    given = {name: str(value) for name, value in arguments.items() if value is not None}
    return Button(label, Call(command, given))
