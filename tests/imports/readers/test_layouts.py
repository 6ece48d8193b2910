"""Each case has the header of a real source or of a home-made sheet, with invented games."""

import json
from zoneinfo import ZoneInfo

import pytest

from tests.imports.readers.reader import games, reading

LAYOUTS = {
    "hockey-reference": (
        "Date,Time,Visitor,G,Home,G,,Att.,LOG,Notes\n"
        '2026-01-05,7:00 PM,Otters,3,Herons,4,2OT,"18,007",2:31,at Lakeside\n'
        "2026-01-06,7:00 PM,Foxes,2,Otters,1,SO,900,2:40,\n"
        "2026-04-06,7:00 PM,Foxes,,Herons,,,,,\n",
        [
            "2026-01-05 Herons 4-3 Otters ot",
            "2026-01-06 Otters 1-2 Foxes so",
            "2026-04-06 Herons v Foxes",
        ],
    ),
    "the same through pandas": (
        ",Date,Visitor,G,Home,G.1,Unnamed: 5\n0,2026-01-05,Otters,3.0,Herons,4.0,OT\n",
        ["2026-01-05 Herons 4-3 Otters ot"],
    ),
    "basketball-reference, pasted": (
        "Date\tStart (ET)\tVisitor/Neutral\tPTS\tHome/Neutral\tPTS\t\t\tAttend.\tArena\n"
        "Tue, Oct 21, 2025\t7:30p\tOtters\t124\tHerons\t125\tBox Score\t2OT\t18,203\tDome\n"
        "Playoffs\n"
        "Wed, Oct 22, 2025\t7:30p\tFoxes\t99\tOtters\t90\tBox Score\t\t17,000\tHall\n",
        ["2025-10-21 Herons 125-124 Otters ot", "2025-10-22 Otters 90-99 Foxes"],
    ),
    "college football reference": (
        "Rk,Wk,Date,Time,Day,Winner,Pts,,Loser,Pts,Notes\n"
        "1,1,Aug 30 2025,12:00 PM,Sat,(3) Otters,14,,(1) Herons,7,\n"
        "2,1,Aug 30 2025,3:30 PM,Sat,Foxes,31,@,(8) Badgers,17,\n"
        "Rk,Wk,Date,Time,Day,Winner,Pts,,Loser,Pts,Notes\n"
        "3,2,Sep 6 2025,3:30 PM,Sat,(12) Foxes,20,N,Otters,17,Lakeside Bowl\n"
        "4,3,Sep 13 2025,3:30 PM,Sat,Herons,,@,Foxes,,\n",
        [
            "2025-08-30 Otters 14-7 Herons",
            "2025-08-30 Badgers 17-31 Foxes",
            "2025-09-06 Foxes 20-17 Otters neutral",
            "2025-09-13 Foxes v Herons",
        ],
    ),
    "a tie under Winner/tie": (
        "Week,Winner/tie,,Loser/tie,PtsW,PtsL\n1,Otters,@,Herons,20,20\nWildCard,Foxes,,Otters,9,3",
        ["Herons 20-20 Otters", "Foxes 9-3 Otters postseason"],
    ),
    "fbref": (
        "Wk,Day,Date,Time,Home,xG,Score,xG,Away,Attendance,Venue,Referee,Match Report,Notes\n"
        "1,Fri,2025-08-15,20:00,Otters,2.2,4–2,1.7,Herons,603,The Holt,A B,Match Report,\n"
        ",,,,,,,,,,,,,\n"
        "2,Sat,2025-08-23,15:00,Foxes,1.0,(3) 1–1 (4),0.9,Otters,88,The Den,C D,Match Report,\n"
        "3,Sat,2025-08-30,15:00,Foxes,,,,Herons,,The Den,,Head-to-Head,Match Cancelled\n",
        [
            "2025-08-15 Otters 4-2 Herons",
            "2025-08-23 Foxes 1-1< Otters so",
            "2025-08-30 Foxes v Herons cancelled",
        ],
    ),
    "fixturedownload": (
        "Match Number,Round Number,Date,Location,Home Team,Away Team,Group,Result\n"
        "1,1,15/08/2025 20:00,The Holt,Otters,Herons,Group A,4 - 2\n"
        "2,1,02/09/2025 12:30,The Den,Foxes,Otters,Group A,\n"
        "3,Final,03/10/2025 12:30,TBA,To be announced,To be announced,,\n",
        [
            "2025-08-15 Otters/Group A 4-2 Herons/Group A",
            "2025-09-02 Foxes/Group A v Otters/Group A",
        ],
    ),
    "nflverse": (
        "game_id,season,game_type,week,gameday,weekday,gametime,away_team,away_score,home_team,"
        "home_score,location,result,total,overtime,old_game_id,away_rest,home_rest,div_game\n"
        "2025_01_A_B,2025,REG,1,2025-09-04,Thursday,20:20,OTT,20,HER,24,Home,4,44,1,2025,7,7,1\n"
        "2025_22_B_C,2025,SB,22,2026-02-08,Sunday,18:30,HER,29,FOX,13,Neutral,-16,42,0,2026,7,7,0\n"
        "2025_18_A_C,2025,REG,18,2026-01-04,Sunday,13:00,OTT,NA,FOX,NA,Home,NA,NA,NA,2027,7,7,0\n",
        [
            "2025-09-04 HER 24-20 OTT ot",
            "2026-02-08 FOX 13-29 HER neutral postseason",
            "2026-01-04 FOX v OTT",
        ],
    ),
    "footballcsv": (
        "Round,Date,Team 1,FT,HT,Team 2,ET,P\n"
        "1,Sat Aug 16 2025,Otters,2-1,1-0,Herons,,\n"
        "2,(Sat) 23 Aug 2025 (W34),Foxes,1-1,0-0,Otters,2-1,\n"
        "3,Sat Aug 30 2025,Foxes,0-0,0-0,Herons,1-1,3-4\n",
        [
            "2025-08-16 Otters 2-1 Herons unstated",
            "2025-08-23 Foxes 2-1 Otters ot unstated",
            "2025-08-30 Foxes 1-1< Herons so unstated",
        ],
    ),
    "openfootball": (
        json.dumps(
            {
                "name": "Cup",
                "matches": [
                    {
                        "date": "2025-08-16",
                        "team1": "Otters",
                        "team2": "Herons",
                        "score": {"ht": [0, 1], "ft": [2, 1]},
                    },
                    {"date": "2025-08-23", "team1": "Foxes", "team2": "Otters", "score": {}},
                ],
            }
        ),
        ["2025-08-16 Otters 2-1 Herons", "2025-08-23 Foxes v Otters"],
    ),
    "international results": (
        "date,home_team,away_team,home_score,away_score,tournament,city,country,neutral\n"
        "1872-11-30,Otters,Herons,0,0,Friendly,Holt,Otters,FALSE\n"
        "2025-06-11,Foxes,Otters,2,1,Cup,Holt,Herons,TRUE\n",
        ["1872-11-30 Otters 0-0 Herons", "2025-06-11 Foxes 2-1 Otters neutral"],
    ),
    "football-data in a season's first days": (
        "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,HTR,HS,AS\n"
        "E1,08/09/25,Otters,Herons,1,1,D,0,1,A,9,14\n",
        ["2025-09-08 Otters/E1 1-1 Herons/E1"],
    ),
    "fivethirtyeight": (
        "date,season,neutral,playoff,team1,team2,elo1,elo2,score1,score2\n"
        "2026-01-11,2025,0,w,Otters,Herons,1500.2,1490.9,27,20\n"
        "2026-01-04,2025,1,,Foxes,Herons,1510.2,1480.9,3,20\n",
        [
            "2026-01-11 Otters 27-20 Herons unstated postseason",
            "2026-01-04 Foxes 3-20 Herons neutral",
        ],
    ),
    "tennis": (
        "tourney_id,tourney_date,winner_id,winner_name,loser_id,loser_name,score,round\n"
        "a,20260105,1,Ana,2,Ben,7-6(5) 3-6 6-4,R32\n"
        "a,20260105,1,Ana,3,Cy,2-6 1-0 RET,R16\n"
        "a,20260105,1,Ana,4,Di,W/O,QF\n",
        [
            "2026-01-05 Ana 2-1 Ben unstated ((7, 6), (3, 6), (6, 4))",
            "2026-01-05 Ana > Cy unstated",
            "2026-01-05 Ana > Di forfeit unstated",
        ],
    ),
    "a ladder without scores": (
        "Winner,Loser\nAna,Ben\nBen,Ana\n",
        ["Ana > Ben unstated", "Ben > Ana unstated"],
    ),
    "a form's answers": (
        "Timestamp,Player 1,Player 2,Winner,Score\n"
        "1/15/2026 12:01:33,Ana Lee,Ben,Ben,11-7\n"
        '1/16/2026 9:00:01,Ana Lee,Cy,ana,"11-9, 8-11, 11-2"\n',
        [
            "2026-01-15 Ana Lee 7-11 Ben unstated",
            "2026-01-16 Ana Lee 2-1 Cy unstated ((11, 9), (8, 11), (11, 2))",
        ],
    ),
    "chess": (
        "White,Black,Result\nAna,Ben,1-0\nBen,Cy,1/2-1/2\nCy,Ana,½-½\nAna,Di,0-1\n",
        ["Ana 1-0 Ben unstated", "Ben = Cy unstated", "Cy = Ana unstated", "Ana 0-1 Di unstated"],
    ),
    "one score column": (
        "Home,Away,Score\nA,B,4-3 OT\nA,C,2:1 (SO)\nA,D,1-1 (4-3 pens)\nB,C,2-2 (2-1)\n"
        'B,D,"3:2 (1:0, 1:1, 1:1)"\nC,D,7:30 PM\nC,A,18:30\nD,A,PPD\nD,B,2-1 aet',
        [
            "A 4-3 B ot",
            "A 2-1 C so",
            "A 1-1> D so",
            "B 2-2 C",
            "B 3-2 D",
            "C v D",
            "C v A",
            "D v A",
            "D 2-1 B ot",
        ],
    ),
    "handball": ("Heim;Gast;Ergebnis\nA;B;27:24\nB;C;18:30\n", ["A 27-24 B", "B 18-30 C"]),
    "the visitors' score first": ("Away,Home,Final\nOtters,Herons,4-2\n", ["Herons 2-4 Otters"]),
    "scores between the teams": (
        "Home,Score,,,Away\nOtters,4,-,2,Herons\nFoxes,0,-,1,Otters\n",
        ["Otters 4-2 Herons", "Foxes 0-1 Otters"],
    ),
    "a header of two rows": (
        ",Away,,Home,\nDate,Team,Score,Team,Score\n2026-01-05,Otters,4,Herons,2\n",
        ["2026-01-05 Herons 2-4 Otters"],
    ),
    "Team twice": ("Team,Score,Team,Score\nOtters,4,Herons,2\n", ["Otters 4-2 Herons unstated"]),
    "Home as the heading of a score": (
        "Home Team,Away Team,Home,Away\nOtters,Herons,4,2\n",
        ["Otters 4-2 Herons"],
    ),
    "marks beside the scores": (
        "Home,Away,Home Goals,Away Goals\nA,B,3 (OT),2\nA,C,1 (2),1 (4)\nB,C,W,FF\n"
        "B,D,L,W\nC,D,-,-",
        ["A 3-2 B ot", "A 1-1< C so", "B > C forfeit", "B < D", "C v D"],
    ),
    "both teams in one cell": (
        "Date,Matchup,Score\n2026-01-05,Otters @ Herons,4-2\n2026-01-06,Foxes vs. Otters,1-0\n",
        ["2026-01-05 Herons 2-4 Otters", "2026-01-06 Foxes 1-0 Otters"],
    ),
    "a team's own log": (
        'Date,Team,Opponent,Result\n2026-01-05,Otters,at Herons,"L, 78-65"\n'
        "2026-01-06,Otters,vs Foxes,W 3-2 (OT)\n2026-01-07,Otters,Badgers,L 1-2\n",
        [
            "2026-01-05 Herons 78-65 Otters",
            "2026-01-06 Otters 3-2 Foxes ot",
            "2026-01-07 Otters 1-2 Badgers",
        ],
    ),
    "two rows a game, without opponents": (
        "TEAM_NAME,GAME_ID,GAME_DATE,MATCHUP,WL,PTS\n"
        "Otters,001,2026-01-05,OTT @ HER,W,101\nHerons,001,2026-01-05,HER vs. OTT,L,99\n",
        ["2026-01-05 Herons 99-101 Otters"],
    ),
    "a doubleheader from both sides": (
        "date,team,opponent,site,gf,ga\n2026-01-05,A,B,H,3,2\n2026-01-05,A,B,H,3,2\n"
        "2026-01-05,B,A,A,2,3\n2026-01-05,B,A,A,2,3\n",
        ["2026-01-05 A 3-2 B"] * 2,
    ),
    "a ladder's games that only look like two sides of one": (
        "Player,Opponent,Result\nAna,Ben,W\nBen,Ana,L\nCy,Ana,W\nCy,Ben,L\n",
        ["Ana > Ben unstated", "Ben < Ana unstated", "Cy > Ana unstated", "Cy < Ben unstated"],
    ),
    "a league's export": (
        "Game #,Date,Division,Game Type,Visitor Team,Visitor Score,"
        "Home Team,Home Score,Status,Location\n"
        "7,1/17/2026,12U,Playoff,Otters,2,Herons,3,Final/SO,Rink A\n"
        "8,1/17/2026,14U,Exhibition,Otters,2,Herons,0,Final,Rink B\n"
        "9,1/18/2026,14U,Regular Season,Foxes,0,Herons,0,Scheduled,A\n"
        "10,1/19/2026,14U,Regular Season,Foxes,0,Otters,1,Forfeit,A\n",
        [
            "2026-01-17 Herons/12U 3-2 Otters/12U so postseason",
            "2026-01-17 Herons/14U 0-2 Otters/14U exhibition",
            "2026-01-18 Herons/14U v Foxes/14U",
            "2026-01-19 Otters/14U 1-0 Foxes/14U forfeit",
        ],
    ),
    "goalless games still to come": (
        "date,home,away,home_score,away_score\n2026-03-01,A,B,0,0\n2026-03-20,B,A,0,0\n",
        ["2026-03-01 A 0-0 B", "2026-03-20 B v A"],
    ),
    "a date in three columns": (
        "Year,Month,Day,Home,Away,HomeScore,AwayScore\n2026,1,5,007,NA,1,0\n",
        ["2026-01-05 007 1-0 NA"],
    ),
    "tennis-data, where WPts are ranking points": (
        "Date,Winner,Loser,WPts,LPts,W1,L1,Wsets,Lsets,Comment\n"
        "2026-01-05,Ana,Ben,900,1200,6,4,2,0,Completed\n2026-01-05,Ana,Cy,900,10,1,6,1,1,Retired\n",
        ["2026-01-05 Ana 2-0 Ben unstated", "2026-01-05 Ana > Cy unstated"],
    ),
    "Australian football": (
        "Home.Team,Home.Goals,Home.Behinds,Home.Points,Away.Team,Away.Goals,Away.Points\n"
        "A,9,15,69,B,10,64\n",
        ["A 69-64 B"],
    ),
    "cricket": (
        "team1,team2,toss_winner,result,winner,win_by_runs\nA,B,A,runs,B,12\n",
        ["A < B unstated"],
    ),
    "baseball-reference": (
        "Date,Tm,,Opp,W/L,R,RA\n2026-01-05,OTT,@,HER,W-wo,3,2\n2026-01-06,OTT,,FOX,L,0,5\n",
        ["2026-01-05 HER 2-3 OTT", "2026-01-06 OTT 0-5 FOX"],
    ),
    "ids that are names": (
        "date_game,team_id,pts,opp_id,opp_pts,game_location\n1/15/2026,OTT,66,HER,68,A\n",
        ["2026-01-15 HER 68-66 OTT"],
    ),
    "a tick for a home win": (
        "away,home,home_win\nA,B,1\nA,C,0\nB,C,\n",
        ["B > A", "C < A", "C v B"],
    ),
    "the winner by place": ("p1,p2,winner\nA,B,2\nA,C,1\n", ["A < B unstated", "A > C unstated"]),
    "headings over the games": (
        '12U\nHome,Away,Score\n"Sat, Jan 17, 2026"\nA,B,1-0\n\n14U\nA,B,0-1\n',
        ["2026-01-17 A/12U 1-0 B/12U", "2026-01-17 A/14U 0-1 B/14U"],
    ),
    "only a schedule": ("Week,Date,Home,Away,Rink\n1,2026-04-01,A,B,2\n", ["2026-04-01 A v B"]),
    "a name that starts like a rank": ("Home,Away,Score\n#1 Fans,B,1-0\n", ["#1 Fans 1-0 B"]),
    "endings in the notes": (
        "Home,Away,Score,Notes\nA,B,2-1,OT\nA,C,1-0,Won by forfeit\n"
        "B,C,2-1,so close; no overtime\n",
        ["A 2-1 B ot", "A 1-0 C forfeit", "B 2-1 C"],
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(name):
    file, expected = LAYOUTS[name]
    assert games(file) == expected


def gamesheet_game(number, periods, home, visitor, kind="Regular Season"):
    return {
        "gameId": str(number),
        "type": kind,
        "date": "Jan 17, 2026",
        "homeTeam": {"name": "Otters", "division": "12U", "recap": [{"player": "A Child"}]},
        "visitorTeam": {"name": "Herons", "division": "12U", "recap": []},
        "scoresByPeriod": [{"title": title} for title in ("1ST", "2ND", "3RD", *periods)],
        "finalScore": {"homeGoals": home, "visitorGoals": visitor},
    }


def test_gamesheet_tells_endings_by_its_periods():
    days = [
        {"date": "Sat, Jan 17, 2026", "game": gamesheet_game(1, ["OT"], 2, 2)},
        {"date": "Sat, Jan 17, 2026", "game": gamesheet_game(2, ["OT", "SO"], 2, 3)},
        {"date": "Sat, Jan 17, 2026", "games": [gamesheet_game(3, [], 1, 0, "Exhibition")]},
    ]
    assert games(json.dumps(days)) == [
        "2026-01-17 Otters/12U 2-2 Herons/12U ot",
        "2026-01-17 Otters/12U 2-3 Herons/12U so",
        "2026-01-17 Otters/12U 1-0 Herons/12U exhibition",
    ]


def test_a_letter_on_a_teams_page_is_about_that_team():
    file = "Visitor,Details,Home\nOtters,W 4 - 1,A\nB,W 1 - 4,Otters\nC,W 4 - 1,Otters\n"
    result = reading(file)
    assert [row.result.winner for row in result.rows] == ["second", "first"]
    assert [(held.row, held.reason) for held in result.held] == [
        (4, "the score and the winner disagree")
    ]


def test_utc_times_fall_on_the_leagues_day():
    file = (
        "start_date,home_team,away_team,home_points,away_points\n2026-01-06T02:30:00.000Z,A,B,1,0"
    )
    assert games(file, zone=ZoneInfo("America/Chicago")) == ["2026-01-05 A 1-0 B"]
    eastern = file.replace("02:30:00.000Z", "00:30-05:00")
    assert games(eastern, zone=ZoneInfo("America/Chicago")) == ["2026-01-05 A 1-0 B"]
    midnight = file.replace("02:30", "00:00")
    assert games(midnight, zone=ZoneInfo("America/Chicago")) == ["2026-01-06 A 1-0 B"]


def test_each_team_is_believed_about_its_own_box_score():
    header = (
        "team,opponent,date,points,fga,orb,tov,fta,opp_points,opp_fga,opp_orb,opp_tov,opp_fta\n"
    )
    file = header + "A,B,2026-01-05,70,60,9,8,7,65,50,5,5,5\nB,A,2026-01-05,65,51,5,5,5,70,61,9,8,7"
    assert [row.box for row in reading(file).rows] == [(60, 9, 8, 7, 51, 5, 5, 5)]


def test_a_box_score_of_zeros_is_missing():
    stats = ",".join(f"{s}_{n}" for s in ("home", "away") for n in ("fga", "orb", "tov", "fta"))
    file = f"home,away,home_score,away_score,{stats}\nA,B,76,78,0,0,0,0,0,0,0,0"
    assert [row.box for row in reading(file).rows] == [None]
