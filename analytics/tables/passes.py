"""Passes to choose from, and the passes most like one of them."""

import polars as pl

from analytics.store.dataset import Dataset
from analytics.tables.actions import KEY, find, with_names
from analytics.tables.maps import Question
from analytics.tables.scope import within

LISTED = 50


def best_passes(dataset: Dataset, question: Question) -> pl.DataFrame:
    passes = within(dataset, "passes", question.scope, team_id=question.team_id, player_id=question.player_id)
    passes = passes.filter("completed", ~pl.col("set_piece") | question.set_pieces).drop_nulls(question.method)
    order = [question.method, "match_id", "event_id"]
    best = passes.top_k(LISTED, by=order).sort(order, descending=True).collect()
    return _labelled(dataset, best).with_columns(pass_value=question.method)


def _labelled(dataset: Dataset, passes: pl.DataFrame) -> pl.DataFrame:
    return with_names(dataset, passes).with_columns(key=KEY, led_to=pl.when(pl.col("outcome") > 0).then("outcome"))


def one_pass(dataset: Dataset, key: str) -> pl.DataFrame:
    """Its row, or no row if the key is stale."""
    return _labelled(dataset, find(dataset, "passes", key))


def similar_passes(dataset: Dataset, key: str) -> pl.DataFrame:
    """The neighbours that PPV averages over, best outcome first.

    Only passes that start and end nearby are read, and they are searched as the build searches them all.
    """
    from analytics.passing.ppv import neighbours_of  # It loads Numba, which the rest of the page does without.

    found = neighbours_of(dataset.scan("plays"), find(dataset, "plays", key))
    goals = dataset.scan("shots").filter("goal").select("sequence_id").collect().to_series()
    ended = (
        pl.when(pl.col("sequence_id").is_in(goals.implode()))
        .then(pl.lit("Goal"))
        .when(pl.col("outcome") > 0)
        .then(pl.lit("Shot"))
        .otherwise(pl.lit("No shot"))
    )
    kept = found.select(
        "match_id",
        "event_id",
        "team_id",
        "player_id",
        "period",
        "seconds",
        *("x", "y", "end_x", "end_y"),
        "outcome",
        ended=ended,
    )
    return _labelled(dataset, kept).sort("outcome", "key", descending=True)
