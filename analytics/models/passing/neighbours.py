"""The nearest neighbours of passes and moves, from other matches (Bransen 5.2.4, 5.3.4).

The thesis files a path under the zones in which it starts and ends, and under the next zone too when it is within a
margin of it. Two paths are compared if they share a pre-cluster. Here each axis is cut into bands, alternately the
core of a zone and the margin between two, so a path's candidates are one box of bands. If the box holds fewer than
k paths from other matches, it grows by a band each way until it does.
"""

import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from analytics.football import pitch
from analytics.models.passing.distances import distances_to, workspace
from analytics.models.passing.search_kernels import UNBOUNDED, lay_out, packed, search

K = 100  # Neighbours (5.2.5).
NONE = -1  # Pads a row of neighbours when the whole dataset has fewer than k.
BATCH = 8192  # Queries to a thread at a time.
UNIT = 2**31  # Outcomes are added up in whole parts of this size, so that their order cannot change a sum.


@dataclass(frozen=True)
class Zones:
    """The size of the pre-clusters' zones and their margin, in metres."""

    length: float
    width: float
    margin: float

    def cells(self, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each row's bands on the four axes (start x, start y, end x, end y) as one number, and the axes' sizes."""
        cells, shape = np.zeros(len(ends), np.int32), []
        for (step, extent), axis in zip(
            ((self.length, pitch.LENGTH), (self.width, pitch.WIDTH)) * 2, ends.T, strict=True
        ):
            last = math.ceil(extent / step) - 1
            shape.append(2 * last + 1)
            cells *= shape[-1]
            for side in (-self.margin, self.margin):  # In a zone's core both sides are in that zone.
                cells += ((axis + side) / step).astype(np.int32).clip(0, last)
        return cells, np.array(shape)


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

    def __getitem__(self, rows: np.ndarray) -> Paths:
        return Paths(self.points, *(a[rows] for a in (self.first, self.stop, self.ends, self.match, self.eligible)))

    def path(self, row: int) -> np.ndarray:
        return self.points[self.first[row] : self.stop[row]]

    @property
    def spans(self) -> np.ndarray:
        return np.stack([self.first, self.stop - self.first, self.match], axis=1).astype(np.int32)

    def pairwise(self, metric: int) -> np.ndarray:
        """The distance between every two of the paths."""
        size = len(self.first)
        xs, ys, having, order, _ = lay_out(self.points, self.spans, np.arange(size), UNBOUNDED)
        work, table = workspace(len(xs), size), np.empty((size, size), np.float32)
        for row in range(size):
            distances_to(metric, self.path(row), xs, ys, having, work, table[row])
        return table[:, np.argsort(order)]


_NO_ROWS, _NO_WORTH = np.empty((0, 0), np.int32), np.empty(0, np.int64)


class Search:
    """Paths filed in their pre-clusters. At most `most` candidates, evenly spread, are compared with each query."""

    def __init__(self, paths: Paths, zones: Zones, k: int = K, most: int = UNBOUNDED) -> None:
        self.k, self.most, self.size = k, most, len(paths.first)
        self.cell, self.shape = zones.cells(paths.ends)
        self.filed = self._in_order(np.flatnonzero(paths.eligible))
        self.offsets = np.append(0, np.bincount(self.cell[paths.eligible], minlength=self.shape.prod()).cumsum())
        self.points, self.spans = paths.points, paths.spans
        self.filed_spans = self.spans.take(self.filed, axis=0)
        self.filed_points = packed(self.points, self.filed_spans)

    def nearest(self, metric: int, queries: np.ndarray) -> np.ndarray:
        """A row of k path numbers for each query, in no order. Fastest with queries in order of `cell`."""
        found = np.full((len(queries), self.k), NONE, np.int32)
        self._answer([metric], queries, found=found)
        return found

    def mean_outcomes(self, metrics: Sequence[int], outcomes: np.ndarray, queries: np.ndarray) -> np.ndarray:
        """For each metric, the mean outcome of each query's neighbours. NaN if no other match has any."""
        worth, means = (outcomes[self.filed] * UNIT).round().astype(np.int64), np.empty((len(metrics), self.size))

        def average(batch: np.ndarray) -> None:
            means[:, batch] = self._answer(metrics, batch, worth=worth) / UNIT

        self.in_batches(average, queries)
        return means[:, queries]

    def in_batches(self, work: Callable[[np.ndarray], None], queries: np.ndarray) -> None:
        """Call `work` on queries that lie together, on every core."""
        ordered = self._in_order(queries)
        size = min(BATCH, len(ordered) // 16 + 1)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(work, (ordered[start : start + size] for start in range(0, len(ordered), size))))

    def _in_order(self, rows: np.ndarray) -> np.ndarray:
        """By cell, and then by number. Sorting both as one integer is ten times as quick as a stable `argsort`."""
        return np.sort(self.cell[rows].astype(np.int64) << 32 | rows) & 0xFFFFFFFF

    def _answer(
        self, metrics: Sequence[int], queries: np.ndarray, found: np.ndarray = _NO_ROWS, worth: np.ndarray = _NO_WORTH
    ) -> np.ndarray:
        means = np.full((len(metrics), len(queries)), np.nan)
        index = self.filed_points, self.filed_spans, self.filed, self.offsets, self.shape
        asked = self.points, self.spans[queries], self.cell[queries]
        search(np.array(metrics), self.k, self.most, *index, *asked, worth, found, means)
        return means
