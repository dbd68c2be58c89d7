"""The known answers of the public Wyscout data. The import takes a few minutes."""

import polars as pl
import pytest
from sklearn.metrics import log_loss

from analytics import open_dataset
from analytics.build.importing import import_files
from analytics.evaluation import positions

LEAGUES = pl.col("season") == "2017/18"


@pytest.fixture(scope="module")
def real(real_data, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOUCHLINE_HOME", str(tmp_path_factory.mktemp("real")))
        import_files([real_data / "wyscout"], "open", lambda _: None)
        return open_dataset("open")


def test_every_score_but_one_follows_from_the_events(real):
    assert real.table("matches").height == 1941
    doubts = real.table("imports").filter(pl.col("status") != "ok")
    assert doubts.filter(pl.col("detail").str.contains("official score"))["match_id"].to_list() == ["2499781"]
    facing_the_wrong_way = {"2500923", "2516989", "2058004"}
    with_an_unnamed_substitute = {"2575959", "2575965", "2576016"}
    assert set(doubts["match_id"]) == {"2499781"} | facing_the_wrong_way | with_an_unnamed_substitute


def test_scorers_wings_and_names(real):
    players = {row["player"]: row for row in real.table("players").filter(LEAGUES).sort("minutes").to_dicts()}
    assert [players[name]["goals"] for name in ("L. Messi", "Mohamed Salah", "H. Kane")] == [34, 32, 29]
    backs = ("Jordi Alba", "A. Robertson", "Daniel Carvajal", "K. Walker")
    assert [players[name]["position"] for name in backs] == ["LB", "LB", "RB", "RB"]
    assert {"M. Özil", "Fàbregas"} <= players.keys()


def test_positions_and_shapes(real):
    placed = dict(real.table("players").filter(LEAGUES).sort("minutes").select("player", "position").rows())
    names = ("F. Delph", "O. Zinchenko", "Diego Costa", "T. Werner")
    assert [placed[name] for name in names] == ["LB", "LB", "ST", "ST"]
    usual = dict(real.table("team_matches").group_by("team").agg(pl.col("formation").mode().min()).rows())
    assert usual["Napoli"] == "4-3-3"
    assert all(usual[team].startswith("4-4-") for team in ("Atlético Madrid", "Burnley"))
    assert all(usual[team].startswith("3-") for team in ("Chelsea", "Atalanta"))


def test_statsbombs_positions_are_found_when_hidden(real_data):
    import_files([real_data / "statsbomb"], "statsbomb", lambda _: None)
    starters = positions.hidden(open_dataset("statsbomb"))["positions"][0]
    assert starters["cases"] == 154 * 22 and starters["inferred_right"] >= 0.9


def test_minutes_add_up(real):
    sides = (
        real.table("appearances").group_by("match_id", "team_id").agg(total=pl.sum("minutes"), red=pl.any("sent_off"))
    )
    full = sides.filter(~pl.col("red")).join(real.table("matches"), on="match_id")
    assert full.height > 3500
    assert (full["total"] - 11 * full["minutes"]).abs().max() < 1e-6


def test_xg(real):
    shots = real.table("shots").join(real.table("matches").filter(LEAGUES), on="match_id")
    shots = shots.filter(~pl.col("situation").is_in(["penalty", "direct_free_kick"]))
    assert shots.height == 40_461
    assert 0.273 < log_loss(shots["goal"], shots["xg_player"]) <= log_loss(shots["goal"], shots["xg"]) <= 0.2755


def test_the_best_passers(real):
    best = real.table("players").filter(LEAGUES, pl.col("minutes") >= 900).top_k(7, by="ecom_ppv")["player"]
    assert {"M. Özil", "Fàbregas", "David Silva", "K. De Bruyne", "J. Rodríguez"} <= set(best)


def test_styles(real):
    cluster = dict(real.table("styles").filter(LEAGUES).select("team", "cluster").rows())
    assert {cluster[t] for t in ("Barcelona", "Manchester City", "Bayern München", "Napoli", "PSG", "Nice")} == {1}
    assert {cluster[t] for t in ("Burnley", "West Bromwich Albion", "Getafe")} == {6}
