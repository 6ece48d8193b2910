"""Starting, listing and stopping the sources that a league follows."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.chat.context import Context, button
from bot.chat.new_league import FIRST_SEASON
from bot.chat.reply import Reply
from bot.commands.files.preview import agree, described, edition_question, planned, saved, settle
from bot.commands.files.refresh import HOW_TO_SETTLE, Followed, downloaded, remarks_of
from bot.commands.league.unique_name import free_name
from bot.errors import Refusal
from bot.imports.feeds import KIND
from bot.imports.feeds.fetching import NotFound
from bot.imports.feeds.set_up import set_up
from bot.imports.feeds.sources import Source
from bot.imports.plan import Origin
from bot.imports.readers.extract import Extract
from bot.leagues.change_set import ChangeSet
from bot.leagues.settings import Settings
from bot.views.league import rules_in_words
from bot.views.naming import FIRST_LEAGUE
from bot.words import counted
from storage import jobs

MOST_SOURCES = 20


async def start(context: Context, sources: Sequence[Source], *, confirm: bool) -> Reply:
    active = await _active(context)
    others = set(active)
    if len(others | {sources[0].key}) > MOST_SOURCES:
        raise Refusal(f"A league can follow {MOST_SOURCES} sources. Stop one with /league follow.")
    wanted, found = await _first_published(context, sources)
    before = active.get(wanted.key)
    if before:
        _check_same_season(context, before.source, wanted)
    known = before.source_number if before else None
    origin = Origin(edition_question(context), known or context.league.version + 1)
    begun = context.change_set()
    rules = await _set_up(context, begun, wanted)
    plan = await planned(
        context, found, wanted.choices, context.answers, origin, unattended=True, begun=begun
    )
    if not confirm:
        settle(plan, context.answers)
    reply = await described(context, plan, f"Preview of {wanted.label}", HOW_TO_SETTLE)
    hours = wanted.hours
    schedule = f"It is checked every {f'{hours} hours' if hours > 1 else 'hour'}."
    notes = [*reply.notes, schedule, *filter(None, [wanted.credit])]
    reply = replace(reply, body=[*reply.body, *rules], notes=notes)
    if not confirm:
        agree(plan, reply, context.answers, "Follow")
    plan.change_set.change_league(followed=tuple(sorted(others | {wanted.key})))
    if wanted.credit:
        credits = sorted({*context.league.credits, wanted.credit})
        plan.change_set.change_league(credits=tuple(credits))
    # What was said of this download's rows is not said of later ones.
    given = context.answers.given
    answers = {key: given[key] for key in given if not key.startswith(("doubt:", "edition:"))}
    followed = Followed(
        source=wanted,
        season=context.season.number,
        results=plan.results,
        answers=answers,
        remarks=remarks_of(plan),
        source_number=origin.source,
        knows_of_next=wanted.following(context.today) is not None,
    )
    plan.change_set.jobs.append(followed.job(context))
    reply = await saved(context, plan, reply, f"Following {wanted.label}")
    if not wanted.feed:
        return reply
    next_steps = [button("Today's games", "today"), button("Post each morning", "league morning")]
    return replace(reply, buttons=[*next_steps, *reply.buttons])


async def _first_published(context: Context, sources: Sequence[Source]) -> tuple[Source, Extract]:
    await context.request.progress(f"Fetching {sources[0].label}…")
    for source in sources[:-1]:
        with suppress(NotFound):
            return source, await downloaded(context, source)
    return sources[-1], await downloaded(context, sources[-1])


def _check_same_season(context: Context, followed: Source, wanted: Source) -> None:
    if (feed := wanted.feed) and wanted.year != followed.year and context.season.columns.live.any():
        raise Refusal(
            f"This season holds {followed.label}. For {wanted.label}, start another first with "
            f"/league season {feed.season_name(wanted.year)}. To refresh this one, add "
            f"season:{feed.season_name(followed.year)}"
        )


async def _set_up(context: Context, change_set: ChangeSet, source: Source) -> list[str]:
    """Returns what the admin is to know of it."""
    if not (feed := source.feed):
        return []
    if set_up(change_set, feed):
        if context.league.name == FIRST_LEAGUE:
            with suppress(Refusal):
                change_set.change_league(name=await free_name(context, feed.title))
        if list(context.league.seasons) == [FIRST_SEASON]:
            change_set.change_league(seasons=[feed.season_name(source.year)])
    if change_set.settings == context.league.settings:
        return []
    rules = rules_in_words(Settings.model_validate(change_set.settings))
    return [f"The league's rules, which /league set changes:\n{rules}"]


async def _active(context: Context) -> dict[str, Followed]:
    stored = await jobs.of_league(context.services.database, context.league.id)
    keys = context.league.followed
    found = {job.key: Followed.of(job) for job in stored if job.kind == KIND and job.key in keys}
    return {key: now for key, each in found.items() if (now := each.carried_over(context))}


async def listing(context: Context, how: str) -> Reply:
    active = await _active(context)
    if not active:
        return Reply(body=["This league follows nothing.", how], private=True, data={"sources": []})
    lines = [
        f"{place}. {each.source.address}: {counted(each.results, 'result')}"
        + ("; the last refresh failed" if each.trouble else "")
        for place, each in enumerate(active.values(), 1)
    ]
    stops = [
        button(f"Stop {place}", "league follow", source="off", only=key)
        for place, key in enumerate(active, 1)
    ]
    data = {"sources": [each.source.address for each in active.values()]}
    return Reply("Following", lines, buttons=stops, private=True, data=data)


async def stop(context: Context, only: str | None) -> Reply:
    active = await _active(context)
    stopped = [key for key in active if only in (None, key)]
    if not stopped:
        text = "There is nothing to stop. /league follow lists what this league follows."
        return Reply(body=[text], private=True)
    change_set = context.change_set()
    change_set.change_league(followed=tuple(sorted(active.keys() - stopped)))
    summary = f"Stopped following {', '.join(active[key].source.label for key in stopped)}."
    await context.commit(change_set, summary)
    return Reply(body=[summary, "The games stay."])
