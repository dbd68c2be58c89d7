"""The rest of a season, played many times. Each time, every team's strength is drawn afresh from the doubt about it."""

import numpy as np
import polars as pl

from analytics.models.forecast.chances import result_chances
from analytics.models.forecast.remaining import PAIRING
from analytics.models.forecast.strengths import Strengths

SEASONS = 5000
RANGE = (0.1, 0.9)
BOTTOM = 3
UNSEEN_SPREAD = 0.07  # Of what margins miss in a team, such as its finishing, and of its change in the months to come.
WINNING_MARGIN = 1.7  # Goals, on average. It only settles ties on points.
EDGES = np.linspace(-6, 6, 481)


def simulate(strengths: Strengths, table: pl.DataFrame, remaining: pl.DataFrame) -> pl.DataFrame:
    """`table` has each team's `points_now`, `goal_difference` and `goals`. It gains the outlook's columns.

    `places` lists the chance of each final place, the first place first.
    """
    random = np.random.default_rng(0)
    doubt = strengths.covariance + np.diag([UNSEEN_SPREAD**2] * len(strengths.place) + [0])
    drawn = random.multivariate_normal(strengths.mean, doubt, SEASONS, method="cholesky")
    design = strengths.design(remaining.sort(PAIRING))  # So that dates, known or not, do not change the draws.
    nearest = np.searchsorted(EDGES, drawn @ design.T).clip(0, len(EDGES) - 1)
    up_to = result_chances(EDGES, strengths.scoring.mean).cumsum(axis=1)
    luck = random.random(nearest.shape)
    home_won, away_won = luck < up_to[nearest, 0], luck > up_to[nearest, 1]

    sides = design[:, [strengths.place[team_id] for team_id in table["team_id"]]]
    at_home, away = (sides > 0).astype(float), (sides < 0).astype(float)
    wins, losses = home_won @ at_home + away_won @ away, away_won @ at_home + home_won @ away
    draws = np.abs(sides).sum(axis=0) - wins - losses
    points = table["points_now"].to_numpy() + 3 * wins + draws
    difference = table["goal_difference"].to_numpy() + WINNING_MARGIN * (wins - losses)
    goals = np.broadcast_to(table["goals"].to_numpy(), points.shape)
    order = np.lexsort((random.random(points.shape), -goals, -difference, -points))
    places = np.array([np.bincount(teams, minlength=table.height) for teams in order.T]).T / SEASONS

    low, high = np.quantile(points, RANGE, axis=0, method="inverted_cdf").astype(int)
    return table.with_columns(
        points=points.mean(axis=0).round(2),
        points_low=low,
        points_high=high,
        first=places[:, 0],
        bottom_three=places[:, -BOTTOM:].sum(axis=1).round(9),
        places=pl.Series(places.tolist()),
    )
