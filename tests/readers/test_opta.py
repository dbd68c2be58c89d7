"""Opta's dialects tell one game, and all of it is kept."""

import json
import zipfile

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics import TouchlineError
from analytics.football import coverage
from tests.readers import feed_files
from tests.readers.cup_tie import SQUADS, Incident
from tests.readers.feed_files import opta, opta_json, stats_perform, whoscored, write
from tests.readers.test_wyscout import read

DIALECTS = (opta, stats_perform, opta_json, whoscored)
SET_UP = {130: "8", 30: ", ".join(map(str, SQUADS[1])), 131: "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0, 0"}
# A second of the first half, a type, its qualifiers, and what the row must say.
TOLD = [
    (701, 1, {6: "", 223: "", 140: "94", 141: "50"}, {"type": "pass", "restart": "corner", "swing": "in"}),
    (702, 3, {}, {"type": "duel", "kind": "dribble", "success": True}),
    (703, 4, {}, {"type": "foul_won"}),
    (704, 10, {94: ""}, {"type": "touch", "kind": "block"}),
    (705, 11, {}, {"type": "touch", "kind": "claim", "success": True}),
    (706, 41, {}, {"type": "clearance", "kind": "punch"}),
    (707, 59, {}, {"type": "keeper_rush", "kind": "sweep"}),
    (708, 49, {}, {"type": "touch", "kind": "recovery"}),
    (709, 51, {}, {"type": "other", "error": True}),
    (710, 17, {31: ""}, {"type": "card", "card": "yellow", "sent_off": False}),
    (711, 15, {82: ""}, {"type": "shot", "shot_outcome": "blocked", "technique": "normal"}),
    (712, 14, {102: "54.8", 103: "38", 108: ""}, {"goal_y": 37.66, "goal_z": 2.44, "technique": "volley"}),
]


@pytest.fixture
def whole_game(monkeypatch):
    """The cup tie with the events above, a set-up and a change of formation."""
    changed = SET_UP | {130: "12"}
    more = [*((at, code, qualifiers) for at, code, qualifiers, _ in TOLD), (0, 34, SET_UP), (800, 40, changed)]
    events = [(Incident(1, at, "", 104), code, 104, (90, 50), qualifiers) for at, code, qualifiers in more]
    events += feed_files._opta_events()
    monkeypatch.setattr(feed_files, "_opta_events", lambda: events)


@pytest.mark.parametrize("writer", DIALECTS)
def test_every_dialect_keeps_the_whole_game(tmp_path, whole_game, writer):
    intake = read(write(tmp_path / "dialect", writer(7001)))
    for seconds, _, _, expected in TOLD:
        row = intake.events.filter(period=1, seconds=float(seconds), player_id="104").row(0, named=True)
        assert row.items() >= expected.items()
    shapes = intake.shapes.filter(player_id="107")["seconds", "formation", "position"]
    assert shapes.rows()[:2] == [(0, "4-2-3-1", "RW"), (800, "3-5-2", "CM")]
    assert intake.shapes.filter(slot="LCF")["player_id"].to_list() == ["109", "112", "113"]
    assert intake.fixtures.select(coverage.has("dribbles", "swing", "formations") & ~coverage.has("pressures")).item()
    assert_frame_equal(intake.events, read(write(tmp_path / "f24", opta(7001))).events)


def test_a_card_goes_on_the_foul_that_earned_it(tmp_path):
    files = opta(7001)
    game = files["events.xml"].find("Game")
    card = game.find("Event[@type_id='17']")
    game.append(feed_files.xml("Event", **card.attrib | {"id": "foul", "type_id": 4, "outcome": 0, "min": 64}))
    events = read(write(tmp_path, files)).events
    assert events.drop_nulls("card")["type", "card", "sent_off"].rows() == [("foul", "red", True)]


def test_json_events_and_results_may_come_in_files_of_their_own(tmp_path):
    results, events = opta_json(7001)["events.json"]
    assert read(write(tmp_path, {"a.json": [results], "b.json": events})).lineups["started"].sum() == 22
    with pytest.raises(TouchlineError, match="F9 match results file in JSON of its match is missing"):
        read(tmp_path / "b.json")


def test_whoscored_without_a_sheet_or_numbers_is_read_from_its_events(tmp_path, whole_game):
    feed = whoscored(7001)["events.json"]["matchCentreData"]
    for event in feed["events"]:
        event["type"] = {1: {"displayName": "Pass"}, 16: {"displayName": "Goal"}}.get(
            event["type"]["value"], event["type"]
        )
    del feed["home"]["players"], feed["score"]
    intake = read(write(tmp_path, {"match.json": feed}))
    assert intake.fixtures["match_id", "home_goals", "away_goals"].rows() == [("1-2-2024-03-02", 2, 2)]
    assert intake.lineups["started"].sum() == 22


def test_the_real_whoscored_match_is_beyond_doubt(real_data):
    intake = read(real_data / "whoscored")
    assert intake.imports["status"].to_list() == ["ok"]
    assert intake.fixtures["match_id", "season", "home_goals", "away_goals"].rows() == [("1005916", "2015/16", 1, 3)]


def test_the_real_json_match_has_its_goals_and_full_backs_where_wyscout_has_them(real_data, tmp_path):
    with zipfile.ZipFile(real_data / "wyscout" / "events.zip") as archive:
        events = [event for event in json.loads(archive.read("events_England.json")) if event["matchId"] == 2499719]
    wyscout = read(write(tmp_path, {"match.json": {"events": events}})).events
    intake = read(real_data / "opta-json")
    assert intake.fixtures["competition", "home_goals", "away_goals"].rows() == [("English Premier League", 4, 3)]
    ours, theirs = intake.events.filter("goal"), wyscout.filter("goal")
    assert ((ours["x"] - theirs["x"]) ** 2 + (ours["y"] - theirs["y"]) ** 2).sqrt().max() < 5
    for opta_id, wyscout_id in (("37402", "14853"), ("98745", "167145")):  # Fuchs and Bellerín.
        sides = (
            found.filter(pl.col("player_id") == player, period=1)["y"].mean()
            for found, player in ((intake.events, opta_id), (wyscout, wyscout_id))
        )
        assert next(sides) == pytest.approx(next(sides), abs=4)
