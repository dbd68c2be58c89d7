import polars as pl
import pytest

from analytics.football.results import result_chances

MATCHES = pl.DataFrame({"match_id": ["m", "blank"], "home_team_id": "A", "away_team_id": "B"})


def chances(*shots):
    table = pl.DataFrame(shots, schema=["team_id", "attack_id", "xg"], orient="row").with_columns(match_id=pl.lit("m"))
    return result_chances(MATCHES, table).rows()


def test_results_follow_from_the_chances():
    assert chances(("A", 1, 0.5), ("B", 2, 0.2)) == [pytest.approx((0.4, 0.5, 0.1)), (0, 1, 0)]


def test_a_shot_and_its_rebound_cannot_both_score():
    certain = ("B", 9, 1.0)
    assert chances(("A", 1, 0.5), ("A", 1, 0.5), certain)[0] == pytest.approx((0, 0.75, 0.25))
    assert chances(("A", 1, 0.5), ("A", 2, 0.5), certain)[0] == pytest.approx((0.25, 0.5, 0.25))
