"""The table of passes, with every method's value."""

import polars as pl

from analytics.models.passing.methods import METHODS
from analytics.models.passing.plays import ENDS, EVENT
from analytics.models.passing.zpv import zpv


def passes(
    plays: pl.DataFrame,
    neighbour_values: pl.DataFrame,
    zones: pl.DataFrame,
    pass_worth: pl.DataFrame,
) -> pl.DataFrame:
    worth = plays.select(EVENT).join(pass_worth, on=EVENT, how="left", maintain_order="left")
    values = zpv(plays, zones).hstack(neighbour_values).hstack(worth.drop(EVENT))
    public = plays.select(
        *EVENT,
        *("team_id", "player_id", "period", "seconds", *ENDS, "completed", "set_piece", "sequence_id", "outcome"),
        pl.col("kind").cast(pl.String),
        "key_pass",
        "assist",
    )
    return public.hstack(values.select(pl.col(*METHODS, "cost").round(7)))
