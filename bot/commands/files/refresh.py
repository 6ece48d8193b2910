"""The scheduled refresh of a followed source. It never deletes a result."""

import hashlib
import logging
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.chat.services import Unreachable
from bot.commands.files.preview import planned
from bot.errors import Answers, Question, Refusal
from bot.imports.feeds import KIND
from bot.imports.feeds.downloads import Fetcher
from bot.imports.feeds.sources import Source
from bot.imports.plan import Difference, Origin, Plan
from bot.imports.readers.extract import Extract
from bot.views.import_report import describe, summary
from bot.words import counted
from storage.records import Job

log = logging.getLogger(__name__)

_LEAST_SHARE = 0.9
"""With less than this share of its results left, a file is taken to be broken or another one."""
HOW_TO_SETTLE = "run /league follow with its address again, without confirm:yes"
_MOST_CALLED_OFF = 10
"""So many fixtures can go at once for good reason, as when a round of series ends early."""
_SHARED_SECONDS = 900
"""A download that another league has made so lately is taken without asking the host."""
_IF_RIGHT = "If that is right, run /league follow with it again."
_FAILED, _SHRUNKEN = "failed", "shrunken"


@dataclass(frozen=True)
class Followed:
    """A job's state."""

    source: Source
    season: int
    results: int
    """How many the source had when it was last taken, with those that it has rolled past."""
    answers: dict[str, str] = field(default_factory=dict)
    """What the admin said when the source could be read in two ways."""
    trouble: str = ""
    """What the channel has been told is wrong, so that it is told only once."""
    remarks: str = ""
    """A digest of the held rows and conflicts that the channel has been told of."""
    source_number: int | None = None
    """What its games have as their source."""
    is_rolling: bool = False
    """It lists only recent weeks: it has been seen to gain results while its oldest went."""
    knows_of_next: bool = False
    """The admins know that the feed has a later season."""

    @classmethod
    def of(cls, job: Job) -> "Followed":
        return TypeAdapter(cls).validate_python(job.state)

    def carried_over(self, context: Context) -> "Followed | None":
        """In a new season of the league, only a feed that has a new season too goes on."""
        if self.season == context.season.number:
            return self
        source = self.source.following(context.today)
        return Followed(source, context.season.number, 0) if source else None

    def job(self, context: Context) -> Job:
        due = context.services.clock() + self.source.interval
        state = TypeAdapter(Followed).dump_python(self, mode="json")
        return Job(
            context.league.id, KIND, context.request.channel, due, state, key=self.source.key
        )


async def downloaded(context: Context, source: Source, max_age: float = 0) -> Extract:
    """This can take a minute, so it also catches the context up with what others wrote."""
    config, columns = context.services.config, context.league.column_names
    fetcher = Fetcher(context.services.downloads, config.follow_hosts, max_age, context.long_work)
    found = await source.download(fetcher, config.feed_folders, columns, context.today)
    context.season = await context.services.season_cache.season(context.league)
    return found


def remarks_of(plan: Plan) -> str:
    """Row numbers are left out, since they shift as a file grows."""
    games = [*(each.stored for each in plan.conflicts + plan.doubts), *plan.dropped]
    said = [remark.reason for remark in plan.held] + [game.number for game in games]
    return hashlib.sha256(repr(sorted(map(str, said))).encode()).hexdigest()[:16] if said else ""


async def refresh(context: Context, job: Job) -> Job | None:
    stored = Followed.of(job)
    if job.key not in context.league.followed:
        return None
    if not (followed := stored.carried_over(context)):
        label = stored.source.label
        text = f"A new season has begun, so I no longer follow {label}. See /league follow."
        await _post(context, job, Reply(body=[text]))
        return None
    source = followed.source
    try:
        found = await downloaded(context, source, _SHARED_SECONDS)
        answers = Answers(followed.answers)
        origin = Origin(lambda *_: None, followed.source_number or context.league.version + 1)
        plan = await planned(context, found, source.choices, answers, origin, unattended=True)
        followed = await _apply(context, job, followed, plan)
        if context.committed:
            followed = replace(followed, source_number=origin.source)
        followed = await _announce_next_season(context, job, followed)
    except Refusal as refusal:
        followed = await _report_failure(context, job, followed, _FAILED, str(refusal))
    except Question:
        cause = "It can now be read in more than one way. Run /league follow with it again."
        followed = await _report_failure(context, job, followed, _FAILED, cause)
    return followed.job(context)


