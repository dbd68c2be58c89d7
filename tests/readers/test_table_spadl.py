"""SPADL, as socceraction writes it: the home team plays from left to right all match."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics import TouchlineError
from analytics.football.appearances import minutes_played
from tests.readers.table_files import read, without, write

HOME, AWAY = 7, 3
TYPES = {
    "pass": 0,
    "cross": 1,
    "foul": 8,
    "shot": 11,
    "shot_penalty": 12,
    "bad_touch": 19,
    "dribble": 21,
    "goalkick": 22,
}
RESULTS = {"fail": 0, "success": 1, "owngoal": 3, "red_card": 5}
PARTS = {"foot": 0, "head": 1, "foot_left": 4}
ACTIONS = [  # As each team sees it.
    (1, 2.758, AWAY, 1, "goalkick", "success", "foot", (5, 34, 40, 50)),
    (1, 6.0, AWAY, 7, "dribble", "success", "foot", (40, 50, 44, 52)),
    (1, 8.5, AWAY, 7, "dribble", "success", "foot", (44, 52, 90, 60)),
    (1, 15.125, AWAY, 7, "cross", "success", "foot", (90, 60, 97, 36)),
    (1, 16.5, AWAY, 9, "shot", "success", "head", (97, 36, 105, 35)),
    (1, 2700.0, HOME, 9, "shot", "fail", "foot_left", (90, 30, 105, 20)),
    (2, 100.0, HOME, 9, "shot", "fail", "foot_left", (92, 40, 105, 20)),
    (2, 900.0, AWAY, 4, "bad_touch", "owngoal", "foot", (4, 30, 0, 33)),
    (2, 1800.0, AWAY, 5, "foul", "red_card", "foot", (30, 30, 30, 30)),
    (2, 2700.0, AWAY, 9, "shot", "fail", "foot", (88, 30, 105, 30)),
    (5, 10.0, HOME, 9, "shot_penalty", "success", "foot", (94, 34, 105, 33)),
]


def actions(left_to_right=False):
    def place(team, values):
        sizes = zip(("start_x", "start_y", "end_x", "end_y"), values, (105, 68) * 2, strict=True)
        return {name: size - value if team == AWAY and not left_to_right else value for name, value, size in sizes}

    return [
        {"": n, "game_id": 55, "action_id": n, "period_id": period, "time_seconds": seconds, "team_id": team}
        | {"player_id": float(100 * team + shirt), **place(team, values)}
        | {"type_id": TYPES[kind], "result_id": RESULTS[result], "bodypart_id": PARTS[part]}
        | {"type_name": kind, "result_name": result, "bodypart_name": part}
        for n, (period, seconds, team, shirt, kind, result, part, values) in enumerate(ACTIONS)
    ]


@pytest.fixture
def spadl(tmp_path):
    return lambda rows: read(write(tmp_path / "actions.csv", rows))


def test_the_away_team_is_the_one_that_plays_backwards_and_is_turned(spadl):
    intake = spadl(actions())
    assert intake.fixtures.select("home_team_id", "home_goals", "away_goals").row(0) == ("7", 1, 1)
    shots = intake.events.filter(pl.col("period") < 5, type="shot")
    assert shots.select("x", "y").rows() == [(97, 36), (90, 30), (92, 40), (88, 30)]
    assert shots.row(0, named=True).items() >= {"player_id": "309", "body_part": "head", "seconds": 16.5}.items()
    assert intake.events.filter(type="carry").select("event_id", "minor").rows() == [("1", True), ("2", False)]
    assert intake.events.filter("assist")["event_id"].to_list() == ["3"]
    assert intake.events.filter("sent_off")["player_id"].to_list() == ["305"]
    assert intake.events["seconds"][0] == 2.758
    assert "turned" not in intake.imports["detail"].item()


@pytest.mark.parametrize("dropped", ["id", "name"])
@pytest.mark.parametrize("left_to_right", [False, True])
def test_ids_or_names_and_either_orientation_give_the_same_events(spadl, dropped, left_to_right):
    rows = without(actions(left_to_right), *(f"{name}_{dropped}" for name in ("type", "result", "bodypart")))
    assert_frame_equal(spadl(rows).events, spadl(actions()).events)


def test_lists_of_games_teams_and_players_bring_names_dates_and_minutes(tmp_path):
    short = {709: 60, 712: 30, 305: 75, 713: 0}
    players = [
        {"game_id": 55, "team_id": player // 100, "player_id": player, "player_name": f"P{player}"}
        | {"is_starter": player % 100 < 12, "minutes_played": short.get(player, 90)}
        for player in (*range(701, 714), *range(301, 312))
    ]
    game = {"game_id": 55, "game_date": "2024-05-04 15:00:00", "home_team_id": HOME, "away_team_id": AWAY}
    teams = [{"team_id": HOME, "team_name": "Reds"}, {"team_id": AWAY, "team_name": "Blues"}]
    tables = {"actions": actions(True), "games": [game | {"home_score": 1, "away_score": 1}, game | {"game_id": 56}]}
    for name, rows in (tables | {"teams": teams, "players": players}).items():
        write(tmp_path / "in" / f"{name}.csv", rows)
    intake = read(tmp_path / "in")
    assert intake.imports.select("status", "detail").rows() == [("ok", "Reds 1–1 Blues")]
    assert str(intake.fixtures["date"].item()) == "2024-05-04"
    played = minutes_played(intake.events, intake.lineups).join(intake.people, on="player_id")
    assert dict(played.filter(pl.col("minutes") < 90).select("player", pl.col("minutes").round()).rows()) == {
        "P709": 60,
        "P712": 30,
        "P305": 75,
    }
    assert played.filter("sent_off")["player"].to_list() == ["P305"]


def test_atomic_spadl_is_refused_by_name(spadl):
    with pytest.raises(TouchlineError, match="Atomic-SPADL"):
        spadl([{"game_id": 1, "period_id": 1, "time_seconds": 1, "team_id": 1, "x": 50, "y": 30, "dx": 5, "dy": 0}])
