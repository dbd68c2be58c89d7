"""The sums that ratings are made of. Each is shrunk apart, as some are steady from match to match and some are luck."""

import polars as pl

from analytics.football.appearances import PLAYER_MATCH
from analytics.metrics.totals import DIGITS
from analytics.models.value.parts import CATEGORIES, PARTS
from analytics.models.xg.chances import FULLY_TAGGED

# Each with its category: the parts of open play, and then all of a category's set pieces together.
IN_OPEN_PLAY = {name: part.category for name, part in PARTS.items() if name != "unseen"}
AT_SET_PIECES = {f"set_piece_{category}": category for category in CATEGORIES}
OF_VALUE_ADDED = IN_OPEN_PLAY | AT_SET_PIECES
OF_ECOM = {"open_play_pva": "ecom", "set_piece_pva": "ecom"}
COMPONENTS = OF_VALUE_ADDED | OF_ECOM


def player_credits(credits: pl.LazyFrame, passes: pl.LazyFrame) -> pl.DataFrame:
    """For each player in each match, each component as `raw_<component>`.

    A match of which only some moves were recorded has no rows: its credits say nothing of a player's 90 minutes.
    """
    by_part = credits.group_by(*PLAYER_MATCH, "part", "category", "set_piece").agg(pl.sum("value")).collect()
    part = pl.when("set_piece").then("set_piece_" + pl.col("category")).otherwise(pl.col("part").cast(pl.String))
    created = passes.group_by(*PLAYER_MATCH, "set_piece").agg(value=pl.sum("pva"), passes=pl.len()).collect()
    method = pl.when("set_piece").then(pl.lit("set_piece_pva")).otherwise(pl.lit("open_play_pva"))
    whole = created.filter(pl.sum("passes").over("match_id") >= FULLY_TAGGED)["match_id"].unique()
    long = pl.concat(
        rows.select(*PLAYER_MATCH, "value", component=name) for rows, name in ((by_part, part), (created, method))
    ).filter(pl.col("match_id").is_in(whole.implode()), pl.col("player_id").is_not_null())
    wide = long.pivot("component", list(COMPONENTS), index=PLAYER_MATCH, values="value", aggregate_function="sum")
    sums = pl.col(*COMPONENTS).fill_null(0).round(DIGITS).name.prefix("raw_")
    return wide.select(*PLAYER_MATCH, sums).sort(PLAYER_MATCH)


def of_category(category: str) -> list[str]:
    return [name for name, its_category in COMPONENTS.items() if its_category == category]
