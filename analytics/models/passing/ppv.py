"""The pass-oriented pass value: the mean outcome of the 100 most similar passes (Bransen 5.2)."""

import numpy as np
import polars as pl

from analytics.football import pitch
from analytics.models.passing.distances import PASS, W1
from analytics.models.passing.neighbours import NONE, K, Paths, Search, Zones
from analytics.models.passing.plays import ENDS, VALUED, match_numbers

PASS_ZONES = Zones(length=5, width=4, margin=1)  # 5.2.4
MOST_CANDIDATES = 3000  # It bounds the search, which would otherwise grow with the square of the data.
# A search that finds k passes within r metres stops before it reaches WIDENING_SLACK × r + PRE_CLUSTER_SPAN.
PRE_CLUSTER_SPAN, WIDENING_SLACK = 10.0, 1.25
REACHES = (15.0, 30.0, pitch.LENGTH)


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


def ppv(plays: pl.LazyFrame, wanted: pl.Expr) -> np.ndarray:
    """The value of each `VALUED` pass that is wanted."""
    valued = plays.filter(VALUED).select("match_id", *ENDS, "^[xy]_.*s$", "cut", "outcome", wanted=wanted).collect()
    return _search(valued).mean_outcomes([PASS], valued["outcome"].to_numpy(), np.flatnonzero(valued["wanted"]))[0]


def _search(valued: pl.DataFrame) -> Search:
    return Search(pass_paths(valued), PASS_ZONES, most=MOST_CANDIDATES)


def neighbours_of(plays: pl.LazyFrame, one: pl.DataFrame) -> pl.DataFrame:
    """The rows of `plays` that gave one pass its value, found without reading them all."""
    near = pl.max_horizontal((pl.col(name) - one[name].item()).abs() for name in ENDS)
    others = pl.col("match_id") != one["match_id"].item()
    for reach in REACHES:
        nearby = plays.filter(VALUED, near <= reach).collect()
        if nearby.filter(others, ~pl.col("cut"), near <= (reach - PRE_CLUSTER_SPAN) / WIDENING_SLACK).height >= K:
            break
    query = nearby.with_row_index().filter(~others, event_id=one["event_id"].item())["index"].to_numpy().astype(int)
    found = _search(nearby).nearest(PASS, query).ravel()
    return nearby[found[found != NONE]]