async def _apply(context: Context, job: Job, followed: Followed, plan: Plan) -> Followed:
    label = followed.source.label
    has_rolled = bool(plan.aged and plan.unchanged and (plan.added or plan.filled))
    is_rolling = followed.is_rolling or has_rolled
    results = plan.results + plan.aged * is_rolling
    shrinkage = f"It has {counted(results, 'result')}, down from {followed.results:,}."
    if results < _LEAST_SHARE * followed.results:
        cause = f"{shrinkage} {_IF_RIGHT}"
        return await _report_failure(context, job, followed, _SHRUNKEN, cause)
    if followed.source.feed and _loses_schedule(plan):
        cause = f"It no longer lists {counted(len(plan.cancelled), 'fixture')}. {_IF_RIGHT}"
        return await _report_failure(context, job, followed, _SHRUNKEN, cause)
    if not plan.is_idle:
        await context.commit(plan.change_set, f"Refreshed from {label}: {summary(plan)}.")
    remarks, has_shrunk = remarks_of(plan), results < followed.results
    has_altered = plan.teams.renamed or any(_alters_result(each) for each in plan.updated)
    if has_shrunk or has_altered or plan.lookalikes or remarks not in ("", followed.remarks):
        title = f"Admins: please check {label}"
        view = await context.long_work(lambda: describe(plan, title, HOW_TO_SETTLE))
        lead = [f"{shrinkage} No result was deleted."] if has_shrunk else []
        await _post(context, job, Reply.of(view, body=[*lead, *view.body]))
    return replace(followed, results=results, trouble="", remarks=remarks, is_rolling=is_rolling)


def _loses_schedule(plan: Plan) -> bool:
    """As when a page is missing from a file of games that are all still to come."""
    fixtures = plan.change_set.season.columns
    share = (1 - _LEAST_SHARE) * int((fixtures.live & ~fixtures.played).sum())
    return len(plan.cancelled) - len(plan.fixtures) > max(share, _MOST_CALLED_OFF)


async def _announce_next_season(context: Context, job: Job, followed: Followed) -> Followed:
    coming = followed.source.following(context.today)
    if followed.knows_of_next or not (coming and coming.feed):
        return followed
    try:
        await downloaded(context, coming, _SHARED_SECONDS)
    except Refusal:
        return followed
    text = (
        f"The schedule of {coming.label} is out. An admin can start that season with "
        f"/league season {coming.feed.season_name(coming.year)}, and I will then follow it."
    )
    await _post(context, job, Reply(body=[text]))
    return replace(followed, knows_of_next=True)


def _alters_result(change: Difference) -> bool:
    old, new = change.stored, change.filed
    return old.is_played and (old.date, old.sides) != (new.date, new.sides)


async def _report_failure(
    context: Context, job: Job, followed: Followed, trouble: str, cause: str
) -> Followed:
    if followed.trouble != trouble:
        title = f"Admins: I could not refresh {followed.source.label}"
        notes = ["Nothing was deleted. I will keep trying, and will not repeat this."]
        await _post(context, job, Reply(title, [cause], notes))
    return replace(followed, trouble=trouble)


async def _post(context: Context, job: Job, reply: Reply) -> None:
    request = context.request
    poster = context.services.posters[request.platform]
    try:
        await poster.post(request.workspace, job.channel, reply, f"{job.key}{int(job.due)}")
    except Unreachable as cause:
        log.warning("League %d could not be told about its source: %s", job.league, cause)
