"""Reads results and pairings: refuses what is wrong, asks what is open, returns the rest."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.errors import Question, Refusal
from bot.leagues.reports import Pairing, Report, Rules
from bot.names import Scope, checked_name, fold
from bot.names.finding import SELF, candidates, pick
from bot.parsing import result_form
from bot.parsing.claims import Claim
from bot.parsing.dates import day_of, spoken, time_of
from bot.parsing.finishes import finishes_for
from bot.parsing.game_names import ask_new_game
from bot.parsing.grouping import games_meant, one_against_many, shaped
from bot.parsing.message import GameText, read_message
from bot.parsing.outcomes import Meanings, Outcome, options_for
from bot.parsing.pieces import SURE, Naming
from bot.parsing.rules import PAIRINGS, RESULTS
from bot.parsing.side_finder import SideFinder, check_named, shown
from bot.parsing.tokens import excerpt
from bot.parsing.vocabulary import BOTH_FORFEIT, HIGHEST, LOWEST, UNTRUE
from storage.records import Ending, Home, Team, Winner

_EXAMPLE = "Otters 4, Herons 2"
_NO_RESULT = f"I see no result in that. Type one like {_EXAMPLE} or Otters beat Herons"


def read_results(text: str, scope: Scope, rules: Rules) -> list[Report]:
    """Every game in the text, or else a Refusal or a Question: never only some of them."""
    message = read_message(text, scope, RESULTS, has_fields=rules.has_fields)
    if not message.games:
        raise Refusal(_NO_RESULT)
    games = message.fields
    if not (games and result_form.is_filled(games[0], scope)):
        with result_form.offered((games or message.games)[0], scope):
            games = games_meant(message, scope, rules)
    listed = []
    for entry in games:
        with result_form.offered(entry, scope):
            entry = _sound(result_form.applied(entry, scope), scope, rules)
            listed += one_against_many(entry, scope, rules)
    pairer = _Pairer(listed, scope, rules, ahead=False, new_teams=True)
    reports: list[Report] = []
    seen = set()
    for entry in listed:
        with result_form.offered(entry, scope):
            for report in _reports(entry, pairer, scope, rules):
                if _identity(report) not in seen or _is_another(entry, scope):
                    reports.append(report)
                seen.add(_identity(report))
    return reports


def read_pairings(text: str, scope: Scope, rules: Rules, *, new_teams: bool) -> list[Pairing]:
    """Every `A vs B` and `A @ B` in the text. A date that is left open lies ahead."""
    names = text.split(",")
    if names[2:] and not new_teams and all(_is_stored(name.strip(), scope) for name in names):
        text = " vs ".join(names)
    listed = read_message(text, scope, PAIRINGS).games
    if not listed:
        raise Refusal("Name two teams, like Otters vs Herons, or Otters @ Herons for an away game.")
    listed = [shaped(entry, scope, rules) for entry in listed]
    pairer = _Pairer(listed, scope, rules, ahead=True, new_teams=new_teams)
    pairings, heading = [], ""
    for entry in listed:
        claim, pairing, _ = pairer.paired(entry)
        if claim.pairs or (new_teams and claim.winners) or claim.stop not in (None, UNTRUE):
            raise Refusal(f"{entry.quote} is more than a pairing. Type it like Otters vs Herons")
        if new_teams and (claim.doubtful or claim.stop or claim.implied):
            # The words that were not understood may be of the date, so the button shows it.
            when = [spoken(pairing.date)] if pairing.date else []
            label = ", ".join([" vs ".join(_names(pairing)), *when])
            prompt = f"{_unsure(entry, claim)} Is this right?"
            pick(scope.answers, f"pairing:{entry.place}", prompt, {"yes": label})
        day = " ".join(typed[0] for typed in claim.dates) or heading
        heading = day if claim.date_leads else heading
        start = _start(entry, claim, day, scope) if new_teams else None
        pairings.append(replace(pairing, start=start, venue=_venue(claim, pairing, scope)))
    return pairings


def _start(entry: GameText, claim: Claim, day: str, scope: Scope) -> dt.time | None:
    starts = sorted({time_of(typed, scope.answers, day) for typed in claim.times})
    if len(starts) < 2:
        return starts[0] if starts else None
    offered = {start.isoformat(): f"{start:%H:%M}" for start in starts}
    prompt = f"{entry.quote} has more than one time. When does the game start?"
    return dt.time.fromisoformat(pick(scope.answers, f"start:{entry.place}", prompt, offered))


def _is_stored(name: str, scope: Scope) -> bool:
    return fold(name) in SELF or bool(candidates(name, scope.roster, None).teams)


def _names(pairing: Pairing) -> list[str]:
    return [" & ".join(team.name for team in lineup) for lineup in pairing.lineups]


def _meanings(claim: Claim, rules: Rules, division: str | None = None) -> Meanings:
    lowest_wins = rules.lowest_wins.get(division or "")
    is_low = (lowest_wins and HIGHEST not in claim.manners) or LOWEST in claim.manners
    is_tally = len(claim.pairs) == 1 and not claim.winners and not claim.endings
    if len(claim.names) > 2 or claim.places or (is_low and is_tally):
        return finishes_for(claim, lowest_wins)
    return options_for(claim, rules)


def _sound(entry: GameText, scope: Scope, rules: Rules) -> GameText:
    """The entry with only those claims that are results; it stops if the likeliest is none."""
    best = entry.claims[0]
    if best.trailing_stop and best.strays:  # It may belong to those words, which are asked about.
        best.stop, best.strays = None, [best.trailing_stop, *best.strays]
    if best.stop:
        raise Refusal(f"{entry.quote}: {best.stop}")
    entry = shaped(entry, scope, rules)
    best = entry.claims[0]
    if BOTH_FORFEIT in best.manners and len(best.names) == 2 and not best.implied:
        return entry._replace(claims=[best])
    whole = [c for c in entry.claims if len(c.names) > 1 and not c.stop]
    whole = [c for c in whole if c.is_decided or (c is best and c.endings)]
    whole = [c for c in whole if c is not best or _meanings(c, rules).options]
    if whole:
        whole[0].doubtful |= whole[0] is not best
        return entry._replace(claims=whole)
    if best.doubtful and not (best.pairs or best.numbers or best.winners):
        raise Refusal(_NO_RESULT)
    if len(best.names) == 2 and not best.implied and best.numbers:
        raise Question(f"{entry.quote} has only one score. Type it again like {_EXAMPLE}")
    if len(best.names) == 2 and not best.implied:
        raise Question(f"{entry.quote} has no result. Add the score, or see the odds with /matchup")
    raise Question(f"{entry.quote}: against whom? Name both sides, as in Otters beat Herons 4-2")


class _Pairer:
    """Gives each game of a message its teams, site and date, which a heading may hand down."""

    def __init__(
        self,
        listed: Sequence[GameText],
        scope: Scope,
        rules: Rules,
        *,
        ahead: bool,
        new_teams: bool,
    ) -> None:
        self._scope, self._rules, self._ahead = scope, rules, ahead
        names = [name for entry in listed for name in entry.claims[0].everyone]
        self._sides = SideFinder(scope, names, new_teams=new_teams)
        self._heading: dt.date | None = None
        self._division: str | None = None
        self._before: Claim | None = None

    def paired(self, entry: GameText) -> tuple[Claim, Pairing, bool]:
        """With the claim that is meant, and whether the sender chose it."""
        scope, rules = self._scope, self._rules
        if entry.unclear_start:
            raise Question(
                f"I cannot tell where one game ends and the next starts, near {entry.quote}. "
                "Type them again with a semicolon between games."
            )
        claim, vouched = _chosen(entry, scope, rules)
        check_named(claim.everyone)
        if claim.implied and self._before:
            # Otters beat Herons 4-2 and lost to Foxes 3-1
            subject = self._before.names[0]
            is_sender = subject.naming is Naming.SENDER
            is_sender |= scope.sender in scope.roster.exact(subject.text)
            unsure = claim.doubtful or not is_sender
            partners = [*(one for one in self._before.partners if not one[0]), *claim.partners]
            names = [subject, claim.names[1]]
            claim = replace(claim, names=names, partners=partners, implied=False, doubtful=unsure)
            if claim.is_elliptic:  # I beat Herons 4-2 and Foxes 3-1
                claim.winners = self._before.winners
                claim.doubtful = bool(partners or claim.strays) or entry.is_hedged
                claim.doubtful |= names[1].naming not in SURE
        claim.doubtful |= claim.is_elliptic and not claim.winners
        if self._before and self._before.pairs and not claim.pairs:
            # After a score, `double top finish` is likelier a remark than newcomers' game.
            claim.doubtful |= not all(
                name.naming in SURE or candidates(name.text, scope.roster, None).teams
                for name in claim.names
            )
        if self._before and self._before.partners and claim.is_adjacent:
            # In `Ana & Bo beat Cy & Dee 10-4 and Eve & Fay 10-6`, Eve did not play Fay.
            claim.doubtful |= not (claim.partners or claim.winners)
        date = _date(entry, claim, scope, rules, self._ahead)
        self._heading = date if claim.date_leads else self._heading
        division = _division(claim, scope, rules, self._ahead)
        self._division = self._division if division is None else division
        lineups = self._sides.lineups(claim.lineups, self._division, entry.place, vouched=vouched)
        self._before = claim
        home = _home(entry, claim, [lineup[0] for lineup in lineups], scope)
        return claim, Pairing(lineups, home, date or self._heading), vouched


def _division(claim: Claim, scope: Scope, rules: Rules, ahead: bool) -> str | None:
    """The one that is named. Another game than the league's may not belong in its table."""
    name = claim.game or scope.game
    if claim.division is not None or not name:
        return claim.division
    game = fold(name).replace(" ", "")
    for division in scope.roster.divisions:
        if game == fold(division).replace(" ", ""):
            return division
    known = fold(f"{rules.league} {scope.division or ''}").replace(" ", "")
    if game not in known and (scope.game or (rules.has_results and not ahead)):
        return ask_new_game(name, scope)
    return None


