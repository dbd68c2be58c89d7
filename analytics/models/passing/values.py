"""The table of passes, with every method's value."""

import polars as pl

from analytics.models.passing.methods import METHODS
from analytics.models.passing.plays import ENDS, EVENT
from analytics.models.passing.pva import pva
from analytics.models.passing.zpv import zpv


def passes(
    plays: pl.DataFrame,
    neighbour_values: pl.DataFrame,
    zones: pl.DataFrame,
    pva_models: pl.DataFrame,
    opposition: pl.DataFrame,
) -> pl.DataFrame:
    values = zpv(plays, zones).hstack(neighbour_values).with_columns(pva(plays, pva_models, opposition))
    public = plays.select(
        *EVENT,
        *("team_id", "player_id", "period", "seconds", *ENDS, "completed", "set_piece", "sequence_id", "outcome"),
        pl.col("kind").cast(pl.String),
        "key_pass",
        "assist",
    )
    return public.hstack(values.select(pl.col(*METHODS).round(7)))
