"""A match gives the same tables from its feed and from the frames that libraries make of it."""

import copy
import json

import pandas as pd
import polars as pl
import pytest
from mplsoccer import Sblocal
from polars.testing import assert_frame_equal

from analytics.errors import TouchlineError
from analytics.files.frames import frame_file
from analytics.readers.providers import read_providers
from tests.readers import statsbomb_files
from tests.readers.statsbomb_files import POSITIONS, event, listing, match_events, named
from tests.readers.table_files import TEMPLATE

pytestmark = pytest.mark.filterwarnings("ignore:Could not infer format", "ignore:The inplace keyword")  # mplsoccer's.
WITH_IDS = ("possession_team", "player", "team", "pass_recipient", "substitution_replacement")


def read(*sources):
    (intake,) = read_providers(sources, lambda _: None)
    return intake


def standing(player, x, y):
    return {
        "location": [x, y],
        "teammate": False,
        "player": named(player),
        "position": {"name": POSITIONS[player % 100 - 1]},
    }


def whole_match():
    frame = [standing(201, 119, 40), standing(203, 112, 39)]
    events = match_events(
        event("Pass", 106, 10, to=(80, 30), recipient=named(110), height="Ground Pass", body_part="Left Foot"),
        event("Pressure", 203, 11, at=(38, 50)),
        event("Pass", 110, 13, (80, 30), (105, 38), technique="Through Ball", through_ball=True, recipient=named(111)),
        event("Shot", 111, 15, (105, 38), (120, 41, 0.4), outcome="Goal", type="Open Play", freeze_frame=frame),
        event("Goal Keeper", 201, 16, at=(1, 40), type="Goal Conceded", outcome="No Touch"),
        event("50/50", 206, 70, outcome="Won"),
        event(
            "Pass", 209, 90, (120, 0.1), (112, 40), period=2, type="Corner", outcome="Incomplete", height="High Pass"
        ),
        event("Substitution", 110, 600, period=2, replacement=named(112)),
    )
    for record in events:
        if "tactics" in record:
            record["tactics"]["formation"] = 442
    return events


def as_statsbombpy(events):
    """Its details are spread into columns, and then whatever has a name is just that name."""
    rows = []
    for record in copy.deepcopy(events):
        own = record["type"]["name"].lower().replace("goal keeper", "goalkeeper").replace(" ", "_")
        record |= {f"{own}_{key}": value for key, value in record.pop(own, {}).items()}
        words = {key: value for key, value in record.items() if isinstance(value, dict) and "name" in value}
        ids = {f"{key}_id": value["id"] for key, value in words.items() if key in WITH_IDS}
        rows.append(record | {key: value["name"] for key, value in words.items()} | ids | {"match_id": 7001})
    return [pd.DataFrame(rows).sort_values("type", kind="stable")]


@pytest.fixture
def feed(tmp_path):
    return statsbomb_files.write(tmp_path / "feed", {"7001.json": whole_match()}) / "7001.json"


def given(frames, form, folder):
    if form in ("pandas", "polars"):
        if form == "polars":
            frames = [pl.read_parquet(frame.to_parquet()) for frame in frames]
        return [frame_file(frame, str(number)) for number, frame in enumerate(frames)]
    for number, frame in enumerate(frames):
        getattr(frame, f"to_{form}")(folder / f"{number}.{form}")
    return sorted(folder.glob(f"*.{form}"))


@pytest.mark.parametrize("form", ["pandas", "polars", "csv", "parquet"])
@pytest.mark.parametrize("library", ["statsbombpy", "mplsoccer"])
def test_a_statsbomb_frame_gives_what_its_json_does(feed, tmp_path, library, form):
    frames = as_statsbombpy(whole_match()) if library == "statsbombpy" else Sblocal().event(str(feed))
    expected, found = read(feed), read(*given([frame for frame in frames if frame is not None], form, tmp_path))
    assert found.provider == "statsbomb"
    assert found.events.filter("goal").select("player_id", "blockers").rows() == [("111", 1)]
    for table in ("fixtures", "events", "lineups", "shapes"):
        assert_frame_equal(getattr(found, table), getattr(expected, table))


def test_a_frame_of_matches_dates_the_events(feed, tmp_path):
    entry = listing(score=(1, 0)) | {"kick_off": "15:00:00.000"}
    (tmp_path / "9.json").write_text(json.dumps([entry]))
    frames = [*as_statsbombpy(whole_match()), Sblocal().match(str(tmp_path / "9.json"))]
    fixture = read(*given(frames, "csv", tmp_path)).fixtures.row(0, named=True)
    assert (str(fixture["date"]), fixture["competition"], fixture["season"]) == ("2024-03-02", "League", "2023/24")


def test_names_without_ids_are_still_the_same_players():
    (frame,) = as_statsbombpy(whole_match())
    intake = read(frame_file(frame.drop(columns=["team_id", "pass_recipient_id", "substitution_replacement_id"])))
    assert intake.fixtures.select("home_team", "home_goals").row(0) == ("Club 1", 1)
    assert (
        intake.lineups.filter(~pl.col("started")).join(intake.people, on="player_id")["player"].item() == "Player 112"
    )


def test_a_cell_that_cannot_be_read_is_named(tmp_path):
    (frame,) = as_statsbombpy(whole_match())
    frame = frame.sort_values("index").astype({"period": str})
    frame.iloc[2, frame.columns.get_loc("period")] = "first"
    with pytest.raises(TouchlineError, match='line 4: "first" under "period" cannot be read'):
        read(frame_file(frame))


def test_a_cut_parquet_file_is_refused(tmp_path):
    (tmp_path / "events.parquet").write_bytes(frame_file(pl.read_csv(TEMPLATE)).read()[:-20])
    with pytest.raises(TouchlineError, match="not a whole Parquet table"):
        read(tmp_path / "events.parquet")


def test_a_frame_of_our_own_columns_reads_as_its_file_does():
    frame = pd.read_csv(TEMPLATE, parse_dates=["date"]).set_index("match_id")
    assert_frame_equal(read(frame_file(frame)).events, read(TEMPLATE).events)


@pytest.mark.parametrize("form", ["csv", "parquet"])
def test_exported_tables_read_back_whole(feed, tmp_path, form):
    stored = read(feed)
    tables = ("fixtures", "events", "lineups", "shapes", "people")
    for table in tables:
        getattr(getattr(stored, table), f"write_{form}")(tmp_path / f"{table}.{form}")
    found = read(*tmp_path.glob(f"*.{form}"))
    for table in tables:
        assert_frame_equal(getattr(found, table), getattr(stored, table), check_row_order=table == "events")
    alone = read(tmp_path / f"events.{form}")
    assert_frame_equal(alone.events, stored.events)
    assert alone.fixtures.select("home_team", "home_goals").row(0) == ("Team 1", 1)
