import polars as pl
import pytest

from analytics.models.passing.moves import move_paths
from analytics.models.passing.neighbour_values import search
from analytics.models.passing.plays import plays
from tests.incidents import actions, event, pass_, shot


def plays_of(rows, xg):
    played = actions(*rows)
    return plays(played, played.filter(type="shot").with_columns(xg=pl.Series(xg, dtype=pl.Float64)))


def test_every_pass_of_a_move_gets_its_outcome_and_the_last_is_the_key_pass():
    table = plays_of([pass_(), pass_(), shot(), pass_(team="B"), event("out")], [0.3])
    assert table.select("outcome", "key_pass").rows() == [(0.3, False), (0.3, True), (0, False)]


def test_the_thesis_figure_12():
    """Similar passes led to 0.7, 0.2 and a lost ball, so the pass is worth 0.3, whatever came of it."""
    rows = [row | {"match_id": match} for match in "abd" for row in (pass_(), shot())]
    rows += [pass_(match_id="c"), pass_(match_id="c", success=False), event("out", match_id="c")]
    rows += [pass_(match_id="e"), pass_(match_id="e", to=(None, None))]  # The whistle cuts this move.
    values = search(plays_of(rows, [0.7, 0.2, 0.9]).lazy(), pl.lit(True))["ppv"].to_list()
    assert values[2] == pytest.approx(0.3)
    assert values[4:] == [0, pytest.approx(0.45), None]


def test_a_moves_path_has_a_point_for_each_pass_and_each_dribble():
    table = plays_of([pass_((10, 10), (20, 10)), pass_((20, 10), (30, 10)), pass_((35, 10), (50, 10))], [])
    assert move_paths(table, 40).path(2)[:, 0].tolist() == [10, 20, 30, 35, 50]
    capped = move_paths(table, 3)
    assert capped.path(2)[:, 0].tolist() == [30, 35, 50]
    assert capped.ends[2].tolist() == [10, 10, 50, 10]
