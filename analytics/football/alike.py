"""The whole game cut down to what every provider records, for the models that must read them all alike.

Those are xG, pass values and styles. Their shipped forms learned from Wyscout v2.
"""

import polars as pl

from analytics.football.schema import DETAIL_TYPES, DUEL_KINDS, EVENT_TYPE, KIND, PASS_KINDS

TYPE = pl.col("type")
IS_COMMON = ~pl.col("inferred") & ~pl.col("minor") & (~TYPE.is_in(DETAIL_TYPES) | pl.col("sent_off"))
# Where a shot went is hindsight, and the rest is not known of every provider.
DETAIL_COLUMNS = (
    *("shot_outcome", "goal_y", "goal_z"),
    *("recipient_id", "recipient_inferred", "inferred", "minor", "duration", "card", "error", "swing"),
)


def made_alike(events: pl.DataFrame) -> pl.DataFrame:
    kind = pl.col("kind")
    return (
        events.drop(DETAIL_COLUMNS)
        .filter(events.select(IS_COMMON).to_series())
        .with_columns(
            type=pl.when(TYPE == "card").then(pl.lit("other", EVENT_TYPE)).otherwise(TYPE),
            kind=pl.when(kind == "dribble")
            .then(pl.lit("take_on", KIND))
            .when(kind.is_in([*PASS_KINDS, *DUEL_KINDS]))
            .then(kind),
            success=pl.when(TYPE.is_in(["pass", "carry", "duel"])).then("success"),
            pressed=pl.when(TYPE == "shot").then("pressed"),
        )
    )
