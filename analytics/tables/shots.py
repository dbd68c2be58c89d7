"""Shots to choose from, and one shot's explanation in a coach's words."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from analytics.football.calendar import SEASON
from analytics.football.shot_context import BODY_PARTS, CONTEXTS
from analytics.store.dataset import Dataset
from analytics.tables.actions import KEY, find, with_names
from analytics.tables.scope import Scope, has_passes, within
from analytics.xg.inputs import BASELINE
from analytics.xg.wording import factor_phrases

CHANCES = ["player", "team", "minute", "how", "struck_with", "chance", "own_chance", "result"]
TOTALS = {"shots": pl.len(), "goals": pl.col("goal").sum(), "match_xg": pl.col("xg").sum()}
TELLING_XG = 0.25  # A goal from a chance like this has the most to explain.


def shot_list(dataset: Dataset, scope: Scope, team_id: str | None, player_id: str | None) -> pl.DataFrame:
    """Best chances first."""
    return labelled(dataset, within(dataset, "shots", scope, team_id=team_id, player_id=player_id).collect())


def context_labels(dataset: Dataset) -> dict[str, str]:
    """In a table of shots alone, no pass before a shot means only that passes were not recorded."""
    return CONTEXTS if has_passes(dataset) else CONTEXTS | {"no_previous_pass": "Open play in the box"}


def labelled(dataset: Dataset, shots: pl.DataFrame) -> pl.DataFrame:
    """Rows of `shots` with the words that lists and charts show, best chances first."""
    named = with_names(dataset, shots).with_columns(
        key=KEY,
        chance="xg",
        own_chance="xg_player",
        provider_chance="provider_xg",
        how=pl.col("context").replace_strict(context_labels(dataset), return_dtype=pl.String),
        struck_with=pl.col("body_part").replace_strict(BODY_PARTS, default="Not recorded"),
        result=pl.when("goal").then(pl.lit("Goal")).otherwise(pl.lit("No goal")),
    )
    return named.sort("xg", "key", descending=True)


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
    return shots.sort(~pl.col("goal"), ~ordinary, (pl.col("xg") - TELLING_XG).abs(), "key")["key"][0]


@dataclass(frozen=True)
class Explained:
    shot: dict[str, Any]
    chance: pl.DataFrame  # Its one row of `chances`.
    steps: pl.DataFrame  # As `in_words` gives them.


def explained(dataset: Dataset, key: str) -> Explained:
    shot, chance = labelled(dataset, find(dataset, "shots", key)).row(0, named=True), find(dataset, "chances", key)
    points = find(dataset, "explanations", key).filter(model="xg")
    return Explained(shot, chance, in_words(points, chance))


def in_words(points: pl.DataFrame, chance: pl.DataFrame) -> pl.DataFrame:
    """`factor`, `phrase` and `contribution`: the baseline, then the factors that had any effect, largest first."""
    size = pl.col("contribution").abs()
    ordered = points.filter(size > 0).sort(pl.col("factor") == BASELINE, size, descending=True)
    return ordered.select("factor", "contribution", phrase=pl.col("factor").replace_strict(factor_phrases(chance)))
