"""Expected completion: how often passes of the same kind, place and direction arrive in other matches.

A pass's length is left out. A failed pass ends where it was cut out, so its length would give the outcome away.
"""

import polars as pl

from analytics.football import pitch
from analytics.football.folds import FOLDS, fold_of
from analytics.football.possessions import IS_COMPLETED_PASS, IS_PASS

FEWEST_PASSES = 2000  # In the other folds. With fewer, nothing is expected.
PRIOR_PASSES = 20  # A rate is shrunk towards that of the wider class, as if by this many passes.
STRIPS, DIRECTIONS = 6, 6  # Along the pitch, and from straight ahead to straight back.
CLASS, CELL = ["sort", "direction"], ["sort", "direction", "strip", "wide"]

_ANGLE = pl.arctan2((pitch.END_Y - pitch.Y).abs(), pitch.END_X - pitch.X).degrees()
_AIMED_AT_BOX = pl.col("kind").eq_missing("cross") | pl.col("restart").eq_missing("corner")  # Blocked ones have no end.
DESCRIBED = {
    "sort": pl.concat_str(pl.col("restart", "kind").cast(pl.String), separator=" ", ignore_nulls=True),
    "direction": pl.when(_AIMED_AT_BOX)
    .then(0)
    .otherwise((_ANGLE * DIRECTIONS / 180).cast(pl.Int8).clip(0, DIRECTIONS - 1)),
    "strip": (pitch.X * STRIPS / pitch.LENGTH).cast(pl.Int8).clip(0, STRIPS - 1),
    "wide": pitch.flank(pitch.Y) != 0,
}


def _cells(passes: pl.LazyFrame, match_ids: pl.Series) -> pl.LazyFrame:
    folds = pl.LazyFrame([match_ids, fold_of(match_ids)])
    return passes.with_columns(**DESCRIBED).join(folds, on="match_id", maintain_order="left")


def completion_rates(actions: pl.LazyFrame, fixtures: pl.DataFrame) -> pl.DataFrame:
    """For each fold and cell, the `expected_completion` that the other folds give."""
    passes = _cells(actions.filter(IS_PASS), fixtures["match_id"]).drop_nulls(CELL)
    counts = passes.group_by("fold", *CELL).agg(tried=pl.len(), arrived=IS_COMPLETED_PASS.sum())
    folds = pl.LazyFrame({"scored": range(FOLDS)}, {"scored": pl.Int8})
    taught = pl.col("tried", "arrived") * (pl.col("fold") != pl.col("scored"))
    others = counts.join(folds, how="cross").group_by(*CELL, fold="scored").agg(taught.sum())

    def shrunk(prior: pl.Expr, *within: str) -> pl.Expr:
        tried, arrived = (pl.sum(name).over("fold", *within) for name in ("tried", "arrived"))
        return (arrived + PRIOR_PASSES * prior) / (tried + PRIOR_PASSES)

    overall = (pl.sum("arrived") / pl.sum("tried")).over("fold")
    return (
        others.filter(pl.sum("tried").over("fold") >= FEWEST_PASSES)
        .select("fold", *CELL, expected_completion=shrunk(shrunk(overall, *CLASS), *CELL).round(6))
        .sort("fold", *CELL)
        .collect()
    )


def with_expected(passes: pl.LazyFrame, rates: pl.LazyFrame, match_ids: pl.Series) -> pl.LazyFrame:
    """Passes of those matches, in the events' columns, with their `expected_completion` where it is known."""
    keys = ["fold", *CELL]
    return _cells(passes, match_ids).join(rates, on=keys, how="left", maintain_order="left").drop(keys)
