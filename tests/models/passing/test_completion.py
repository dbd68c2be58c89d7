import polars as pl
import pytest

from analytics.football.folds import fold_of
from analytics.models.passing.completion import completion_rates, with_expected
from tests.incidents import events, pass_

IDS = pl.Series("match_id", [str(number) for number in range(30)])


def expected(passes):
    rates = completion_rates(passes.lazy(), IDS.to_frame())
    return with_expected(passes.lazy(), rates.lazy(), IDS).collect()


@pytest.fixture(scope="module")
def passes():
    """Backward passes always arrive. Half of the forward ones are cut out after two metres."""
    match = events(*[pass_(to=(40, 34)), pass_(to=(70, 34)), pass_(to=(52, 34), success=False)] * 40)
    return IDS.to_frame().join(match.drop("match_id"), how="cross")


def test_direction_counts_and_where_a_pass_was_cut_out_does_not(passes):
    rates = dict(expected(passes).group_by("end_x").agg(pl.mean("expected_completion")).rows())
    assert rates[52] == rates[70] == pytest.approx(0.5, abs=0.01) and rates[40] > 0.99


def test_a_match_is_judged_by_other_folds_and_too_few_say_nothing(passes):
    own_fold = fold_of(passes["match_id"]) == fold_of(IDS)[0]
    spoilt = passes.with_columns(success=pl.col("success") & ~own_fold)
    before, after = (expected(rows).filter(match_id="0")["expected_completion"] for rows in (passes, spoilt))
    assert before.equals(after)
    assert expected(passes.head(600))["expected_completion"].count() == 0
