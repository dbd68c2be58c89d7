"""The line-ups table, from who started and the moments at which players came and went."""

import polars as pl

from analytics.football.appearances import PLAYER_MATCH
from analytics.football.schema import SHOOT_OUT

Moment = tuple[int, float]  # A period, and seconds into it.
KICK_OFF: Moment = (1, 0.0)
ELEVEN = 11


def spells(starters: pl.DataFrame, happenings: pl.DataFrame) -> pl.DataFrame:
    """A row for each starter and substitute, with the columns of `LINEUPS`.

    `happenings` stand in order of time. On each, `player_id` is `replaced`, perhaps by `replacement_id`, or `sent_off`.
    """
    in_play = happenings.filter(pl.col("period") < SHOOT_OUT)
    entered = pl.concat(
        [
            starters.select(*PLAYER_MATCH, started=True, on_period=pl.lit(1, pl.Int8), on_seconds=0.0),
            in_play.drop_nulls("replacement_id").select(
                "match_id",
                "team_id",
                player_id="replacement_id",
                started=False,
                on_period="period",
                on_seconds="seconds",
            ),
        ]
    )
    # The first exit counts: a card shown to a man who has been replaced leaves his team at full strength.
    left = (
        in_play.filter(pl.col("replaced") | pl.col("sent_off"))
        .unique(PLAYER_MATCH, keep="first")
        .select(*PLAYER_MATCH, "sent_off", off_period="period", off_seconds="seconds")
    )
    return (
        entered.unique(PLAYER_MATCH, keep="first")
        .join(left, on=PLAYER_MATCH, how="left")
        .with_columns(pl.col("sent_off").fill_null(False))
        .sort(PLAYER_MATCH)
    )
