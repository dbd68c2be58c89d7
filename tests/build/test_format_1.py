"""Matches that format 1 stored say so, and their files bring back the rest."""

import polars as pl
import pytest

from analytics.build import importing, migration
from analytics.football.alike import IS_COMMON
from analytics.queries.coverage import what_is_recorded
from analytics.store.dataset import open_dataset
from analytics.store.draft import drafting
from tests.readers.statsbomb_files import event, listing, match_events, named, write

MOVE = (
    event("Pass", 106, 1, to=(70, 40), recipient=named(109)),
    event("Pressure", 206, 2),
    event("Carry", 109, 2, (70, 40), (76, 40)),
    event("Shot", 109, 5, (76, 40), (120, 50, 1), outcome="Off T"),
)


def quiet(_):
    pass


@pytest.fixture
def add(tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "run_steps", lambda *_, **__: [])
    files = {"7001.json": match_events(*MOVE), "7002.json": match_events(*MOVE[:1])}
    write(tmp_path / "in", files | {"list.json": [listing(7001), listing(7002)]})
    return lambda name="": importing.import_files([tmp_path / "in" / name], "club", quiet)[0]


def cut_down_to_format_1():
    with drafting("club", quiet) as draft:
        events = draft.get("events").filter(IS_COMMON)
        draft.put("events", events[:, : events.columns.index("provider_xg") + 1])
        draft.put("fixtures", draft.get("fixtures").drop("recorded", "abridged"))
        del draft.manifest.tables["shapes"]
        draft.manifest.settings = {}
        migration.migrate(draft)
    return open_dataset("club")


def test_what_format_1_never_held_is_inferred_or_null_until_its_file_comes_again(add):
    add()
    whole = {table: open_dataset("club").table(table) for table in ("events", "shapes", "fixtures")}
    assert migration.abridged_note(open_dataset("club")) == ""

    old = cut_down_to_format_1()
    assert "7001.json and 7002.json" in migration.abridged_note(old)
    sources = dict(what_is_recorded(old).rows())
    assert [sources[name] for name in ("Passes", "Every carry", "Pressures")] == [
        "Recorded",
        "Inferred",
        "Not recorded",
    ]
    assert old.table("events").filter(pl.col("type") == "carry")["inferred"].to_list() == [True]

    assert list(add("7001.json").replaced) == ["7001"]
    assert "import 7002.json again" in migration.abridged_note(open_dataset("club"))
    add()
    assert migration.abridged_note(open_dataset("club")) == ""
    assert all(open_dataset("club").table(table).equals(rows) for table, rows in whole.items())
    assert add().unchanged == ["7001", "7002"]


def test_a_removed_match_takes_its_shapes_along(add, monkeypatch):
    add()
    importing.remove_matches(["7001"], "club", quiet)
    assert open_dataset("club").table("shapes")["match_id"].unique().to_list() == ["7002"]
