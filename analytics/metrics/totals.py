"""Metrics over any set of matches. The stored tables and the pages' filtered views both come from here."""

from collections.abc import Iterable

import polars as pl

from analytics.football.expressions import added
from analytics.metrics.definition import Metric

DIGITS = 9  # Sums are rounded here, which hides the order in which they were added up.
IN_LINE_UP = pl.col("started").is_not_null()
LINED_UP = IN_LINE_UP.any().over("match_id", "team_id")  # Whether the team's line-up is known.


def total(column: str) -> pl.Expr:
    """A sum that stays unknown if every term is."""
    return pl.when(pl.col(column).count() > 0).then(pl.col(column).sum())


def ratio(part: str, *whole: str) -> pl.Expr:
    """One sum over others, in the matches that have them all."""
    top, bottom = pl.col(part), added(map(pl.col, whole))
    divisor = (bottom * top.is_not_null()).sum()
    return pl.when(divisor > 0).then((top * bottom.is_not_null()).sum() / divisor)


def per_90(column: str) -> pl.Expr:
    """Of a player's pass value, their ECOM (Bransen 6.1). Over a team's rows, their mean weighted by minutes (7.3)."""
    return ratio(column, "minutes") * 90


def formula(metric: Metric, open_play: bool = False) -> pl.Expr:
    """The metric as an aggregate over rows of `player_matches`, `team_matches` or `team_states`."""
    part, *whole = (term.column(open_play) for term in metric.sums)
    value = ratio(part, *whole) if whole else total(part)
    return (value if metric.scale == 1 else value * metric.scale).alias(metric.name)


def totals(
    rows: pl.LazyFrame, keys: list[str], metrics: Iterable[Metric], open_play: bool = False, **more: pl.Expr
) -> pl.DataFrame:
    """A row for each value of the keys, in their order, with `more`, which are aggregates, and each metric."""
    wanted = list({metric.name: metric for metric in metrics}.values())
    aggregates = [aggregate.alias(name) for name, aggregate in more.items()]
    aggregates += [formula(metric, open_play) for metric in wanted if not metric.estimate]
    table = rows.group_by(keys).agg(aggregates).collect(engine="in-memory")
    for estimate in dict.fromkeys(metric.estimate for metric in wanted if metric.estimate):
        table = table.join(estimate(rows, keys, open_play), on=keys, how="left", nulls_equal=True)
    return table.with_columns(pl.col(pl.Float64).round(DIGITS)).sort(keys)


def main_positions(played: pl.LazyFrame, keys: list[str]) -> pl.LazyFrame:
    """The `position` played for most minutes or, where those are equal or unknown, in most matches."""
    each = (
        played.drop_nulls("position").group_by(*keys, "position").agg(pl.col("minutes").sum().round(DIGITS), pl.len())
    )
    return each.sort("minutes", "len", "position").group_by(keys).agg(pl.col("position").last())


def player_totals(
    played: pl.LazyFrame, keys: list[str], metrics: Iterable[Metric], open_play: bool = False, **more: pl.Expr
) -> pl.DataFrame:
    """`totals` of rows of `player_matches` in order of date, with the latest team, `matches`, `minutes` and `position`.

    An action tagged to a player whom the line-up lacks makes no match played.
    """
    latest = {name: pl.col(name).last() for name in ("team_id", "team") if name not in keys}
    time = {"matches": pl.col("took_part").sum().cast(pl.Int64), "minutes": total("minutes")}
    rows = played.with_columns(took_part=IN_LINE_UP | ~LINED_UP)
    table = totals(rows, keys, metrics, open_play, **latest, **time, **more)
    return table.join(main_positions(played, keys).collect(), on=keys, how="left", maintain_order="left")


def team_totals(
    sides: pl.LazyFrame, keys: list[str], metrics: Iterable[Metric], open_play: bool = False
) -> pl.DataFrame:
    """`totals` of rows of `team_matches` or `team_states` in order of date, with the latest name and `matches`."""
    table = totals(sides, keys, metrics, open_play, team=pl.col("team").last(), matches=pl.sum("matches"))
    return table.select("team_id", "team", pl.exclude("team_id", "team"))
