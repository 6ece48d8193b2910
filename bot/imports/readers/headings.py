"""The usual names of columns: each role's headings, best first, as `key_of` folds them."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from bot.imports.readers.cells.text import key_of

PAIRS = (("home", "away"), ("first", "second"), ("team", "opponent"), ("winner", "loser"))
"""The ways in which a file names a game's two sides."""
SIDES = tuple(side for pair in PAIRS for side in pair)
BOX = ("fga", "orb", "tov", "fta")

_SIDE_WORDS = {
    "home": "home homeneutral host local heim domicile casa mandante thuis h",
    "away": "away visitor visitorneutral visitors visiting vis visit road guest visitante visita "
    "gast auswarts exterieur visiteur uit a v",
    "first": "first teamfirst team1 player1 teama playera teamone playerone side1 p1 t1 "
    "white challenger 1 jogadora jogador1 time1 timea sidea pair1 paira pareja1 jugadora "
    "giocatore1 speler1 equipoa name1 spieler1 joueur1 jugador1 equipe1 equipo1 mannschaft1",
    "second": "second teamsecond team2 player2 teamb playerb teamtwo playertwo side2 p2 t2 "
    "black defender jogadorb jogador2 time2 timeb sideb pair2 pairb pareja2 jugadorb "
    "giocatore2 speler2 equipob challenged 2 name2 spieler2 joueur2 jugador2 equipe2 equipo2 "
    "mannschaft2",
    "team": "team school player club tm verein mannschaft equipe equipo",
    "opponent": "opponent opponents opp opposition versus vs against gegner adversaire rival",
    "winner": "winner winners sieger gewinner ganador vainqueur gagnant vincitore vencedor winnaar "
    "winnertie winning wonby victor win w",
    "loser": "loser losers losertie runnerup verlierer perdedor perdant verliezer "
    "losing looser loss lose l",
}
_ABOUT_A_SIDE = {
    "": "team - player teamlocation teamname playername location name displayname school club "
    "players equipo equipe squadra ploeg mannschaft",
    "id": "abbreviation abbrev abbr code id",
    "score": "score finalscore ftscore scoreft fulltimescore scorefulltime goals goal ftgoals "
    "goalsft goalcount sets runs games g legs frames points pts final total result tore goles gols "
    "placar buts puntos punkte punti pontos doelpunten",
    "kicks": "penalties penalty pens pen penaltyscore penaltygoals penaltykicks "
    "shootout shootoutscore shootoutgoals",
    "division": "division div",
    "conference": "conference conf",
    "fga": "fga fieldgoalsattempted",
    "orb": "orb oreb or offensiverebounds",
    "tov": "tov to turnovers",
    "fta": "fta freethrowsattempted",
}
_TOO_SHORT_ALONE = frozenset(["h", "a", "v", "1", "2", "w", "l", "win", "loss", "lose"])


def _outcomes(*sides: str) -> str:
    """Headings such as Home Win and Player B Outcome."""
    names = [name for side in sides for name in _SIDE_WORDS[side].split() if len(name) > 1]
    words = ("win", "won", "winner", "outcome", "teamwin", "teamwins", "teamoutcome")
    return " ".join(name + word for name in names for word in words)


