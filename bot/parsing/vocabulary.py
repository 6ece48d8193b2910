"""The words that the reader knows. Phrases are folded, and parted by commas."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from bot.names.similarity import word_set
from bot.parsing.costs import RARE, SLIGHT, UNUSUAL
from bot.parsing.pieces import Kind
from storage.records import Ending

HOME, AWAY, NEUTRAL, HOST, VISITOR = "home", "away", "neutral", "host", "visitor"
PENALTIES, SWEEP, BOTH_FORFEIT = "penalties", "sweep", "both forfeit"
HIGHEST, LOWEST, LEVEL, IN_ORDER = "highest", "lowest", "level", "in order"
LAST = 1_000
"""A place behind any other."""
UNFINISHED = "That game does not look finished. Send the score when it is final."
UNPLAYED = (
    "That game was not played to its end, so there is no result to record. /edit postpones one."
)
UNTRUE = "That does not read as a game that was played. To try a result out, use /whatif"
CORRECTION = "To correct a game, use /undo, /edit or /void"


class Sense(NamedTuple):
    kind: Kind
    value: Any = None
    cost: float = 0


_REGULAR_VERBS = """annihilate batter best blank blast blitz bounce bury clip clobber conquer
    crush deck defeat demolish destroy dismantle dispatch dominate down drub dump edge
    eliminate embarrass flatten hammer handle humble humiliate nip obliterate oust outduel
    outgun outlast outplay outscore overpower overwhelm own pip pound pummel rout school
    shellack shock slaughter smash smoke spank squash steamroll stomp stop stun surprise
    survive thrash throttle thump top topple trample trash trounce wallop wax whip whitewash
    whoop whup wreck kill murder skunk bagel checkmate outclass outfox outwit outshoot
    outrun outsmart thwart diff slap tonk
    dethrone roll rinse outrace outpoint outfight stifle tame"""
_STEMS_WITH_PARTICLES = """edge out, edge past, knock off, knock out, roll over, roll past,
    cruise past, slip past, squeak past, squeak by, sneak past, rally past, power past,
    ease past, pull past, race past, scrape past, finish off, fend off, triumph over,
    prevail over"""

_SHARED = ("tied for ", "tie for ", "joint ", "shared ")
_LATER_PLACES = ("fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

_PHRASES = {
    Sense(Kind.BEAT): """beat, beats, beating, bt, def, d, upset, upsets, shut out, shuts out,
        shutout, shut down, blew out, blow out, blows out, blew past, beat up, beat up on,
        beat out, took down, take down, takes down, took out, held off, hold off, holds off,
        got past, get past, gets past, overcame, overcome, overcomes, sank, sink, sinks,
        saw off, see off, sees off, ran over, took care of, rekt, got by, get by, gets by,
        doubled up, doubles up, double up, got the better of, beaten, came back and beat, >,
        mated, beet, baet, beated, defeted, defeatd, slew, kod, ko,
        wiped the floor with,
        mopped the floor with, cooked, bodied, pickled, stuffed, clapped, pwned""",
    Sense(Kind.BEAT, SWEEP): "swept, sweep, sweeps",
    Sense(Kind.BEAT, None, SLIGHT): "reverse swept, reverse sweep, reverse sweeps",
    Sense(Kind.BEAT, Ending.FORFEIT, UNUSUAL): "w o",
    Sense(Kind.WON): """won, win, wins, w, winner, winners, victory, a win, a victory, the win,
        the w, prevailed, prevail, prevails, triumphed, triumph, triumphs, victorious, took it,
        nicked it, edged it,
        take it, takes it, won it, win it, wins it, got the win, get the win, gets the win,
        took the win, got the w, picked up a win, came out on top, in favor of, in favour of,
        big win, huge win, a big win, a huge win, picked up the win, picks up the win,
        picks up a win, pick up the win, pick up a win, wins on tiebreak, won on tiebreak,
        wins the tiebreak, won the tiebreak""",
    Sense(Kind.WON, Ending.OT): "otw",
    Sense(Kind.WON, Ending.SO): "sow",
    Sense(Kind.LOST): """lost, lose, loses, l, loss, a loss, loser, losers, fell, fall, falls, drop,
        drops, dropped, went down, go down, goes down, lost out, succumbed, bowed, dropped one,
        took an l, took the l, fell short, came up short, <, looses, loosed, lsot, resigned,
        resigns""",
    Sense(Kind.LOST, None, UNUSUAL): "threw, choked, flagged, bottled it",
    Sense(Kind.LOST, Ending.OT): "otl",
    Sense(Kind.LOST, Ending.SO): "sol",
    Sense(Kind.LOST, Ending.FORFEIT): "forfeited, forfeits, defaulted, no showed, ffd",
    Sense(Kind.LOST, Ending.FORFEIT, UNUSUAL): "forfeit, no show, ff",
    Sense(Kind.TIED): """tied, tie, ties, t, drew, draw, draws, drawn, a tie, a draw, in a tie,
        in a draw, to a tie, to a draw, tie game, stalemate, shared the points,
        shared the spoils""",
    **{
        Sense(Kind.PLACE, place): ", ".join(
            f"{verb}{name}{noun}"
            for name in names.split(",")
            for verb in ("", "came ", "came in ", "in ", "was ", "got ", "placed ", *_SHARED)
            for noun in ("", " place")
        )
        for place, names in [
            *enumerate(("first,🥇", "second,runner up,🥈", "third,🥉", *_LATER_PLACES), 1),
            (LAST, "last,dead last"),
            (LAST + 1, "dnf,did not finish,didnt finish"),
        ]
    },
    Sense(Kind.LEVEL): "=",
    Sense(Kind.THEN): "then, and then, followed by",
    **{
        Sense(Kind.ENDING, manner): ", ".join(
            f"{word} {noun} {verb}"
            for word in words.split()
            for noun in ("", "score", "points", "total", "time")
            for verb in ("wins", "won", "takes it", "is best", "is better", "is good")
        )
        for manner, words in (
            (HIGHEST, "high highest higher most"),
            (LOWEST, "low lowest lower fewest least less"),
        )
    },
    Sense(Kind.ENDING, LOWEST, SLIGHT): "strokes, penalty points, golf scoring",
    Sense(Kind.ENDING, IN_ORDER): "in order, in that order, in this order",
    Sense(Kind.NUMBER, 0, UNUSUAL): "nil",
    Sense(Kind.WAS): "was, were, got, get, gets, is, are, has been, have been, held, held to, "
    "was held to, were held to",
    Sense(Kind.VERSUS): """vs, v, versus, against, x, with, played, play, plays, faced, face,
        faces, met, took on, played against, played with, playing, held""",
    Sense(Kind.AT): "at, @, visited, visit, visits, visiting, played at, play at, plays at",
    Sense(Kind.HOSTS): "hosted, hosts, host, hosting",
    Sense(Kind.TO): "to, played to, skated to, battled to, played out",
    Sense(Kind.OVER): "over",
    Sense(Kind.BY): "by",
    Sense(Kind.FOR): "for",
    Sense(Kind.AND): "and, +, but, between",
    Sense(Kind.ENDING, Ending.REGULATION): "regulation, reg",
    Sense(Kind.ENDING, Ending.OT): """ot, overtime, over time, overtimes, f ot, aet, et,
        extra time, extra innings, extras, sudden death, golden goal, double ot, triple ot,
        double overtime, triple overtime, two overtimes, three overtimes""",
    Sense(Kind.ENDING, Ending.SO): "so, s o, f so, shootout, shoot out",
    Sense(Kind.ENDING, Ending.OT, UNUSUAL): "ot win, overtime win, ot winner, overtime winner",
    Sense(Kind.ENDING, Ending.SO, UNUSUAL): "so win, shootout win",
    Sense(Kind.ENDING, PENALTIES): """pens, pen, penalties, pks, pk, pso, penalty kicks,
        penalty shootout""",
    Sense(Kind.ENDING, Ending.FORFEIT): """forfeit, forfeiture, ff, fft, w o, wo, walkover,
        walk over, default, no show""",
    Sense(Kind.TIED, BOTH_FORFEIT): """double forfeit, double default, both forfeit, both forfeited,
        both no show, both no showed""",
    Sense(Kind.SITE, HOME): "home, home ice, home court, home game, home field",
    Sense(Kind.SITE, AWAY): "away, road, away game, road game, away from home",
    Sense(Kind.SITE, HOST, UNUSUAL): "host, hosts, home team",
    Sense(Kind.SITE, VISITOR, UNUSUAL): "visiting, visitor, visitors, away team",
    Sense(Kind.SITE, NEUTRAL): """neutral, neutral site, neutral ice, neutral court,
        neutral floor, neutral field, neutral ground, neutral venue, neutral rink""",
    Sense(Kind.STOP, UNFINISHED, RARE): """half, halftime, half time, ht, intermission, period,
        quarter, inning, so far, in progress, live, currently, lead, leads, leading, trail,
        trails, trailing, winning, losing, up, ahead, behind, left, remaining, to go, to play,
        ongoing, right now, at the break, after one, after two, after three, going to ot,
        going to overtime, heading to ot, headed to ot, heading to overtime,
        headed to overtime, going into, is beating, are beating, was beating, were beating,
        not final, still""",
    Sense(Kind.STOP, UNPLAYED, RARE): """postponed, ppd, cancelled, canceled, abandoned,
        suspended, rescheduled, rained out, rained off, p p, snowed out, called off, no contest,
        delayed, tbd, void""",
    Sense(Kind.STOP, UNTRUE, RARE): """not, no, never, didnt, dont, doesnt, wont, cant, cannot,
        couldnt, wasnt, werent, isnt, havent, hasnt, wouldnt, shouldnt, almost, nearly, if,
        unless, will, would, could, should, might, can, must, gonna, going to, hope, hopefully,
        wish, bet, predict, prediction, imagine, suppose, failed to, fail to, need to,
        needs to, next week, next time, jk, just kidding, for fun, in my head""",
    Sense(Kind.STOP, CORRECTION, RARE): "undo, delete, remove, cancel, edit, fix, change, correct",
    Sense(Kind.NOISE): """=, finishing order, order, podium, race, left handed, vp, en, eng,
        empty net, empty netter, w empty netter, decision, results from, scores from,
        results for, scores for, record, add, log, the, final, finals, final score, score,
        score of, a score of, score was, result, results, full time, ft, game, games, match,
        just, finally, again, also, then, has, have, ended, ends, finished, it, gg, ggs, wp,
        good game, great game, nice game, close game, what a game, close one, well played, fyi,
        btw, lol, wow, ok, okay, hey, hi, please, pls, thanks, hey bot, hi bot, date, goal, scored,
        mercy rule, their, take, takes, took, earn, earns, earned, secure, secures, secured,
        claim, claims, claimed, grab, grabs, grabbed, suffer, suffers, suffered, level,
        level at, easily, narrowly, barely, comfortably, handily, pts, points, goals, runs,
        sets, straight sets, frames, not even close, thriller, blowout, shutout, came back to,
        came from behind to, rallied to, rally to, held on to, went on to, earlier, rematch,
        deuce, lunch, lunchtime, lunch break, by resignation, by checkmate, on time, omg, ugh, lmao,
        haha, yay, woo, damn, ez, oof, phew, welp, poor, absolutely, totally,
        with ease, no mercy, no diff, too easy, ok so, okay so, buzzer beater,
        yet again, hi all, forgot to log, own goal, another, good games,
        great games, singles, doubles, mixed doubles,
        never again, as white, as black, with white, with black, with the white pieces,
        with the black pieces""",
    Sense(Kind.GAME): """ping pong, pingpong, table tennis, chess, pool, foosball, darts, tennis,
        squash, fifa, badminton, padel, pickleball, snooker, billiards, table football, air hockey,
        backgammon, mario kart, catan, wingspan, scrabble, uno, poker, golf, mini golf,
        bowling, ticket to ride, carcassonne, azul, yahtzee, monopoly, cornhole, spikeball""",
    Sense(Kind.NOISE, None, UNUSUAL): "and, but, @",
    Sense(Kind.NOISE, None, RARE): "f, played",
}

TAGS = {
    "h": Sense(Kind.SITE, HOME),
    "a": Sense(Kind.SITE, AWAY),
    "n": Sense(Kind.SITE, NEUTRAL),
    "w": Sense(Kind.VERDICT, True),
    "l": Sense(Kind.VERDICT, False),
    **dict.fromkeys(("f", "b", "white", "black"), Sense(Kind.NOISE)),
}
"""Words that mean this only in brackets."""
NUMBER_WORDS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
LEAD_INS = word_set("in on at after by via with a an the")
"""Words that belong to the remark after them, as in `in a shootout`."""
PRONOUNS = word_set(
    "we us they them you he him she her our ours someone somebody nobody who anyone"
)
BROADCASTS = word_set("everyone here channel")
GIVEN_NAMES = word_set("will hope can sol jk pen drew")
CALENDAR_NAMES = word_set("jan april may june jun august dec sun day")
TWO_FACED = word_set("drop drops dropped down so pen et home away road")
"""`Ana dropped Ben` won, but `dropped one to Ben` lost. `Ana down 2-1` is losing. `so` may
be a shootout, or only a word."""
PARTICLES = word_set("of de del la le van von der den da do di du al el bin y the")
"""Written in lower case inside a capitalised name."""
NEVER_IN_NAMES = word_set("yesterday today tonight tomorrow the just then also has have ft it")
REQUESTS = word_set("result results record add log")
OPENERS = REQUESTS | word_set(
    """another yesterday today tonight earlier just then also have again rematch
    ok okay lol gg fyi btw"""
)
"""Words that start a sentence about oneself, as in `just beat Ben`."""
TITLES = word_set("st mt ft jr sr dr mr mrs ms")
JOINERS = word_set("and n + with w")
"""Between the members of a side."""
SHARING = word_set("tied tie joint equal share shared t =")
LATER_GAME = word_set("rematch revenge next")
NOT_PAST = word_set("today tonight tomorrow next")
ADDING = word_set("and + then also plus but with")
MEETING = word_set("vs v versus against @")
PRAISE = word_set("congrats congratulations grats done played go")
RESULT_NOUNS = word_set("win victory loss upset sweep")
SCORE_UNITS = word_set("pts points games wins sets frames legs maps x to all nil each more")
BEARING = word_set(
    """christmas easter former games latter matches month neither s week weekend yday year yest
    awarded called conceded postseason preseason quarterfinal resumes semi semifinal semis
    starting underway actually ago allegedly apparently bet correction count
    counted counts disqualified dq
    dqd dream dreams exhibition fake final finished flip flipped friendly guess handicap happen
    happened hope hopefully ignore imagine jk joke joking kidding last lie lied lowest lying maybe
    mean meant mistake nevermind nvm official oops opposite or other overturned partner partnered
    perhaps playoff playoffs possibly practice predict prediction probably protest quit ranked rated
    real replay ret retired reverse reversed same scratch scrim scrimmage sike split swap swapped
    teammate test testing think thrice times too twice typo unfinished unofficial unranked
    unrated wait warm warmup wish wrong already average bonuses casual combined cumulative dupe
    duplicate leave overall paused halfway rankings remake rest standings total totals
    interrupted lights outage rained stopped"""
)
"""Words that may take a result back, repeat it or say that it counts otherwise."""
OFTEN_MISSPELT = word_set(
    """yesterday monday tuesday wednesday thursday friday saturday sunday overtime shootout
    penalties forfeit forfeited walkover friendly postponed cancelled abandoned"""
)
DECIDING = word_set("advance advances decided decider through tiebreak tiebreaker toss")
"""After a level score, they say that someone won after all."""
VERDICT_MARKS = frozenset("🏆👑🥇✅✔❌")
VENUES = word_set(
    """rink arena center centre stadium field court gym park garden gardens ice sheet pad pitch
    table hall dome coliseum fieldhouse complex pavilion ground place office"""
)
EVERYDAY = PRONOUNS | word_set(
    """about absolutely actually after afternoon ago ah all already although always am amazing
    an another any anyway apparently as awesome awful back bad badly be because been before
    being believe both bro brutal came cheers close coach comeback completely congrats
    congratulations correction crazy damn day def definitely did does done dude during each
    easy else epic even evening ever every everyone everybody exhibition far finally first
    folks friendly from fun go goal going gone good guess guy guys ha had haha hard heard hello
    here his hmm honestly hooray how huge i idk im imo in incredible indeed insane into its job
    kinda last late later lets like literally lmao looks lucky lunch many maybe me might more
    morning most much my myself nah need newbie newcomer news next nice night
    nope note now off officially oh
    omg on once one only oops or other out perhaps played playoff playoffs possibly practice
    pretty probably quite rather really rematch report reportedly rip round sadly said same say
    says scored scrimmage season second see seems semi semifinal semis series shots simply
    since some somehow soon sorry stuff such supposedly sure than thank that thats their there
    these thing think this those though thought three through time times too totally tough
    tournament twice two ugh um unfortunately until update very via wait want way week weekend
    well went what when where which while whoa why without woo woohoo wrong yay yeah yep yes
    yet yikes yo your friend guest partner sub total rounds minutes mins"""
)
"""Words of everyday talk, which make a new name suspect."""


@cache
def phrases() -> Mapping[tuple[str, ...], tuple[Sense, ...]]:
    """Each phrase's senses. The beginnings of phrases are listed too, with none."""
    listed = [(sense, phrase) for sense, text in _PHRASES.items() for phrase in text.split(",")]
    for verb in (*_REGULAR_VERBS.split(), *_STEMS_WITH_PARTICLES.split(",")):
        stem, *particle = verb.split()
        listed += [(Sense(Kind.BEAT), " ".join([form, *particle])) for form in _inflected(stem)]
    senses: dict[tuple[str, ...], tuple[Sense, ...]] = {}
    for sense, phrase in listed:
        words = tuple(phrase.split())
        for size in range(1, len(words)):
            senses.setdefault(words[:size], ())
        senses[words] = (*senses.get(words, ()), sense)
    return senses


def _inflected(stem: str) -> set[str]:
    """The present and the past. A form that English lacks does no harm: nobody types it."""
    if stem.endswith("y"):
        return {stem, f"{stem[:-1]}ies", f"{stem[:-1]}ied", f"{stem}s", f"{stem}ed"}
    present = f"{stem}es" if stem.endswith(("sh", "ch", "x", "z")) else f"{stem}s"
    return {stem, present, f"{stem.removesuffix('e')}ed", f"{stem}{stem[-1]}ed"}
