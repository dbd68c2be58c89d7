"""The team matrix of Bransen 5.3.8: whose moves are the nearest neighbours of a team's own."""

import threading

import numpy as np
lazy from scipy import sparse

from analytics.models.passing.distances import DTW
from analytics.models.passing.moves import MOVE_ZONES
from analytics.models.passing.neighbours import NONE, Paths, Search

MOST_POINTS = 40  # Of a whole move. Very few are longer.
MOST_CANDIDATES = 4000


def neighbour_counts(moves: Paths, side: np.ndarray, column: np.ndarray, sides: int) -> np.ndarray:
    """How many neighbours of the moves of each side (one team in one match) were played by each column's team.

    `side` and `column` have a number for each move. Only moves that are `eligible` need a column.
    """
    counts, lock = np.zeros((sides, column.max() + 1), np.int32), threading.Lock()
    search = Search(moves, MOVE_ZONES, most=MOST_CANDIDATES)

    def count(queries: np.ndarray) -> None:
        found = search.nearest(DTW, queries)
        cells = (side[queries, None] * counts.shape[1] + column[found])[found != NONE]
        with lock:
            np.add.at(counts.reshape(-1), cells, np.int32(1))

    search.in_batches(count, np.arange(len(side)))
    return counts


def team_matrix(counts: np.ndarray, team: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The thesis's P over k: the share of each team's neighbours that come from each column. `team` is by side."""
    summed = (sparse.csr_array((weights.astype(counts.dtype), (team, np.arange(len(team))))) @ counts).astype(float)
    return summed / np.maximum(summed.sum(axis=1, keepdims=True), 1)
