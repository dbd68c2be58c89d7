"""The nearest neighbours of passes and moves, from other matches (Bransen 5.2.4, 5.3.4).

The thesis files a path under the zones in which it starts and ends, and under the next zone too when it is within a
margin of it. Two paths are compared if they share a pre-cluster. Here each axis is cut into bands, alternately the
core of a zone and the margin between two, so a path's candidates are one box of bands. If the box holds fewer than
k paths from other matches, it grows by a band each way until it does.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from analytics.football import pitch
from analytics.passing.distances import FAR, distances_to, kernel, workspace

K = 100  # Neighbours (5.2.5).
NONE = -1  # Pads a row of neighbours when the whole dataset has fewer than k.
BATCH = 8192  # Queries to a thread at a time.
UNBOUNDED = 2**30


@dataclass(frozen=True)
class Zones:
    """The size of the pre-clusters' zones and their margin, in metres."""

    length: float
    width: float
    margin: float

    def cells(self, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each row's bands on the four axes (start x, start y, end x, end y) as one number, and the axes' sizes."""
        borders = [
            (np.arange(step, extent - 1e-9, step)[:, None] + [-self.margin, self.margin]).ravel()
            for step, extent in ((self.length, pitch.LENGTH), (self.width, pitch.WIDTH)) * 2
        ]
        cells = np.zeros(len(ends), np.int32)
        for border, axis in zip(borders, ends.T, strict=True):
            cells *= len(border) + 1
            cells += np.searchsorted(border, axis, side="right")
        return cells, np.array([len(border) + 1 for border in borders])


WHOLE_PITCH = Zones(pitch.LENGTH, pitch.WIDTH, 0)  # One pre-cluster: an exact search.


@dataclass(frozen=True)
class Paths:
    """Path i is `points[first[i]:stop[i]]`. Paths may overlap, as the stages of one move do."""

    points: np.ndarray  # Rows of x and y, as contiguous, writable float32: the one type that the kernels compile for.
    first: np.ndarray
    stop: np.ndarray
    ends: np.ndarray  # Start x, start y, end x, end y: what the pre-clusters go by.
    match: np.ndarray  # A number for each match.
    eligible: np.ndarray  # Whether it may be a neighbour.

    def __getitem__(self, rows: np.ndarray) -> "Paths":
        return Paths(self.points, *(a[rows] for a in (self.first, self.stop, self.ends, self.match, self.eligible)))

    def path(self, row: int) -> np.ndarray:
        return self.points[self.first[row] : self.stop[row]]

    @property
    def spans(self) -> np.ndarray:
        return np.stack([self.first, self.stop - self.first, self.match], axis=1).astype(np.int32)

    def pairwise(self, metric: int) -> np.ndarray:
        """The distance between every two of the paths."""
        size = len(self.first)
        xs, ys, having, order, _ = _lay_out(self.points, self.spans, np.arange(size), UNBOUNDED)
        work, table = workspace(len(xs), size), np.empty((size, size), np.float32)
        for row in range(size):
            distances_to(metric, self.path(row), xs, ys, having, work, table[row])
        return table[:, np.argsort(order)]


class Search:
    """Paths filed in their pre-clusters. At most `most` candidates, evenly spread, are compared with each query."""

    def __init__(self, paths: Paths, metric: int, zones: Zones, k: int = K, most: int = UNBOUNDED) -> None:
        self.metric, self.k, self.most, self.size = metric, k, most, len(paths.first)
        self.cell, self.shape = zones.cells(paths.ends)
        eligible = np.flatnonzero(paths.eligible)
        self.filed = eligible[np.argsort(self.cell[eligible], kind="stable")]
        self.offsets = np.append(0, np.bincount(self.cell[eligible], minlength=self.shape.prod()).cumsum())
        self.points, self.spans = paths.points, paths.spans
        self.filed_spans = self.spans[self.filed]
        self.filed_points = _packed(self.points, self.filed_spans)

    def nearest(self, queries: np.ndarray) -> np.ndarray:
        """A row of k path numbers for each query, in no order. Fastest with queries in order of `cell`."""
        found = np.full((len(queries), self.k), NONE, np.int32)
        index = self.filed_points, self.filed_spans, self.filed, self.offsets, self.shape
        _search(self.metric, self.most, *index, self.points, self.spans[queries], self.cell[queries], found)
        return found

    def each(self, summarise: Callable[[np.ndarray, np.ndarray], None], queries: np.ndarray | None = None) -> None:
        """Call `summarise(queries, their neighbours)` in batches, on every core, so that none need be kept."""
        queries = np.arange(self.size) if queries is None else queries
        ordered = queries[np.argsort(self.cell[queries], kind="stable")]
        batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda batch: summarise(batch, self.nearest(batch)), batches))

    def mean_outcome(self, outcomes: np.ndarray, queries: np.ndarray | None = None) -> np.ndarray:
        """The mean outcome of each query's neighbours, or of every path's. NaN if no other match has any."""
        padded, means = np.append(outcomes, 0).astype(np.float32), np.full(self.size, np.nan)

        def average(queries: np.ndarray, found: np.ndarray) -> None:
            with np.errstate(invalid="ignore"):
                means[queries] = padded[found].sum(axis=1, dtype=np.float64) / (found != NONE).sum(axis=1)

        self.each(average, queries)
        return means if queries is None else means[queries]


@kernel
def _packed(points: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """The paths' points, one path after another, with `spans` changed to match. Candidates then lie together."""
    packed, first = np.empty((spans[:, 1].sum(), 2), np.float32), 0
    for n in range(len(spans)):
        for j in range(spans[n, 1]):
            packed[first + j, 0], packed[first + j, 1] = points[spans[n, 0] + j, 0], points[spans[n, 0] + j, 1]
        spans[n, 0] = first
        first += spans[n, 1]
    return packed


@kernel
def _search(
    metric: int,
    most: int,
    points: np.ndarray,
    spans: np.ndarray,
    filed: np.ndarray,
    offsets: np.ndarray,
    shape: np.ndarray,
    query_points: np.ndarray,
    queries: np.ndarray,
    cells: np.ndarray,
    found: np.ndarray,
) -> None:
    """Queries in one cell share their candidates, which are laid out side by side once for them all."""
    k, pool = found.shape[1], np.empty(len(filed), np.int64)
    done = np.zeros(len(queries), np.bool_)
    start = 0
    while start < len(queries):
        stop, longest = start, 0
        while stop < len(queries) and cells[stop] == cells[start]:
            longest = max(longest, queries[stop, 1])
            stop += 1
        waiting, widening = stop - start, 0
        while waiting:
            count = _candidates(cells[start], widening, offsets, shape, pool)
            everything = count == len(filed)
            widening += 1
            if count < k and not everything:
                continue
            xs, ys, having, chosen, matches = _lay_out(points, spans, pool[:count], most)
            work, gaps = workspace(longest, len(chosen)), np.empty(len(chosen), np.float32)
            for q in range(start, stop):
                match, others = queries[q, 2], 0
                for c in range(len(matches)):
                    others += matches[c] != match
                if done[q] or (others < k and not everything):
                    continue
                distances_to(metric, query_points[queries[q, 0] :][: queries[q, 1]], xs, ys, having, work, gaps)
                for c in range(len(matches)):
                    gaps[c] = FAR if matches[c] == match else gaps[c]
                _smallest(gaps, found[q, : min(k, others)])
                for n in range(min(k, others)):
                    found[q, n] = filed[chosen[found[q, n]]]
                done[q] = True
                waiting -= 1
        start = stop


@kernel
def _candidates(cell: int, widening: int, offsets: np.ndarray, shape: np.ndarray, pool: np.ndarray) -> int:
    """Put in `pool` the filed paths that share a pre-cluster with the cell, and return how many."""
    low, high = np.empty(4, np.int64), np.empty(4, np.int64)
    for axis in range(3, -1, -1):
        band = cell % shape[axis]
        cell //= shape[axis]
        reach = 1 + band % 2 + widening  # Odd bands are margins, which belong to the zones on both sides.
        low[axis], high[axis] = max(band - reach, 0), min(band + reach + 1, shape[axis])
    count = 0
    for a in range(low[0], high[0]):
        for b in range(low[1], high[1]):
            for c in range(low[2], high[2]):
                row = ((a * shape[1] + b) * shape[2] + c) * shape[3]
                for place in range(offsets[row + low[3]], offsets[row + high[3]]):
                    pool[count] = place
                    count += 1
    return count


@kernel
def _lay_out(
    points: np.ndarray, spans: np.ndarray, pool: np.ndarray, most: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Up to `most` of the pool, side by side and longest first, as `distances_to` wants them."""
    count, shortest, longest = min(len(pool), most), UNBOUNDED, 1
    stride = len(pool) / count if count else 1.0
    for n in range(count):
        pool[n] = pool[int(n * stride)]
        shortest, longest = min(shortest, spans[pool[n], 1]), max(longest, spans[pool[n], 1])
    having, chosen = np.zeros(longest + 1, np.int64), pool[:count].copy()
    if shortest == longest:
        having[:longest] = count
    else:
        for n in range(count):
            having[spans[pool[n], 1] - 1] += 1
        for j in range(longest - 1, -1, -1):
            having[j] += having[j + 1]
        free = having.copy()  # The next column for a path of each length.
        for n in range(count):
            chosen[free[spans[pool[n], 1]]] = pool[n]
            free[spans[pool[n], 1]] += 1
    firsts, matches = np.empty(count, np.uint32), np.empty(count, np.int32)  # Unsigned indices need no wrapping.
    for c in range(count):
        firsts[c], matches[c] = spans[chosen[c], 0], spans[chosen[c], 2]
    xs, ys = np.empty((longest, count), np.float32), np.empty((longest, count), np.float32)
    for j in range(longest):
        for c in range(having[j]):
            point = firsts[c] + np.uint32(j)
            xs[j, c], ys[j, c] = points[point, 0], points[point, 1]
    return xs, ys, having, chosen, matches


@kernel
def _smallest(gaps: np.ndarray, out: np.ndarray) -> None:
    """Fill `out` with the places of the smallest gaps. Ties go to the earlier place.

    Floats that are not negative sort as their bits do, so bisecting on the bits finds the cut exactly, and
    each step is one vectorised count.
    """
    bits, k = gaps.view(np.int32), len(out)
    low, high, below = -1, 0x7F000000, 0  # `below` of the gaps are at most `low`; k or more are at most `high`.
    while high - low > 1 and below < k:
        cut, count = np.int32((low + high) // 2), np.int32(0)
        for c in range(len(bits)):
            count = np.int32(count + np.int32(bits[c] <= cut))
        if count <= k:
            low, below = int(cut), int(count)
        else:
            high = int(cut)
    ties, taken = k - below, 0
    for c in range(len(bits)):
        if taken == k:
            break
        out[taken] = c
        tied = (ties > 0) & (bits[c] == high)
        taken += (bits[c] <= low) | tied
        ties -= tied
