import numpy as np
import polars as pl
import pytest

from analytics.passing.methods import DEFAULT_METHOD
from analytics.tables import rankings
from analytics.tables.finishing import finishers
from analytics.tables.maps import SQUARE, Question, zone_grid
from analytics.tables.rankings import Brief, fitting
from analytics.tables.scope import scopes, top_attack


@pytest.fixture(scope="module")
def scope(demo):
    return scopes(demo)[0]


@pytest.fixture(scope="module")
def passers(demo, scope):
    return rankings.passers(demo, scope, DEFAULT_METHOD, False)


def test_a_page_shows_the_ecom_that_the_export_has(demo, scope, passers):
    both = passers.join(demo.table("players").filter(scope.holds), on="player_id")
    assert both.height == passers.height
    assert both["ecom"].equals(both["ecom_right"])


def test_intervals_hold_the_ecom_and_narrow_with_minutes(passers):
    regulars = passers.filter(pl.col("minutes") > 450)
    assert regulars.select(pl.col("ecom").is_between("ecom_low", "ecom_high").all()).item()
    width = (pl.col("ecom_high") - pl.col("ecom_low")).median()
    few, many = (
        regulars.filter(part).select(width).item() for part in (pl.col("matches") < 12, pl.col("matches") > 18)
    )
    assert many < few


def test_a_filter_never_moves_a_percentile(passers):
    young = fitting(passers, Brief(minutes=900, positions=("CM", "DM"), oldest=25))[0]
    assert 0 < young.height < passers.height / 4
    assert young["age"].max() <= 25 and set(young["position"]) <= {"CM", "DM"}
    player = young.row(0, named=True)
    peers = passers.filter(pl.col("minutes") >= 450, position=player["position"])
    assert (player["peers"], player["percentile"]) == (
        peers.height,
        100 * (peers["ecom"] < player["ecom"]).sum() // peers.height,
    )


def test_a_filter_counts_the_players_it_could_not_judge(passers):
    vague = passers.with_columns(age=pl.when(pl.int_range(pl.len()) >= 3).then("age"))
    assert fitting(vague, Brief(oldest=50))[1] == {"age": 3}


def test_finishing_is_shrunk_more_for_fewer_shots(demo, scope):
    kept = finishers(demo, scope, True).with_columns(share=pl.col("finishing") / pl.col("above_xg")).sort("noise")
    assert 0 < kept["share"][0] < kept["share"][-1] < 1


def test_a_map_holds_the_teams_whole_total(demo, scope):
    team = demo.table("teams").filter(scope.holds, team_id=top_attack(demo, scope)).row(0, named=True)
    grid = zone_grid(demo, Question(scope, "xg", DEFAULT_METHOD, team["team_id"], set_pieces=True))
    assert grid.values.sum() / SQUARE**2 == pytest.approx(team["xg"] / team["matches"] * 90 / 95, rel=0.03)
    assert np.unravel_index(grid.values.argmax(), grid.values.shape) == pytest.approx((34, 96), abs=5)
