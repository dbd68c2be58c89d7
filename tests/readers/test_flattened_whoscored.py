"""An invented WhoScored match, as its JSON and as the tables that people make of it."""

import json

import pandas as pd
import pytest
from polars.testing import assert_frame_equal

from analytics.files.frames import frame_file
from tests.readers.test_flattened import read

NAMES = {1: "Reds", 2: "Red-White"}


def coded(value, name):
    return {"value": value, "displayName": name}


def event(minute, team, kind, x=50.0, won=True, qualifiers=(), **more):
    return {
        "id": 1000 + minute,
        "minute": minute,
        "second": 5,
        "teamId": team,
        "playerId": team * 100 + 9,
        "x": x,
        "y": 50.0,
        "period": coded(1, "FirstHalf") if minute < 45 else coded(2, "SecondHalf"),
        "type": coded(*kind),
        "outcomeType": coded(1, "Successful") if won else coded(0, "Unsuccessful"),
        "qualifiers": [{"type": coded(*qualifier)} for qualifier in qualifiers],
    } | more


EVENTS = [
    event(0, 2, (32, "Start")),
    event(3, 2, (1, "Pass"), qualifiers=[(2, "Cross")], endX=90.0, endY=45.0),
    event(9, 1, (15, "SavedShot"), 85.0, qualifiers=[(82, "Blocked"), (15, "Head")]),
    event(50, 1, (16, "Goal"), 88.5, qualifiers=[(9, "Penalty")]),
    event(60, 2, (16, "Goal"), 3.0, qualifiers=[(28, "OwnGoal")]),
    event(70, 2, (1, "Pass"), won=False, endX=60.0, endY=45.0),
]


def soccerdata():
    frame = pd.DataFrame(EVENTS).rename(
        columns={"teamId": "team_id", "playerId": "player_id", "outcomeType": "outcome_type"}
    )
    named = {name: frame[name].map(lambda code: code["displayName"]) for name in ("period", "type", "outcome_type")}
    about = {"game_id": 77, "game": "2024-03-02 Reds-Red-White", "team": frame["team_id"].map(NAMES)}
    return frame.assign(**named, **about).set_index(["game", "id"])


def normalised():
    frame = pd.json_normalize(EVENTS)
    about = {"teamName": frame["teamId"].map(NAMES), "h_a": frame["teamId"].map({1: "h", 2: "a"})}
    return frame.assign(matchId=77, startDate="2024-03-02T00:00:00", **about)


@pytest.mark.parametrize("table", [soccerdata, normalised])
def test_a_table_gives_what_the_json_does(tmp_path, table):
    sides = {side: {"teamId": team, "name": NAMES[team]} for side, team in (("home", 1), ("away", 2))}
    feed = {"matchId": 77, "startDate": "2024-03-02T00:00:00", "events": EVENTS} | sides
    (tmp_path / "match.json").write_text(json.dumps(feed))
    table().to_csv(tmp_path / "match.csv")
    expected = read(tmp_path / "match.json")
    for found in (read(tmp_path / "match.csv"), read(frame_file(table()))):
        assert found.fixtures.select("home_team", "home_goals", "away_goals").row(0) == ("Reds", 2, 0)
        assert found.events.filter(type="shot")["shot_outcome"].to_list() == ["blocked", "goal"]
        assert_frame_equal(found.events, expected.events)
        assert_frame_equal(found.fixtures, expected.fixtures)
