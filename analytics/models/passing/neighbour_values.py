"""The values that take a neighbour search, PPV and SPV, or estimates of them where there is too little to search."""

import polars as pl

from analytics.models.passing.borrowing import FEWEST_TO_SEARCH, completed_passes, shipped
from analytics.models.passing.methods import SEARCHED
from analytics.models.passing.plays import ENDS, on_completed
lazy from analytics.models.passing.boosted import predict
lazy from analytics.models.passing.ppv import ppv
lazy from analytics.models.passing.spv import spv


def neighbour_values(plays: pl.LazyFrame, match_order: pl.DataFrame) -> pl.DataFrame:
    """A row for each pass of the matches in `match_order`."""
    wanted = pl.col("match_id").is_in(match_order["match_id"].implode())
    return (search if completed_passes(plays) >= FEWEST_TO_SEARCH else estimate)(plays, wanted)


def search(plays: pl.LazyFrame, wanted: pl.Expr) -> pl.DataFrame:
    values = {"ppv": ppv(plays, wanted), **spv(plays, wanted)}
    passes = plays.filter(wanted).select("match_id", "completed", *ENDS).collect()
    return passes.select("match_id", **{name: on_completed(passes, found) for name, found in values.items()})


def estimate(plays: pl.LazyFrame, wanted: pl.Expr) -> pl.DataFrame:
    passes = plays.filter(wanted).collect()
    values = predict(passes, pl.concat(shipped(name) for name in SEARCHED))
    values = values.with_columns(pl.col("ppv").clip(0)).select(
        pl.when(passes["completed"]).then(pl.all()).otherwise(0).name.keep()
    )
    return passes.select("match_id").hstack(values)
