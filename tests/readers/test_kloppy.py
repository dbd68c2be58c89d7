"""A match that came through kloppy, as its dataset or its frame, is the match that its provider's files hold."""

import json

import pandas as pd
import polars as pl
import pytest
from kloppy import statsbomb, statsperform

from analytics import TouchlineError
from analytics.files.frames import frame_file
from analytics.readers.feeds.kloppy_dataset import is_dataset, read_dataset
from tests.readers.test_accounts import rows_named
from tests.readers.test_feeds import SAMPLES
from tests.readers.test_wyscout import read

pytestmark = pytest.mark.skipif(not SAMPLES.exists(), reason="This kloppy came without its sample matches.")
EVENTS, LINEUP = SAMPLES / "statsbomb_15986_event.json", SAMPLES / "statsbomb_15986_lineup.json"


@pytest.fixture(scope="module")
def dataset():
    return statsbomb.load(EVENTS, LINEUP)


@pytest.fixture(scope="module")
def from_json():
    return read(EVENTS, LINEUP)


def shots(intake):
    return intake.events.filter(type="shot").sort("event_id")


def assert_same_match(intake, expected):
    def completed(found):
        return set(found.events.filter("success", type="pass")["event_id", "player_id", "restart"].rows())

    same = ("event_id", "period", "team_id", "player_id", "goal", "restart", "body_part")
    assert shots(intake)[same].equals(shots(expected)[same])
    assert completed(intake) == completed(expected)
    for column in ("x", "y", "seconds"):
        assert (shots(intake)[column] - shots(expected)[column]).abs().max() < 0.5
    report = intake.imports.row(0, named=True)
    assert report["rows_offered"] == report["rows_stored"] + rows_named(report["detail"])
    assert "not stored" not in report["detail"]


def assert_same_freeze_frames(intake, expected):
    for column in ("keeper_x", "keeper_y", "nearest_defender"):
        assert shots(intake)[column].null_count() == shots(expected)[column].null_count() == 0
        assert (shots(intake)[column] - shots(expected)[column]).abs().max() < 0.6


def test_a_dataset_is_the_match_that_its_files_hold(dataset, from_json):
    intake = read_dataset(dataset)
    assert is_dataset(dataset) and not is_dataset(intake.events)
    assert_same_match(intake, from_json)
    assert_same_freeze_frames(intake, from_json)
    assert intake.lineups["player_id"].sort().equals(from_json.lineups["player_id"].sort())
    assert intake.shapes.filter(period=1, seconds=0.0).height == 22
    given = [event["type"]["name"] for event in json.loads(EVENTS.read_text())]
    for name, ours in (("Pressure", "pressure"), ("Carry", "carry"), ("Foul Won", "foul_won")):
        assert intake.events.filter(type=ours).height == given.count(name)
    assert intake.events["card"].count() == 9


@pytest.mark.parametrize(
    "change", [{"to_orientation": "HOME_AWAY"}, {"to_coordinate_system": "opta", "to_orientation": "STATIC_HOME_AWAY"}]
)
def test_a_dataset_reads_the_same_in_other_coordinates(dataset, from_json, change):
    assert_same_match(read_dataset(dataset.transform(**change)), from_json)


def test_an_opta_dataset_has_its_shots_on_the_side_that_the_feed_has_them():
    files = [SAMPLES / f"statsperform_event_{feed}.json" for feed in ("ma1", "ma3")]
    ours, theirs = shots(read(*files)), shots(read_dataset(statsperform.load_event(*files)))
    assert ours["event_id", "goal"].equals(theirs["event_id", "goal"])
    assert (ours["y"] - theirs["y"]).abs().max() < 0.5


def test_a_frame_is_that_match_too_with_its_freeze_frames(dataset, from_json):
    intake = read(frame_file(dataset.to_df("*", "freeze_frame", engine="pandas")))
    assert_same_match(intake, from_json)
    assert_same_freeze_frames(intake, from_json)


def test_a_frame_saved_as_csv_is_that_match_and_says_that_its_freeze_frames_are_gone(dataset, from_json, tmp_path):
    dataset.to_df("*", "freeze_frame", engine="pandas").to_csv(tmp_path / "first.csv")
    pd.read_csv(tmp_path / "first.csv").to_csv(tmp_path / "again.csv", sep=";", decimal=",")
    for name in ("first.csv", "again.csv"):
        intake = read(tmp_path / name)
        assert_same_match(intake, from_json)
        assert "saved without their players" in intake.imports["detail"].item()


@pytest.mark.parametrize("times", [pl.col(pl.Duration).cast(pl.Int64), pl.col(pl.Duration).dt.to_string()])
def test_polars_durations_are_read_however_they_were_saved(dataset, from_json, tmp_path, times):
    dataset.to_df(engine="polars").with_columns(times).write_csv(tmp_path / "events.csv")
    assert_same_match(read(tmp_path), from_json)


def test_a_frame_in_other_coordinates_names_those_that_it_was_taken_for(dataset, from_json):
    turned = dataset.transform(to_coordinate_system="opta", to_orientation="HOME_AWAY")
    intake = read(frame_file(turned.to_df("*", "freeze_frame", engine="pandas")))
    assert_same_match(intake, from_json)
    assert "taken to be Opta's" in intake.imports["detail"].item()


def test_frames_joined_end_to_end_are_several_matches(dataset):
    frame = dataset.filter("shot").to_df(engine="polars")
    intake = read(frame_file(pl.concat([frame, frame.with_columns(pl.col("event_id") + "b")])))
    assert intake.fixtures.height == 2
    assert intake.lineups.is_empty()


def test_a_dataset_without_events_is_refused(dataset):
    with pytest.raises(TouchlineError, match="holds no events"):
        read_dataset(dataset.filter(lambda _: False))
