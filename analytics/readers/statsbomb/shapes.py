"""Each side's starting formation, and its shape after each tactical shift and substitution."""

import polars as pl

from analytics.football.positions import POSITION_OF_SLOT, SLOTS
from analytics.football.schema import SHAPES, conform

SLOT_NAMES = {slot.name: code for code, slot in SLOTS.items()}


def convert_shapes(tactics: pl.DataFrame, columns: pl.DataFrame) -> pl.DataFrame:
    """A shift takes its time from `columns`. Of two shapes at one moment, the later stands."""
    shifts = columns.filter(pl.col("action").is_in(["Tactical Shift", "Substitution"])).select(
        "match_id", "event_id", "period", "seconds"
    )
    slot = pl.col("position").replace_strict(SLOT_NAMES, default=None, return_dtype=pl.String)
    shapes = tactics.join(shifts, on=["match_id", "event_id"], how="left", maintain_order="left").with_columns(
        starting=pl.col("period").is_null(),
        period=pl.col("period").fill_null(1),
        seconds=pl.col("seconds").fill_null(0),
        formation=pl.col("formation").str.extract_all(r"\d").list.join("-").replace("", None),
        slot=slot,
        position=slot.replace_strict(POSITION_OF_SLOT, default=None, return_dtype=pl.String),
    )
    # A shift at the kick-off must not hide the starting formation.
    at_kick_off = ~pl.col("starting") & (pl.col("period") == 1) & (pl.col("seconds") == 0)
    shapes = shapes.with_columns(seconds=pl.when(at_kick_off).then(0.001).otherwise("seconds"))
    latest = pl.col("event_id") == pl.col("event_id").last().over("match_id", "team_id", "period", "seconds")
    return conform(shapes.filter(latest), SHAPES)
