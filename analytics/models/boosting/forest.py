"""Boosted trees as plain arrays. Scoring them needs no XGBoost, which takes seconds to load."""

import io
import json
from dataclasses import dataclass

import numpy as np
from numba import njit
lazy import xgboost as xgb

BLOCK = 256  # Rows that go down a tree together, so that no step waits for the one before it.

kernel = njit(cache=True, nogil=True, error_model="numpy")


@dataclass(frozen=True)
class Forest:
    """A row for each tree. All are filled out to one depth: node 1 is the root, and node n has children 2n and 2n + 1.

    A branch that ended early goes on to the left, through splits that no row passes.
    """

    feature: np.ndarray
    threshold: np.ndarray  # A value of at least this goes right.
    unknown_right: np.ndarray  # Where NaN goes.
    value: np.ndarray  # Of each leaf, from left to right. The first tree's include the starting score.
    cover: np.ndarray  # The weight of the training rows that reached each leaf.

    @property
    def depth(self) -> int:
        return self.value.shape[1].bit_length() - 1

    def margin(self, inputs: np.ndarray) -> np.ndarray:
        """The sum of the trees for each row: log-odds, if the objective was logistic."""
        sums = np.zeros(len(inputs))
        _add_leaves(as_rows(inputs), self.feature, self.threshold, self.unknown_right, self.value, self.depth, sums)
        return sums

    def to_bytes(self) -> bytes:
        """NumPy's `.npz` format."""
        np.savez(buffer := io.BytesIO(), **vars(self))
        return buffer.getvalue()


def from_bytes(stored: bytes) -> Forest:
    return Forest(**np.load(io.BytesIO(stored)))


def from_booster(booster: xgb.Booster) -> Forest:
    # A split that parts the known from the unknown is at -Infinity, which stricter parsers refuse.
    trees = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]

    def joined(field: str, kind: type) -> np.ndarray:
        return np.array([item for tree in trees for item in tree[field]], kind)

    sizes = np.array([len(tree["left_children"]) for tree in trees])
    roots = (sizes.cumsum() - sizes)[:, None]
    left, right = joined("left_children", int), joined("right_children", int)
    # XGBoost's node at each place, level by level. A leaf stands in for its children, of which the left is `real`.
    levels, real = [roots], np.ones_like(roots, bool)
    while (splits := left[levels[-1]] >= 0).any() or len(levels) == 1:
        children = [np.where(splits, roots + side[levels[-1]], levels[-1]) for side in (left, right)]
        levels.append(np.dstack(children).reshape(len(trees), -1))
        real = np.dstack([real, real & splits]).reshape(len(trees), -1)
    nodes, leaves = np.hstack([roots, *levels[:-1]]), levels[-1]
    conditions = joined("split_conditions", np.float32)  # At a leaf, its value.
    forest = Forest(
        joined("split_indices", np.uint32)[nodes],
        np.where(left[nodes] >= 0, conditions[nodes], np.float32(np.nan)),
        (left[nodes] >= 0) & ~joined("default_left", bool)[nodes],
        conditions[leaves],
        joined("sum_hessian", np.float32)[leaves] * real,
    )
    blank = np.zeros((1, booster.num_features()), np.float32)
    forest.value[0] += booster.inplace_predict(blank, predict_type="margin") - forest.margin(blank)
    return forest


def as_rows(inputs: np.ndarray) -> np.ndarray:
    """The one type of table that the kernels compile for."""
    return np.require(inputs, np.float32, ["C", "W"])


@kernel
def goes_right(value: np.float32, threshold: np.float32, unknown_right: bool) -> np.uint32:
    return np.uint32((value >= threshold) | (np.isnan(value) & unknown_right))


@kernel
def _add_leaves(
    inputs: np.ndarray,
    feature: np.ndarray,
    threshold: np.ndarray,
    unknown_right: np.ndarray,
    value: np.ndarray,
    depth: int,
    sums: np.ndarray,
) -> None:
    nodes, leaves = np.empty(BLOCK, np.uint32), np.uint32(value.shape[1])  # Unsigned indices need no wrapping.
    for start in range(0, len(inputs), BLOCK):
        rows, totals = inputs[start : start + BLOCK], sums[start : start + BLOCK]
        for tree in range(len(value)):
            for row in range(len(rows)):
                nodes[row] = 1
            for _ in range(depth):
                for row in range(len(rows)):
                    n = nodes[row]
                    right = goes_right(rows[row, feature[tree, n]], threshold[tree, n], unknown_right[tree, n])
                    nodes[row] = n + n + right
            for row in range(len(rows)):
                totals[row] += value[tree, nodes[row] - leaves]
