import numpy as np
import polars as pl
import pytest

from analytics.football.folds import FOLDS, fold_of
from analytics.models.passing.zpv import COARSE, FINE, zone_values, zpv
from tests.incidents import actions, event, pass_, shot

FOLD = fold_of(pl.Series(["m"]))[0]
OTHER = (FOLD + 1) % FOLDS


def worth(rows, method, at, fold=OTHER, grid=COARSE):
    return zone_values(actions(*rows).lazy())[method][fold][int(grid.zone(*at))]


def test_zones_are_numbered_upwards_and_the_lines_belong_to_the_pitch():
    assert (COARSE.shape, FINE.shape) == ((21, 17), (105, 68))
    assert COARSE.zone(np.array([0, 0, 5, 105]), np.array([0, 4, 0, 68])).tolist() == [0, 1, 17, 356]


@pytest.mark.parametrize(
    ("then", "value"),
    [
        (shot(goal=True, seconds=25), 1),
        (shot(goal=True, seconds=25.1), 0),
        (shot(goal=True, team="B"), 0),
        (event("touch", team="B", own_goal=True), 1),
        (event("touch", own_goal=True), 0),
        (shot(goal=True, period=2, seconds=11), 0),
    ],
    ids=["in time", "too late", "conceded", "their own goal", "our own goal", "next half"],
)
def test_a_zone_is_worth_the_goals_within_fifteen_seconds(then, value):
    assert worth([pass_((20, 10), seconds=10), then], "zpv_15s", (20, 10)) == value


def test_a_match_does_not_value_its_own_zones():
    assert worth([pass_((20, 10)), shot(goal=True)], "zpv_15s", (20, 10), fold=FOLD) == 0


@pytest.mark.parametrize(("misses", "value"), [(7, 0), (9, 0.25)])
def test_grid_xg_needs_more_than_ten_shots_and_leaves_penalties_out(misses, value):
    rows = [*[shot(goal=True)] * 3, *[shot()] * misses, shot(goal=True, restart="penalty")]
    assert worth(rows, "zpv_xg", (94, 34)) == value


def test_a_pass_is_worth_its_destination_less_its_origin():
    zones = zone_values(actions(pass_((20, 10)), shot(seconds=30), shot(goal=True, seconds=60)).lazy())
    passes = pl.DataFrame(
        [(20, 10, 94, 34, True), (94, 34, 20, 10, True), (20, 10, 94, 34, False), (20, 10, None, None, True)],
        schema=["x", "y", "end_x", "end_y", "completed"],
        orient="row",
    )
    assert zpv(passes.with_columns(fold=OTHER), zones)["zpv_15s"].to_list() == [0.5, -0.5, 0, None]
