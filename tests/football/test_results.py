import numpy as np
import polars as pl
import pytest

from analytics.football.folds import fold_of
from analytics.football.results import replayed_chances, result_chances

MATCHES = pl.DataFrame({"match_id": ["m", "blank"], "home_team_id": "A", "away_team_id": "B"})


def chances(*shots):
    table = pl.DataFrame(shots, schema=["team_id", "attack_id", "xg"], orient="row").with_columns(match_id=pl.lit("m"))
    return replayed_chances(MATCHES, table).rows()


def test_results_follow_from_the_chances():
    assert chances(("A", 1, 0.5), ("B", 2, 0.2)) == [pytest.approx((0.4, 0.5, 0.1)), (0, 1, 0)]


def test_a_shot_and_its_rebound_cannot_both_score():
    certain = ("B", 9, 1.0)
    assert chances(("A", 1, 0.5), ("A", 1, 0.5), certain)[0] == pytest.approx((0, 0.75, 0.25))
    assert chances(("A", 1, 0.5), ("A", 2, 0.5), certain)[0] == pytest.approx((0.25, 0.5, 0.25))


def season(size, telling):
    """Each side has eight shots. With `telling` 1 the goals come of them, and with 0 of any side's."""
    random = np.random.default_rng(0)
    xg = np.repeat(random.uniform(0.03, 0.35, (size, 2, 1)), 8, axis=2)
    goals = (random.random(xg.shape) < telling * xg + (1 - telling) * xg.mean()).sum(axis=2)
    ids = np.arange(size).astype(str)
    sides = {"home_team_id": "A", "away_team_id": "B", "home_goals": goals[:, 0], "away_goals": goals[:, 1]}
    shots = {"match_id": ids.repeat(16), "team_id": np.tile(np.repeat(["A", "B"], 8), size), "xg": xg.ravel()}
    return pl.DataFrame({"match_id": ids, **sides}), pl.DataFrame(shots).with_row_index("attack_id")


@pytest.mark.parametrize("telling", [1, 0.4])
def test_favourites_win_as_often_as_is_said_however_much_the_shots_tell(telling):
    matches, shots = season(6000, telling)
    found = matches.hstack(result_chances(matches, shots)).sort("home_win")
    for fifth in found.iter_slices(1200):
        assert fifth["home_win"].mean() == pytest.approx((fifth["home_goals"] > fifth["away_goals"]).mean(), abs=0.035)


def test_a_matchs_own_result_never_moves_its_chances():
    matches, shots = season(200, 1)
    own = fold_of(matches["match_id"]) == 2
    told = matches.with_columns(home_goals=pl.when(own).then(9).otherwise("home_goals"))
    before, after = result_chances(matches, shots), result_chances(told, shots)
    assert before.filter(own).equals(after.filter(own)) and not before.equals(after)
    assert before.sum_horizontal().to_list() == pytest.approx([1] * 200)
