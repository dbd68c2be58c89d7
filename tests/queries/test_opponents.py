from datetime import date

import polars as pl
import pytest

from analytics.football.shot_context import CONTEXTS
from analytics.queries import opponents, routes, threats
from analytics.queries.opponents import Spell, dossier
from tests.derby import PLAYERS, derby_fixture  # noqa: F401


def test_form_is_latest_first_and_from_their_own_side(derby):
    form = dossier(derby, Spell("B")).form
    assert form.select("match_id", "venue", "result", "score").rows() == [
        ("other", "Home", "Drew", "0–0"),
        ("derby", "Away", "Lost", "1–2"),
    ]
    assert form["win_chance"][1] == derby.table("matches").filter(match_id="derby")["away_win"].item()


def test_nothing_from_the_day_itself_or_later_is_used(derby):
    found = dossier(derby, Spell("A", before=date(2024, 1, 8)))
    assert (found.match_ids, found.league, found.compared) == (("derby",), ("derby",), False)
    assert "league" not in " ".join(opponents.summary(found).values())
    assert dossier(derby, Spell("A", last=1)).match_ids == ("away",)
    assert dossier(derby, Spell("A", before=date(2024, 1, 1))) is None


def test_contexts_add_up_to_the_form_and_the_league_is_an_average_team(derby):
    found = dossier(derby, Spell("A"))
    kinds = opponents.contexts(found)
    for column in ("match_xg", "match_xg_against"):
        assert kinds[column].sum() == pytest.approx(found.form[column].sum())
    assert kinds.filter(context="rebound").select("shots", "goals", "shots_against").row(0) == (1, 1, 0)
    assert kinds["league_xg"].sum() == pytest.approx(derby.table("shots")["xg"].sum() / 6 * 2)
    said = opponents.summary(found)
    assert opponents.record(found).startswith("Won 1, drew 1, lost 0. They scored 2 from")
    assert "penalties aside, comes from long shots" in said["They concede"]
    assert "only 1 shot: too few to call it a pattern" in said["They concede"]
    assert "above the league" not in said["They concede"]


def test_every_context_has_its_words():
    assert set(CONTEXTS) - set(opponents.SOURCES) == {"penalty"}


def test_zones_and_passers_count_open_play_alone(derby):
    found = dossier(derby, Spell("A"))
    seen = threats.threats(derby, found, "ppv")
    theirs = derby.table("passes").filter(team_id="A", set_piece=False)
    assert seen.zones["created"].sum() == pytest.approx(theirs["ppv"].sum())
    long_balls = theirs.filter(match_id="away")["ppv"].sum()
    assert seen.zones.filter(zone="1_2")["created"].item() == pytest.approx(long_balls)
    assert threats.zone_name("1_2") == "the centre, 70 to 87.5 m from the goal line"
    assert seen.passers.select("player_id", "key_passes", "looks_for").row(0) == (
        "a2",
        3,
        f"{PLAYERS['a3']} (3 passes)",
    )
    assert seen.passers["value_share"].sum() == pytest.approx(1)


def test_set_pieces_name_no_taker_on_one_kick_and_count_both_ends(derby):
    found = dossier(derby, Spell("A"))
    table = threats.set_pieces(derby, found, threats.threats(derby, found, "pva"))
    assert table.filter(situation="corner")["taker"].item() == f"Too few ({PLAYERS['a2']}: 1 taken)"
    assert table.filter(situation="penalty").select("shots", "shots_against", "conceded").row(0) == (0, 1, 1)


def test_a_route_is_typical_if_repeated_and_beyond_the_league(derby):
    played = routes.routes(derby, dossier(derby, Spell("A")))
    (route,) = played.typical.iter_rows(named=True)
    assert (route["route"], route["times_played"], route["shots"]) == ("Own third to the left, 1–2 passes", 2, 2)
    assert route["against_usual"] == pytest.approx((2 / 4) / (2 / 7))
    assert (route["x"], route["y"]) == ([20, 90], [34, 60])
    assert played.moves["match_id"].to_list() == ["away", "away"]
    assert routes.routes(derby, dossier(derby, Spell("A", before=date(2024, 1, 8)))) is None


def test_the_stated_margin_holds_about_nine_times_in_ten(demo):
    sides = opponents.fixtures(demo).filter(season="2024/25")
    swing = dossier(demo, Spell(sides["team_id"][0])).swing
    misses = sides.select((pl.col("xg") - pl.mean("xg").over("team_id")).abs() > 1.645 * swing).to_series()
    assert 0.04 < misses.mean() < 0.14
