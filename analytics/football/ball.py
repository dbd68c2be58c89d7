"""Where the ball was a few seconds before an action."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from analytics.football import pitch
from analytics.football.possessions import changes


def ball_before(actions: pl.DataFrame, chosen: pl.Expr, lags: Sequence[int]) -> pl.DataFrame:
    """`x_5s`, `y_5s` and so on for each chosen action, in its team's frame.

    The ball is taken to travel evenly from one event to the next (Bransen 2.4), and to wait at kick-off.
    """
    other_team = pl.col("team_id") != pl.col("team_id").first().over("match_id")
    located = pitch.X.is_not_null() & pitch.Y.is_not_null()
    frame = actions.select(
        "clock",
        chosen=chosen,
        located=located,
        other_team=other_team,
        kick_off=pl.when(located).then("clock").min().over(changes("match_id", "period").cum_sum()),
    ).hstack(actions.select("x", "y"))
    other_team = pl.col("other_team")
    track = frame.filter("located").select(
        "clock", x=pitch.turned(pitch.X, pitch.LENGTH, other_team), y=pitch.turned(pitch.Y, pitch.WIDTH, other_team)
    )
    asked = frame.filter("chosen")
    columns = {}
    for lag in lags:
        then = np.maximum(asked["clock"].to_numpy() - lag * 1000, asked["kick_off"].to_numpy())
        for axis, extent in (("x", pitch.LENGTH), ("y", pitch.WIDTH)):
            at = np.interp(then, track["clock"], track[axis]) if track.height else np.full(asked.height, np.nan)
            columns[f"{axis}_{lag}s"] = np.where(asked["other_team"], extent - at, at).round(2)
    return pl.DataFrame(columns).fill_nan(None)
