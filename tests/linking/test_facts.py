from datetime import date

import polars as pl
import pytest

from analytics.football.schema import FIXTURES, LINEUPS
from analytics.linking.facts import player_ratings, season_facts


@pytest.fixture
def facts(read, linked, season):
    """The facts of a season from 19 to 26 August 2017, with one player."""

    def facts(*texts):
        outside = read(*texts)
        matches = season(("Amber Town", "Cobalt City", 1, 0), ("Cobalt City", "Amber Town", 2, 2))
        links, _ = linked(outside, [("Amber Nine",)], matches)
        del outside["outside_ratings"]
        return season_facts(links, pl.DataFrame({"match_id": "League0", "player_id": "0"}), matches, **outside)

    return facts


def test_absent_ratings_are_null(read, linked):
    outside = read("name,dob,overall,foot,weak foot\nAmber Nine,1990-03-24,80,Left,4\n")
    ratings = player_ratings(
        linked(outside, [("Amber Nine",)])[0], outside["outside_ratings"], LINEUPS.to_frame(), FIXTURES.to_frame()
    )
    expected = ("0", date(1990, 3, 24), "left", 80, 4, None)
    assert ratings.select("player_id", "birth_date", "foot", "overall", "weak_foot", "vision").rows() == [expected]


@pytest.mark.parametrize(
    ("dates", "value", "valued_on"),
    [
        (["2017-08-18", "2017-08-30", "2018-01-01"], 2e6, date(2017, 8, 30)),
        (["2017-08-27", "2017-08-25"], 2e6, date(2017, 8, 25)),
        (["2018-09-01"], None, None),
        (["2018-09-01", ""], 2e6, None),
        (["", "2018-08-01"], 2e6, date(2018, 8, 1)),
    ],
)
def test_the_value_nearest_the_end_of_the_season(facts, dates, value, valued_on):
    rows = "".join(f"7,{day},{millions}m\n" for millions, day in enumerate(dates, start=1))
    values, _, _ = facts("id,date,value\n" + rows, "id,name,dob\n7,Amber Nine,1990-03-24\n")
    assert values.rows() == [("0", "League", "2017/18", value, valued_on, date(1990, 3, 24))]


def test_elo_at_both_ends_of_the_season(facts):
    _, elo, _ = facts(
        "club,elo,from,to\n"
        "Amber,1500,2017-01-01,2017-08-19\nAmber,1510,2017-08-20,2017-08-25\nAmber,1520,2017-08-26,2017-09-30\n"
        "Cobalt,1400,2017-04-01,2017-04-25\n"
    )
    assert elo.select("elo_start", "elo_end").rows() == [(1500, 1520), (1400, None)]


def test_odds_become_probabilities_without_the_margin_even_a_day_out(facts):
    _, _, odds = facts("date,home,away,hg,ag,b365h,b365d,b365a\n2017-08-20,Amber,Cobalt,1,0,1.8,3.6,3.6\n")
    assert odds.rows() == [("League0", pytest.approx(0.5), pytest.approx(0.25), pytest.approx(0.25))]


def test_no_links_give_empty_tables(facts):
    assert [table.shape for table in facts()] == [(0, 6), (0, 5), (0, 4)]
