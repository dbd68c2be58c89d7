"""The kernels against plain, slow versions written straight from the thesis."""

import math
from functools import cache
from itertools import product

import numpy as np
import pytest

from analytics.models.passing.distances import DTW, FRECHET, LCSS, PASS
from analytics.models.passing.neighbours import NONE, WHOLE_PITCH, Paths, Search, Zones


def coupled(a, b, combine):
    @cache
    def best(i, j):
        if i < 0 or j < 0:
            return 0 if i == j else math.inf
        return combine((math.dist(a[i], b[j]), min(best(i - 1, j - 1), best(i - 1, j), best(i, j - 1))))

    return best(len(a) - 1, len(b) - 1)


def lcss(a, b):
    @cache
    def common(i, j):
        if i < 0 or j < 0:
            return 0
        return 1 + common(i - 1, j - 1) if math.dist(a[i], b[j]) <= 5 else max(common(i - 1, j), common(i, j - 1))

    return 1 - common(len(a) - 1, len(b) - 1) / min(len(a), len(b))


PLAIN = {
    PASS: lambda a, b: sum(w * math.dist(p, q) for w, p, q in zip((3, 3, 3, 2, 1), a, b, strict=True)) / 12,
    DTW: lambda a, b: coupled(a, b, sum),
    FRECHET: lambda a, b: coupled(a, b, max),
    LCSS: lcss,
}


def random_paths(seed, count, metric, area=(105, 68), matches=6):
    random = np.random.default_rng(seed)
    lengths = np.full(count, 5) if metric == PASS else random.integers(1, 9, count)
    points = random.uniform(0, area, (lengths.sum(), 2)).astype(np.float32)
    stop = lengths.cumsum()
    ends = np.hstack([points[stop - lengths], points[stop - 1]])
    return Paths(points, stop - lengths, stop, ends, random.integers(matches, size=count), random.random(count) > 0.1)


@pytest.mark.parametrize("metric", PLAIN)
@pytest.mark.parametrize("seed", range(3))
def test_distances(metric, seed):
    paths = random_paths(seed, 37, metric, area=(25, 25))
    plain = [[PLAIN[metric](paths.path(a), paths.path(b)) for b in range(37)] for a in range(37)]
    np.testing.assert_allclose(paths.pairwise(metric), plain, rtol=1e-5, atol=1e-5)


def pre_clusters(ends, zones):
    """Every pre-cluster that the thesis files a path under: up to sixteen."""
    steps = (zones.length, zones.width) * 2
    near = [{max(v - zones.margin, 0) // s, (v + zones.margin) // s} for v, s in zip(ends, steps, strict=True)]
    return set(product(*near))


@pytest.mark.parametrize("metric", [PASS, DTW, FRECHET])
def test_neighbours_are_the_nearest_from_other_matches_that_share_a_pre_cluster(metric):
    paths, zones, k = random_paths(1, 600, metric, area=(15, 12)), Zones(5, 4, 1), 5
    filed, distances = [pre_clusters(ends, zones) for ends in paths.ends], paths.pairwise(metric)
    found, checked = Search(paths, zones, k).nearest(metric, np.arange(600)), 0
    for query in range(600):
        allowed = paths.eligible & (paths.match != paths.match[query])
        candidates = [c for c in np.flatnonzero(allowed) if filed[c] & filed[query]]
        assert len(set(found[query])) == k and allowed[found[query]].all()
        if len(candidates) >= k:
            assert sorted(distances[query, found[query]]) == sorted(distances[query, candidates])[:k]
            checked += 1
    assert checked > 500


@pytest.mark.parametrize("seed", range(3))
def test_mean_outcomes_are_those_of_the_nearest_in_whatever_order_they_are_asked(seed):
    paths, random = random_paths(seed, 500, DTW, area=(8, 8)), np.random.default_rng(seed)
    paths.points[:] = (paths.points // 4) * 4  # Many ties, some at a distance of 0.
    search, outcomes, queries = Search(paths, Zones(5, 4, 1), k=7), random.random(500), random.permutation(500)[:300]
    expected = [outcomes[search.nearest(metric, queries)].mean(axis=1) for metric in (DTW, FRECHET)]
    np.testing.assert_allclose(search.mean_outcomes([DTW, FRECHET], outcomes, queries), expected, atol=1e-9)


def test_the_search_widens_until_it_has_k():
    paths = random_paths(2, 300, PASS)
    found = Search(paths, Zones(5, 4, 1), k=100).nearest(PASS, np.arange(300))
    assert all(len(set(row) - {NONE}) == 100 for row in found)


def test_with_fewer_than_k_in_other_matches_all_are_neighbours():
    paths = random_paths(3, 40, DTW, matches=2)
    outcomes = np.arange(40.0)
    means = Search(paths, WHOLE_PITCH).mean_outcomes([DTW], outcomes, np.arange(40))[0]
    assert means == pytest.approx([outcomes[paths.eligible & (paths.match != m)].mean() for m in paths.match])


def test_a_lone_match_has_no_neighbours():
    search = Search(random_paths(4, 20, PASS, matches=1), Zones(5, 4, 1))
    assert np.isnan(search.mean_outcomes([PASS], np.ones(20), np.arange(20))).all()


def test_ties_fill_the_row_without_repeats():
    paths = random_paths(5, 200, PASS, area=(0, 0))
    assert all(len(set(row) - {NONE}) == 50 for row in Search(paths, WHOLE_PITCH, k=50).nearest(PASS, np.arange(200)))


def test_a_cap_on_candidates_still_gives_k():
    found = Search(random_paths(6, 500, DTW), WHOLE_PITCH, k=20, most=60).nearest(DTW, np.arange(500))
    assert (found != NONE).all() and len(np.unique(found)) <= 60
