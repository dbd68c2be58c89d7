"""An explanation names what moved the value, and never credits what should hurt."""

import numpy as np
import polars as pl
import pytest

from analytics.evaluation.reasons import against_football
from analytics.models.xg import training
from analytics.models.xg.explanations import in_points
from analytics.models.xg.inputs import FACTOR_OF, INPUTS, model_inputs
from analytics.models.xg.model import from_row, shipped
from analytics.models.xg.reasons import REASONS, leading_reasons
from analytics.narrative.shots import in_words
from tests.incidents import chances_of, event, pass_, shot


def explained(model, chances):
    shap = model.shap(model_inputs(chances).to_numpy()).hstack(chances.select("match_id", "event_id"))
    return in_points(shap, ["match_id", "event_id"]).with_columns(model=pl.lit("xg"))


def test_every_input_has_one_reason_and_every_reason_one_factor():
    assert sorted(name for reason in REASONS.values() for name in reason.inputs) == sorted(INPUTS)
    assert all(len({FACTOR_OF[name] for name in reason.inputs}) == 1 for reason in REASONS.values())


def test_a_factor_is_named_after_what_pushed_it_the_way_that_it_went():
    values = np.zeros((2, len(INPUTS)))
    for name, pushes in {"pass_through": (0.5, 0.5), "cross": (-0.3, -0.1), "pass_length": (-0.4, -0.1)}.items():
        values[:, INPUTS.index(name)] = pushes
    assert leading_reasons(values)["assist_reason"].to_list() == ["pass_length", "through_ball"]


def test_every_reason_has_words_whatever_is_unrecorded(demo):
    points = pl.DataFrame({"factor": "any", "reason": list(REASONS), "contribution": 0.1})
    table = pl.concat([demo.table("chances")[::301], chances_of(shot())], how="vertical_relaxed")
    for row in range(table.height):
        assert not in_words(points, table[row])["phrase"].str.contains("None|nan").any()


def test_no_stored_explanation_goes_against_football(demo):
    counts = against_football(demo.table("explanations"), demo.table("chances"))
    assert counts["named"].sum() > 10_000 and counts["contrary"].sum() == 0
    turned = demo.table("explanations").with_columns(-pl.col("contribution"))
    assert against_football(turned, demo.table("chances"))["contrary"].equals(counts["named"])


@pytest.mark.parametrize("borrowing", [False, True])
def test_handicaps_never_help_even_if_the_data_says_so(demo, monkeypatch, borrowing):
    monkeypatch.setattr(training, "ROUNDS", 60)
    random, table = np.random.default_rng(0), demo.table("chances")
    pressed = pl.Series(random.choice([0, 1, np.nan], table.height), dtype=pl.Float32).fill_nan(None)
    table = table.with_columns(pressed=pressed)
    handicaps = model_inputs(table).select(pl.sum_horizontal("pressed", "challenged", "weak_foot")).to_series()
    table = table.with_columns(goal=pl.col("goal") | (random.random(table.height) < 0.1 * handicaps.to_numpy()))
    model = training.adapt(from_row(shipped(0)), table, 0) if borrowing else training.learn(table)
    counts = against_football(explained(model, table), table)
    assert counts.filter(pl.col("rule").str.contains("weaker|challenge|Pressure"))["contrary"].sum() == 0
    for name in ("pressed", "challenged"):
        free, hindered = (model.logit(model_inputs(table.with_columns(**{name: n})).to_numpy()) for n in (0.0, 1.0))
        assert (hindered <= free + 1e-9).all()


def test_a_counter_attack_is_known_from_the_events_before_the_shot():
    assert chances_of(pass_(counter=True), shot())["counter"].item() == 1
    assert chances_of(pass_(), shot(counter=True))["counter"].item() == 0
    assert chances_of(pass_(counter=True), pass_(seconds=15), shot())["counter"].item() == 0


def test_where_few_passes_were_tagged_a_shot_without_one_has_no_recorded_build_up():
    table = chances_of(pass_(), pass_(), shot(), event("foul", team="B"), shot(seconds=600))
    assert table["shots_alone"].to_list() == [0, 1]
