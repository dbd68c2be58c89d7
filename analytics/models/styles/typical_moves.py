"""The kinds of move that a group of teams plays more than the rest do, each shown by its most central example."""

import numpy as np
import polars as pl

from analytics.football import pitch
from analytics.models.passing.distances import DTW
from analytics.models.passing.neighbours import Paths
from analytics.models.styles.profile import LEAST_GAIN

SHOWN = 3
SAMPLE = 150  # Moves among which the most central is sought.
LENGTHS = (3, 6, 10)  # Passes at which a move counts as the next longer kind.


def move_kinds(paths: Paths, passes: np.ndarray) -> np.ndarray:
    """A number for each move's starting third, ending third and lane, and length. 0 if it gains too little."""
    start_x, _, end_x, end_y = paths.ends.T
    thirds, lanes = np.array([1, 2]) * pitch.LENGTH / 3, pitch.MIDDLE + np.array([-1, 1]) * pitch.CENTRE_WIDTH / 2
    parts = [np.digitize(*part) for part in ((start_x, thirds), (end_x, thirds), (end_y, lanes), (passes, LENGTHS))]
    return np.where(end_x - start_x >= LEAST_GAIN, 1 + np.ravel_multi_index(tuple(parts), (3, 3, 3, 4)), 0)


def typical_moves(moves: pl.DataFrame, paths: Paths, kinds: np.ndarray, theirs: np.ndarray) -> list[dict[str, object]]:
    """`share` is how many of their moves are of the kind, and `usual` how many of everyone's."""
    usual = np.bincount(kinds) / len(kinds)
    share = np.bincount(kinds[theirs], minlength=len(usual)) / max(theirs.sum(), 1)
    excess = (share - usual) / np.sqrt(usual + 1e-3)
    rows = []
    for kind in [kind for kind in np.argsort(-excess, kind="stable") if kind and excess[kind] > 0][:SHOWN]:
        examples = np.flatnonzero(theirs & (kinds == kind))
        examples = examples[:: -(-len(examples) // SAMPLE)]
        central = int(examples[paths[examples].pairwise(DTW).sum(axis=1).argmin()])
        x, y = paths.path(central).astype(float).round(2).T.tolist()
        example = moves.select("match_id", "event_id", "passes").row(central, named=True)
        rows.append({**example, "share": float(share[kind]), "usual": float(usual[kind]), "x": x, "y": y})
    return rows
