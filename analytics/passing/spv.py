"""The sequence-oriented pass value: what a pass adds to the expected outcome of its move (Bransen 5.3)."""

import numpy as np
import polars as pl

from analytics.football.possessions import changes
from analytics.passing.distances import DTW, FRECHET
from analytics.passing.moves import MOVE_ZONES, move_paths
from analytics.passing.neighbours import Search
from analytics.passing.plays import VALUED, on_completed
from analytics.passing.zpv import Grid

METRICS = {"spv_dtw": DTW, "spv_frechet": FRECHET}
START_ZONES = Grid(int(MOVE_ZONES.length), int(MOVE_ZONES.width))
# These two bound the search. `touchline evaluate` reports how far it then agrees with an exact one.
MOST_POINTS = 11  # The last ten passes, if there are no dribbles.
MOST_CANDIDATES = 1500


def spv(plays: pl.DataFrame) -> pl.DataFrame:
    valued = plays.filter(VALUED)
    paths, outcomes, start = move_paths(valued, MOST_POINTS), valued["outcome"].to_numpy(), _start_values(plays, valued)
    opens, columns = valued.select(changes("sequence_id")).to_series().to_numpy(), {}
    for name, metric in METRICS.items():
        after = Search(paths, metric, MOVE_ZONES, most=MOST_CANDIDATES).mean_outcome(outcomes)
        columns[name] = on_completed(plays, after - np.where(opens, start, np.roll(after, 1)))
    return pl.DataFrame(columns)


def _start_values(plays: pl.DataFrame, valued: pl.DataFrame) -> np.ndarray:
    """Before its first pass, a sequence is worth the mean outcome of those that start in the same zone."""
    firsts = plays.filter(changes("sequence_id"), ~pl.col("cut")).select("fold", "x", "y", value="outcome").drop_nulls()
    return np.nan_to_num(START_ZONES.means(firsts))[
        valued["fold"].to_numpy(), START_ZONES.zone(valued["x"], valued["y"])
    ]
