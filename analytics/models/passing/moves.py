"""Possession sequences as paths of the ball (Bransen 5.3.3)."""

import numpy as np
import polars as pl

from analytics.football import pitch
from analytics.football.possessions import changes
from analytics.models.passing.neighbours import Paths, Zones
from analytics.models.passing.plays import ENDS, match_numbers

MOVE_ZONES = Zones(length=10, width=8, margin=2)  # 5.3.4
DRIBBLE = 0.5  # Metres. A pass that starts nearer than this to the end of the last adds no point of its own.


def move_paths(passes: pl.DataFrame, most_points: int) -> Paths:
    """For each pass, the ball's path from the start of its sequence to the end of that pass.

    A long path keeps its last `most_points`, and is still filed by where its sequence started.
    """
    opens = passes.select(changes("sequence_id")).to_series().to_numpy()
    moved = pitch.distance(pitch.X, pitch.Y, pitch.END_X.shift(), pitch.END_Y.shift()) >= DRIBBLE
    adds_origin = opens | passes.select(moved.fill_null(True)).to_series().to_numpy()
    ends = passes.select(ENDS).to_numpy(order="c")
    points = ends.reshape(-1, 2)[np.stack([adds_origin, np.ones_like(opens)], axis=1).ravel()]
    stop = np.cumsum(1 + adds_origin)
    first = np.maximum.accumulate(np.where(opens, stop - 2, 0))
    return Paths(
        points.astype(np.float32),
        np.maximum(first, stop - most_points),
        stop,
        np.hstack([points[first], ends[:, 2:]]),
        match_numbers(passes),
        eligible=~passes["cut"].to_numpy(),
    )
