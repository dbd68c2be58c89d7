"""Lists of shots as clubs type them, with little or nothing said of the match."""

import polars as pl
import pytest

from analytics import TouchlineError, open_dataset
from analytics.build.importing import import_files
from analytics.football.possessions import mark_possessions
from tests.readers.table_files import LOG, read, write


@pytest.fixture
def table(tmp_path):
    return lambda text: read(write(tmp_path / "shots.csv", text))


def results(intake):
    return sorted(intake.fixtures.select("home_team", "home_goals", "away_goals", "away_team").rows())


def test_places_alone_give_xg_and_explanations_that_add_up(tmp_path):
    text = "Player;X;Y;Goal?\nNine;100,5;34;yes\nTen;80;30;no\nNine;92;40;no\n"
    (imported,) = import_files([write(tmp_path / "shots.csv", text)], None, lambda _: None)
    assert "there is no clock" in imported.report["detail"].item()
    shots, explanations = map(open_dataset().table, ("shots", "explanations"))
    assert shots["goal"].to_list() == [True, False, False]
    assert shots["xg"][0] > shots["xg"][2] > shots["xg"][1] > 0
    parts = explanations.filter(model="xg").group_by("event_id").agg(pl.sum("contribution")).sort("event_id")
    assert parts["contribution"].to_list() == pytest.approx(shots["xg"].to_list(), abs=1e-4)


def test_shots_without_a_clock_keep_their_order_and_none_is_a_rebound(table):
    places = [80 + n / 50 for n in range(1000)]
    intake = table("x (m),y (m)\n" + "".join(f"{x},34\n" for x in places))
    shots = mark_possessions(intake.events).filter(type="shot")
    assert shots["x"].to_list() == pytest.approx(places) and shots["attack_id"].is_unique().all()
    assert "no shot has an outcome" in intake.imports["detail"].item()


def test_passes_need_a_clock(table):
    with pytest.raises(TouchlineError, match='no column "minute"'):
        table("team,type,x,y\nReds,pass,50,30\n")


def test_a_clubs_log_has_a_match_for_each_opponent_and_venue(table):
    assert results(table(LOG)) == [("Blues", 0, 1, "Reds"), ("Greens", 1, 0, "Reds"), ("Reds", 1, 0, "Blues")]


@pytest.mark.parametrize(
    "text",
    [
        "Opponent,H/A,X,Y,Goal\nBlues,A,95,34,1\nBlues,A,90,30,0\n",
        "Opponent,Venue,For/Against,X,Y,Goal\nBlues,Away,For,95,34,1\nBlues,Away,Against,90,30,0\n",
        "Date,Opponent,Venue,Team,X,Y,Goal\n2025-08-16,Blues,A,Them,90,30,0\n,,,Us,95,34,1\n",
    ],
)
def test_the_club_may_go_unnamed(table, text):
    assert results(table(text)) == [("Blues", 0, 1, "Our team")]


def test_rounds_tell_undated_matches_apart(table):
    assert len(results(table("Week,Player,X,Y\n1,Nine,95,34\n,Ten,90,30\n2,Nine,99,34\n"))) == 2


def test_many_teams_shots_with_no_word_of_matches_stay_with_their_teams(table):
    intake = table("Team,X,Y,Goal\nReds,95,34,1\nBlues,90,30,0\nGreens,99,34,1\nReds,92,34,1\n")
    assert [result[:2] for result in results(intake)] == [("Blues", 0), ("Greens", 1), ("Reds", 2)]


def test_a_misspelt_team_that_makes_a_second_match_is_doubted(table):
    intake = table("Date,Team,Opponent,X,Y\n2025-08-16,Reds,Blues,95,34\n2025-08-16,Redz,Blues,90,30\n")
    assert intake.imports["detail"].str.contains("Blues has another match that day").all()


def test_shots_at_both_ends_without_halves_are_all_at_goal(table):
    places = [(95, 30), (10, 38), (12, 30), (99, 34), (93, 40), (6, 34), (90, 28)]
    shots = table("x,y\n" + "".join(f"{x},{y}\n" for x, y in places)).events.filter(type="shot")
    assert shots.select("x", "y").rows() == [(x, y) if x > 50 else (105 - x, 68 - y) for x, y in places]


def test_one_pass_among_the_shots_says_nothing_of_the_others_build_up(tmp_path):
    text = "team,time,type,x,y\nReds,5:00,pass,80,30\nReds,5:03,shot,95,34\nReds,30:00,shot,97,30\n"
    import_files([write(tmp_path / "shots.csv", text)], None, lambda _: None)
    assert open_dataset().table("chances")["shots_alone"][1] == 1
