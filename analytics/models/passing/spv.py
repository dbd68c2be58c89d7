"""The sequence-oriented pass value: what a pass adds to the expected outcome of its move (Bransen 5.3)."""

import numpy as np
import polars as pl

from analytics.football.possessions import changes
from analytics.models.passing.distances import DTW, FRECHET
from analytics.models.passing.moves import MOVE_ZONES, move_paths
from analytics.models.passing.neighbours import Search
from analytics.models.passing.plays import ENDS, VALUED
from analytics.models.passing.zpv import Grid

METRICS = {"spv_dtw": DTW, "spv_frechet": FRECHET}
START_ZONES = Grid(int(MOVE_ZONES.length), int(MOVE_ZONES.width))
# These two bound the search. `touchline evaluate` reports how far it then agrees with an exact one.
MOST_POINTS = 11  # The last ten passes, if there are no dribbles.
MOST_CANDIDATES = 1000


def spv(plays: pl.LazyFrame, wanted: pl.Expr) -> dict[str, np.ndarray]:
    """For each distance, the value of each `VALUED` pass that is wanted. Whole matches must be."""
    valued = plays.filter(VALUED).select("match_id", "sequence_id", *ENDS, "cut", "outcome", "fold", wanted=wanted)
    passes = valued.collect()
    search = Search(move_paths(passes, MOST_POINTS), MOVE_ZONES, most=MOST_CANDIDATES)
    outcomes, queries = passes["outcome"].to_numpy(), np.flatnonzero(passes["wanted"])
    passes = passes.filter("wanted").select("fold", "x", "y", opens=changes("sequence_id"))
    start = _start_values(plays)[passes["fold"].to_numpy(), START_ZONES.zone(passes["x"], passes["y"])]
    after = search.mean_outcomes(list(METRICS.values()), outcomes, queries)
    return dict(zip(METRICS, after - np.where(passes["opens"], start, np.roll(after, 1, axis=1)), strict=True))


def _start_values(plays: pl.LazyFrame) -> np.ndarray:
    """Before its first pass, a sequence is worth the mean outcome of those that start in the same zone."""
    firsts = plays.filter(changes("sequence_id"), ~pl.col("cut")).select("fold", "x", "y", value="outcome")
    return np.nan_to_num(START_ZONES.means(firsts.drop_nulls().collect()))
