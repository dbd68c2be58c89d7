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
def distances_to(
    metric: int, path: np.ndarray, xs: np.ndarray, ys: np.ndarray, having: np.ndarray, work: np.ndarray, out: np.ndarray
) -> None:
    """Fill `out` with the distance from `path` to each candidate. `work` has two rows more than `path` has points."""
    if metric == PASS:
        out[: having[0]] = 0
        for j in range(len(W1)):
            weight, x, y, row_x, row_y = np.float32(W1[j]), path[j, 0], path[j, 1], xs[j], ys[j]
            for c in range(having[0]):
                out[c] += weight * np.sqrt((row_x[c] - x) * (row_x[c] - x) + (row_y[c] - y) * (row_y[c] - y))
        return

    # work[i] holds the best coupling of the path's first i points with each candidate's points so far.
    points = len(path)
    edge = np.float32(0) if metric == LCSS else FAR
    diagonal = work[points + 1]
    work[: points + 1, : having[0]] = edge
    for j in range(len(having) - 1):
        count = having[j]
        if count == 0:
            break
        diagonal[:count] = np.float32(0) if j == 0 else edge
        row_x, row_y = xs[j], ys[j]
        for i in range(points):
            x, y, above, cell = path[i, 0], path[i, 1], work[i], work[i + 1]
            for c in range(count):
                gap = np.sqrt((row_x[c] - x) * (row_x[c] - x) + (row_y[c] - y) * (row_y[c] - y))
                left, corner = cell[c], diagonal[c]
                best = min(min(left, above[c]), corner)
                if metric == DTW:
                    best += gap
                elif metric == FRECHET:
                    best = max(best, gap)
                else:  # Common points are counted downwards, so that less is better here too.
                    best = min(best, corner - np.float32(gap <= np.float32(LCSS_METRES)))
                diagonal[c], cell[c] = left, best
        for c in range(having[j + 1], count):
            out[c] = 1 + work[points, c] / min(points, j + 1) if metric == LCSS else work[points, c]
