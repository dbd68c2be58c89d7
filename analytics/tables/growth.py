"""Change in ECOM between two periods (Bransen 7.2, 7.3)."""

from dataclasses import replace
from datetime import timedelta

import polars as pl

from analytics.store.dataset import Dataset
from analytics.tables.rankings import NINE_IN_TEN, WHO, squad, widening
from analytics.tables.scope import Scope, matches_in, within, written_day
from analytics.tables.seasons import DIGITS, per_90, total

_DIRECTION = pl.when(pl.col("change") > 0).then(pl.lit("Clear rise")).otherwise(pl.lit("Clear fall"))
_CLEAR = pl.col("change").abs() > pl.col("change_noise")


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
        offered[f"Split at {written_day(middle)}"] = (
            replace(scope, dates=halves[0]),
            replace(scope, dates=halves[1]),
        )
    return offered


def growth(dataset: Dataset, compared: tuple[Scope, Scope], key: str, value: str) -> pl.DataFrame:
    """ECOM `before` and `after` for each `player_id` or `team_id`, with the fewer of its minutes in the two.

    `change_noise` is how far the change strays by chance, judging by how much the matches of each period differ.
    """
    before, after = (
        within(dataset, "player_matches", scope)
        .group_by(key, "match_id")
        .agg(total(value), total("minutes"))
        .group_by(key)
        .agg(per_90(value).round(DIGITS).alias(name), pl.col("minutes").sum(), variance=_variance(value))
        for scope, name in zip(compared, ("before", "after"), strict=True)
    )
    return (
        before.join(after, on=key)
        .select(
            key,
            "before",
            "after",
            change=pl.col("after") - pl.col("before"),
            change_noise=NINE_IN_TEN * (pl.col("variance") + pl.col("variance_right")).sqrt(),
            growth=pl.when(pl.col("before") > 0).then(pl.col("after") / pl.col("before") - 1),
            fewer_minutes=pl.min_horizontal("minutes", "minutes_right"),
        )
        .with_columns(verdict=pl.when(~_CLEAR).then(pl.lit("Within noise")).when(_CLEAR).then(_DIRECTION))
        .collect()
    )


def _variance(value: str) -> pl.Expr:
    """Of a rate per 90 over matches: the usual one of a ratio estimator."""
    minutes, matches = pl.col("minutes"), (pl.col("minutes") > 0).sum()
    strays = pl.col(value) - minutes * pl.col(value).sum() / minutes.sum()
    return pl.when(matches > 1).then((strays**2).sum() * (widening(matches) * 90 / minutes.sum()) ** 2)


def risers(dataset: Dataset, scope: Scope, compared: tuple[Scope, Scope], value: str) -> pl.DataFrame:
    """The biggest gain first. `minutes` are those of the period in which he played less."""
    changes = growth(dataset, compared, "player_id", value).drop_nulls("change")
    table = squad(dataset, scope).select(*WHO, "team_ids").join(changes, on="player_id")
    table = table.with_columns(minutes="fewer_minutes").drop("fewer_minutes")
    return table.sort("change", "player_id", descending=True)
