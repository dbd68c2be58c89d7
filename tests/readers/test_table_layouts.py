"""Tables that programs write, with invented rows under their real headers."""

import pandas as pd
import polars as pl

from analytics.files.frames import frame_file
from tests.readers.table_files import read, write
from tests.readers.test_flattened import as_statsbombpy, whole_match

METRICA = """\
Team,Type,Subtype,Period,Start Frame,Start Time [s],End Frame,End Time [s],From,To,Start X,Start Y,End X,End Y
Home,SET PIECE,KICK OFF,1,50,2,50,2,Player9,,NaN,NaN,NaN,NaN
Home,PASS,,1,50,2,90,3.6,Player9,Player3,0.5,0.5,0.4,0.1
Home,BALL LOST,CROSS-INTERCEPTION,1,400,16,430,17.2,Player3,,0.9,0.1,0.94,0.4
Away,RECOVERY,INTERCEPTION,1,430,17.2,430,17.2,Player15,,0.94,0.4,NaN,NaN
Away,BALL OUT,CLEARANCE,1,430,17.2,460,18.4,Player15,,0.94,0.4,1.01,0.2
Home,SET PIECE,CORNER KICK,1,900,36,900,36,Player3,,NaN,NaN,NaN,NaN
Home,PASS,CROSS,1,900,36,930,37.2,Player3,Player9,1,0,0.93,0.5
Home,SHOT,HEAD-ON TARGET-GOAL,1,930,37.2,940,37.6,Player9,,0.93,0.5,1.01,0.5
Away,SET PIECE,KICK OFF,2,72000,2880,72000,2880,Player20,,NaN,NaN,NaN,NaN
Away,PASS,,2,72000,2880,72020,2880.8,Player20,Player21,0.5,0.5,0.45,0.5
Away,FAULT RECEIVED,,2,72500,2900,72500,2900,Player21,,0.9,0.45,NaN,NaN
Home,CARD,YELLOW,2,72500,2900,72500,2900,Player3,,NaN,NaN,NaN,NaN
Away,SET PIECE,PENALTY,2,74000,2960,74000,2960,Player20,,NaN,NaN,NaN,NaN
Away,SHOT,ON TARGET-SAVED,2,74000,2960,74010,2960.4,Player20,,0.89,0.5,0.99,0.52
Home,RECOVERY,SAVED,2,74010,2960.4,74010,2960.4,Player1,,0.99,0.52,NaN,NaN
"""
FC_PYTHON = """\
Team,Player,Event,Mins,Secs,X,Y,X2,Y2
Home,Player 3,Cross,12,4,85,10,92,48
Home,Player 9,Goal,12,6,92,48,-,-
Away,Player 10,Shot,61,30,80,60,-,-
"""
SOCCERDATA = """\
league,season,game,team,player,league_id,season_id,game_id,date,shot_id,team_id,player_id,assist_player_id,\
assist_player,xg,location_x,location_y,minute,body_part,situation,result
ENG-League,2324,2023-08-11 Red-White Town-Blues,Blues,Nine,1,2023,7,2023-08-11 19:00:00,1,2,9,,,0.76,0.885,0.5,\
10,Right Foot,,Goal
ENG-League,2324,2023-08-11 Red-White Town-Blues,Red-White Town,Five,1,2023,7,2023-08-11 19:00:00,2,1,5,7,Seven,0.1,\
0.93,0.45,60,,From Corner,Blocked Shot
"""


def test_metricas_csv(tmp_path):
    intake = read(write(tmp_path / "game.csv", METRICA))
    assert intake.fixtures.select("home_team", "home_goals", "away_goals").row(0) == ("Home", 1, 0)
    shots = intake.events.filter(type="shot").select("period", "seconds", "restart", "body_part", "shot_outcome")
    assert shots.rows() == [(1, 35.2, None, "head", "goal"), (2, 80, "penalty", None, "saved")]
    passes = intake.events.filter(type="pass", period=1)
    assert passes.select("restart", "success", "recipient_id").rows() == [
        (None, True, "home.player3"),
        (None, False, None),
        ("corner", True, "home.player9"),
    ]
    assert passes["y"][1] > 60  # The top of the screen is the left wing.
    assert intake.events.filter(type="foul")["team_id"].item() == "home"
    assert intake.events.drop_nulls("card")["player_id"].item() == "home.player3"


def test_the_fc_python_taggers_y_runs_down_the_screen(tmp_path):
    intake = read(write(tmp_path / "events.csv", FC_PYTHON))
    assert intake.events.filter(type="pass").select("x", "y").row(0) == (89.25, 61.2)
    assert intake.events.filter(type="shot").select("period", "seconds", "goal").rows() == [
        (1, 726, True),
        (2, 990, False),
    ]
    assert "FC Python" in intake.imports["detail"].item()


def test_soccerdatas_understat_shots_have_empty_cells_for_headers_and_penalties(tmp_path):
    frame = pd.read_csv(write(tmp_path / "shots.csv", SOCCERDATA)).set_index(
        ["league", "season", "game", "team", "player"]
    )
    for intake in (read(tmp_path / "shots.csv"), read(frame_file(frame))):
        assert intake.fixtures.select("home_team", "home_goals", "away_goals").row(0) == ("Red-White Town", 0, 1)
        shots = intake.events.filter(type="shot")
        assert shots.select("restart", "body_part", "shot_outcome").rows() == [
            ("penalty", "right_foot", "goal"),
            (None, "head", "blocked"),
        ]
        assert shots["x"][0] == 94


def test_just_the_shots_of_a_statsbombpy_frame_are_a_table_of_shots():
    (frame,) = as_statsbombpy(whole_match())
    shots = frame[frame["type"] == "Shot"].assign(play_pattern="Regular Play", minute=0, second=15)
    intake = read(frame_file(shots))
    assert (intake.provider, "passes" in intake.fixtures["recorded"].item()) == ("table", False)
    assert intake.events.filter(pl.col("type") == "shot").select("seconds", "x", "goal").rows() == [(15, 91.25, True)]
