"""Damage and upgrades mend themselves, or say which files to supply."""

import os
import shutil
import threading
from pathlib import Path

import polars as pl
import pytest

from analytics import TouchlineError, open_dataset
from analytics.build.importing import import_files
from analytics.build.linking import correct_links, link_files
from analytics.build.runner import build
from analytics.store import corrections, draft, shortlists
from analytics.store import dataset as store
from analytics.store.manifest import FORMAT_VERSION
from analytics.store.removal import remove_dataset
from tests.build.test_undo import RATINGS, quiet, tables
from tests.wyscout_files import write_matches

FORMAT_1 = Path(__file__).with_name("workspace-format-1")  # As release 0.1.0 wrote it, from invented matches.


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mending")
    (folder / "ratings.csv").write_text(RATINGS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(folder / "workspace"))
        import_files([write_matches(folder / "in", 1, 2, names={110: "Amber Nine"})], "club", quiet)
        link_files([folder / "ratings.csv"], "club", quiet)
        correct_links(["ratings:109=Nick Name"], "club", quiet)
    return folder


@pytest.fixture
def files(built, home):
    """Dataset `club` is in the workspace, and this folder has the files that it came from."""
    shutil.copytree(built / "workspace", home)
    return built


def path_of(table, batch=0):
    return store.open_dataset("club").paths(table)[batch]


