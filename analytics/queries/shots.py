"""Shots to choose from."""

from functools import lru_cache
from typing import Any

import polars as pl

from analytics.football.calendar import SEASON
from analytics.football.shot_context import BODY_PARTS, CONTEXTS
from analytics.queries.actions import KEY, find, with_names
from analytics.queries.scope import Scope, within
from analytics.store.dataset import Dataset

CHANCES = ["player", "team", "minute", "how", "struck_with", "chance", "own_chance", "result"]
TOTALS = {"shots": pl.len(), "goals": pl.col("goal").sum(), "match_xg": pl.col("xg").sum()}
TELLING_XG = 0.25  # A goal from a chance like this has the most to explain.
UNPLACED = "Place not recorded"
_MISS = pl.when(pl.col("situation") == "penalty").then(pl.lit("Missed penalty")).otherwise(pl.lit("No goal"))


def shot_list(dataset: Dataset, scope: Scope, team_id: str | None, player_id: str | None) -> pl.DataFrame:
    """Best chances first."""
    return labelled(dataset, within(dataset, "shots", scope, team_id=team_id, player_id=player_id).collect())


@lru_cache(maxsize=4)
def context_labels(dataset: Dataset) -> dict[str, str]:
    """Where the build-up was not recorded, no pass before a shot does not mean that the shooter won the ball."""
    unrecorded = dataset.scan("chances").filter(context="no_previous_pass", shots_alone=1)
    if unrecorded.select(pl.len()).collect().item():
        return CONTEXTS | {"no_previous_pass": "Open play in the box"}
    return CONTEXTS


def labelled(dataset: Dataset, shots: pl.DataFrame) -> pl.DataFrame:
    """Rows of `shots` with the words that lists and charts show, best chances first."""
    named = with_names(dataset, shots).with_columns(
        key=KEY,
        chance="xg",
        own_chance="xg_player",
        provider_chance="provider_xg",
        how=pl.col("context").replace_strict(context_labels(dataset), return_dtype=pl.String).fill_null(UNPLACED),
        struck_with=pl.col("body_part").replace_strict(BODY_PARTS, default="Not recorded"),
        result=pl.when("goal").then(pl.lit("Goal")).otherwise(_MISS),
    )
    return named.sort("xg", "key", descending=True, nulls_last=True)


def has_provider_xg(shots: pl.DataFrame) -> bool:
    return shots["provider_xg"].count() > 0


def chance_columns(shots: pl.DataFrame, *after_team: str) -> list[str]:
    """What a list of shots shows. The provider's xG stands beside ours where there is one."""
    return [*CHANCES[:2], *after_team, *CHANCES[2:-1], *["provider_chance"] * has_provider_xg(shots), CHANCES[-1]]


def shot_origin(dataset: Dataset, key: str) -> dict[str, Any] | None:
    """The shot's row with its competition and season, or None if the key is stale."""
    found = find(dataset, "shots", key).join(dataset.table("matches").select("match_id", *SEASON), on="match_id")
    return found.row(0, named=True) if found.height else None


def most_telling(shots: pl.DataFrame) -> str:
    ordinary = pl.col("situation") == "open_play"
    return shots.sort(pl.col("xg").is_null(), ~pl.col("goal"), ~ordinary, (pl.col("xg") - TELLING_XG).abs(), "key")[
        "key"
    ][0]
