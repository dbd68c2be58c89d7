"""One fold's xG model for an average player: a smooth curve, and boosted trees that correct it, in log-odds."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from analytics.football import pitch
from analytics.football.schema import schema
from analytics.models.boosting.forest import Forest, from_bytes
from analytics.models.boosting.shapley import Explainer
from analytics.models.xg.inputs import BASELINE, FACTOR_OF, INPUTS
from analytics.models.xg.reasons import leading_reasons

SHIPPED = Path(__file__).with_name("shipped.parquet")
FACTOR_NAMES = list(dict.fromkeys(FACTOR_OF.values()))
_IN_FACTOR = np.array([[FACTOR_OF[name] == factor for factor in FACTOR_NAMES] for name in INPUTS], float)
_PENALTY, _DISTANCE, _ALONE = map(INPUTS.index, ("penalty", "distance", "shots_alone"))

# Players shoot from far out only when the keeper is stranded, so the data flatters those places (Madrero 3.3).
# A ceiling holds xG to this from the halfway line's distance on, and lifts by the given log-odds a metre nearer.
FROM_HALFWAY, CEILING_SLOPE = 0.005, 0.3

SCHEMA = schema(
    inputs=pl.List(pl.String),
    intercept=pl.Float64,
    penalty=pl.Float64,
    slopes=pl.List(pl.Float64),
    centres=pl.List(pl.Float64),
    weights=pl.List(pl.Float64),
    alone=pl.List(pl.Boolean),
    forests=pl.List(pl.Binary),
)


@dataclass(frozen=True)
class Trees:
    weight: float
    alone: bool  # Whether they score the shots of matches recorded as shots alone, or all the others.
    forest: Forest

    @cached_property
    def explainer(self) -> Explainer:
        return Explainer(self.forest)


def is_alone(inputs: np.ndarray) -> np.ndarray:
    return inputs[:, _ALONE] == 1


@dataclass(frozen=True)
class Model:
    """Scores rows of `model_inputs`. The default knows nothing: every shot is evens."""

    intercept: float = 0.0
    penalty: float = 0.0  # All penalties are alike, so they share one value.
    slopes: np.ndarray = field(default_factory=lambda: np.zeros(len(INPUTS)))
    centres: np.ndarray = field(default_factory=lambda: np.zeros(len(INPUTS)))  # An unknown input counts as this.
    trees: tuple[Trees, ...] = ()

    def logit(self, inputs: np.ndarray) -> np.ndarray:
        logit = self.intercept + self._curve(inputs).sum(axis=1)
        for trees in self.trees:
            if (rows := is_alone(inputs) == trees.alone).any():
                logit[rows] += trees.weight * trees.forest.margin(inputs[rows])
        return np.where(inputs[:, _PENALTY] == 1, self.penalty, np.minimum(logit, _ceiling(inputs)))

    def shap(self, inputs: np.ndarray) -> pl.DataFrame:
        """SHAP values in log-odds, summed by factor. With `baseline`, each row adds up to its logit.

        The columns of `leading_reasons` say what moved each factor most.

        A straight line's SHAP value is its slope times the distance from the centre, and the trees' are TreeSHAP's.
        """
        values, baseline = self._curve(inputs), np.full(len(inputs), self.intercept)
        for trees in self.trees:
            if (rows := is_alone(inputs) == trees.alone).any():
                values[rows] += trees.weight * trees.explainer.values(inputs[rows])
                baseline[rows] += trees.weight * trees.explainer.baseline
        values[:, _DISTANCE] -= np.maximum(baseline + values.sum(axis=1) - _ceiling(inputs), 0)
        penalties = inputs[:, _PENALTY] == 1
        values[penalties] = 0
        values[penalties, _PENALTY] = self.penalty - baseline[penalties]
        by_factor = dict(zip(FACTOR_NAMES, (values @ _IN_FACTOR).T, strict=True))
        return pl.DataFrame({BASELINE: baseline, **by_factor}).hstack(leading_reasons(values))

    def _curve(self, inputs: np.ndarray) -> np.ndarray:
        return np.nan_to_num(inputs - self.centres) * self.slopes


def _ceiling(inputs: np.ndarray) -> np.ndarray:
    nearer = np.maximum(pitch.HALFWAY - inputs[:, _DISTANCE].astype(float), 0)
    return np.log(FROM_HALFWAY / (1 - FROM_HALFWAY)) + CEILING_SLOPE * nearer


def as_table(models: list[Model]) -> pl.DataFrame:
    """One row a fold."""
    rows = [
        (
            INPUTS,
            model.intercept,
            model.penalty,
            model.slopes.tolist(),
            model.centres.tolist(),
            [trees.weight for trees in model.trees],
            [trees.alone for trees in model.trees],
            [trees.forest.to_bytes() for trees in model.trees],
        )
        for model in models
    ]
    return pl.DataFrame(rows, schema=SCHEMA, orient="row")


def from_row(row: dict[str, Any]) -> Model:
    trees = tuple(map(Trees, row["weights"], row["alone"], map(from_bytes, row["forests"]), strict=False))
    return Model(row["intercept"], row["penalty"], np.array(row["slopes"]), np.array(row["centres"]), trees)


def shipped(fold: int) -> dict[str, Any]:
    """A row as `as_table` gives it, with the `matches` that the model learned from."""
    return pl.read_parquet(SHIPPED, glob=False).row(fold, named=True)


def from_table(table: pl.DataFrame) -> list[Model]:
    return [from_row(row) for row in table.iter_rows(named=True)]
