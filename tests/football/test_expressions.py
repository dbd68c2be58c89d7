import polars as pl

from analytics.football.expressions import in_order


def test_rows_are_put_in_order_and_ties_keep_theirs():
    rows = pl.DataFrame({"period": [2, 1, None, 1], "event": ["a", "b", "c", "d"]})
    ordered = in_order(rows, "period")
    assert ordered["event"].to_list() == ["c", "b", "d", "a"]
    assert in_order(ordered, "period") is ordered
