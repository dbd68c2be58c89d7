"""Players and teams ranked by the value of their passes."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from analytics.football.calendar import team_matches
from analytics.store.dataset import Dataset
from analytics.tables.scope import Scope, matches_in, within
from analytics.tables.seasons import per_90, player_totals, team_totals

REGULAR_MINUTES = 450  # Bransen 7.2
WHO = ("player_id", "player", "team_id", "team", "position", "role", "age", "foot", "market_value", "minutes")
RESAMPLES = 200
INTERVAL = (0.05, 0.95)


@dataclass(frozen=True)
class Brief:
    """What a scout is looking for. Anything left empty does not filter."""

    minutes: int = 0
    team_id: str | None = None
    positions: tuple[str, ...] = ()
    foot: str | None = None
    oldest: int | None = None


def value_column(method: str, open_play: bool) -> str:
    return f"{'open_play_' * open_play}value_{method}"


def regular_minutes(dataset: Dataset, scope: Scope) -> int:
    """Minutes that make a regular: 450, or while few matches have been played, half of the most that anyone has."""
    played = within(dataset, "player_matches", scope).group_by("player_id").agg(pl.col("minutes").sum()).collect()
    return min(REGULAR_MINUTES, int(max(played["minutes"], default=0) / 2 // 45 * 45))


def squad(dataset: Dataset, scope: Scope, **more: pl.Expr) -> pl.DataFrame:
    """Every player in the scope with his totals, and with `more`, which are aggregates over his matches."""
    played = within(dataset, "player_matches", scope).drop_nulls("player_id").collect()
    people = dataset.table("players").filter(scope.whole.holds).sort("minutes", "competition")
    people = people.unique("player_id", keep="last").select(
        "player_id", "player", "role", "age", "foot", "market_value"
    )
    totals = player_totals(played, ["player_id"], team_ids=pl.col("team_id").unique(), **more)
    return totals.join(people, on="player_id").select(*WHO, pl.exclude(WHO))


def passers(dataset: Dataset, scope: Scope, method: str, open_play: bool) -> pl.DataFrame:
    """Every player in the scope, best first. A percentile is among all the scope's regulars in his position."""
    value = value_column(method, open_play)
    played = within(dataset, "player_matches", scope).select("player_id", "match_id", "minutes", value).drop_nulls()
    completion = (pl.col("completed_passes").sum() / pl.col("passes").sum()).fill_nan(None)
    table = squad(dataset, scope, ecom=per_90(value), passes_90=per_90("passes"), completion=completion)
    table = table.join(_intervals(played.collect(), value), on="player_id", how="left")
    table = _with_percentiles(table, regular_minutes(dataset, scope))
    return table.sort("ecom", "player_id", descending=True, nulls_last=True)


def _intervals(played: pl.DataFrame, value: str) -> pl.DataFrame:
    """Each player's ECOM again and again, from his matches drawn with replacement. One match gives no interval."""
    rows = played.filter(pl.col("minutes") > 0).filter(pl.len().over("player_id") > 1).sort("player_id", "match_id")
    players = rows.group_by("player_id", maintain_order=True).len()
    size = players["len"].to_numpy().astype(np.int64)
    first, pairs = size.cumsum() - size, rows.select(value, "minutes").to_numpy(order="c")
    bounds = np.full((len(size), 2), np.nan)
    for count in np.unique(size):  # Players with as many matches share the draws, which makes this a matrix product.
        times = np.random.default_rng(count).multinomial(count, np.full(count, 1 / count), RESAMPLES)
        sums = times.astype(float) @ pairs[first[size == count, None] + np.arange(count)]
        bounds[size == count] = np.quantile(sums[..., 0] / sums[..., 1] * 90, INTERVAL, axis=1).T
    return players.select("player_id", ecom_low=bounds[:, 0], ecom_high=bounds[:, 1]).fill_nan(None)


def _with_percentiles(players: pl.DataFrame, least: int) -> pl.DataFrame:
    regular = (pl.col("minutes") >= least) & pl.col("ecom").is_not_null()
    ordered = players.sort("ecom", "player_id")
    peers, lower = regular.sum().over("position"), (regular.cum_sum() - regular).over("position")
    percentile = pl.when(pl.col("ecom").is_not_null() & (peers > 1)).then(100 * lower // peers)
    return ordered.with_columns(percentile=percentile, peers=peers)


def fitting(players: pl.DataFrame, brief: Brief) -> tuple[pl.DataFrame, dict[str, int]]:
    """The players who fit, numbered from 1, and how many each filter dropped because it could not tell."""
    players = players.filter(pl.col("minutes") >= brief.minutes)
    if brief.team_id:
        players = players.filter(pl.col("team_ids").list.contains(brief.team_id))
    if brief.positions:
        players = players.filter(pl.col("position").is_in(brief.positions))
    tests = {
        "foot": None if brief.foot is None else pl.col("foot").is_in([brief.foot, "both"]),
        "age": None if brief.oldest is None else pl.col("age") <= brief.oldest,
    }
    unknown = {}
    for column, test in tests.items():
        if test is not None:
            unknown[column] = players[column].null_count()
            players = players.filter(test)
    return ranked(players.drop("team_ids")), {column: count for column, count in unknown.items() if count}


def ranked(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_row_index("rank", offset=1)


def teams(dataset: Dataset, scope: Scope, method: str, open_play: bool) -> pl.DataFrame:
    played, sides = within(dataset, "player_matches", scope).collect(), team_matches(matches_in(dataset, scope))
    table = team_totals(sides, played, value_column(method, open_play)).rename({"ecom": "team_ecom"})
    return ranked(table.sort("team_ecom", "team_id", descending=True, nulls_last=True))
