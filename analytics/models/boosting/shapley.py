"""Exact SHAP values of a forest, the same as TreeSHAP's, from a table that is worked out once for all rows.

A leaf's share in a row's SHAP values depends only on which way the row would turn at each split above that leaf. A
tree of depth 4 has 16 such patterns, so a row costs a few look-ups a tree.
"""

import numpy as np

from analytics.models.boosting.forest import Forest, as_rows, goes_right, kernel


class Explainer:
    def __init__(self, forest: Forest) -> None:
        self.forest = forest
        self.baseline = float(np.average(forest.value.astype(float), axis=1, weights=forest.cover).sum())
        self._table = np.zeros((len(forest.value), 2 ** (forest.depth - 1), 2**forest.depth, forest.depth))
        points, weights = np.polynomial.legendre.leggauss(-(-forest.depth // 2))  # Exact up to degree `depth` − 1.
        _tabulate(forest.feature, forest.value, forest.cover, (points + 1) / 2, weights / 2, self._table)

    def values(self, inputs: np.ndarray) -> np.ndarray:
        """A value for each input of each row. With the `baseline`, a row's add up to its margin."""
        forest, values = self.forest, np.zeros(inputs.shape)
        _look_up(as_rows(inputs), forest.feature, forest.threshold, forest.unknown_right, self._table, values)
        return values


@kernel
def _tabulate(
    feature: np.ndarray,
    value: np.ndarray,
    cover: np.ndarray,
    points: np.ndarray,
    weights: np.ndarray,
    table: np.ndarray,
) -> None:
    """Fill `table[tree, pair of leaves, turns, height]`: what the feature that splits at that height above them gets.

    Bit h of `turns` says whether the row goes right at height h. For each feature on the way to a leaf, let `follows`
    be 1 if the row turns towards the leaf at all its splits, and `share` the part of the training weight that does.
    Its Shapley value is then the leaf's value × (follows − share) × the integral, for t from 0 to 1, of the product
    over the other features of share + t (follows − share).
    """
    leaves, depth = value.shape[1], table.shape[3]
    weight, share, splits = np.empty(2 * leaves), np.empty(depth), np.empty(depth, np.int64)
    for tree in range(len(value)):
        for node in range(2 * leaves - 1, 0, -1):
            weight[node] = cover[tree, node - leaves] if node >= leaves else weight[2 * node] + weight[2 * node + 1]
        for leaf in range(leaves):
            node = leaves + leaf
            if weight[node] == 0:
                continue
            for h in range(depth):  # A feature that splits twice is counted at its lowest split.
                share[h], splits[h], lowest = 1, 0, 0
                while feature[tree, node >> (lowest + 1)] != feature[tree, node >> (h + 1)]:
                    lowest += 1
                share[lowest] *= weight[node >> h] / weight[node >> (h + 1)]
                splits[lowest] |= 1 << h
            for turns in range(leaves):
                for point in range(len(points)):
                    for h in range(depth):
                        term = value[tree, leaf] * weights[point]
                        for other in range(depth):
                            gain = ((turns ^ leaf) & splits[other] == 0) - share[other]
                            term *= gain if other == h else share[other] + points[point] * gain
                        table[tree, leaf // 2, turns, h] += term


@kernel
def _look_up(
    inputs: np.ndarray,
    feature: np.ndarray,
    threshold: np.ndarray,
    unknown_right: np.ndarray,
    table: np.ndarray,
    values: np.ndarray,
) -> None:
    pairs, depth = table.shape[1], table.shape[3]
    turns = np.zeros(2 * pairs, np.uint32)  # From the root down to each node, and at it.
    for row in range(len(inputs)):
        for tree in range(len(table)):
            for n in range(1, 2 * pairs):
                right = goes_right(inputs[row, feature[tree, n]], threshold[tree, n], unknown_right[tree, n])
                turns[n] = 2 * turns[n >> 1] + right
            for pair in range(pairs):
                for h in range(depth):
                    values[row, feature[tree, (pairs + pair) >> h]] += table[tree, pair, turns[pairs + pair], h]
