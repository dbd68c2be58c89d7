"""Passes to choose from, and the passes most like one of them."""

import polars as pl

from analytics.football import pitch
from analytics.football.expressions import first_that_holds
from analytics.queries.actions import KEY, find, with_names
from analytics.queries.scope import of_matches
from analytics.store.dataset import Dataset
lazy from analytics.models.passing.plays import VALUED
lazy from analytics.models.passing.ppv import neighbours_of

LISTED = 50
ENDINGS = ("Goal", "Shot", "No shot", "Cut out")
_KEPT = ("match_id", "event_id", "team_id", "player_id", "period", "seconds", "x", "y", "end_x", "end_y")
_KEPT_TOO = ("completed", "set_piece", "sequence_id", "outcome")


def labelled(dataset: Dataset, passes: pl.DataFrame, method: str | None = None) -> pl.DataFrame:
    """Passes with their names, how their sequence `ended`, and the key of the `shot` that ended it."""
    shots = of_matches(dataset, "shots", passes["match_id"]).select("sequence_id", "goal", shot=KEY).collect()
    rules = (pl.col("goal"), pl.col("shot").is_not_null(), pl.col("completed"), pl.lit(True))
    kept = passes.select(*_KEPT, *_KEPT_TOO, **({"pass_value": method, "cost": "cost"} if method else {}))
    return (
        with_names(dataset, kept)
        .join(shots.unique("sequence_id"), on="sequence_id", how="left", maintain_order="left")
        .with_columns(
            key=KEY,
            length=pitch.distance(pitch.X, pitch.Y, pitch.END_X, pitch.END_Y),
            ended=first_that_holds(dict(zip(ENDINGS, rules, strict=True))),
            led_to=pl.when(pl.col("outcome") > 0).then("outcome"),
        )
        .drop("goal", "sequence_id")
    )


def one_pass(dataset: Dataset, key: str, method: str) -> pl.DataFrame:
    """Its row, or no row if the key is stale."""
    return labelled(dataset, find(dataset, "passes", key), method)


def similar_passes(dataset: Dataset, key: str) -> pl.DataFrame:
    """The neighbours that PPV averages over, best outcome first. A failed or unplaced pass has none.

    Only passes that start and end nearby are read, and they are searched as the build searches them all.
    """
    one = find(dataset, "plays", key).filter(VALUED)
    found = neighbours_of(dataset.scan("plays"), one) if one.height else one
    return labelled(dataset, found).sort("outcome", "key", descending=True)
