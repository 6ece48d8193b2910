"""What a command is given: who asks, of which league, and the way to change it."""

import asyncio
import datetime as dt
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar
from zoneinfo import ZoneInfo

from bot.asking import Answers, Question, Refusal
from bot.leagues.draft import Draft
from bot.leagues.season import Season
from bot.leagues.settings import Settings
from bot.names import Scope
from bot.reading import Rules
from bot.reply import Button
from bot.request import Call, Request
from bot.rights import Role, role_of
from bot.services import Services
from storage import ledger
from storage.errors import Stale, Withdrawn
from storage.records import Binding, Change, League, Team

if TYPE_CHECKING:
    from bot.command import Command

T = TypeVar("T")

# Up to these sizes, a step takes less time than handing it to a thread.
FEW_ROWS = 200
FEW_CHARACTERS = 200
FEW_TEAMS = 500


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
    committed: Change | None = None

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
        settings = self.settings
        return Rules(
            today=self.today,
            sport=settings.sport,
            ties=settings.ties == "allowed",
            shootouts_decide=settings.shootout == "win",
            date_order=None if settings.date_order == "ask" else settings.date_order,
        )

    @property
    def channel_division(self) -> str | None:
        return self.binding.division if self.binding else None

    def scope(self, division: str | None = None, season: Season | None = None) -> Scope:
        """For reading names, within a division or else the channel's own."""
        roster, sender = (season or self.season).roster, self.request.sender
        division = self.channel_division if division is None else division
        known = roster.exact(sender.mention, division) or roster.exact(sender.mention)
        unknown = Team(0, sender.name, division or "", member=sender.mention)
        return Scope(roster, self.answers, division, known[0] if known else unknown)

    async def read(self, reader: Callable[[str, Scope, Rules], T], text: str, scope: Scope) -> T:
        """Run one of bot.reading's readers, off the event loop unless it is sure to be quick."""
        if len(text) <= FEW_CHARACTERS and len(scope.roster.teams) <= FEW_TEAMS:
            return reader(text, scope, self.rules)
        return await asyncio.to_thread(reader, text, scope, self.rules)

    async def long_work(self, work: Callable[[], T]) -> T:
        """For what can take seconds: it holds up neither other commands nor other leagues."""
        async with self.services.turn(self.league, "work"):
            return await self.services.long_work(work)

    def draft(self, season: Season | None = None) -> Draft:
        return Draft(season or self.season, self.request.sender.id)

    def await_approval(self, proposal: str) -> None:
        """Where only scorers report, hold a member's change until one approves this wording."""
        if self.settings.reporting == "everyone" or self.role >= Role.SCORER:
            return
        if self.approver is None or self.answers.given.get("approval") != proposal:
            prompt = f"{self.request.sender.name} asks a scorer to approve this.\n{proposal}"
            raise Question(prompt, "approval", {"Approve": proposal}, for_scorers=True)

    async def commit(self, draft: Draft, summary: str) -> Season:
        """Store the draft, once for this event, and return its season as it then is.

        If someone else has written first, the dispatcher runs the command again.
        """
        request, league = self.request, draft.season.league
        if not league.id and not draft.bindings:
            draft.bindings.append(Binding(request.channel))
        change = Change(
            number=league.version + 1,
            season=draft.season.number,
            event=request.event,
            command=self.call.command,
            summary=summary,
            author=request.sender.id,
            author_name=request.sender.name,
            approver_name=self.approver,
            time=int(self.services.clock()),
            undoes=draft.undoes,
        )
        is_small = draft.size <= FEW_ROWS
        entry = draft.entry(change) if is_small else await asyncio.to_thread(draft.entry, change)
        async with nullcontext() if self.has_turn else self.services.turn(league):
            if self.services.shelf.has_newer(draft.season):
                raise Stale  # The database would say so too, but only after a wait for its writer.
            league = await self._store(entry)
            self.committed = change
            season = (
                draft.applied(league)
                if is_small
                else await asyncio.to_thread(draft.applied, league)
            )
            self.services.shelf.keep(season)
        self.season = await self.services.shelf.season(league)
        return season

    async def _store(self, entry: ledger.Entry) -> League:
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


def button(label: str, command: str, /, **arguments: object) -> Button:
    """A button that runs a command for whoever presses it, with that person's rights."""
    given = {name: str(value) for name, value in arguments.items() if value is not None}
    return Button(label, Call(command, given))
