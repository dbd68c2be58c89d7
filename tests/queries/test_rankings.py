import numpy as np
import polars as pl
import pytest

from analytics.metrics import ranges
from analytics.metrics.totals import main_positions
from analytics.models.passing.methods import DEFAULT_METHOD, METHODS
from analytics.queries import rankings
from analytics.queries.finishing import finishers
from analytics.queries.growth import UNCLEAR, periods, risers
from analytics.queries.positions import best_eleven, by_position
from analytics.queries.rankings import Brief, fitting
from analytics.queries.scope import within
from analytics.queries.team_risers import risers_of


@pytest.fixture(scope="module")
def passers(demo, scope):
    return rankings.passers(demo, scope, DEFAULT_METHOD, False)


def test_a_page_shows_the_ecom_that_the_export_has(demo, scope, passers):
    both = passers.join(demo.table("players").filter(scope.holds), on="player_id")
    assert both.height == passers.height
    assert both["ecom"].equals(both["ecom_right"])


@pytest.mark.parametrize("open_play", [False, True])
@pytest.mark.parametrize("method", METHODS)
def test_teams_are_ranked_by_every_method(demo, scope, method, open_play):
    teams = rankings.teams(demo, scope, method, open_play)
    passes = within(demo, "passes", scope).filter(~pl.col("set_piece") | (not open_play))
    in_all = (teams["pass_value_per_match"] * teams["matches"]).sum()
    assert in_all == pytest.approx(passes.select(pl.sum(method)).collect().item())


def test_intervals_hold_the_ecom_and_narrow_with_minutes(passers):
    regulars = passers.filter(pl.col("minutes") > 450)
    assert regulars.select(pl.col("ecom").is_between("ecom_low", "ecom_high").all()).item()
    width = (pl.col("ecom_high") - pl.col("ecom_low")).median()
    few, many = (
        regulars.filter(part).select(width).item() for part in (pl.col("matches") < 12, pl.col("matches") > 18)
    )
    assert many < few


def test_a_filter_never_moves_a_percentile(passers):
    young = fitting(passers, Brief(minutes=900, positions=("CM", "DM"), younger_than=26))[0]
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
    assert fitting(vague, Brief(younger_than=50))[1] == {"age": 3}


def test_finishing_is_shrunk_more_for_fewer_shots(demo, scope):
    kept = finishers(demo, scope, True).with_columns(share=pl.col("finishing") / pl.col("above_xg")).sort("noise")
    assert 0 < kept["share"][0] < kept["share"][-1] < 1


@pytest.mark.parametrize("matches", [5, 30])
def test_nine_intervals_in_ten_hold_the_true_ecom(matches):
    players, chance = 2000, np.random.default_rng(3)
    played = pl.DataFrame(
        {
            "player_id": np.repeat(np.arange(players), matches),
            "match_id": np.tile(np.arange(matches), players),
            "minutes": 90.0,
            "value": chance.gamma(5, 0.04, players * matches),
        }
    )
    held = ranges.intervals(played, "value").select(pl.lit(0.2).is_between(pl.col("ecom_low"), "ecom_high").mean())
    assert held.item() == pytest.approx(0.9, abs=0.035)


def test_under_means_under_and_a_role_takes_in_its_positions(passers):
    priced = passers.with_columns(market_value=pl.int_range(pl.len()) * 1e6)
    assert fitting(priced, Brief(cheaper_than=15e6))[0]["millions"].max() == 14
    assert fitting(passers, Brief(younger_than=24))[0]["age"].max() == 23
    chosen = fitting(passers, Brief(positions=("midfielder", "GK")))[0]
    assert set(chosen["role"]) == {"midfielder", "goalkeeper"}


def test_a_player_is_judged_in_each_position_by_the_minutes_there(demo, scope, passers):
    spells = by_position(demo, scope, rankings.value_column(DEFAULT_METHOD, False))
    added = spells.group_by("player_id").agg(pl.sum("minutes"), value=(pl.col("ecom") * pl.col("minutes") / 90).sum())
    both = passers.join(added, on="player_id")
    there = within(demo, "appearances", scope).select("player_id", "position").drop_nulls().unique().collect()
    assert set(spells.select(there.columns).rows()) == set(there.rows())
    assert (both["minutes"] - both["minutes_right"]).abs().max() < 1e-6
    assert (both["summed_value"] - both["value"]).abs().max() < 1e-6


def test_the_best_eleven_plays_no_one_twice_and_fills_a_gap_from_next_door():
    rows = [("a", "AM", 0.9), ("a", "ST", 0.8), ("b", "ST", 0.7), ("c", "ST", 0.6), *((n, "CB", 0.1) for n in "de")]
    eleven = best_eleven(pl.DataFrame(rows, ["player_id", "position", "ecom"], orient="row"))
    assert dict(eleven.select("player_id", "place").rows()) == {"a": "AM", "b": "ST", "c": "LW", "d": "CB", "e": "CB"}


def test_a_riser_has_each_periods_ecom_and_chance_makes_few_clear_changes(demo, scope):
    halves = list(periods(demo, scope).values())[-1]
    table = fitting(risers(demo, scope, halves, rankings.value_column(DEFAULT_METHOD, False)), Brief(450))[0]
    for name, half in zip(("before", "after"), halves, strict=True):
        both = table.join(rankings.passers(demo, half, DEFAULT_METHOD, False), on="player_id")
        assert (both[name] - both["ecom"]).abs().max() < 1e-8
    assert (table["verdict"] == UNCLEAR).mean() > 0.97  # Simulated players do not change within a season.


def test_a_tenth_of_all_passes_are_excellent(demo):
    played = demo.table("player_matches")
    assert played[f"excellent_{DEFAULT_METHOD}"].sum() / played["passes"].sum() == pytest.approx(0.1, abs=0.01)


def test_a_teams_ranking_moves_no_percentile_verdict_or_finishing(demo, scope):
    halves, value = list(periods(demo, scope).values())[-1], rankings.value_column(DEFAULT_METHOD, False)
    team = scope.for_team(demo.table("teams")["team_id"][0])
    for rank, column in (
        (lambda among: rankings.passers(demo, among, DEFAULT_METHOD, False), "percentile"),
        (lambda among: finishers(demo, among, True).with_columns(pl.col("finishing").round(9)), "finishing"),
        (lambda among: risers_of(demo, among, halves, value), "verdict"),
    ):
        both = rank(team).join(rank(scope), on=["player_id", "team"])
        assert both.height > 10 and both[column].equals(both[f"{column}_right"])


def test_a_position_is_the_one_played_most_and_not_that_of_the_longest_match():
    rows = [
        ("timed", "CB", 97.0),
        *[("timed", "RB", 93.0)] * 2,
        ("untimed", "RB", None),
        *[("untimed", "CB", None)] * 2,
    ]
    played = pl.LazyFrame(rows, ["player_id", "position", "minutes"], orient="row")
    assert dict(main_positions(played, ["player_id"]).collect().rows()) == {"timed": "RB", "untimed": "CB"}
