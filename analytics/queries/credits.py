"""The ledger's credits with names: those of a move, touch by touch, and any others as a list."""

import polars as pl

from analytics.models.value.parts import CHANCE_CATEGORIES, PARTS
from analytics.queries.actions import KEY, in_move, move, with_names
from analytics.queries.scope import of_match, of_matches, player_names
from analytics.store.dataset import Dataset

PART_LABEL = pl.col("part").replace_strict({name: part.label for name, part in PARTS.items()}, return_dtype=pl.String)
_VALUE = pl.col("value")


def credited_move(dataset: Dataset, key: str, method: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`move` with each touch's `touch_value` and who is `credited`, and then each player's credit for the whole move.

    The whole includes short carries, which `move` does not list. Finishing and saves are left out.
    """
    touches, played = move(dataset, key, method), in_move(dataset, key)
    if played.is_empty():
        return touches, played
    match_id, team_id = played.select("match_id", "team_id").row(0)
    shares = (
        of_match(dataset, "credits", match_id)
        .filter(pl.col("event_id").is_in(played["event_id"].implode()), pl.col("category").is_in(CHANCE_CATEGORIES))
        .drop_nulls("player_id")
        .join(player_names(dataset), on="player_id", how="left", maintain_order="left")
        .with_columns(pl.col("player").fill_null("Unknown player"), ours=pl.col("team_id") == team_id)
    )
    by_touch = shares.group_by("event_id").agg(
        touch_value=pl.when("ours").then(_VALUE).otherwise(-_VALUE).sum(),
        credited=pl.format("{} {}", "player", _VALUE.map_elements(_signed, pl.String)).str.join(", "),
    )
    by_player = shares.group_by("player_id", "player", "ours").agg(
        move_credit=_VALUE.sum().round(6),
        credit_for=PART_LABEL.sort_by(_VALUE.abs(), descending=True).unique(maintain_order=True).str.join(", "),
    )
    return (
        touches.join(by_touch, on="event_id", how="left", maintain_order="left"),
        by_player.sort("ours", "move_credit", "player_id", descending=True),
    )


def _signed(value: float) -> str:
    return f"{value:+z.3f}".replace("-", "−")


def labelled(dataset: Dataset, credits: pl.DataFrame) -> pl.DataFrame:
    """Rows of `credits` with `with_names`' columns, the action's `key` and `type`, and what the credit is for."""
    actions = of_matches(dataset, "game", credits["match_id"]).select(
        "match_id", "event_id", "period", "seconds", "type"
    )
    timed = credits.lazy().join(actions, on=["match_id", "event_id"], maintain_order="left").collect()
    return with_names(dataset, timed).with_columns(key=KEY, credit_for=PART_LABEL, move_credit="value")
