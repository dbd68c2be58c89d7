import numpy as np
import polars as pl
import pytest
from scipy.stats import poisson
from sklearn.metrics import brier_score_loss, log_loss

from analytics.evaluation.agreement import correlation
from analytics.evaluation.forecasts import _skellam
from analytics.evaluation.scores import paired_gain, scores


@pytest.mark.parametrize("seed", range(3))
def test_scores_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    xg = random.beta(1, 8, 500)
    goals = random.random(500) < xg
    found = scores(goals, xg)
    assert (found["log_loss"], found["brier"]) == pytest.approx((log_loss(goals, xg), brier_score_loss(goals, xg)))
    gaps = (goals - xg)[np.argsort(xg)].reshape(10, 50).mean(axis=1)
    assert found["ece"] == pytest.approx(np.abs(gaps).mean())


def test_a_gain_in_one_match_alone_is_not_sure_however_many_shots_it_had():
    matches = pl.Series(np.arange(20).repeat(50)).cast(pl.String)
    lucky = paired_gain((matches == "3").to_numpy().astype(float), np.zeros(1000), matches)
    assert lucky["low"] == 0 < lucky["gain"] == 0.05 < lucky["high"]


def test_a_correlation_within_groups_ignores_what_lies_between_them():
    group, step = np.arange(2).repeat(3), np.tile([0.0, 1.0, 2.0], 2)
    a, b = 100 * group + step, 100 * group - step
    assert np.corrcoef(a, b)[0, 1] > 0.99
    assert correlation(a, b, group, np.ones((1, 6))) == pytest.approx([-1])


def test_skellam_is_the_sum_over_scorelines():
    scorelines = np.outer(poisson.pmf(range(30), 1.9), poisson.pmf(range(30), 0.8))
    plain = np.tril(scorelines, -1).sum(), np.trace(scorelines), np.triu(scorelines, 1).sum()
    assert _skellam(np.array([0.8, 1.9]))[0] == pytest.approx(plain)
