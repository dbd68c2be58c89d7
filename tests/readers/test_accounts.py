"""Rows offered equal rows stored plus rows named, and no goal is dropped: for every provider, whole or damaged."""

import copy
import json
import os
import random
import re
from xml.etree.ElementTree import Element, fromstring

import polars as pl
import pytest

from analytics import TouchlineError
from analytics.readers.feeds.documents import records
from analytics.readers.report import BY_DESIGN
from tests.readers.damage import write_damaged
from tests.readers.feed_files import WRITERS, datafactory, write
from tests.readers.statsbomb_files import event, match_events
from tests.readers.test_wyscout import read

SEEDS = range(int(os.environ.get("TOUCHLINE_TEST_SEEDS", "12")))
GOALS = 4  # Three and an own goal, before the shoot-out.
IDS = ("id", "EventId", "index")
PERIODS = ("period", "period_id", "periodId", "matchPeriod")
TIMES = ("eventSec", "min", "timeMin", "minute")
PLACES = ("location", "positions", "x", "X-Position", "coord")

every_provider = pytest.mark.parametrize("writer", WRITERS)


def holders(document):
    """The lists, elements or mappings that hold a file's events."""
    if isinstance(document, Element):
        return [next(document.iter("Game"), document)]
    if isinstance(document, list):
        return [game["Event"] for game in records(document, "Game")] or [document]
    document = document.get("matchCentreData", document)
    if "incidences" in document:
        return [group for group in document["incidences"].values() if group]
    return [document.get("events") or document.get("data") or document["liveData"]["event"]]


def fields_of(record):
    return record.attrib if isinstance(record, Element) else record.get("@attributes", record)


def offered_in(file):
    document = fromstring(file.read_bytes()) if file.suffix == ".xml" else json.loads(file.read_bytes())
    return sum(len(holder) for holder in holders(document))


def rows_named(detail):
    """How many rows a report's detail names by id, or counts by kind."""
    doubts, _, by_design = detail.partition(BY_DESIGN)
    lists = re.findall(r"rows? not stored: [^(]*\(ids? ([^)]*)\)", doubts)
    runs = [item.split("–") for found in lists for item in found.split(", ")]
    by_id = sum(int(run[1]) - int(run[0]) + 1 if run[1:] else 1 for run in runs)
    return by_id + sum(map(int, re.findall(r"\((\d+)\)", by_design)))


def assert_accounted_for(intake, events_file):
    report = intake.imports.drop_nulls("match_id")
    assert report["rows_offered"].sum() == offered_in(events_file)
    for row in report.filter(pl.col("status") != "skipped").iter_rows(named=True):
        assert row["rows_offered"] == row["rows_stored"] + rows_named(row["detail"]), row
        assert row["status"] == "warning" or "not stored" not in row["detail"]


def goals(intake):
    return intake.events.filter(pl.col("goal") | pl.col("own_goal"), pl.col("period") < 5)


@every_provider
def test_whole_and_damaged_files_are_accounted_for(tmp_path, writer):
    name = next(iter(writer(7001)))
    whole = read(write(tmp_path / "whole", writer(7001)))
    assert_accounted_for(whole, tmp_path / "whole" / name)
    assert "not stored" not in whole.imports["detail"].item()
    accepted = 0
    for seed in SEEDS:
        files = writer(7001)
        folder = write_damaged(write(tmp_path / str(seed), files), {name: files[name]}, random.Random(seed))
        try:
            intake = read(folder)
        except TouchlineError as refusal:
            assert f"{name}: " in str(refusal)
            continue
        if intake.fixtures.is_empty():
            assert name in intake.imports.filter(status="skipped")["file"]
        else:
            assert_accounted_for(intake, folder / name)
            accepted += 1
    assert accepted


def harm_records(document, chance):
    """Give a third of the records, goals among them, one fault of the kinds that readers mend or set aside."""
    fault = chance.choice(("repeat", "shared id", "period", "time", "place"))
    for holder in holders(document):
        held = list(holder.values() if isinstance(holder, dict) else holder)
        for place, record in enumerate(held):
            fields = fields_of(record)
            as_given = str if isinstance(record, Element) else int
            if place < 5 or chance.random() > 0.3:
                continue
            if fault == "repeat" and not isinstance(holder, dict):
                holder.append(copy.deepcopy(record))
            elif fault == "shared id" and (key := next((key for key in IDS if key in fields), None)):
                fields[key] = fields_of(held[0])[key]
            elif fault == "period":
                fields.update({key: "9" if isinstance(fields[key], str) else 9 for key in PERIODS if key in fields})
            elif fault == "time":
                fields.update({key: as_given(99_999) for key in TIMES if key in fields})
            elif fault == "place":
                for key in PLACES:
                    fields.pop(key, None)


@every_provider
def test_a_goal_is_never_dropped_or_doubled(tmp_path, writer):
    accepted = 0
    for seed in SEEDS:
        files = writer(7001)
        name = next(iter(files))
        files[name] = copy.deepcopy(files[name])
        harm_records(files[name], random.Random(seed))
        try:
            intake = read(folder := write(tmp_path / str(seed), files))
        except TouchlineError:
            continue
        if intake.fixtures.height:
            assert intake.events.filter(pl.col("goal") | pl.col("own_goal")).height == GOALS + 1, seed
            assert_accounted_for(intake, folder / name)
            accepted += 1
    assert accepted >= len(SEEDS) / 3


def test_a_goal_that_datafactory_lists_only_among_its_goals_counts(tmp_path):
    files = datafactory(7001)
    incidents = files["events.json"]["incidences"]
    key = next(key for key, shot in incidents["shots"].items() if shot["type"] == 9)
    incidents["goals"][key] = incidents["shots"].pop(key)
    assert goals(read(write(tmp_path, files))).height == GOALS


def test_an_own_goal_that_statsbomb_records_only_for_the_team_that_gained_counts(tmp_path):
    intake = read(write(tmp_path, {"7001.json": match_events(event("Own Goal For", 200, 600))}))
    assert intake.fixtures["home_goals", "away_goals"].rows() == [(0, 1)]
    assert_accounted_for(intake, tmp_path / "7001.json")
