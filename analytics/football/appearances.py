"""Minutes played."""

import polars as pl

from analytics.football.schema import SHOOT_OUT

PLAYER_MATCH = ["match_id", "team_id", "player_id"]

Events = pl.DataFrame | pl.LazyFrame


def period_lengths(events: Events) -> pl.DataFrame:
    """Seconds in each period of play, stoppage time included: a period ends with its last event."""
    in_play = events.lazy().filter(pl.col("period") < SHOOT_OUT)
    return (
        in_play.group_by("match_id", "period").agg(length=pl.col("seconds").max()).sort("match_id", "period").collect()
    )


def minutes_played(events: Events, lineups: pl.DataFrame) -> pl.DataFrame:
    """Each player's time on the pitch: the sum of the spells, on one clock that stops between periods."""

    def played_before(moment: str) -> pl.Expr:
        period, length = pl.col(f"{moment}_period"), pl.col("length")
        return (
            pl.when(period.is_null() | (pl.col("period") < period))
            .then(length)
            .when(pl.col("period") == period)
            .then(pl.col(f"{moment}_seconds").clip(0, length))
            .otherwise(0)
        )

    by_period = lineups.with_row_index("row").join(period_lengths(events), on="match_id", maintain_order="left_right")
    by_spell = by_period.group_by("row", maintain_order=True).agg(
        pl.col(*PLAYER_MATCH, "started", "sent_off").first(),
        minutes=(played_before("off") - played_before("on")).sum().clip(0) / 60,
    )
    nameless = pl.when(pl.col("player_id").is_null()).then("row")  # Two players without an id are not one.
    return (
        by_spell.group_by(*PLAYER_MATCH, nameless, maintain_order=True)
        .agg(pl.col("started", "sent_off").any(), pl.col("minutes").sum())
        .drop("row")
    )
