"""What StatsBomb and Wyscout record beyond passes and shots is kept."""

import json
import zipfile
from collections import Counter

import polars as pl
import pytest

from analytics.football import coverage
from analytics.football.alike import IS_COMMON
from analytics.football.inference import with_inferred
from tests import wyscout_files
from tests.readers.statsbomb_files import event, listing, match_events, named, write
from tests.readers.test_wyscout import read
from tests.wyscout_files import record


@pytest.fixture
def statsbomb(tmp_path):
    return lambda *events: read(write(tmp_path, {"7001.json": match_events(*events), "list.json": [listing()]}))


@pytest.mark.parametrize(
    ("offered", "stored"),
    [
        (event("Pressure", 106, 1), {"type": "pressure", "duration": 1.0}),
        (event("Carry", 106, 1, to=(61, 40)), {"type": "carry", "minor": True, "inferred": False}),
        (event("Ball Receipt", 106, 1, outcome="Incomplete"), {"type": "receipt", "success": False}),
        (event("Ball Recovery", 106, 1, recovery_failure=True), {"kind": "recovery", "success": False}),
        (event("Block", 106, 1), {"kind": "block"}),
        (event("Miscontrol", 106, 1), {"kind": "miscontrol"}),
        (event("Dribble", 106, 1, outcome="Complete"), {"kind": "dribble", "success": True}),
        (event("Foul Won", 106, 1), {"type": "foul_won"}),
        (event("Foul Committed", 106, 1, card="Yellow Card", advantage=True), {"card": "yellow", "minor": True}),
        (event("Bad Behaviour", 106, 1, card="Second Yellow"), {"type": "card", "sent_off": True}),
        (event("Error", 106, 1), {"error": True}),
        (event("Goal Keeper", 101, 1, type="Collected", outcome="Fail"), {"kind": "claim", "success": False}),
        (event("Goal Keeper", 101, 1, type="Punch"), {"type": "clearance", "kind": "punch"}),
        (event("Goal Keeper", 101, 1, type="Keeper Sweeper"), {"type": "keeper_rush", "kind": "sweep"}),
        (event("Goal Keeper", 101, 1, type="Goal Conceded"), {"type": "save", "success": False}),
        (event("Pass", 106, 1, recipient=named(109), height="Low Pass"), {"recipient_id": "109", "height": "low"}),
        (
            event("Pass", 106, 1, technique="Inswinging", also={"under_pressure": True}),
            {"swing": "in", "pressed": True},
        ),
        (event("Pass", 106, 1, outswinging=True), {"swing": "out"}),
        (
            event("Shot", 110, 1, (108, 40), (120, 36, 2), outcome="Post", technique="Half Volley"),
            {"shot_outcome": "post", "technique": "half_volley", "goal_y": 37.66, "goal_z": 1.83, "end_x": None},
        ),
        (event("Shot", 110, 1, (108, 40), (114, 41, 1), outcome="Saved"), {"goal_y": pytest.approx(32.17, abs=0.02)}),
        (event("Shot", 110, 1, (108, 40), (110, 41), outcome="Blocked"), {"shot_outcome": "blocked", "goal_y": None}),
    ],
)
def test_statsbomb_keeps(statsbomb, offered, stored):
    row = statsbomb(offered).events.row(0, named=True)
    assert {column: row[column] for column in stored} == stored


def test_a_tactical_shift_is_a_new_shape(statsbomb):
    tactics = {"formation": 4231, "lineup": [{"player": named(102), "position": {"name": "Right Wing"}}]}
    shapes = statsbomb(event("Tactical Shift", 100, 600, period=2, also={"tactics": tactics})).shapes
    assert shapes.filter(player_id="102").select("period", "seconds", "formation", "position", "slot").rows() == [
        (1, 0, None, "LB", "LWB"),
        (2, 600, "4-2-3-1", "RW", "RW"),
    ]


def test_an_export_without_pressures_does_not_claim_them(statsbomb):
    fixtures = statsbomb(event("Pass", 106, 1)).fixtures
    claims = fixtures.select(**{name: coverage.has(name) for name in ("pressures", "cards", "carries")})
    assert claims.row(0) == (False, True, True)


@pytest.mark.parametrize(
    ("offered", "stored"),
    [
        ([record("shot", 109, 1, tags=[1208])], {"shot_outcome": "saved", "goal_y": 36.44, "goal_z": 2.03}),
        ([record("shot", 109, 1, tags=[1220])], {"shot_outcome": "post", "goal_y": 30.34}),
        ([record("shot", 109, 1, tags=[2101])], {"shot_outcome": "blocked", "goal_y": None}),
        ([record("shot", 109, 1, tags=[2101]), record("touch", 203, 2)], {"kind": "block"}),
        ([record("touch", 109, 1, tags=[1302, 2001])], {"kind": "miscontrol", "error": True}),
        ([record("duel", 109, 1, tags=[503, 703]) | {"subEventId": 11}], {"kind": "dribble", "success": True}),
        ([record("foul", 109, 1, tags=[1702])], {"card": "yellow", "sent_off": False}),
        ([record("save", 201, 1, tags=[101, 1208])], {"success": False, "goal_y": None}),
    ],
)
def test_wyscout_keeps(tmp_path, offered, stored):
    records = wyscout_files.numbered([*offered, *wyscout_files.halves()])
    row = read(wyscout_files.write(tmp_path, records, [wyscout_files.sheet()])).events.row(len(offered) - 1, named=True)
    assert {column: row[column] for column in stored} == stored


@pytest.fixture(scope="module")
def real(real_data):
    return read(real_data / "statsbomb")


def test_pressures_carries_recipients_and_formations_equal_the_real_files(real, real_data):
    counts, recipients, formations = Counter(), {}, set()
    with zipfile.ZipFile(next((real_data / "statsbomb").glob("*.zip"))) as archive:
        for name in (name for name in archive.namelist() if "/events/" in name):
            match_id = name.split("/")[-1].removesuffix(".json")
            for e in json.loads(archive.read(name)):
                action = e["type"]["name"]
                if action in ("Pressure", "Carry"):
                    counts[match_id, action.lower(), str(e["player"]["id"])] += 1
                elif action == "Starting XI":
                    formations.add((match_id, str(e["team"]["id"]), "-".join(str(e["tactics"]["formation"]))))
                elif recipient := e.get("pass", {}).get("recipient"):
                    recipients[e["id"]] = str(recipient["id"])
    events = with_inferred(real.events, real.fixtures)
    kept = events.filter(pl.col("type").is_in(["pressure", "carry"]))
    assert Counter(kept.select("match_id", "type", "player_id").rows()) == counts
    assert dict(events.drop_nulls("recipient_id").select("event_id", "recipient_id").rows()) == recipients
    assert len(formations) == 2 * 154
    assert set(real.shapes.filter(period=1, seconds=0).select("match_id", "team_id", "formation").rows()) == formations


def test_inference_finds_the_real_recipients_from_what_wyscout_would_have(real):
    common = real.events.filter(IS_COMMON)
    hidden = common.with_columns(recipient_id=pl.lit(None, pl.String))
    found = with_inferred(hidden, real.fixtures.with_columns(recorded=pl.lit("passes"))).filter(inferred=False)
    completed = (common["type"] == "pass") & common["success"]
    assert common["recipient_id"].eq(found["recipient_id"]).fill_null(False).filter(completed).mean() >= 0.95
