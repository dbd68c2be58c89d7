"""Distances from one path to many, in Numba (Bransen 4.1 and 5.2.2).

The many lie side by side, longest first: `xs[j, c]` is point j of candidate c, and `having[j]` candidates have a
point j. The innermost loops therefore run across candidates, and compile to vector instructions.
"""

import numpy as np
from numba import njit

PASS, DTW, FRECHET, LCSS = range(4)

# Bransen's weights W1 (5.2.2.1): origin, destination, length, the ball 5 and 15 seconds earlier.
W1 = (1 / 4, 1 / 4, 1 / 4, 1 / 6, 1 / 12)
LCSS_METRES = 5.0  # Points this close are common to both paths (5.3.2).

# Serial and free of the interpreter's lock: callers bring their own threads. `nnan` lets min and max vectorise,
# and no flag allows a reordering, so a distance does not depend on its candidate's place in the batch.
kernel = njit(cache=True, nogil=True, error_model="numpy", fastmath={"nnan", "nsz"})
FAR = np.float32(1e30)


@kernel
def workspace(points: int, candidates: int) -> np.ndarray:
    """What `distances_to` needs for paths of up to that many points: a row of zeros, a far one, and two columns."""
    work = np.empty((2 + 2 * points, candidates), np.float32)
    for c in range(candidates):
        work[0, c], work[1, c] = 0, FAR
    return work


@kernel
def distances_to(
    metric: int, path: np.ndarray, xs: np.ndarray, ys: np.ndarray, having: np.ndarray, work: np.ndarray, out: np.ndarray
) -> None:
    """Fill `out` with the distance from `path` to each candidate.

    Row `here + i` of `work` is the best coupling of the path's first i + 1 points with each candidate's first j + 1,
    and row `last + i` the same for j. Each metric has a loop of its own, with no branch in it, or none would vectorise.
    """
    points, edge = len(path), 0 if metric == LCSS else 1
    for j in range(len(having) - 1):
        count, here, last = having[j], 2 + j % 2 * points, 2 + (1 - j % 2) * points
        if metric == PASS:
            weight, x, y, so_far = np.float32(W1[j]), path[j, 0], path[j, 1], last if j else 0
            for c in range(count):
                work[here, c] = work[so_far, c] + weight * np.sqrt(_squared(xs[j, c] - x, ys[j, c] - y))
        for i in range(0 if metric == PASS else points):
            x, y, cell = path[i, 0], path[i, 1], here + i
            left, above = last + i if j else edge, cell - 1 if i else edge
            corner = left - 1 if i and j else edge if i or j else 0
            if metric == DTW:
                for c in range(count):
                    best = min(min(work[left, c], work[above, c]), work[corner, c])
                    work[cell, c] = best + np.sqrt(_squared(xs[j, c] - x, ys[j, c] - y))
            elif metric == FRECHET:  # On squared gaps, which are in the same order.
                for c in range(count):
                    best = min(min(work[left, c], work[above, c]), work[corner, c])
                    work[cell, c] = max(best, _squared(xs[j, c] - x, ys[j, c] - y))
            else:
                for c in range(count):
                    common = np.float32(_squared(xs[j, c] - x, ys[j, c] - y) <= np.float32(LCSS_METRES**2))
                    work[cell, c] = max(max(work[left, c], work[above, c]), work[corner, c] + common)
        ended, into = work[here if metric == PASS else here + points - 1, having[j + 1] : count], out[having[j + 1] :]
        if metric == LCSS:
            for c in range(len(ended)):
                into[c] = 1 - ended[c] / min(points, j + 1)
        else:
            for c in range(len(ended)):
                into[c] = np.sqrt(ended[c]) if metric == FRECHET else ended[c]


@kernel
def _squared(across: np.float32, along: np.float32) -> np.float32:
    return across * across + along * along