_HEADINGS = {
    "home_score": "fthg hg fulltimehomegoals fulltimehometeamgoals",
    "away_score": "ftag ag fulltimeawaygoals fulltimeawayteamgoals",
    "home_kicks": "penaltyhomescore scorepenaltieshome scorepenaltyhome",
    "away_kicks": "penaltyawayscore scorepenaltiesaway scorepenaltyaway",
    "first_score": "scorea goalsa pointsa torea punktea puntosa golesa setsa",
    "second_score": "scoreb goalsb pointsb toreb punkteb puntosb golesb setsb",
    "team_score": "gf pf goalsfor pointsfor runsfor for",
    "opponent_score": "ga pa ra goalsagainst pointsagainst runsagainst pointsallowed",
    **{f"team_{stat}": _ABOUT_A_SIDE[stat] for stat in BOX},
    "match": "match matchup fixture teams game",
    "date": "gamedate date gameday matchdate dateplayed playedon startdate datetime dateandtime "
    "scheduleddate scheduledate datum fecha dategame dategmt dateutc utcdate tourneydate "
    "gamedateest",
    "time": "time starttime start kickoff kickofftime gametime matchtime startet ko uhrzeit hora "
    "heure gamedatetime",
    "year": "year",
    "month": "month",
    "day": "day daynum dayofmonth",
    "season": "season scheduleseason",
    "id": "gameid matchid id gamepk gamenumber gameno gamenum matchnumber matchno",
    "division": "division div divisionname gamedivision divisiontag agegroup agedivision flight",
    "gender": "gender",
    "score": "ft scoreft fulltime ftscore fulltimescore scoreline",
    "extra_time": "scoreet",
    "penalties": "scorep penaltyscore shootoutscore",
    "sets": "setscores gamescores",
    "periods": "statusperiod",
    "regulation_periods": "formatregulationperiods",
    "place": "place placement position finishposition finishingposition",
    "result": "ftr fulltimeresult wl wlt wld winloss gameresult",
    "won": f"won win teamwinner {_outcomes('home', 'first')}",
    "lost": _outcomes("away", "second"),
    "tie": "tie draw tied drawn istie isdraw",
    "ending": "ending otso soot otinfo decidedin endedin lastperiodtype gameoutcomelastperiodtype",
    "overtime": "overtime ot isovertime isot wentot numot ots overtimes overtimeperiods "
    "extratime aet",
    "shootout": "shootout isshootout isso",
    "forfeit": "forfeit isforfeit forfeited walkover",
    "status": "status gamestatus gamestate matchstatus statustypename",
    "finished": "finished completed complete played jugado gespielt confirmed approved verified "
    "isfinal iscomplete iscompleted isfinished "
    "matchisfinished matchfinished gamefinished isplayed isover ended",
    "notes": "notes note comments comment remarks winconditions",
    "stage": "stage gametype matchtype phase",
    "season_type": "seasontype",
    "round": "round week wk",
    "playoff": "playoff playoffs postseason isplayoff playoffgame scheduleplayoff",
    "exhibition": "exhibition isexhibition friendly",
    "neutral": "neutral neutralsite isneutral isneutralsite neutralvenue neutralice stadiumneutral",
    "hca": "hca homeadvantage",
    "at_home": "ishome athome homegame",
    "venue": "homeaway teamhomeaway ha han wloc vh venue site location gamelocation loc where",
    "venue_name": "venuename venuefullname rink arena stadium ground field court pitch",
    "conference": "conference conf",
    "aliases": "aliases alias alsoknownas aka nicknames nickname abbreviation abbr shortname",
    "retired": "retired",
    "champion": "champion conferencechampion autobid automaticbid",
    "lineups": "lineups",
    "high_score": "highscore",
    "low_score": "lowscore",
}

ANY_SCORE = frozenset(
    "score scores finalscore final g goals pts points runs r sets games".split()  # noqa: SIM905
)
"""Headings of a score that do not say whose it is. Its place in the row does."""
BY_CONTENT = frozenset(
    """result results res outcome details decision type finish period periods state played ergebnis
    resultado et p pen pens penalties so day when start starttime kickoff time timestamp
    data detail resulttype wintype duration completed finished""".split()  # noqa: SIM905
)
"""Headings that mean different things in different files."""
GROUPINGS = frozenset(
    "age level grade league group category class bracket competition".split()  # noqa: SIM905
)
"""Headings of a division, if what stands under them is like 12U or Bantam."""
GROUPS = ("group", "pool", "section", "gruppe", "groupe", "grupo", "poule")
"""Headings of a tournament's groups."""


def _compounds(side: str) -> Iterator[tuple[str, str]]:
    for about, words in _ABOUT_A_SIDE.items():
        role = f"{side}_{about}" if about else side
        if about != "id":
            yield key_of(role), role
        for word in words.split():
            for name in _SIDE_WORDS[side].split():
                if word == "-":
                    yield from [] if name in _TOO_SHORT_ALONE else [(name, role)]
                    continue
                if len(name) == 1 and (len(word) < 3 or word in ("player", "result", "total")):
                    continue
                yield from ((key, role) for key in (name + word, f"{name}team{word}"))
                if len(name) > 1 or (name != "a" and about):
                    yield word + name, role


class Synonym(NamedTuple):
    role: str
    rank: int
    """Among the headings of that role, the lowest is the best."""


@cache
def _synonyms() -> dict[str, Synonym]:
    listed = [(key, role) for role, keys in _HEADINGS.items() for key in keys.split()]
    own = [(key_of(role), role) for role in _HEADINGS if role not in (*BY_CONTENT, "lost")]
    compounds = [pair for side in _SIDE_WORDS for pair in _compounds(side)]
    table: dict[str, Synonym] = {}
    for rank, (key, role) in enumerate([*listed, *own, *compounds]):
        table.setdefault(key, Synonym(role, rank))
    return {key: found for key, found in table.items() if key not in ANY_SCORE}


def usual_role(key: str) -> Synonym | None:
    """Some files put Match before every heading, as in Match Team 1."""
    if found := _synonyms().get(key):
        return found
    found = _synonyms().get(key.removeprefix("match"))
    return found if found and found.role.startswith(("home", "away", "first", "second")) else None


def side_words(side: str) -> list[str]:
    return [word for word in _SIDE_WORDS[side].split() if word not in ("a", "v", "1", "2")]


def roles() -> set[str]:
    return {found.role for found in _synonyms().values()}
