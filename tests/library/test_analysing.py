import doctest
import re
import subprocess
import sys
from pathlib import Path

import kloppy
import pandas as pd
import polars as pl
import pytest
from kloppy import statsbomb
from polars.testing import assert_frame_equal

import analytics
from analytics import TouchlineError, TouchlineWarning, analyse, reports
from analytics.build.in_memory import in_memory
from tests.derby import derby_fixture, intake  # noqa: F401

ROOT = Path(__file__).parents[2]
TEMPLATE = ROOT / "data" / "events-template.csv"
KLOPPY = Path(kloppy.__file__).with_name("tests") / "files"
pytestmark = pytest.mark.filterwarnings("ignore::analytics.TouchlineWarning")


def kloppy_files(match):
    return [KLOPPY / f"statsbomb_{match}_{part}.json" for part in ("event", "lineup")]


def test_every_table_is_the_one_that_an_import_stores(derby):
    held = in_memory(intake())
    assert held.table_names == derby.table_names
    for name in derby.table_names:
        assert_frame_equal(held.table(name), derby.table(name))
    assert reports.match_pdf(held, "derby", "pva") == reports.match_pdf(derby, "derby", "pva")


def test_a_path_and_both_kinds_of_frame_give_the_same_shots_and_touch_no_workspace(home):
    sources = (str(TEMPLATE), [TEMPLATE], pl.read_csv(TEMPLATE), pl.scan_csv(TEMPLATE), pd.read_csv(TEMPLATE))
    first, *others = (analyse(source) for source in sources)
    for other in others:
        assert other.table("shots")["xg"].to_list() == first.table("shots")["xg"].to_list()
    assert analytics.player_metrics(first)["goals"].sum() == first.table("shots")["goal"].sum() > 0
    assert not home.exists() and not first.folder.exists()


def test_kloppy_datasets_give_the_shots_of_their_files():
    loaded = [statsbomb.load(*kloppy_files(match)) for match in (15986, 3788741)]
    both, one = analyse(loaded), analyse(kloppy_files(15986))
    assert both.table("matches").height == 2
    assert set(one.table("shots")["event_id"]) < set(both.table("shots")["event_id"])
    with pytest.raises(TouchlineError, match="Give each match once"):
        analyse(loaded[:1] * 2)


def test_keywords_answer_what_a_table_leaves_open():
    shots = pl.DataFrame({"team": ["A", "B"], "Aktion": ["Tor", "shot"], "x": [90, 80], "y": [25, 50]})
    with pytest.raises(TouchlineError, match=r"Aktion|Tor"):
        analyse(shots)
    read = analyse(shots, columns={"Aktion": "type"}, words={"Tor": "goal"}, axes="100x100,y-down").table("shots")
    assert read.select("x", "y", "goal").rows() == [(94.5, 51, True), (84, 34, False)]


def test_a_skipped_file_is_a_warning(tmp_path):
    (tmp_path / "notes.json").write_text("{}")
    with pytest.warns(TouchlineWarning, match=r"Skipped .*notes\.json"):
        analyse([TEMPLATE, tmp_path / "notes.json"])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("nowhere.csv", "nowhere.csv"),
        ([], "nothing to analyse"),
        (None, "type NoneType"),
        ({"x": [1]}, "type dict"),
        (pl.DataFrame({"price": [1]}), "No match could be imported from frame"),
        (pd.DataFrame(), "No match could be imported from frame"),
        ([TEMPLATE, *kloppy_files(15986)], "several providers"),
    ],
)
def test_bad_input_names_its_cause(source, cause):
    with pytest.raises(TouchlineError, match=cause):
        analyse(source)


def test_an_unknown_table_lists_the_others():
    with pytest.raises(TouchlineError, match=r"no table 'shoots'.*shots"):
        analyse(TEMPLATE).table("shoots")


def test_analysing_a_match_loads_no_library_that_it_does_not_need():
    program = "import sys, analytics; analytics.analyse(sys.argv[1:]).table('shots'); print(*sys.modules)"
    command = [sys.executable, "-c", program, *kloppy_files(15986)]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT).stdout.split()
    assert {"shap", "xgboost", "sklearn", "pandas", "kloppy", "matplotlib", "plotly"}.isdisjoint(loaded)


@pytest.mark.parametrize("name", ["analyse", "expected_goals", "explain"])
def test_the_example_in_a_docstring_runs(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = doctest.DocTestFinder().find(getattr(analytics, name))
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed


def test_the_examples_of_the_guide_run(demo, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("TOUCHLINE_HOME", str(demo.folder.parent))
    monkeypatch.setenv("MPLBACKEND", "agg")
    examples, names = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text("utf-8"), re.S), {}
    for example in examples:
        exec(example, names)
    assert names["scored"]["xg"].between(0, 1).all()
