from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from analytics.metrics.catalogue import PLAYER_METRICS
from analytics.metrics.ratings import priors
from analytics.metrics.ratings.components import COMPONENTS
from analytics.metrics.ratings.estimates import ratings
from analytics.metrics.sums import player_sums
from analytics.models.value.parts import CATEGORIES
from tests.incidents import pass_, shot
from tests.metrics.by_hand import of_player, tables


def test_a_keeper_is_judged_on_shots_on_target_with_penalties_apart():
    saved, wide = (shot(team="B", shot_outcome=outcome) for outcome in ("saved", "off_target"))
    penalty = shot(team="B", restart="penalty", shot_outcome="saved")
    faced = saved, saved, wide, shot(team="B", goal=True), penalty
    answers = {"goals_prevented": -0.1, "post_shot_xg_faced": 0.9, "prevented_share": -1 / 9}
    answers["penalty_goals_prevented"] = 0.3
    assert {name: of_player(name, *faced) for name in answers} == pytest.approx(answers)
    assert of_player("goals_prevented", *faced, recorded=["shots"]) is None


def test_lost_passes_are_costed_beside_ecom():
    passes = pass_(player_id="me", value=0.05), pass_(player_id="me", value=0.02, success=False)
    answers = {"ecom": 0.05, "lost_pass_cost": 0.02, "net_ecom": 0.03}
    assert {name: of_player(name, *passes) for name in answers} == pytest.approx(answers)


def test_total_credit_adds_up_a_players_shares():
    shares = {"match_id": "m", "event_id": ["0", "1"], "team_id": "A", "player_id": "me", "value": [0.03, -0.01]}
    match = replace(tables(pass_(), pass_()), credits=pl.LazyFrame(shares | {"set_piece": [True, False]}))
    sums = player_sums(match, match.credits, PLAYER_METRICS["credit"].sums).filter(player_id="me")
    assert sums.select("credit", "open_play_credit").row(0) == pytest.approx((0.02, -0.01))


def simulated(players, matches, spread, noise):
    rng = np.random.default_rng(0)
    minutes = rng.uniform(10, 95, (players, matches))
    sums = minutes * rng.normal(0.001, spread**0.5, (players, 1)) + rng.normal(0, (noise * minutes) ** 0.5)
    rows = {"player_id": np.repeat(np.arange(players), matches), "minutes": minutes.ravel()}
    about = {"competition": "c", "season": "s", "main_position": "CM"}
    return pl.DataFrame(rows | about | {f"raw_{name}": sums.ravel() for name in COMPONENTS})


def test_talent_and_noise_are_told_apart():
    found = priors.priors(simulated(3000, 20, spread=1e-7, noise=5e-5)).filter(component="passes")
    assert found.select("mean", "spread", "noise").row(0) == pytest.approx((0.001, 1e-7, 5e-5), rel=0.15)


def test_one_match_borrows_its_reliability():
    found, usual = (
        table.filter(position="CM", component="passes").select("noise", "spread").row(0)
        for table in (priors.priors(simulated(3, 1, spread=1e-7, noise=5e-5)), pl.read_parquet(priors.SHIPPED))
    )
    assert found == pytest.approx(usual, rel=0.3)


def test_the_categories_add_up_and_each_position_averages_nothing(demo):
    players = demo.table("players").drop_nulls("value_added")
    parts = players.select(pl.sum_horizontal(f"value_added_{name}" for name in CATEGORIES)).to_series()
    assert parts.to_list() == pytest.approx(players["value_added"].to_list(), abs=1e-7)
    weighted = (pl.col("value_added") * pl.col("minutes")).sum() / pl.sum("minutes")
    assert players.group_by("position").agg(weighted)["value_added"].abs().max() < 0.1 * players["value_added"].std()


def test_the_same_rate_over_more_minutes_is_shrunk_less_and_has_a_narrower_range(demo):
    best = demo.table("player_matches").top_k(1, by="excess_passes")
    once, often = (ratings(pl.concat([best] * n).lazy(), ["player_id"]).row(0, named=True) for n in (1, 30))
    raw = best["value_pva"].item() / best["minutes"].item() * 90
    assert once["ecom_shrunk"] < often["ecom_shrunk"] < raw
    widths = [row["value_added_high"] - row["value_added_low"] for row in (often, once)]
    assert 0 < widths[0] < widths[1]


def test_net_of_the_team_a_rating_owes_less_to_it_and_across_leagues_needs_elo(demo):
    teams = demo.table("teams").select("team_id", "season", strength=pl.col("xg") - pl.col("xg_against"))
    players = demo.table("players").filter(pl.col("minutes") >= 900).join(teams, on=["team_id", "season"])
    plain, net = players.select(pl.corr(name, "strength") for name in ("value_added", "value_added_team_adjusted")).row(
        0
    )
    assert abs(net) < plain / 2
    assert players["value_added_league_adjusted"].count() == 0
