"""How much better or worse than average a shooter is, in log-odds (Madrero 3.3).

The effect is a weighted sum of the player's traits, plus a rating learned from goals and shrunk to the mean. Both come
from one fold's training matches alone.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from analytics.football import pitch
from analytics.linking.facts import with_ratings

_WEAKER_FOOT = pl.col("body_part") == pl.coalesce("foot", "rated_foot").replace_strict(
    {"left": "right_foot", "right": "left_foot"}, default=None
)
# The rating for this kind of shot. On the weaker foot, each of its five stars is worth a fifth (Madrero 3.3).
ABILITY = (
    pl.when(pl.col("body_part") == "head")
    .then("heading")
    .when(pl.col("situation") == "penalty")
    .then("penalties")
    .when(pl.col("situation") == "direct_free_kick")
    .then("free_kicks")
    .when(pitch.in_box())
    .then("finishing")
    .otherwise("long_shots")
) * pl.when(_WEAKER_FOOT).then(pl.col("weak_foot") / 5).otherwise(1)

# Each trait, with how large its effect may plausibly be. A trait that is unknown counts as average.
TRAITS: dict[str, tuple[pl.Expr, float]] = {
    "forward": (pl.col("role") == "forward", 0.1),
    "defender": (pl.col("role") == "defender", 0.1),
    "overall": (pl.col("overall"), 0.01),
    "shooting": (pl.col("shooting"), 0.01),
    "ability": (ABILITY, 0.01),
}


@dataclass(frozen=True)
class Shooters:
    weights: list[float]
    centres: list[float]
    learned: dict[str, float]

    def effect(self, shots: pl.DataFrame) -> np.ndarray:
        """`shots` are chances, joined to what is known of their shooters."""
        learned = shots["player_id"].replace_strict(self.learned, default=0.0, return_dtype=pl.Float64)
        return centred_traits(shots, self.centres) @ self.weights + learned.fill_null(0.0).to_numpy()


def with_shooters(chances: pl.DataFrame, people: pl.DataFrame, ratings: pl.DataFrame) -> pl.DataFrame:
    """Chances, with what is known of whoever their `player_id` names."""
    known = chances.join(people.select("player_id", "role"), on="player_id", how="left", maintain_order="left")
    return with_ratings(known, ratings)


def centred_traits(shots: pl.DataFrame, centres: list[float]) -> np.ndarray:
    return np.nan_to_num(traits(shots).to_numpy() - centres)


def traits(shots: pl.DataFrame) -> pl.DataFrame:
    return shots.select(trait.cast(pl.Float64).alias(name) for name, (trait, _) in TRAITS.items())


def out_of_fold(shots: pl.DataFrame, fitted: list[Shooters]) -> np.ndarray:
    """Each shot's shooter effect, from the fold that left out its match."""
    folds, effect = shots["fold"].to_numpy(), np.zeros(shots.height)
    for fold, shooters in enumerate(fitted):
        effect[folds == fold] = shooters.effect(shots.filter(folds == fold))
    return effect


def as_table(folds: list[Shooters]) -> pl.DataFrame:
    """One row a fold."""
    rows = [(list(TRAITS), s.weights, s.centres, list(s.learned), list(s.learned.values())) for s in folds]
    names, numbers = pl.List(pl.String), pl.List(pl.Float64)
    schema = {"traits": names, "weights": numbers, "centres": numbers, "players": names, "learned": numbers}
    return pl.DataFrame(rows, schema=schema, orient="row")


def from_table(table: pl.DataFrame) -> list[Shooters]:
    rows = table.select("weights", "centres", "players", "learned").iter_rows()
    return [Shooters(weights, centres, dict(zip(*learned, strict=True))) for weights, centres, *learned in rows]
