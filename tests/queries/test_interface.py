"""The tables and columns that outside scripts rely on."""

import polars as pl
import pytest

from analytics.metrics.labels import LABELS
from analytics.models.passing.methods import METHODS

PROMISED = {
    "matches": "match_id competition season date home_team_id away_team_id home_team away_team home_goals away_goals",
    "appearances": "match_id team_id player_id started minutes",
    "shots": "match_id event_id team_id player_id period seconds x y body_part situation context goal xg xg_player",
    "explanations": "match_id event_id model factor contribution",
    "passes": "match_id event_id team_id player_id period seconds x y end_x end_y completed set_piece sequence_id "
    "outcome zpv_15s zpv_xg ppv spv_dtw spv_frechet pva",
    "players": "player_id player team competition season position minutes goals assists xa xg xg_player ecom "
    "ecom_zpv_15s ecom_zpv_xg ecom_ppv ecom_spv_dtw ecom_spv_frechet ecom_pva",
    "player_teams": "player_id team_id competition season minutes goals xg ecom",
    "teams": "team_id team competition season goals goals_against xg xg_against ecom pass_value_per_match",
    "styles": "team_id team competition season cluster style",
    "links": "source id outside_id outside_name score",
    "imports": "file match_id status detail",
}


@pytest.mark.parametrize("name", PROMISED)
def test_columns(demo, name):
    table = demo.table(name).select(PROMISED[name].split())
    assert all(table.schema[c] == pl.String for c in table.columns if c.endswith("_id") and c != "sequence_id")
    assert not any(table[c].is_nan().any() for c in table.columns if table.schema[c].is_float())


@pytest.mark.parametrize("model", ["xg", "xg_player"])
def test_every_explanation_adds_up(demo, model):
    added = demo.table("explanations").filter(model=model).group_by("match_id", "event_id").agg(pl.sum("contribution"))
    shots = demo.table("shots").join(added, on=["match_id", "event_id"], how="left")
    assert (shots["contribution"].fill_null(9) - shots[model]).abs().max() < 1e-9


@pytest.mark.parametrize("method", METHODS)
def test_ecom_is_pass_value_per_90_and_a_teams_is_the_mean_by_minutes(demo, method):
    player = demo.table("player_teams").sort("minutes").row(-1, named=True)
    season = demo.table("matches").filter(season=player["season"]).select("match_id")
    value = demo.table("passes").join(season, on="match_id").filter(player_id=player["player_id"])[method].sum()
    assert player[f"ecom_{method}"] == pytest.approx(value / player["minutes"] * 90, abs=1e-7)

    whose = {"team_id": player["team_id"], "season": player["season"]}
    squad = demo.table("player_teams").filter(**whose)
    mean = (squad[f"ecom_{method}"] * squad["minutes"]).sum() / squad["minutes"].sum()
    assert demo.table("teams").filter(**whose)[f"ecom_{method}"].item() == pytest.approx(mean, abs=1e-6)


def test_a_transferred_player_has_one_season_and_his_latest_team(demo):
    moved = demo.table("player_teams").filter(pl.len().over("player_id", "season") > 1).row(0, named=True)
    whose = {"player_id": moved["player_id"], "season": moved["season"]}
    played, season = demo.table("player_matches").filter(**whose), demo.table("players").filter(**whose)
    assert season["team"].item() == played.sort("date")["team"][-1]
    assert season["minutes"].item() == pytest.approx(played["minutes"].sum())


def test_a_metric_prints_as_a_reader_expects():
    assert [LABELS[name].text(value) for name, value in [("chance", 0.214), ("above_xg", -2), ("ecom", None)]] == [
        "21.4%",
        "−2.0",
        "–",
    ]
