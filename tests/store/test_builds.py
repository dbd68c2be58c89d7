"""A dataset's life: imports in any order, rebuilds, and failures that must lose nothing."""

import json
import os
import threading

import pytest
from polars.testing import assert_frame_equal

from analytics import TouchlineError, dataset_names, open_dataset
from analytics.build import build
from analytics.importing import import_delivery, import_files
from analytics.pipeline import STEPS
from tests.wyscout_files import numbered, play, sheet, write, write_matches


def quiet(_):
    pass


@pytest.fixture
def add(tmp_path):
    def matches(*match_ids, name="club", progress=quiet):
        import_files([write_matches(tmp_path / "-".join(map(str, match_ids)), *match_ids)], name, progress)
        return open_dataset(name)

    return matches


def files_in(dataset):
    return {path: path.read_bytes() for path in dataset.folder.rglob("*") if path.is_file() and path.name != "lock"}


def test_the_order_and_batches_of_matches_do_not_matter(add):
    whole = add(1, 2, 3, name="whole")
    add(3)
    batched = add(2, 1)
    for table in whole.table_names:
        assert_frame_equal(whole.table(table), batched.table(table), check_exact=True)


def test_the_same_matches_again_change_nothing(add):
    before = files_in(add(1, 2))
    assert files_in(add(1, 2)) == before


def test_a_corrected_match_replaces_the_old_one(add, tmp_path):
    add(1, 2)
    import_files([write(tmp_path / "mended", numbered(play(1)[:-40]), [sheet(1)])], "club", quiet)
    assert open_dataset("club").table("events").filter(match_id="1").height == len(play(1)) - 40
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


def test_a_reader_keeps_its_build_through_the_next_and_older_files_go(add):
    first = add(1)
    add(2)
    assert first.table("matches").height == 1
    add(3)
    with pytest.raises(TouchlineError, match="Open the dataset again"):
        first.table("matches")


def test_simulated_and_real_matches_never_share_a_dataset(add, league):
    add(1)
    with pytest.raises(TouchlineError, match="holds wyscout matches"):
        import_delivery(league[0], "club", quiet)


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
