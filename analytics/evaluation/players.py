"""The table of players that the pass studies judge, and the measures that they compare."""

import polars as pl

from analytics.evaluation.study import Lacking
from analytics.football import pitch
from analytics.metrics.totals import per_90
from analytics.models.passing.methods import METHODS
from analytics.queries.rankings import REGULAR_MINUTES, squad
from analytics.queries.scope import Scope, matches_in, scopes, within
from analytics.store.dataset import Dataset

FEWEST_PLAYERS = 50

# What a pass value must beat to be worth its trouble. Each is summed over a player's passes, per 90 minutes.
BASELINES = {
    "completed": ("Completed passes", pl.col("completed")),
    "advanced": ("Passes in the opposing half", pl.col("completed") & (pitch.X >= pitch.HALFWAY)),
    "height": ("How far up the pitch it ends", pl.col("completed") * (pitch.END_X / pitch.LENGTH) ** 4),
    "assists": ("Assists", pl.col("assist")),
}
LABELS = {name: method.label for name, method in METHODS.items()} | {name: b[0] for name, b in BASELINES.items()}
OUTFIELD = pl.col("role") != "goalkeeper"


def largest_season(dataset: Dataset) -> Scope:
    return scopes(dataset)[0]


def halved_season(dataset: Dataset) -> pl.DataFrame:
    """The largest season's dated matches in order. Those from the middle one's day on are `later`.

    One day serves for every competition, so that nothing fitted on the earlier matches comes after a later one.
    """
    matches = matches_in(dataset, largest_season(dataset)).drop_nulls("date").sort("date", "match_id")
    return matches.with_columns(later=pl.col("date") >= pl.col("date").slice(matches.height // 2).first())


def measure_sums() -> list[pl.Expr]:
    """Over a group of passes, the total of each method and each baseline."""
    baselines = (value.cast(pl.Float64).sum().alias(name) for name, (_, value) in BASELINES.items())
    return [*(pl.col(name).sum() for name in METHODS), *baselines]


def regulars(dataset: Dataset) -> pl.DataFrame:
    """The largest season's players with 450 minutes: a column per 90 for each of `LABELS`, and what is linked."""
    scope = largest_season(dataset)
    sums = within(dataset, "passes", scope).group_by("player_id").agg(measure_sums()).collect()
    players = squad(dataset, scope, goals_90=per_90("goals")).filter(pl.col("minutes") >= REGULAR_MINUTES)
    ratings = dataset.table("player_ratings").select("player_id", "vision", "passing")
    players = players.drop(*LABELS, strict=False)  # A player has a `height` and `assists` of their own.
    table = players.join(sums, on="player_id").join(ratings, on="player_id", how="left")
    return table.with_columns((pl.col(name) / pl.col("minutes") * 90).round(9) for name in LABELS).sort("player_id")


def having(players: pl.DataFrame, column: str, source: str) -> pl.DataFrame:
    known = players.drop_nulls(column)
    if known.height < FEWEST_PLAYERS:
        raise Lacking(
            f"It needs {source} for {FEWEST_PLAYERS} players with {REGULAR_MINUTES} minutes, and there are "
            f"{known.height}. Add them with `touchline link`."
        )
    return known


def pooled(players: pl.DataFrame, a: str, b: str) -> float | None:
    return players.select(pl.corr(a, b).fill_nan(None)).item()
