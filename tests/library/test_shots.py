import numpy as np
import pandas as pd
import polars as pl
import pytest

from analytics import TouchlineError, expected_goals
from analytics.football.folds import fold_of
from analytics.models.xg import model


def xg(axes=None, **columns):
    return expected_goals(pl.DataFrame(columns), axes=axes)["xg"].to_list()


def test_a_pandas_frame_keeps_its_index_and_columns_and_is_left_as_it_was():
    shots = pd.DataFrame({"x": [99, None, 80], "y": [34, 30, 20], "note": [{"a": 1}, 2, "b"]}, index=[7, 7, 3])
    scored = expected_goals(shots)
    pd.testing.assert_frame_equal(scored.drop(columns="xg"), shots)
    assert scored["xg"].dropna().tolist() == xg(x=[99, 80], y=[34, 20])
    assert scored["xg"].isna().tolist() == [False, True, False]


def test_a_lazy_frame_stays_lazy_and_an_empty_one_empty():
    assert expected_goals(pl.LazyFrame({"x": [99], "y": [34]})).collect()["xg"].to_list() == xg(x=[99], y=[34])
    assert xg(x=[], y=[]) == []


def test_a_shot_is_worth_the_same_whatever_stands_beside_it_and_on_either_wing():
    x, y = np.random.default_rng(0).uniform((60, 0), (105, 68), (40, 2)).round(1).T
    together = xg(x=x, y=y)
    assert [xg(x=[a], y=[b])[0] for a, b in zip(x, y, strict=True)] == pytest.approx(together)
    assert xg(x=x, y=68 - y) == pytest.approx(together, rel=1e-4)


def test_xg_falls_with_distance_and_knows_headers_and_penalties():
    line = xg(x=np.arange(104, 40, -1), y=[34] * 64)
    assert line == sorted(line, reverse=True) and line[-1] < 0.01
    words = {"body_part": ["Right Foot", "Head", None], "situation": ["Open Play", "open_play", "Penalty"]}
    kicked, headed, penalty = xg(x=[94] * 3, y=[34] * 3, **words)
    assert headed < xg(x=[94], y=[34], situation=["open_play"])[0] < kicked < 0.4 and 0.7 < penalty < 0.8


def test_other_scales_are_named():
    assert xg("statsbomb", x=[108], y=[40]) == pytest.approx(xg(x=[94], y=[34]))
    assert xg("1x1", x=[0.9], y=[0.5]) == pytest.approx(xg(x=[94.5], y=[34]))


def test_a_match_of_the_open_data_is_scored_by_the_one_model_that_never_saw_it():
    seen = pl.Series(model.shipped(0)["matches"][:50])
    scored = pl.DataFrame({"fold": fold_of(seen), "xg": xg(x=[94] * 50, y=[34] * 50, match_id=seen.cast(int))})
    assert scored.n_unique() == scored["xg"].n_unique() == scored["fold"].n_unique() > 1


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"x": [90]}, 'have no "y"'),
        ({"x": ["near"], "y": [30]}, 'Column "x" must hold numbers, and holds "near"'),
        ({"x": [[90, 30]], "y": [30]}, 'Column "x" must hold numbers'),
        ({"x": [90, 115], "y": [30, 40]}, r'Row 1 is at \(115, 40\).*axes="statsbomb"'),
        ({"x": [float("inf")], "y": [30]}, "Row 0"),
        ({"x": [0.9, 0.8], "y": [0.5, 0.4]}, "between 0 and 1"),
        ({"x": [90], "y": [30], "body_part": ["knee"]}, '"knee", which is none of right_foot'),
        ({"x": [90], "y": [30], "axes": "yards"}, "axes='yards' is not a pitch"),
    ],
)
def test_bad_input_names_its_cause(columns, cause):
    with pytest.raises(TouchlineError, match=cause):
        xg(**columns)


def test_only_frames_are_taken():
    with pytest.raises(TouchlineError, match="type list"):
        expected_goals([(90, 30)])
