"""How much better or worse than average a shooter is, in log-odds (Madrero 3.3).

His effect is a weighted sum of his traits, plus a rating learned from his goals and shrunk to the mean. Both come
from one fold's training matches alone.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from analytics.xg.logistic import fit_logistic

FINISHING_SPREAD = 0.12  # The standard deviation of players' true finishing, in log-odds, beyond their traits.

# Each trait, with how large its effect may plausibly be. A trait that is unknown counts as average.
TRAITS: dict[str, tuple[pl.Expr, float]] = {
    "forward": (pl.col("role") == "forward", 0.1),
    "defender": (pl.col("role") == "defender", 0.1),
}


@dataclass(frozen=True)
class Shooters:
    weights: list[float]
    centres: list[float]
    learned: dict[str, float]

    def effect(self, shots: pl.DataFrame) -> np.ndarray:
        """`shots` are chances, joined to what is known of their shooters."""
        learned = shots["player_id"].replace_strict(self.learned, default=0.0, return_dtype=pl.Float64)
        return _traits(shots, self.centres) @ self.weights + learned.fill_null(0.0).to_numpy()


def _traits(shots: pl.DataFrame, centres: list[float]) -> np.ndarray:
    return np.nan_to_num(_raw_traits(shots).to_numpy() - centres)


def _raw_traits(shots: pl.DataFrame) -> pl.DataFrame:
    return shots.select(trait.cast(pl.Float64).alias(name) for name, (trait, _) in TRAITS.items())


def fit_shooters(shots: pl.DataFrame, average_logit: np.ndarray) -> Shooters:
    centres = list(_raw_traits(shots).mean().fill_null(0.0).row(0))
    players = shots["player_id"].drop_nulls().unique().sort()
    rows = np.flatnonzero(shots["player_id"].is_not_null())
    columns = shots["player_id"].drop_nulls().rank("dense").to_numpy().astype(int) - 1
    who = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(shots.height, len(players)))
    fitted = fit_logistic(
        sparse.hstack([sparse.csr_array(_traits(shots, centres)), who], format="csr"),
        shots["goal"].to_numpy(),
        spread=np.array([*(spread for _, spread in TRAITS.values()), *[FINISHING_SPREAD] * len(players)]),
        offset=average_logit,
    ).tolist()
    return Shooters(fitted[: len(TRAITS)], centres, dict(zip(players, fitted[len(TRAITS) :], strict=True)))


def as_table(folds: list[Shooters]) -> pl.DataFrame:
    """One row a fold."""
    rows = [(list(TRAITS), s.weights, s.centres, list(s.learned), list(s.learned.values())) for s in folds]
    names, numbers = pl.List(pl.String), pl.List(pl.Float64)
    schema = {"traits": names, "weights": numbers, "centres": numbers, "players": names, "learned": numbers}
    return pl.DataFrame(rows, schema=schema, orient="row")


def from_row(row: dict[str, Any]) -> Shooters:
    return Shooters(row["weights"], row["centres"], dict(zip(row["players"], row["learned"], strict=True)))
