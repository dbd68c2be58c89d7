"""How well players fit roles.

A score is the weighted mean of a player's percentiles among the regulars in the role's positions, from 0 to 100.
"""

from dataclasses import replace
from functools import lru_cache

import polars as pl

from analytics.football.expressions import added
from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.metrics.roles import READY, Role
from analytics.queries.metric_rankings import known_metrics, percentiles, values
from analytics.queries.rankings import is_regular, regular_minutes
from analytics.queries.scope import Scope
from analytics.store import roles as own_roles
from analytics.store.dataset import Dataset

LEAST_KNOWN = 0.5  # With less of a role's weight known, a player has no score.


def all_roles(dataset: Dataset) -> dict[str, Role]:
    """By id: the ready ones, and then the users' own."""
    return READY | own_roles.read(dataset)


def usable(dataset: Dataset, role: Role) -> Role:
    """Without the metrics that the dataset lacks."""
    known = known_metrics(dataset)
    return replace(role, weights=tuple((name, weight) for name, weight in role.weights if name in known))


@lru_cache(maxsize=4)
def _values(dataset: Dataset, scope: Scope, names: tuple[str, ...]) -> pl.DataFrame:
    return values(dataset, scope, names)


def _scored(dataset: Dataset, scope: Scope, role: Role, names: tuple[str, ...]) -> pl.DataFrame:
    """Every player's `values` of `names`, with the role's percentiles, `role_score` and number of `peers`."""
    table, everyone = (_values(dataset, among, names) for among in (scope, scope.for_team(None)))
    peers = everyone.filter(is_regular(regular_minutes(dataset, scope)), pl.col("position").is_in(role.positions))
    weights = dict(usable(dataset, role).weights)
    if not weights:
        return table.with_columns(role_score=pl.lit(None, pl.Float64), peers=peers.height)
    known = added(abs(weight) * pl.col(f"{name}_percentile").is_not_null() for name, weight in weights.items())
    points = added(abs(weight) * _merit(name, weight).fill_null(0) for name, weight in weights.items())
    enough = known >= LEAST_KNOWN * sum(abs(weight) for _, weight in role.weights)
    # A keeper is judged in a keeper's roles alone, and no one else is.
    in_goal = pl.col("position").eq_missing("GK")
    comparable = (in_goal & ("GK" in role.positions)) | (~in_goal & (role.positions != ("GK",)))
    return table.hstack(percentiles(table, peers, weights)).with_columns(
        role_score=pl.when(enough, comparable).then(points / known), peers=peers.height
    )


def _merit(name: str, weight: int) -> pl.Expr:
    percentile = pl.col(f"{name}_percentile")
    return percentile if weight > 0 else 100 - percentile


def _names(dataset: Dataset, *roles: Role) -> tuple[str, ...]:
    return tuple(sorted({name for role in roles for name in usable(dataset, role).metrics}))


def ranking(dataset: Dataset, scope: Scope, role: Role) -> pl.DataFrame:
    """Every player with a `role_score`, best first, with the role's metrics and their percentiles."""
    table = _scored(dataset, scope, role, _names(dataset, role)).drop_nulls("role_score")
    return table.sort("role_score", "minutes", "player_id", descending=True)


@lru_cache(maxsize=4)
def scores(dataset: Dataset, scope: Scope, roles: tuple[tuple[str, Role], ...]) -> pl.DataFrame:
    """A row for each player and each of these ids and roles: `player_id`, `role_id`, `role_name`, `role_score`.

    `suits` says whether the role is one for the player's position.
    """
    names = _names(dataset, *(role for _, role in roles))
    return pl.concat(
        _scored(dataset, scope, role, names).select(
            "player_id",
            pl.lit(role_id).alias("role_id"),
            pl.lit(role.name).alias("role_name"),
            "role_score",
            suits=pl.col("position").is_in(role.positions).fill_null(False),
        )
        for role_id, role in roles
    )


def fits(dataset: Dataset, scope: Scope, player_id: str) -> pl.DataFrame:
    """One player's `scores` in every role that gives one: those for the position first, and the best first.

    Users' roles change between builds, so do not remember the answer.
    """
    table = scores(dataset, scope, tuple(all_roles(dataset).items())).filter(player_id=player_id)
    return table.drop_nulls("role_score").sort("suits", "role_score", descending=True, maintain_order=True)


def parts(dataset: Dataset, scope: Scope, role: Role, player_id: str) -> pl.DataFrame:
    """What a score is made of: a row for each `metric`, whose `role_points` add up to it. Without a score, no row."""
    rows = [
        {
            "metric": name,
            "measure": PLAYER_COLUMNS[name].label,
            "written": PLAYER_COLUMNS[name].text(player[name]),
            "role_percentile": player[f"{name}_percentile"],
            "weight": weight,
        }
        for player in ranking(dataset, scope, role).filter(player_id=player_id).iter_rows(named=True)
        for name, weight in usable(dataset, role).weights
    ]
    table = pl.DataFrame(rows, {"metric": str, "measure": str, "written": str, "role_percentile": int, "weight": int})
    weight, percentile = pl.col("weight"), pl.col("role_percentile")
    part = weight.abs() / weight.abs().filter(percentile.is_not_null()).sum()
    merit = pl.when(weight > 0).then(percentile).otherwise(100 - percentile)
    return table.with_columns(role_points=part * merit, most_points=pl.when(percentile.is_not_null()).then(100 * part))
