"""A dataset's life: imports in any order, rebuilds, and failures that must lose nothing."""

import json
import os
import threading
import time

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics import TouchlineError, dataset_names, open_dataset
from analytics.build import importing
from analytics.build.importing import import_files, import_intake
from analytics.build.runner import build
from analytics.build.steps import STEPS
from analytics.store import draft
from tests.wyscout_files import numbered, play, sheet, write, write_matches


def quiet(_):
    pass


@pytest.fixture
def add(tmp_path):
    def matches(*match_ids, name="club", progress=quiet):
        import_files([write_matches(tmp_path / "-".join(map(str, match_ids)), *match_ids)], name, progress)
        return open_dataset(name)

    return matches


def results(dataset):
    """The files of every table but the kept lists, which stand in the order in which they came."""
    return {table: files for table, files in dataset.manifest.tables.items() if table != "kept_lists"}


def files_in(dataset):
    return {path: path.read_bytes() for path in dataset.folder.rglob("*") if path.is_file()}


def test_the_order_and_batches_of_matches_do_not_matter(add):
    whole = add(1, 2, 3, name="whole")
    add(3)
    batched = add(2, 1)
    for table in results(whole):
        assert_frame_equal(whole.table(table), batched.table(table), check_exact=True)


def test_the_size_of_a_batch_does_not_change_the_numbers(add, monkeypatch):
    whole = add(1, 2, 3, name="whole")
    monkeypatch.setattr(draft, "BATCH", 2)
    batched = add(1, 2, 3)
    assert len(batched.paths("events")) == len(batched.paths("passes")) == 2
    numbers = pl.exclude("clock", "sequence_id", "attack_id")  # These leave a gap between batches.
    for table in whole.table_names:
        assert_frame_equal(whole.table(table).select(numbers), batched.table(table).select(numbers), check_exact=True)


@pytest.fixture
def large(add, monkeypatch):
    """A dataset that counts as large, and may grow by half before it learns again."""
    monkeypatch.setattr(importing, "LARGE", 4)
    monkeypatch.setattr(importing, "MOST_ADDED", 0.5)
    return add(2, 4, 5, 6)


def test_a_few_matches_are_added_with_the_stored_models_until_a_full_build(add, large):
    steps = []
    grown = add(3, progress=steps.append)
    assert "Expected goals" in steps
    assert "Learning expected goals" not in steps
    assert (grown.manifest.matches, grown.manifest.added, build("club", quiet)) == (5, 1, [])
    for table in ("shots", "explanations", "passes"):
        assert_frame_equal(grown.table(table).filter(pl.col("match_id") != "3"), large.table(table))
        assert grown.table(table).filter(match_id="3").height
    assert grown.table("passes")["sequence_id"].is_sorted()

    whole = add(2, 3, 4, 5, 6, name="whole")
    assert_frame_equal(grown.table("players")["player_id", "minutes"], whole.table("players")["player_id", "minutes"])
    build("club", quiet, full=True)
    assert (results(open_dataset("club")), open_dataset("club").manifest.added) == (results(whole), 0)


def test_too_many_added_matches_bring_a_full_build(add, large):
    assert [add(match_id).manifest.added for match_id in (7, 1, 8)] == [1, 2, 0]
    assert results(open_dataset("club")) == results(add(1, 2, 4, 5, 6, 7, 8, name="whole"))


@pytest.mark.parametrize(("season_id", "seasons"), [(100, {"2024", "2025"}), (99, {"2024/25"})])
def test_a_new_or_renamed_season_brings_a_full_build(large, tmp_path, season_id, seasons):
    later = sheet(9, seasonId=season_id, dateutc="2025-01-04 15:00:00")
    import_files([write(tmp_path / "later", numbered(play(9), 9), [later])], "club", quiet)
    assert open_dataset("club").manifest.added == 0
    assert set(open_dataset("club").table("styles")["season"]) == seasons


def test_the_same_matches_again_change_nothing(add):
    before = files_in(add(1, 2))
    assert files_in(add(1, 2)) == before


def test_a_corrected_match_replaces_the_old_one(add, tmp_path):
    add(1, 2)
    import_files([write(tmp_path / "mended", numbered(play(1)[:-1]), [sheet(1)])], "club", quiet)
    assert open_dataset("club").table("events").filter(match_id="1").height == len(play(1)) - 1
    assert open_dataset("club").table("imports")["match_id"].to_list() == ["1", "2"]


def test_only_what_is_out_of_date_is_rebuilt_and_a_full_build_repeats_the_numbers(add):
    dataset = add(1, 2)
    assert build("club", quiet) == []
    dataset.paths("appearances")[0].unlink()
    assert build("club", quiet) == ["Minutes and positions"]
    assert len(build("club", quiet, full=True)) == len(STEPS)
    assert open_dataset("club").manifest.tables == dataset.manifest.tables


@pytest.mark.parametrize("step", ["Storing the matches", STEPS[3].title, STEPS[-1].title])
def test_an_interrupted_import_leaves_the_dataset_as_it_was(add, step):
    def interrupt(message):
        if message == step:
            raise KeyboardInterrupt

    before = files_in(add(1))
    with pytest.raises(KeyboardInterrupt):
        add(2, progress=interrupt)
    assert files_in(open_dataset("club")) == before


def test_a_full_disk_is_named_and_loses_nothing(add, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = files_in(add(1))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TouchlineError, match="No space left"):
        add(2)
    assert files_in(open_dataset("club")) == before


def test_two_imports_at_once_both_arrive(add):
    threads = [threading.Thread(target=add, args=(match_id,)) for match_id in (1, 2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert open_dataset("club").table("matches")["match_id"].to_list() == ["1", "2"]


def test_a_reader_keeps_its_build_for_a_while_after_it_is_replaced_and_then_its_files_go(add):
    def a_day_passes():
        for path in first.folder.glob("tables/*"):
            os.utime(path, (time.time() - 86_400,) * 2)

    first = add(1)
    a_day_passes()
    add(2)
    add(3)
    assert first.table("matches").height == 1
    a_day_passes()
    add(4)
    with pytest.raises(TouchlineError, match="Open the dataset again"):
        first.table("matches")


def test_simulated_and_real_matches_never_share_a_dataset(add, league):
    add(1)
    with pytest.raises(TouchlineError, match="holds wyscout matches"):
        import_intake(league[0], "club", quiet)


@pytest.mark.parametrize("name", ["../out", "/tmp/out", "a/b", "a\\b", "..", ".", "", "x" * 65, "a\n"])
def test_a_name_cannot_leave_the_workspace(add, name):
    with pytest.raises(TouchlineError, match="cannot name a dataset"):
        add(1, name=name)
    assert dataset_names() == []


def test_a_newer_format_is_refused_clearly(add):
    manifest = add(1).folder / "manifest.json"
    manifest.write_text(json.dumps({"format_version": 99, "provider": []}))
    with pytest.raises(TouchlineError, match="Upgrade Touchline"):
        open_dataset("club")
