"""Where the keeper and the defenders stood as a shot was struck."""

import polars as pl

from analytics.football import pitch
from analytics.readers.markings import YARDS, in_metres

SHOT = ["match_id", "event_id"]
AT_X, AT_Y = pl.col("at_x"), pl.col("at_y")


def with_defenders(events: pl.DataFrame, opponents: pl.DataFrame) -> pl.DataFrame:
    """Add the keeper's place, `blockers` and `nearest_defender`. They are null for a shot without a freeze frame."""
    keeper = pl.col("keeper")
    frames = (
        in_metres(opponents, YARDS, ("at_",))
        .join(events.select(*SHOT, "x", "y").drop_nulls(), on=SHOT, maintain_order="left")
        .with_columns(in_the_way=_in_the_way(), away=pitch.distance(pitch.X, pitch.Y, AT_X, AT_Y).round(2))
        .group_by(SHOT)
        .agg(
            keeper_x=AT_X.filter(keeper).first(),
            keeper_y=AT_Y.filter(keeper).first(),
            blockers=(pl.col("in_the_way") & ~keeper).sum().clip(0, 10),
            nearest_defender=pl.col("away").filter(~keeper).min(),
        )
    )
    return events.join(frames, on=SHOT, how="left", maintain_order="left")


def _in_the_way() -> pl.Expr:
    """Inside the triangle between the ball and the two posts."""
    share = (AT_X - pitch.X) / (pitch.LENGTH - pitch.X)  # Of the way to the goal line.
    centre = pitch.Y + share * (pitch.MIDDLE - pitch.Y)
    return (AT_X > pitch.X) & ((AT_Y - centre).abs() <= share * pitch.GOAL_WIDTH / 2)
