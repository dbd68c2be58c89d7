"""The loops of the neighbour search, in Numba. A row of `spans` is a path's first point, its length and its match."""

import numpy as np

from analytics.models.passing.distances import FAR, distances_to, kernel, workspace

UNBOUNDED = 2**30
FIRST_STEP = 2**21  # In a float's bits: about a fifth of its value.


@kernel
def packed(points: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """The paths' points, one path after another, with `spans` changed to match. Candidates then lie together."""
    together, first = np.empty((spans[:, 1].sum(), 2), np.float32), 0
    for n in range(len(spans)):
        for j in range(spans[n, 1]):
            together[first + j, 0], together[first + j, 1] = points[spans[n, 0] + j, 0], points[spans[n, 0] + j, 1]
        spans[n, 0] = first
        first += spans[n, 1]
    return together


@kernel
def search(
    metrics: np.ndarray,
    k: int,
    most: int,
    points: np.ndarray,
    spans: np.ndarray,
    filed: np.ndarray,
    offsets: np.ndarray,
    shape: np.ndarray,
    query_points: np.ndarray,
    queries: np.ndarray,
    cells: np.ndarray,
    worth: np.ndarray,
    found: np.ndarray,
    means: np.ndarray,
) -> None:
    """Put each query's neighbours in `found`, if that has rows, or else their mean `worth` in `means`.

    Queries in one cell share their candidates, which are laid out side by side once for them all.
    """
    pool, done = np.empty(len(filed), np.int64), np.zeros(len(queries), np.bool_)
    cuts = np.zeros(len(metrics), np.int64)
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
            xs, ys, having, chosen, matches = lay_out(points, spans, pool[:count], most)
            work, gaps = workspace(longest, len(chosen)), np.empty(len(chosen), np.float32)
            bits, worths = gaps.view(np.int32), np.empty(len(chosen) if len(worth) else 0, np.int64)
            for c in range(len(worths)):
                worths[c] = worth[chosen[c]]
            for q in range(start, stop):
                match, others = queries[q, 2], 0
                for c in range(len(matches)):
                    others += matches[c] != match
                if done[q] or (others < k and not everything):
                    continue
                path, wanted = query_points[queries[q, 0] :][: queries[q, 1]], min(k, others)
                for m in range(len(metrics) if wanted else 0):
                    distances_to(metrics[m], path, xs, ys, having, work, gaps)
                    for c in range(len(matches)):
                        gaps[c] = FAR if matches[c] == match else gaps[c]
                    cuts[m] = cut = _cut_off(bits, wanted, max(cuts[m], 0))
                    if len(found):
                        _list(bits, cut, chosen, filed, found[q, :wanted])
                    else:
                        means[m, q] = _total(bits, cut, worths) / wanted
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
def lay_out(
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
def _cut_off(bits: np.ndarray, k: int, guess: int) -> int:
    """A number that exactly k of the gaps' `bits` do not exceed. Ties are lowered to it, the earliest first.

    Floats that are not negative sort as their bits do, so each step is one vectorised count. The steps widen from
    the `guess` until they have passed the cut, and then bisect.
    """
    low, high, below = -1, 0x7F000000, 0  # `below` of the gaps are at most `low`; more than k are at most `high`.
    step = FIRST_STEP
    while high - low > 1 and below < k:
        cut, count = np.int32(guess), np.int32(0)
        for c in range(len(bits)):
            count = np.int32(count + np.int32(bits[c] <= cut))
        if count <= k:
            low, below = guess, int(count)
            guess = min(low + step, (low + high) // 2)
        else:
            high = guess
            guess = max(high - step, (low + high) // 2)
        step = min(2 * step, high - low)
    for c in range(len(bits)):
        if below == k:
            break
        if bits[c] == high:
            bits[c], below = low, below + 1
    return low


@kernel
def _list(bits: np.ndarray, cut: int, chosen: np.ndarray, filed: np.ndarray, out: np.ndarray) -> None:
    c = taken = np.uint64(0)
    while taken < len(out):
        out[taken] = chosen[c]
        taken += np.uint64(bits[c] <= cut)
        c += np.uint64(1)
    for n in range(len(out)):
        out[n] = filed[out[n]]


@kernel
def _total(bits: np.ndarray, cut: int, worths: np.ndarray) -> int:
    total = 0
    for c in range(len(bits)):
        total += worths[c] * (bits[c] <= cut)
    return total
