"""Whatever befalls a build, the last good one stays whole and the next command works."""

import errno
import multiprocessing
import os
import random
import shutil
import signal
import subprocess
import sys
from itertools import count

import pytest

from analytics import TouchlineError, dataset_names, open_dataset
from analytics.build.importing import import_files, remove_matches
from analytics.build.linking import link_files
from analytics.build.runner import build
from analytics.store.removal import remove_dataset
from tests.wyscout_files import write_matches

KILLS = 20


def quiet(_):
    pass


def contents():
    """Every table of the current build, as it is stored."""
    dataset = open_dataset("club")
    tables = set(dataset.table_names) - {"kept_lists"}  # They stand in the order in which they came.
    return {table: [path.read_bytes() for path in dataset.paths(table)] for table in tables}


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """A workspace with one match, the files of a second, and the tables before and after importing it."""
    folder = tmp_path_factory.mktemp("crashes")
    first, second = (write_matches(folder / str(match_id), match_id) for match_id in (1, 2))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(folder / "work"))
        import_files([first], "club", quiet)
        before = contents()
        shutil.copytree(folder / "work", folder / "start")
        import_files([second], "club", quiet)
        return folder / "start", second, before, contents()


@pytest.fixture
def club(builds, home):
    shutil.copytree(builds[0], home)
    return builds[1:]


# It counts the import's operations on the workspace, and kills it just before the one that it is given.
KILLED_IMPORT = """
import os, signal, sys
from analytics.build.importing import import_files
os.environ["TOUCHLINE_HOME"], seen = home, []
def watch(event, arguments):
    if event in ("open", "os.rename", "os.remove") and str(arguments[0]).startswith(home):
        seen.append(event)
        if len(seen) == moment:
            os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(watch)
import_files([files], "club", lambda _: None)
operations.value = len(seen)
"""


@pytest.mark.skipif(os.name == "nt", reason="It needs SIGKILL and fork.")
def test_an_import_killed_at_twenty_random_moments(builds, home):
    start, files, before, after = builds
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(
        ["analytics.build.importing", "numba", "scipy.stats", "sklearn.cluster", "xgboost"]
    )
    operations = processes.Value("i")

    def run(moment):
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(start, home)
        given = {"home": str(home), "files": files, "moment": moment, "operations": operations}
        process = processes.Process(target=exec, args=(KILLED_IMPORT, given))
        process.start()
        process.join()
        return process.exitcode

    assert run(None) == 0
    switched = []
    for moment in [*random.Random(0).sample(range(1, operations.value), KILLS - 1), operations.value]:
        assert run(moment) == -signal.SIGKILL
        assert contents() in (before, after)
        switched.append(contents() == after)
        assert build("club", quiet) == []
        if len(switched) % 5 == 0:
            import_files([files], "club", quiet)
            assert contents() == after
            assert not list(home.rglob("tables/*.partial"))
    assert any(switched) and not all(switched)


def test_a_disk_that_fills_at_any_write_is_named_and_loses_nothing(club, monkeypatch):
    files, before, after = club
    synchronise = os.fsync

    def fill_at(full):
        writes = count(1)

        def fsync(descriptor):
            last = full == "manifest" and list(open_dataset("club").folder.glob("manifest*partial"))
            if next(writes) == full or last:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            synchronise(descriptor)

        monkeypatch.setattr(os, "fsync", fsync)

    for full in (1, 8, 20, "manifest"):
        fill_at(full)
        with pytest.raises(TouchlineError, match="No space left on device"):
            import_files([files], "club", quiet)
        assert contents() == before
    monkeypatch.setattr(os, "fsync", synchronise)
    import_files([files], "club", quiet)
    assert contents() == after


def test_two_import_commands_at_once_both_arrive_in_a_new_dataset(builds):
    command = [sys.executable, "-m", "analytics", "import", "--dataset", "club"]
    running = [subprocess.Popen([*command, builds[1].with_name(match_id)]) for match_id in "12"]
    assert [process.wait() for process in running] == [0, 0]
    assert contents() == builds[3]


@pytest.mark.parametrize(
    "command",
    [
        lambda name, files: build(name, quiet),
        lambda name, files: import_files([files], name, quiet),
        lambda name, files: link_files([files], name, quiet),
        lambda name, files: remove_matches(["1"], name, quiet),
    ],
)
def test_a_newer_format_is_named_and_left_untouched(club, home, command):
    (home / "club" / "manifest.json").write_text('{"format_version": 99, "tables": 0}')
    stored = {path: path.read_bytes() for path in home.rglob("*.*")}
    with pytest.raises(TouchlineError, match=r"has format version 99.* Upgrade Touchline"):
        command("club", club[0])
    assert {path: path.read_bytes() for path in home.rglob("*.*")} == stored


def test_a_name_reaches_no_dataset_outside_the_workspace(club, home, tmp_path):
    outside = shutil.copytree(home / "club", tmp_path / "outside")
    for name in ("../outside", str(outside), "club/../../outside", "..\\outside"):
        for command in (open_dataset, lambda n: build(n, quiet), lambda n: remove_dataset(n, quiet)):
            with pytest.raises(TouchlineError, match="cannot name a dataset"):
                command(name)
    assert (outside / "manifest.json").is_file() and dataset_names() == ["club"]
