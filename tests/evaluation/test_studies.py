"""The studies as `touchline evaluate` runs them."""

import json
import shutil

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics import open_dataset
from analytics.build.importing import import_files
from analytics.evaluation import agreement, classifiers, findings, forecasts, halves, searches
from analytics.evaluation.players import regulars
from analytics.evaluation.studies import STUDIES, Study, evaluate, stored_results
from analytics.evaluation.study import Lacking
from analytics.models.passing import boosted
from analytics.models.xg import training
from analytics.store.draft import drafting
from tests.queries.views import shown
from tests.readers import table_files
from tests.wyscout_files import write_matches

XG_TABS = ("accuracy", "reasons", "gains", "classifiers")


def quiet(_):
    pass


def untuned(grid):
    return {setting: values[:1] for setting, values in grid.items()}


@pytest.fixture
def copy(demo, home, monkeypatch):
    """The demo, to be written to, with fewer trees and samples than the studies really use."""
    shutil.copytree(demo.folder, home / "demo")
    tuned = classifiers.CLASSIFIERS
    for module, name, value in [
        (training, "ROUNDS", 20),
        (boosted, "ROUNDS", 8),
        (classifiers, "CLASSIFIERS", {name: (make, untuned(grid)) for name, (make, grid) in tuned.items()}),
        (searches, "SAMPLE", 40),
        (searches, "LONG_MOVES", 100),
    ]:
        monkeypatch.setattr(module, name, value)
    halves.refitted.cache_clear()
    return open_dataset("demo")


def test_every_study_runs_or_says_what_to_link(copy):
    results = evaluate("demo", quiet)
    lacking = {study for study, found in results.items() if "lacking" in found}
    assert lacking == {"pass_ratings", "pass_market", "search_gap"}
    assert all("touchline link" in results[study]["lacking"] for study in lacking)
    assert stored_results(open_dataset("demo")) == (results, True)
    assert all(study.title in findings.as_text(results) for study in STUDIES.values())

    losses = {row["method"].split(":")[0]: row["log_loss"] for row in results["pass_forecast"]["forecast"]}
    assert losses["Best"] < losses["Results' frequencies"]
    chances = open_dataset("demo").table("forecasts").filter(method="best")
    assert chances.height == 66
    assert (chances["home"] + chances["draw"] + chances["away"]).to_list() == pytest.approx([1] * 66)
    assert results["pass_sense"]["sense"][0]["mean_cost"] > 0
    assert results["weekly"]["weekly"][0]["gain"] > 0
    assert open_dataset("demo").table("forecasts").filter(method="weekly").height == 264
    assert all(0.6 < check["observed"] <= 1 for check in results["outlook"]["outlook"])
    assert results["styles"]["style_halves"][0]["found_first"] > 0.25
    for part, study in (("ahead", "weekly"), ("ahead", "outlook"), ("styles", "")):
        assert "**" in shown(open_dataset("demo"), "models", part=part, study=study).markdown[0].value
    assert not any(rule["contrary"] for rule in results["xg_reasons"]["reasons"])
    checks = [check for table in results["promises"].values() for check in table]
    assert len(checks) > 12 and sum(check["holds"] == "No" for check in checks) <= 2

    assert results["value_ledger"]["ledger_gaps"][0]["ledger_gap"] < 0.001
    assert all(row["shrunk_error"] < row["plain_error"] for row in results["value_ratings"]["value_shrinking"])
    _, by_xg, by_placement = (row["log_loss"] for row in results["value_keepers"]["post_shot"])
    assert by_placement < by_xg

    parts = {"xg": XG_TABS, "pass": ("methods", "sense", "forecast", "search"), "odds": ("",)}
    for part, tabs in (parts | {"value": ("rivals", "shrinking", "ledger", "keepers")}).items():
        for study in tabs:
            assert "**" in shown(open_dataset("demo"), "models", part=part, study=study).markdown[0].value


def test_the_forecast_knows_nothing_of_the_matches_that_it_forecasts(copy):
    before = pl.DataFrame(forecasts.forecast(copy)["forecasts"])
    later = pl.col("match_id").is_in(before["match_id"].implode())

    def told(table, **changes):
        return draft.get(table).with_columns(pl.when(later).then(v).otherwise(n).alias(n) for n, v in changes.items())

    with drafting("demo", quiet) as draft:
        draft.put("matches", told("matches", home_goals=9, away_goals=0))
        draft.put("chances", told("chances", goal=~pl.col("goal")))
        draft.put("actions", told("actions", goal=pl.col("type") == "shot", end_x=105 - pl.col("end_x")))
        draft.put("appearances", told("appearances", minutes=1.0))
    assert_frame_equal(pl.DataFrame(forecasts.forecast(open_dataset("demo"))["forecasts"]), before)


def test_a_baseline_is_not_mistaken_for_a_players_own_column_of_that_name(demo):
    players = regulars(demo)
    assert players["height"].null_count() == 0
    assert (players["height"] < players["completed"]).all()  # Each completed pass counts for less than one.


def test_a_rating_that_follows_one_method_is_found_to(copy):
    players = regulars(copy)
    noise = np.random.default_rng(0).normal(0, 0.1 * players["pva"].std(), players.height)
    with drafting("demo", quiet) as draft:
        rated = players.select("player_id", vision=pl.col("pva") + noise, passing="completed")
        draft.put("player_ratings", pl.concat([draft.get("player_ratings"), rated], how="diagonal_relaxed"))
    rows = {row["method"]: row for row in agreement.ratings(open_dataset("demo"))["ratings"]}
    assert rows["PVA"]["vision"] > 0.98
    assert rows["PVA"]["low"] > 0
    assert rows["Completed passes"]["passing"] == pytest.approx(1)


def test_a_small_dataset_gets_json_that_says_what_each_study_lacks(touchline, tmp_path):
    import_files([write_matches(tmp_path / "in", 1)], "club", quiet)
    results = json.loads(touchline("evaluate", "--json").stdout)
    assert results["xg"]["accuracy"][1]["shots"] > 0
    assert "dated matches" in results["pass_forecast"]["lacking"]

    import_files([write_matches(tmp_path / "more", 2)], "club", quiet)
    assert not stored_results(open_dataset("club"))[1]


@pytest.mark.parametrize(("matches", "outcomes"), [(1, ["goal", "saved"]), (40, ["saved"])])
def test_classifiers_are_not_compared_on_one_match_or_without_goals(home, tmp_path, monkeypatch, matches, outcomes):
    monkeypatch.setattr(classifiers, "FEWEST_SHOTS", 10)
    shots = [
        table_files.row("shot", "R9", minute, match_id=f"m{match}", outcome=outcome)
        for match in range(matches)
        for minute in range(1, 11)
        for outcome in outcomes
    ]
    import_files([table_files.write(tmp_path / "shots.csv", shots)], "club", quiet)
    with pytest.raises(Lacking, match="goals and misses in each"):
        classifiers.compare(open_dataset("club"))


def test_a_figure_that_cannot_be_computed_is_null(home, tmp_path, monkeypatch):
    found = {"sense": [{"mean_lost": np.nan, "backward_share": -np.inf}]}
    monkeypatch.setitem(STUDIES, "pass_sense", Study("Football sense", lambda _: found))
    import_files([write_matches(tmp_path / "in", 1)], "club", quiet)
    results = evaluate("club", quiet)
    assert results["pass_sense"]["sense"] == [{"mean_lost": None, "backward_share": None}]
    assert stored_results(open_dataset("club"))[0] == results
