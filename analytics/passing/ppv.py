"""The pass-oriented pass value: the mean outcome of the 100 most similar passes (Bransen 5.2)."""

import numpy as np
import polars as pl

from analytics.football import pitch
from analytics.passing.distances import PASS, W1
from analytics.passing.neighbours import Paths, Search, Zones
from analytics.passing.plays import ENDS, VALUED, match_numbers, on_completed

PASS_ZONES = Zones(length=5, width=4, margin=1)  # 5.2.4


def pass_paths(valued: pl.DataFrame) -> Paths:
    """Each pass as the five points that W1 weighs. Its length is a point on a line."""
    length = pitch.distance(pitch.X, pitch.Y, pitch.END_X, pitch.END_Y).alias("length")
    points = valued.select(*ENDS, length, pl.lit(0.0), "x_5s", "y_5s", "x_15s", "y_15s").cast(pl.Float32)
    first = np.arange(valued.height) * len(W1)
    return Paths(
        points.to_numpy(order="c", writable=True).reshape(-1, 2),
        first,
        first + len(W1),
        valued.select(ENDS).to_numpy(),
        match_numbers(valued),
        eligible=~valued["cut"].to_numpy(),
    )


def ppv(plays: pl.DataFrame) -> pl.DataFrame:
    valued = plays.filter(VALUED)
    values = Search(pass_paths(valued), PASS, PASS_ZONES).mean_outcome(valued["outcome"].to_numpy())
    return pl.DataFrame({"ppv": on_completed(plays, values)})