def truncate(path):
    os.truncate(path, path.stat().st_size // 2)


def scribble(path):
    content = path.read_bytes()
    path.write_bytes(content[:100] + bytes(50) + content[150:])


def linked():
    return dict(open_dataset("club").table("links")["id", "outside_name"].rows())


@pytest.mark.parametrize("harm", [truncate, scribble, Path.unlink])
def test_a_damaged_result_is_built_again(files, harm):
    before = tables()
    harm(path_of("shots"))
    assert build("club", quiet) == ["Shots and explanations"]
    assert tables() == before


def test_a_full_build_finds_damage_that_left_no_trace_in_the_files_time(files):
    path = path_of("outside_ratings")
    scribble(path)
    os.utime(path, (0, 0))
    with pytest.raises(TouchlineError, match="lost its ratings"):
        build("club", quiet, full=True)


@pytest.mark.parametrize("command", [["export", "shots"], ["report", "match", "1", "-o", "match.pdf"]])
def test_a_command_that_reads_a_damaged_result_mends_it_first(files, touchline, tmp_path, command):
    truncate(path_of("shots"))
    done = touchline(*(tmp_path / word if word.endswith(".pdf") else word for word in command))
    assert done.returncode == 0 and "Updating dataset 'club': Shots and explanations" in done.stderr


@pytest.mark.parametrize("harm", [truncate, Path.unlink])
@pytest.mark.parametrize("table", ["events", "fixtures", "lineups", "people"])
def test_damaged_matches_are_named_and_their_files_restore_them(files, table, harm):
    before = tables()
    harm(path_of(table))
    with pytest.raises(TouchlineError, match=r"import events\.json again"):
        build("club", quiet)
    assert open_dataset("club").table("shots").height  # What is whole can still be read.
    import_files([files / "in"], "club", quiet)
    assert tables() == before


def test_lost_matches_come_back_a_few_at_a_time_and_another_match_does_not_give_them_up(files, tmp_path):
    truncate(path_of("events"))
    with pytest.raises(TouchlineError, match="It has lost 2 matches"):
        import_files([write_matches(tmp_path / "3", 3)], "club", quiet)
    (done,) = import_files([write_matches(tmp_path / "1", 1)], "club", quiet)
    assert "1 match is still lost to damage. The report names the files." in done.lines()
    assert open_dataset("club").table("imports").filter(status="skipped")["match_id"].to_list() == ["2"]
    import_files([write_matches(tmp_path / "2", 2)], "club", quiet)
    assert "skipped" not in open_dataset("club").table("imports")["status"]


def test_the_whole_batches_of_a_damaged_dataset_can_go_on_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(draft, "BATCH", 1)
    import_files([write_matches(tmp_path / "in", 1, 2)], "club", quiet)
    truncate(path_of("events", 1))
    build("club", quiet, without_lost=True)
    assert open_dataset("club").table("matches")["match_id"].to_list() == ["1"]


def test_damaged_ratings_are_restored_by_their_file_even_when_the_events_are_damaged_too(files):
    before = tables()
    truncate(path_of("outside_ratings"))
    with pytest.raises(TouchlineError, match="lost its ratings: link those files again"):
        build("club", quiet)
    link_files([files / "ratings.csv"], "club", quiet)
    assert tables() == before

    truncate(path_of("outside_ratings"))
    truncate(path_of("events"))
    assert "It has lost its ratings: link those files again." in import_files([files / "in"], "club", quiet)[0].lines()
    link_files([files / "ratings.csv"], "club", quiet)
    assert tables() == before


def test_damaged_corrections_are_named_and_the_earlier_ones_outlive_their_file(files, home):
    truncate(home / "club" / corrections.TABLES[corrections.LINKS].file)
    for command in (
        lambda: build("club", quiet),
        lambda: import_files([files / "in"], "club", quiet),
        lambda: link_files([files / "ratings.csv"], "club", quiet),
        lambda: correct_links(["ratings:110="], "club", quiet),
    ):
        with pytest.raises(TouchlineError, match=r"link_corrections\.parquet .* is damaged"):
            command()
    (home / "club" / corrections.TABLES[corrections.LINKS].file).unlink()
    correct_links(["ratings:110="], "club", quiet)
    assert linked() == {"109": "Nick Name"}


def test_a_damaged_manifest_has_a_spare(files, home):
    before = tables()
    truncate(home / "club" / "manifest.json")
    assert tables() == before


def test_a_workspace_of_format_1_opens_whole_and_takes_a_new_match(home, tmp_path, capsys):
    shutil.copytree(FORMAT_1, home)
    old = store.open_dataset("club")
    assert old.manifest.format_version == 1
    kept = {table: old.table(table) for table in ("fixtures", "events", "lineups", "people", "outside_ratings")}

    dataset = open_dataset("club")
    assert dataset.manifest.format_version == FORMAT_VERSION
    told = capsys.readouterr().err
    assert "Updating dataset" in told and "To add whatever the source has, import" in told
    for table, rows in kept.items():
        now = dataset.table(table).join(rows, on=rows.columns[:1], how="semi").select(rows.columns)
        assert set(rows.rows()) <= set(now.rows())
    assert linked() == {"109": "Nick Name", "110": "Amber Nine"}
    assert shortlists.read(dataset)["Summer"]["110"].note == "Quick over ten metres"

    (done,) = import_files([write_matches(tmp_path / "in", 3)], None, quiet)
    assert (done.name, done.new) == ("club", ["3"])
    assert open_dataset("club").table("players").select(pl.col("minutes").max()).item() > 250


def test_a_table_that_an_older_release_never_made_is_built_on_first_use(files):
    with draft.drafting("club", quiet) as older:
        del older.manifest.tables["excellent_from"]
        older.manifest.code = ""
    assert "excellent_from" in open_dataset("club").table_names


def test_commands_that_waited_for_a_dataset_to_be_deleted_start_afresh_or_say_so(files):
    waiting, outcomes = threading.Semaphore(0), {}

    def run(name, command):
        try:
            outcomes[name] = command(lambda stage: stage.startswith("Waiting") and waiting.release())
        except TouchlineError as error:
            outcomes[name] = str(error)

    for name, command in {
        "build": lambda progress: build("club", progress),
        "import": lambda progress: import_files([files / "in"], "club", progress)[0].new,
    }.items():
        thread = threading.Thread(target=run, args=(name, command))
        remove_dataset("club", lambda _, thread=thread: (thread.start(), waiting.acquire()))
        thread.join()
        if name == "build":
            shutil.copytree(files / "workspace" / "club", store.dataset_folder("club"))
    assert outcomes["build"].startswith("There is no dataset 'club'.") and outcomes["import"] == ["1", "2"]