def _reports(entry: GameText, pairer: _Pairer, scope: Scope, rules: Rules) -> Iterator[Report]:
    claim, pairing, vouched = pairer.paired(entry)
    if BOTH_FORFEIT in claim.manners:
        yield _double_forfeit(entry, claim, pairing, scope)
        return
    for outcome in _outcomes(entry, claim, pairing, scope, rules, vouched):
        yield Report(
            pairing.lineups,
            places=outcome.places,
            scores=outcome.score,
            home=pairing.home,
            ending=outcome.ending,
            date=pairing.date,
            sets=outcome.sets,
            is_scoreline=claim.is_scoreline,
        )


def _double_forfeit(entry: GameText, claim: Claim, pairing: Pairing, scope: Scope) -> Report:
    if claim.doubtful or any(map(any, claim.pairs)) or set(claim.winners) - {Winner.TIE}:
        label = f"{' and '.join(_names(pairing))} both forfeited"
        prompt = f"{_unsure(entry, claim)} Is this right?"
        pick(scope.answers, f"outcome:{entry.place}", prompt, {label: label})
    places = (2,) * len(pairing.lineups)
    return Report(pairing.lineups, pairing.home, pairing.date, places=places, ending=Ending.FORFEIT)


def _chosen(entry: GameText, scope: Scope, rules: Rules) -> tuple[Claim, bool]:
    """The claim that the sender means, and whether they had to be asked."""
    if len(entry.claims) == 1:
        return entry.claims[0], False
    labelled: dict[str, Claim] = {}
    for claim in entry.claims:
        labelled.setdefault(_label(claim, scope, rules), claim)
    if len(labelled) == 1:
        return entry.claims[0], False
    prompt = f"{entry.quote} can be read in more than one way. Which is right?"
    answer = pick(
        scope.answers, f"reading:{entry.place}", prompt, {label: label for label in labelled}
    )
    return labelled[answer], True


