"""What a state of play is worth: the xG that the team on the ball can expect soon, less its opponent's.

The model is a map of the pitch, plus a map for each circumstance times how far it holds: a varying-coefficient model,
fitted by penalised least squares. An action's value is a small difference between two worths, so the maps are smooth.
Boosted trees would make those differences jump, and change them all whenever one match is added.
"""

from pathlib import Path

import numpy as np
import polars as pl
lazy from scipy import linalg

from analytics.football import pitch
from analytics.football.folds import FOLDS, for_each_fold
from analytics.football.schema import schema
from analytics.models.value.states import CIRCUMSTANCES

SHIPPED = Path(__file__).with_name("shipped.parquet")
MODELS = schema(fold=pl.Int8, term=pl.String, map=pl.List(pl.Float64))
TERMS = ("place", *CIRCUMSTANCES)

# Each map is given at these points, in metres, and is linear between them. The two flanks are alike.
ALONG = np.array([0, 8, 16.5, 32, 52.5, 68, 79, 86, 91, 95.5, 100, pitch.LENGTH])
ACROSS = np.array([0, 4, 9, 15, 23, pitch.MIDDLE])
POINTS = len(ALONG) * len(ACROSS)
CORNERS = np.array([0, 1, len(ACROSS), len(ACROSS) + 1])  # A cell's four points, counted from its first.

# Penalties, each worth that many touches. Worth changes fast near goal, so maps are held less smooth there.
SMOOTH_NEAR_GOAL, SMOOTH_ELSEWHERE, TOWARDS_START = 30.0, 1000.0, 10.0
PLACE_FREEDOM = 30.0  # The map of the place itself is held this many times less.
LOYALTY = 30.0  # Changes to a borrowed model are held this many times more.

# In touches, of which a match has about 1,400.
LEARN_ALONE = 1_000_000  # With this many, a dataset borrows nothing.
LEARN_AT_ALL = 50_000  # With fewer, the shipped model is used as it is.
MOST_MATCHES = 2500  # A larger dataset lends this many, evenly spread.

_IS_PENALTY = pl.col("restart").eq_missing("penalty")


def worth_models(touches: pl.LazyFrame) -> pl.DataFrame:
    count = touches.select(pl.col("leads_on").sum()).collect().item()
    if count >= LEARN_ALONE:
        return learn(touches)
    borrowed = pl.read_parquet(SHIPPED, glob=False)
    return learn(touches, borrowed) if count >= LEARN_AT_ALL else borrowed


def learn(touches: pl.LazyFrame, borrowed: pl.DataFrame | None = None) -> pl.DataFrame:
    """Each fold's model learns from the other folds' matches, starting from nothing or from a borrowed one."""
    matches = touches.select(pl.col("match_id").unique().sort()).collect().to_series()
    spread = np.linspace(0, len(matches) - 1, min(len(matches), MOST_MATCHES)).round().astype(int)
    # A match of which only some moves were recorded has too many shots for its touches.
    whole = pl.col("leads_on").mean().over("match_id") > 0.9
    lent = touches.filter(pl.col("match_id").is_in(matches[spread].implode())).filter(whole, ~_IS_PENALTY)
    table = lent.select("fold", "x", "y", "outcome", *CIRCUMSTANCES).collect()
    sums = for_each_fold(lambda fold: _normal_equations(table.filter(fold=fold)))
    penalty = _penalty() * (1 if borrowed is None else LOYALTY)

    def solve(fold: int) -> pl.DataFrame:
        gram, moments = (sum(part[which] for other, part in enumerate(sums) if other != fold) for which in (0, 1))
        start = np.zeros(len(penalty)) if borrowed is None else _maps(borrowed, fold).ravel()
        maps = start + linalg.solve(gram + penalty, moments - gram @ start, assume_a="pos")
        by_term = maps.reshape(POINTS, len(TERMS)).T.round(7)
        return pl.DataFrame({"fold": fold, "term": TERMS, "map": by_term.tolist()}, MODELS)

    return pl.concat(for_each_fold(solve))


def worth(touches: pl.DataFrame, models: pl.DataFrame) -> pl.Series:
    """Of each touch, by the model that never saw its match. A penalty is worth its xG."""
    maps = np.concatenate([_maps(models, fold) for fold in range(FOLDS)]).T.copy()
    cells, weights = _cells(touches)
    points = touches["fold"].to_numpy().astype(int) * POINTS + cells
    values = np.zeros(touches.height)
    for term, on_the_map in zip(_terms(touches).T, maps, strict=True):
        rows = np.flatnonzero(term)
        at = points[rows]
        values[rows] += term[rows] * sum(on_the_map[at + step] * weights[n, rows] for n, step in enumerate(CORNERS))
    return touches.select(worth=pl.when(_IS_PENALTY).then("xg").otherwise(pl.Series(values))).to_series()


def _maps(models: pl.DataFrame, fold: int) -> np.ndarray:
    """A row for each point and a column for each term."""
    maps = dict(models.filter(fold=fold).select("term", "map").iter_rows())
    return np.array([maps[term] for term in TERMS]).T


def _terms(touches: pl.DataFrame) -> np.ndarray:
    return touches.select(pl.repeat(1, pl.len(), dtype=pl.Float32), *CIRCUMSTANCES).to_numpy()


def _cells(touches: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The first point of each touch's cell, and a row of weights for each of the cell's four `CORNERS`."""

    def between(values: pl.Expr, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        place = np.interp(touches.select(values).to_series().to_numpy(), points, np.arange(len(points)))
        first = np.minimum(place.astype(int), len(points) - 2)
        return first, place - first

    (along, up), (across, out) = between(pitch.X, ALONG), between(pitch.off_centre(), ACROSS)
    return along * len(ACROSS) + across, np.array([(1 - up) * (1 - out), (1 - up) * out, up * (1 - out), up * out])


def _normal_equations(touches: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """XᵀX and Xᵀy. A touch bears on four points alone, so they are summed cell by cell."""
    cells, weights = _cells(touches)
    terms, outcomes = np.ascontiguousarray(_terms(touches)), touches["outcome"].to_numpy()
    size = POINTS * len(TERMS)
    gram, moments = np.zeros((size, size)), np.zeros(size)
    for cell in np.unique(cells):
        rows = np.flatnonzero(cells == cell)
        design = (weights[:, rows].T[:, :, None] * terms[rows, None, :]).reshape(len(rows), -1)
        columns = ((cell + CORNERS)[:, None] * len(TERMS) + np.arange(len(TERMS))).ravel()
        gram[np.ix_(columns, columns)] += design.T @ design
        moments[columns] += design.T @ outcomes[rows]
    return gram, moments


def _penalty() -> np.ndarray:
    """On each map's size, and on the differences between its neighbouring points."""
    grid = np.eye(POINTS).reshape(len(ALONG), len(ACROSS), POINTS)
    steps = np.vstack([np.diff(grid, axis=axis).reshape(-1, POINTS) for axis in (0, 1)])
    near_goal = np.outer(ALONG > pitch.LENGTH - pitch.BOX_DEPTH, ACROSS < pitch.BOX_WIDTH / 2).ravel()
    smooth = np.where(np.abs(steps) @ near_goal > 0, SMOOTH_NEAR_GOAL, SMOOTH_ELSEWHERE)
    one_map = steps.T @ (smooth[:, None] * steps) + TOWARDS_START * np.eye(POINTS)
    return np.kron(one_map, np.diag([1 / PLACE_FREEDOM, *np.ones(len(CIRCUMSTANCES))]))
