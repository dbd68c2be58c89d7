"""The ways of valuing a pass, and the table that holds them all."""

from dataclasses import dataclass

import polars as pl

from analytics.passing.plays import ENDS, EVENT
from analytics.store.dataset import Dataset


@dataclass(frozen=True)
class Method:
    label: str
    about: str


METHODS = {
    "ppv": Method(
        "PPV",
        "The mean xG that came of the moves behind the 100 most similar passes. Every pass in a move gets the "
        "move's whole expected outcome, so PPV ranks players but is not a count of goals.",
    ),
}
DEFAULT_METHOD = "ppv"
ESTIMATE = " These are estimates: with so few matches, a regression fitted to the open data stands in for the search."


def passes(plays: pl.DataFrame, **values: pl.DataFrame) -> pl.DataFrame:
    """Each of `values` has a row for each play, and a column for each of its methods."""
    public = plays.select(
        *EVENT,
        *("team_id", "player_id", "period", "seconds", *ENDS, "completed", "set_piece", "sequence_id", "outcome"),
        pl.col("kind").cast(pl.String),
        "key_pass",
        "assist",
    )
    return pl.concat([public, *values.values()], how="horizontal")


def about(dataset: Dataset, method: str) -> str:
    """The method's explanation, and whether this dataset's values are estimates of it."""
    estimated = "estimated" in dataset.manifest.tables and method in dataset.table("estimated")["method"]
    return METHODS[method].about + ESTIMATE * estimated
