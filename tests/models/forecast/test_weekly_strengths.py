from datetime import date, timedelta
from itertools import permutations

import numpy as np
import polars as pl
import pytest
from scipy.stats import skellam

from analytics.models.forecast import chances
from analytics.models.forecast.performances import with_margins
from analytics.models.forecast.remaining import PAIRING, Unknowable, unlisted_pairings
from analytics.models.forecast.simulation import simulate
from analytics.models.forecast.strengths import Strengths, follow

TEAMS = [f"team {number}" for number in range(10)]
TRUTH = dict(zip(TEAMS, np.linspace(0.7, -0.7, len(TEAMS)), strict=True))
NO_ELO = pl.DataFrame(schema={"season": pl.String, "team_id": pl.String, "elo": pl.Float64})
GOALS_ALONE = pl.DataFrame(
    schema={"match_id": pl.String, "team_id": pl.String, "shot_threat": pl.Float64, "pass_threat": pl.Float64}
)


def season(seed=0):
    """A double round-robin of five matches a week, with goals drawn from `TRUTH`."""
    random = np.random.default_rng(seed)
    rows = []
    for number, (home, away) in enumerate(random.permutation(list(permutations(TEAMS, 2))).tolist()):
        edge = TRUTH[home] - TRUTH[away] + 0.3
        goals = random.poisson(1.3 * np.exp([edge / 2, -edge / 2])).tolist()
        rows.append((f"{number:03}", date(2024, 8, 1) + timedelta(weeks=number // 5), home, away, *goals))
    matches = pl.DataFrame(rows, ["match_id", "date", *PAIRING, "home_goals", "away_goals"], orient="row")
    return matches.with_columns(season=pl.lit("2024"), known_venue=True)


def followed(matches, elo=NO_ELO):
    strengths = Strengths(TEAMS)
    return strengths, follow(strengths, with_margins(matches, GOALS_ALONE), elo)


def test_the_chances_are_skellams_with_more_draws():
    edges = np.array([-2.0, 0.0, 0.4])
    home, away = chances.expected_goals(edges, 1.4)
    plain = np.column_stack([skellam.sf(0, home, away), skellam.pmf(0, home, away), skellam.cdf(-1, home, away)])
    plain[:, 1] *= chances.MORE_DRAWS
    assert chances.result_chances(edges, 1.4) == pytest.approx(plain / plain.sum(axis=1, keepdims=True))


def test_goals_alone_find_the_stronger_teams():
    strengths, _ = followed(season())
    assert np.corrcoef(strengths.mean[:-1], list(TRUTH.values()))[0, 1] > 0.8


@pytest.mark.parametrize("week", [0, 4, 11])
def test_a_forecast_knows_nothing_of_its_own_day_or_later(week):
    matches, day = season(), date(2024, 8, 1) + timedelta(weeks=week)
    routs = matches.with_columns(home_goals=pl.when(pl.col("date") >= day).then(9).otherwise("home_goals"))
    (_, real), (_, changed) = followed(matches), followed(routs)
    known = 5 * (week + 1)
    assert real[:known].equals(changed[:known])
    assert not real[known:].equals(changed[known:])


def test_elo_from_before_the_season_sets_the_first_forecast():
    matches = season()
    home, away = matches.select(PAIRING).row(0)
    elo = pl.DataFrame({"season": "2024", "team_id": [home, away], "elo": [1500.0, 1900.0]})
    assert followed(matches)[1]["home"][0] > 0.4 > 0.25 > followed(matches, elo)[1]["home"][0]


def test_simulated_points_follow_the_chances_and_every_place_is_filled_once():
    matches = season()
    strengths, _ = followed(matches[:60])
    table = pl.DataFrame({"team_id": TEAMS, "points_now": 0, "goal_difference": 0, "goals": 0})
    outlook = simulate(strengths, table, matches[60:])
    places = np.array(outlook["places"].to_list())
    assert places.sum(axis=0) == pytest.approx(1) and places.sum(axis=1) == pytest.approx(1)
    left = matches[60:].select(PAIRING).hstack(strengths.chances(matches[60:]))
    for team_id, points in outlook["team_id", "points"].rows():
        sides = ((left.filter(pl.col(f"{side}_team_id") == team_id), side) for side in ("home", "away"))
        assert points == pytest.approx(sum((3 * rows[side] + rows["draw"]).sum() for rows, side in sides), abs=0.5)


def pairings(rows):
    return pl.DataFrame(rows, list(PAIRING), orient="row")


def test_the_pairings_not_yet_played_complete_a_double_round_robin():
    first_half = [(home, away) for home, away in permutations(TEAMS, 2) if home < away]
    assert set(unlisted_pairings(pairings(first_half), has_list=False).rows()) == {pair[::-1] for pair in first_half}
    assert unlisted_pairings(pairings(first_half), has_list=True).is_empty()
    assert unlisted_pairings(season(), has_list=False).is_empty()


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([(TEAMS[0], other) for other in TEAMS[1:]], "a cup, or results are missing"),
        (list(zip(TEAMS[:5], TEAMS[5:], strict=True)), "5 matches of every team"),
        ([*permutations(TEAMS[:4], 2), *permutations(TEAMS[4:8], 2)], "separate groups"),
        ([*permutations(TEAMS, 2), (TEAMS[0], TEAMS[1])], "more than twice"),
    ],
)
def test_the_rest_of_anything_but_a_league_cannot_be_known(rows, reason):
    with pytest.raises(Unknowable, match=reason):
        unlisted_pairings(pairings(rows), has_list=False)
