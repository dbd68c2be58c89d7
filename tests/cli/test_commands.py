import io
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import polars as pl
import pytest
from packaging.requirements import Requirement
from polars.testing import assert_frame_equal

from analytics import open_dataset
from analytics.build.importing import import_files
from analytics.queries.export import as_file
from tests.wyscout_files import write_matches

ROOT = Path(__file__).parents[2]


@pytest.fixture
def club(tmp_path):
    import_files([write_matches(tmp_path / "in", 1, 2, names={109: "=1+1", 110: "Özil"})], "club", lambda _: None)
    return open_dataset("club")


def test_import_names_what_it_skipped_and_succeeds(tmp_path, touchline):
    (write_matches(tmp_path / "in", 1) / "notes.txt").write_text("Team talk")
    done = touchline("import", tmp_path / "in")
    assert done.returncode == 0
    assert "Imported 1 match into dataset 'wyscout'" in done.stdout and "Skipped notes.txt" in done.stdout
    assert "wyscout" in touchline("datasets").stdout
    assert "up to date" in touchline("build").stdout


def test_exports_hold_the_same_table(club, tmp_path, touchline):
    players = club.table("players")
    touchline("export", "players", "-o", tmp_path / "p.parquet")
    assert_frame_equal(pl.read_parquet(tmp_path / "p.parquet"), players)
    text = pl.read_csv(io.StringIO(touchline("export", "players", "--dataset", "club").stdout), schema=players.schema)
    assert_frame_equal(text, players.with_columns(pl.col("player").replace("=1+1", "'=1+1")))
    touchline("export", "players", "-o", tmp_path / "p.XLSX")
    assert pl.read_excel(tmp_path / "p.XLSX", columns=["player"])["player"].to_list() == players["player"].to_list()
    assert b"<f>" not in zipfile.ZipFile(tmp_path / "p.XLSX").read("xl/worksheets/sheet1.xml")


def test_simulated_exports_say_so(demo):
    assert set(pl.read_csv(as_file(demo.table("teams"), ".csv", demo))["data"]) == {"simulated"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["import"], "Say what to import"),
        (["import", "nowhere.zip"], "nowhere.zip: there is no such file"),
        (["export", "goals"], "has no table 'goals'"),
        (["export", "shots", "-o", "shots.pdf"], "shots.pdf: the name must end in"),
        (["export", "shots", "-o", "no/such/folder.csv"], "folder.csv: No such file or directory"),
        (["build", "--dataset", "other"], "There is no dataset 'other'. There are: club."),
    ],
)
def test_errors_are_short_and_name_their_cause(club, touchline, arguments, message):
    done = touchline(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr


def test_commands_with_nothing_to_compute_load_no_heavy_library(club):
    code = (
        "import sys; from analytics.cli.commands import cli; cli(['build'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "date." in loaded
    assert not {"polars", "numpy", "streamlit"} & set(loaded)


def test_requirements_pin_what_the_project_declares():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {r.name: r for r in map(Requirement, project["dependencies"])}
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pinned = {r.name: r for r in (Requirement(line) for line in lines if not line.startswith("#"))}
    assert pinned.keys() == declared.keys()
    for name, pin in pinned.items():
        (version,) = pin.specifier
        assert version.operator == "==" and version.version in declared[name].specifier
        assert str(pin.marker) == str(declared[name].marker)
