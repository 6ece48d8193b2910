"""The one way in for every front end, and the one place where errors become replies."""

import itertools
import logging
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace

from bot.chat import buttons, league_lookup, questions, syntax
from bot.chat.command import Command, Option
from bot.chat.context import Context
from bot.chat.invocation import Invocation, QuestionOrigin
from bot.chat.rate_limit import RateLimit
from bot.chat.reply import Reply, Status, error
from bot.chat.request import Call, Request, check_upload_size
from bot.chat.rights import Role, require, role_of
from bot.chat.services import Services
from bot.chat.suggestions import suggestions
from bot.errors import Answers, Question, Refusal
from rating.system import Unsuitable
from storage import audit, prompts
from storage.errors import HOW_TO_RESTORE, Damaged, Stale, Unavailable, Unconfirmed

log = logging.getLogger(__name__)

ATTEMPTS = 8
RETRYING_SECONDS = 30
"""A command that keeps losing to other processes gives up only when both are spent."""


class Dispatcher:
    """`say`, `run`, `press` and `suggest` always answer: they never raise."""

    def __init__(self, services: Services, commands: Sequence[Command]) -> None:
        self.services = services
        self.commands = {command.name: command for command in commands}
        self._rate_limit = RateLimit(services.clock)

    async def say(
        self, request: Request, line: str, prepare: Callable[[Call], Call] | None = None
    ) -> Reply:
        """Run a typed line. `prepare` may turn its file argument into an upload."""

        async def parsed() -> Reply:
            call = syntax.parse(line, self.commands)
            return await self._run(Invocation(request, prepare(call) if prepare else call))

        return await self._answered(request, parsed)

    async def run(self, request: Request, call: Call) -> Reply:
        return await self._answered(request, lambda: self._run(Invocation(request, call)))

    async def press(
        self, request: Request, button_id: str, filled: Mapping[str, str] | None = None
    ) -> Reply:
        """`filled` is the form that this button has opened, by the names of its fields."""

        async def pressed() -> Reply:
            if questions.question_of(button_id):
                return await self._answer(request, button_id, filled)
            return await self._run(await buttons.pressed_call(self.services, request, button_id))

        return await self._answered(request, pressed)

    async def suggest(self, request: Request, option: Option, typed: str) -> list[str]:
        """Up to 25 values for an option that is being typed."""
        try:
            return await suggestions(self.services, self.commands, request, option, typed)
        except Exception:
            log.exception("Could not suggest values for %s", option.name)
            return []

    async def _answered(self, request: Request, work: Callable[[], Awaitable[Reply]]) -> Reply:
        try:
            self._rate_limit.count(request)
            return await work()
        except (Refusal, Unsuitable) as refusal:
            return error(str(refusal))
        except Damaged as cause:
            log.error("The database cannot be used: %s. %s", cause, HOW_TO_RESTORE)
            return error(
                "The database is damaged, and nothing was saved. "
                f"Please tell whoever runs this bot. {HOW_TO_RESTORE}"
            )
        except Unavailable as cause:
            log.error("The database is unavailable: %s", cause)
            if isinstance(cause, Unconfirmed):
                return error(f"I cannot tell if that is saved: {cause}. Check /games, then retry.")
            return error(f"The database failed: {cause.reason}. Nothing was saved. Try again soon.")
        except Exception:
            log.exception("A command failed (event %s)", request.event)
            return error("That failed through a fault in Rankbot, now logged. Nothing was saved.")

    async def _answer(
        self, request: Request, button_id: str, filled: Mapping[str, str] | None
    ) -> Reply:
        answer = await questions.pressed_answer(self.services, request, button_id, filled)
        invocation = await self._as_answered_by(request, answer)
        if answer.form:
            text = "The form did not open in time. Press its button again."
            return Reply(body=[text], status=Status.ASK, private=True, form=answer.form)
        if answer.cancels:
            return await self._cancel(invocation, answer.proposal)
        reply = await self._run(invocation)
        asks_again = answer.proposal and reply.status is Status.ASK
        with suppress(Unavailable):
            if reply.status is Status.OK and self.commands[invocation.call.command].writes:
                await prompts.close(
                    self.services.database, request.workspace, invocation.request.event
                )
            elif asks_again and not reply.private:
                await prompts.discard(self.services.database, invocation.prompt)
        is_open = asks_again and reply.private
        return replace(reply, settles=reply.status is not Status.ERROR and not is_open)

    async def _as_answered_by(self, request: Request, answer: questions.Answer) -> Invocation:
        """A question is for its asker. Once a scorer is involved, the asker can only withdraw."""
        invocation, presser = answer.invocation, request.sender
        asker = invocation.request.sender
        found = await league_lookup.seen(self.services, request, invocation.league)
        is_asker = presser.id == asker.id
        if is_asker and not invocation.approver:
            invocation = replace(invocation, request=replace(invocation.request, sender=presser))
        if (answer.proposal or invocation.approver) and not (answer.cancels and is_asker):
            role = role_of(presser, found[0]) if found else Role.MEMBER
            require(role, Role.SCORER, "approve or reject this")
            return replace(invocation, approver=presser)
        if not is_asker:
            raise Refusal(f"That question is for {asker.name}.")
        return invocation

    async def _cancel(self, invocation: Invocation, proposal: str | None) -> Reply:
        request = invocation.request
        if invocation.approver and proposal is None:
            # The scorer has only backed out of a further question, so the request still waits.
            await prompts.discard(self.services.database, invocation.prompt)
        else:
            await prompts.close(self.services.database, request.workspace, request.event)
        if repeat := await self._repeat(request):
            return replace(repeat, settles=True)
        if proposal is None:
            return Reply(body=["Cancelled. Nothing has changed."], private=True, settles=True)
        verdict = f"{invocation.approver.name} rejected" if invocation.approver else "Withdrawn:"
        text = f"{verdict} {request.sender.name}'s request. Nothing has changed."
        return Reply(body=[text, proposal.partition("\n")[2]], settles=True)

    async def _repeat(self, request: Request) -> Reply | None:
        change = await audit.by_event(self.services.database, request.workspace, request.event)
        return change and Reply(body=[f"Already done: {change.summary}"], private=True)

    async def _run(self, invocation: Invocation) -> Reply:
        call = invocation.call
        if call.command not in self.commands:
            raise Refusal(f"There is no /{call.command} any more. /help lists the commands.")
        syntax.check_text("".join(call.arguments.values()))
        if call.upload and not invocation.answers:
            check_upload_size(len(call.upload.content))
        started = time.perf_counter()
        try:
            return await self._run_until_current(invocation)
        finally:
            milliseconds = round(1000 * (time.perf_counter() - started), 1)
            request = invocation.request
            facts = {"workspace": request.workspace, "event": request.event, "ms": milliseconds}
            log.info("/%s", call.command, extra=facts)

    async def _run_until_current(self, invocation: Invocation) -> Reply:
        services, command = self.services, self.commands[invocation.call.command]
        latest = time.monotonic() + RETRYING_SECONDS
        for attempt in itertools.count():
            if attempt >= ATTEMPTS and time.monotonic() > latest:
                break
            with suppress(Stale):
                if not attempt and not command.queues:
                    return await self._attempt(command, invocation, has_turn=False)
                # A command that lost the race takes the league's turn, so it cannot lose for ever.
                league, _ = await league_lookup.place(
                    services, invocation.request, command, invocation.league
                )
                place = services.queued_places if command.queues else nullcontext()
                async with services.turn(league), place:
                    return await self._attempt(command, invocation, has_turn=True)
        raise Refusal("The league kept changing meanwhile, so nothing was saved. Try again.")

    async def _attempt(self, command: Command, invocation: Invocation, has_turn: bool) -> Reply:
        services, request = self.services, invocation.request
        values = command.bind(invocation.call)
        league, binding = await league_lookup.place(services, request, command, invocation.league)
        season, binding = await league_lookup.as_asked(
            services, invocation, command, league, binding
        )
        context = Context(
            services,
            request,
            invocation.call,
            season,
            binding,
            Answers(invocation.answers),
            self.commands,
            invocation.approver.name if invocation.approver else None,
            has_turn,
            invocation.prompt,
        )
        # Looked up after the season is read: a twin that commits later then makes this one stale.
        if command.writes and (repeat := await self._repeat(request)):
            return repeat
        require(context.role, command.role, f"use /{command.name}")
        try:
            reply = await command.handler(context, **values)
            if context.consequences:
                reply = replace(reply, body=[*reply.body, "\n".join(context.consequences)])
            if context.committed and command.needs_league and not league.id:
                reply = league_lookup.welcomed(reply, context)
            if context.committed and season.number < len(season.league.seasons):
                reply = replace(reply, notes=[*reply.notes, f"It was sent during {season.name}."])
            return await buttons.with_ids(services, request, context.league.id, reply)
        except Exception as problem:
            if context.committed:
                log.exception("/%s was saved, but its reply failed", command.name)
                note = "That is saved, but I could not work out the rest of this reply."
                return Reply(body=[context.committed.summary], notes=[note])
            if not isinstance(problem, Question):
                raise
            if league.id:
                origin = QuestionOrigin(season.number, context.channel_division)
                invocation = replace(invocation, league=league.id, origin=origin)
            asking = await questions.asked(
                services, invocation, problem, context.today, context.stand_in
            )
            return await buttons.with_ids(services, request, league.id, asking)
