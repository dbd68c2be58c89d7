import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analytics.models.passing.neighbour_values import estimate, search
from analytics.models.passing.plays import plays
from tests.incidents import actions, event, pass_, shot


def plays_of(*rows, xg=()):
    played = actions(*rows)
    return plays(played, played.filter(type="shot").with_columns(xg=pl.Series(xg, dtype=pl.Float64)))


def test_spv_shares_a_moves_worth_among_its_passes():
    """Moves that stop after one pass come to nothing, and those that go on come to 0.4, so the second pass earns it."""
    first, second = pass_((20, 34), (40, 34)), pass_((40, 34), (90, 34))
    rows = [row for _ in range(110) for row in (first, second, shot(), first, event("out"))]
    rows = [row | {"match_id": match} for match in "ad" for row in rows]
    table = plays_of(*rows, xg=[0.4] * 220)
    assert table["fold"].n_unique() == 2
    values = search(table.lazy(), pl.lit(True))
    for method in ("spv_dtw", "spv_frechet"):
        assert values[method][:2].to_list() == pytest.approx([0, 0.2], abs=1e-6)


def test_added_matches_get_the_values_that_a_whole_search_gives_them(demo):
    table, last = demo.scan("plays").head(15_000), pl.col("match_id") == demo.table("plays")["match_id"][9_000]
    assert_frame_equal(search(table, last), search(table, pl.lit(True)).filter(last), check_exact=True)


def test_estimates_follow_the_search(demo):
    table = demo.scan("plays").head(20_000)
    estimated, found = estimate(table, pl.lit(True)), demo.scan("neighbour_values").head(20_000).collect()
    assert pl.select(pl.corr(estimated["ppv"], found["ppv"])).item() > 0.8
    assert set(estimated["ppv"].filter(~table.collect()["completed"])) == {0}