def _label(claim: Claim, scope: Scope, rules: Rules) -> str:
    names = [" & ".join(shown(name, scope) for name in lineup) for lineup in claim.lineups]
    options = _meanings(claim, replace(rules, ties=True)).options
    label = _spoken(options[0], names) if options else " vs ".join(names)
    notes = [typed[0] for typed in claim.dates] + [claim.division or ""]
    notes += [" v ".join(str(len(side)) for side in claim.lineups)] if claim.partners else []
    notes += [_site(home, *names[:2]) for home in sorted(claim.homes)[:1]]
    return ", ".join(filter(None, [label, *notes]))


def _spoken(option: Sequence[Outcome], names: Sequence[str]) -> str:
    if len(option) == 1:
        return option[0].spoken(names)
    scores = ", ".join("{}-{}".format(*outcome.score or ()) for outcome in option)
    return f"{len(option)} games: {names[0]} {scores} {names[1]}"


def _site(home: Home, first: str, second: str) -> str:
    return {Home.FIRST: f"{first} at home", Home.SECOND: f"{second} at home"}.get(
        home, "Neutral site"
    )


def _date(entry: GameText, claim: Claim, scope: Scope, rules: Rules, ahead: bool) -> dt.date | None:
    days = sorted({day_of(typed, rules, scope.answers, ahead=ahead) for typed in claim.dates})
    if len(days) > 1:
        offered = {day.isoformat(): spoken(day) for day in days}
        prompt = f"{entry.quote} has more than one date. Which is the game's?"
        days = [dt.date.fromisoformat(pick(scope.answers, f"day:{entry.place}", prompt, offered))]
    if days and days[0] > rules.today and not ahead:
        raise Refusal(
            f"{spoken(days[0])} is still to come. For an earlier year, type the year too. "
            "To try a result out, use /whatif without a date."
        )
    return days[0] if days else None


