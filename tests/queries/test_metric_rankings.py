import polars as pl
import pytest

from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.metrics.positions import ANY_POSITION, POSITION_METRICS
from analytics.queries import metric_rankings, rankings
from analytics.queries.behind import listed_actions
from analytics.queries.metric_rankings import Threshold, measured, percentiles, ranking
from analytics.queries.rankings import Brief, fitting
from tests.queries.views import advice, prose, shown, tables


def test_a_percentile_is_the_share_who_are_worse_and_equals_count_half():
    players = pl.DataFrame({"xa": [1.0, 2.0, 3.0, 4.0, None], "fouls": [0, 0, 0, 9, 1]})
    placed = percentiles(players, players.head(4), ["xa", "fouls"])
    assert placed.to_dict(as_series=False) == {
        "xa_percentile": [0, 25, 50, 75, None],
        "fouls_percentile": [50, 50, 50, 0, 25],
    }


def test_a_ranking_has_the_stored_figures_and_ecom_has_the_passers_range_and_percentile(demo, scope):
    table = ranking(demo, scope, "ecom", ("tackles_90",), False)
    stored = table.join(demo.table("players").filter(scope.holds), on="player_id")
    assert stored["tackles_90"].equals(stored["tackles_90_right"])
    both = table.join(rankings.passers(demo, scope, "pva", False), on="player_id").filter(pl.col("minutes") > 450)
    assert (both["ecom_high"] - both["ecom_high_right"]).abs().max() < 1e-8
    assert both["ecom_percentile"].equals(both["percentile"])


def test_a_share_needs_ten_tries_and_its_range_stays_within_0_and_1(demo, scope):
    table = ranking(demo, scope, "aerial_success", ("aerials",), False)
    assert table["aerial_success"].is_null().equals(table["aerials"] < 10) and table["aerial_success"].count() > 20
    ranged = table.drop_nulls("aerial_success_low")
    assert ranged.select(pl.col("aerial_success").is_between("aerial_success_low", "aerial_success_high").all()).item()
    assert ranged["aerial_success_low"].min() >= 0 and ranged["aerial_success_high"].max() <= 1


def test_the_best_come_first_where_low_is_good(demo, scope):
    assert ranking(demo, scope, "loss_rate", (), False)["loss_rate"].drop_nulls().is_sorted()


def test_a_teams_ranking_moves_no_percentile(demo, scope):
    team = scope.for_team(demo.table("teams")["team_id"][0])
    both = measured(demo, team, ("xa_90",)).join(measured(demo, scope, ("xa_90",)), on=["player_id", "team"])
    assert both.height > 10 and both["xa_90_percentile"].equals(both["xa_90_percentile_right"])


def test_thresholds_height_and_side(demo, scope):
    table = ranking(demo, scope, "xa_90", ("fouls_90",), False)
    limits = [Threshold("xa_90", "percentile", 70), Threshold("fouls_90", "most", 1.5)]
    passing, _ = metric_rankings.passing_thresholds(table, limits)
    assert passing["xa_90_percentile"].min() >= 70 and passing["fouls_90"].max() <= 1.5
    assert passing["rank"].to_list() == list(range(1, passing.height + 1))
    on_the_left = set(fitting(table, Brief(900, side="left"))[0]["position"])
    assert "LB" in on_the_left and "RB" not in on_the_left
    tall, unknown = fitting(
        table.with_columns(height=pl.when(pl.col("position") != "GK").then(185)), Brief(least_height=185)
    )
    assert tall.height + unknown["height"] == table.height and "GK" not in tall["position"]


def test_a_share_lists_every_try(demo, scope):
    best = ranking(demo, scope, "tackle_success", ("tackles", "tackles_won"), False).row(0, named=True)
    results = listed_actions(demo, scope, "tackle_success", best["player_id"], False)["result"]
    assert (len(results), (results == "Won").sum()) == (best["tackles"], best["tackles_won"])


def test_each_position_opens_on_metrics_that_exist():
    assert {name for names in (ANY_POSITION, *POSITION_METRICS.values()) for name in names} <= set(PLAYER_COLUMNS)


def test_the_page_takes_its_columns_and_thresholds_from_the_link(demo):
    link = {"by": "completion", "columns": "fouls,gone", "as": "totals", "limits": "fouls", "least-fouls": "12"}
    (table,) = tables(shown(demo, "rankings", part="metrics", **link))
    assert list(table)[-6:-1] == ["completion", "completion_low", "completion_high", "completion_percentile", "fouls"]
    assert min(map(int, table["fouls"])) >= 12
    assert "Loosen" in advice(shown(demo, "rankings", part="metrics", **link | {"least-fouls": "9999"}))


@pytest.mark.parametrize("link", [{}, {"show": "scatter"}])
def test_the_page_says_why_a_metric_is_missing(demo, link):
    assert "no record of" in prose(shown(demo, "rankings", part="metrics", by="punches", **link))


def test_a_rating_opens_on_its_actions_and_draws_those_that_count_most(demo, scope):
    busiest = demo.table("players").filter(scope.holds).sort("passes")["player_id"][-1]
    page = shown(demo, "rankings", part="metrics", actions="value_added", of=busiest)
    assert "that count most are drawn" in prose(page) and "amount" in tables(page)[0]
