"""Change in ECOM between two periods (Bransen 7.2, 7.3)."""

from dataclasses import replace
from datetime import timedelta

import polars as pl
lazy from scipy import special

from analytics.metrics.ranges import errors, margin
from analytics.metrics.totals import DIGITS, total
from analytics.queries.rankings import WHO, squad
from analytics.queries.scope import Scope, matches_in, within, written_day
from analytics.store.dataset import Dataset

FALSE_DISCOVERIES = 0.1  # Of the changes that are called clear, at most this share is expected to be chance.
RISE, FALL, UNCLEAR = "Clear rise", "Clear fall", "Could be chance"
CLEAR_MEANS = (
    "With so many compared, some pass their noise by chance alone. A change is clear only if it stands out even so: "
    "on average at most one clear change in ten is chance."
)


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
    """`changes` from the first period to the second."""
    before, after = (within(dataset, "player_matches", scope) for scope in compared)
    return changes(before, after, key, value)


def changes(earlier: pl.LazyFrame, later: pl.LazyFrame, key: str, value: str) -> pl.DataFrame:
    """ECOM `before` and `after` for each `player_id` or `team_id`, from two sets of rows of `player_matches`.

    `change_noise` is how far one change strays by chance, judging by how much the matches of each period differ. The
    `verdict` also allows for how many are compared. `fewer_minutes` are those of the period with fewer.
    """
    by_match = (played.group_by(key, "match_id").agg(total(value), total("minutes")) for played in (earlier, later))
    before, after = (errors(played, key, value).with_columns(pl.col("rate").round(DIGITS)) for played in by_match)
    first, second = pl.col("variance"), pl.col("variance_right")
    welch = (first + second) ** 2 / (first**2 / pl.col("freedom") + second**2 / pl.col("freedom_right"))
    table = before.join(after, on=key).select(
        key,
        before="rate",
        after="rate_right",
        change=pl.col("rate_right") - pl.col("rate"),
        growth=pl.when(pl.col("rate") > 0).then(pl.col("rate_right") / pl.col("rate") - 1),
        fewer_minutes=pl.min_horizontal("minutes", "minutes_right"),
        variance=first + second,
        freedom=welch,
    )
    return _with_verdicts(table.collect())


def _with_verdicts(table: pl.DataFrame) -> pl.DataFrame:
    """Welch's t-test of each change, with Benjamini and Hochberg's control of false discoveries."""
    t = (table["change"].abs() / table["variance"].sqrt()).cast(pl.Float64).to_numpy()
    p_values = 2 * special.stdtr(table["freedom"].cast(pl.Float64).to_numpy(), -t)
    tested = table.with_columns(change_noise=margin(table), p=pl.Series(p_values).fill_nan(None))
    p = pl.col("p")
    largest_clear = p.filter(p <= FALSE_DISCOVERIES * p.rank("max") / p.count()).max().fill_null(-1)
    direction = pl.when(pl.col("change") > 0).then(pl.lit(RISE)).otherwise(pl.lit(FALL))
    verdict = pl.when(p <= largest_clear).then(direction).when(p.is_not_null()).then(pl.lit(UNCLEAR))
    return tested.with_columns(verdict=verdict).drop("variance", "freedom", "p")


def risers(dataset: Dataset, scope: Scope, compared: tuple[Scope, Scope], value: str) -> pl.DataFrame:
    """The biggest gain first. `minutes` are those of the period with fewer."""
    changes = growth(dataset, compared, "player_id", value).drop_nulls("change")
    table = squad(dataset, scope).select(*WHO, "team_ids").join(changes, on="player_id")
    table = table.with_columns(minutes="fewer_minutes").drop("fewer_minutes")
    return table.sort("change", "player_id", descending=True)