def _venue(claim: Claim, pairing: Pairing, scope: Scope) -> str | None:
    """What follows `at`, unless that only says which side is at home."""
    if not claim.venue or fold(claim.venue) in [fold(name.text) for name in claim.names]:
        return None
    hosts = candidates(claim.venue, scope.roster, None).teams
    return None if set(pairing.teams) & set(hosts) else checked_name(claim.venue)


def _home(entry: GameText, claim: Claim, teams: Sequence[Team], scope: Scope) -> Home:
    if len(teams) != 2:
        return Home.UNSTATED
    homes = set(claim.homes)
    if claim.venue:
        hosts = candidates(claim.venue, scope.roster, None).teams
        for home, name, team in zip((Home.FIRST, Home.SECOND), claim.names, teams, strict=True):
            if team.number in {host.number for host in hosts} or fold(name.text) == fold(
                claim.venue
            ):
                homes.add(home)
    if len(homes) < 2:
        return homes.pop() if homes else Home.UNSTATED
    offered = {home.value: _site(home, teams[0].name, teams[1].name) for home in sorted(homes)}
    return Home(pick(scope.answers, f"site:{entry.place}", f"Where is {entry.quote}?", offered))


def _outcomes(
    entry: GameText, claim: Claim, pairing: Pairing, scope: Scope, rules: Rules, vouched: bool
) -> tuple[Outcome, ...]:
    options, doubt = _meanings(claim, rules, pairing.teams[0].division)
    # `beat Herons 4-2` may come from a coach, who is not the team.
    personal = scope.sender.number or pairing.teams[-1].member or scope.noun == "player"
    personal = personal or rules.of_people or bool(claim.partners)
    unsure = not vouched and (claim.doubtful or (claim.implied and not personal))
    if not doubt and not unsure:
        return options[0]
    labels = [_spoken(option, _names(pairing)) for option in options]
    opening = _unsure(entry, claim) if unsure else f"{entry.quote}:"
    offered = {label: label for label in labels}
    prompt = f"{opening} {doubt or 'Is this right?'}"
    return options[labels.index(pick(scope.answers, f"outcome:{entry.place}", prompt, offered))]


def _unsure(entry: GameText, claim: Claim) -> str:
    if claim.strays:
        return f"I did not understand {excerpt(' '.join(claim.strays))} in {entry.quote}."
    return f"I am not sure of {entry.quote}."


def _identity(report: Report) -> object:
    """Equal for two reports of one game, whichever side is named first."""
    scores = report.scores or [None] * len(report.places)
    sides = zip(map(frozenset, report.lineups), report.places, scores, strict=True)
    return frozenset(sides), report.date


def _is_another(entry: GameText, scope: Scope) -> bool:
    prompt = f"{entry.quote} repeats an earlier result. The same game, or another?"
    choices = {"The same game": "same", "Another game": "another"}
    return scope.answers.choose(f"twice:{entry.place}", prompt, choices) == "another"
