"""Change in ECOM between two periods (Bransen 7.2, 7.3)."""

from dataclasses import replace
from datetime import timedelta

import polars as pl

from analytics.store.dataset import Dataset
from analytics.tables.scope import Scope, matches_in, within
from analytics.tables.seasons import per_90


def periods(dataset: Dataset, scope: Scope) -> dict[str, tuple[Scope, Scope]]:
    """The comparisons on offer, by label: with the season before if the dataset has it, and half with half."""
    matches, offered = matches_in(dataset, scope), {}
    theirs = dataset.table("matches").filter(pl.col("competition").is_in(matches["competition"].unique().implode()))
    seasons = theirs.group_by("season").agg(pl.col("date").min()).sort("date", "season")["season"].to_list()
    if place := seasons.index(scope.season):
        offered[f"{seasons[place - 1]} to {scope.season}"] = Scope(seasons[place - 1], scope.competition), scope
    days = matches["date"].drop_nulls().sort()
    if len(days) and days[0] < (middle := days[len(days) // 2]):
        halves = (days[0], middle - timedelta(1)), (middle, days[-1])
        offered[f"Before and from {middle:%d %b %Y}"] = replace(scope, dates=halves[0]), replace(scope, dates=halves[1])
    return offered


def growth(dataset: Dataset, compared: tuple[Scope, Scope], key: str, value: str) -> pl.DataFrame:
    """ECOM `before` and `after` for each `player_id` or `team_id`, with the fewer of its minutes in the two."""
    before, after = (
        within(dataset, "player_matches", scope).group_by(key).agg(per_90(value).alias(name), pl.col("minutes").sum())
        for scope, name in zip(compared, ("before", "after"), strict=True)
    )
    return (
        before.join(after, on=key)
        .select(
            key,
            "before",
            "after",
            change=pl.col("after") - pl.col("before"),
            growth=pl.when(pl.col("before") > 0).then(pl.col("after") / pl.col("before") - 1),
            fewer_minutes=pl.min_horizontal("minutes", "minutes_right"),
        )
        .collect()
    )
