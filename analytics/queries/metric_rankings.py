"""Players ranked by any metric, with percentiles, ranges and thresholds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
import polars as pl

from analytics.football.expressions import added
from analytics.metrics import ranges
from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.metrics.definition import Metric
from analytics.metrics.totals import DIGITS, formula, totals
from analytics.queries.rankings import REGULAR_MINUTES, WHO, is_regular, regular_minutes, squad
from analytics.queries.scope import Scope, within
from analytics.store.dataset import Dataset

FEWEST_TRIES = 10  # One dribble won out of one would otherwise top the ranking.


@dataclass(frozen=True)
class Threshold:
    metric: str
    kind: Literal["least", "most", "percentile"]  # A percentile is always "at least".
    value: float

    @property
    def test(self) -> pl.Expr:
        if self.kind == "percentile":
            return pl.col(f"{self.metric}_percentile") >= self.value
        return pl.col(self.metric) >= self.value if self.kind == "least" else pl.col(self.metric) <= self.value


@lru_cache(maxsize=4)
def known_metrics(dataset: Dataset) -> frozenset[str]:
    """The names of the metrics and rates that some player of the dataset has."""
    counts = dataset.scan("players").select(pl.col(*PLAYER_COLUMNS).count()).collect().row(0, named=True)
    return frozenset(name for name, count in counts.items() if count)


def is_of_tries(metric: Metric) -> bool:
    """Whether it is a ratio to a count of actions, such as dribble success."""
    return not metric.estimate and any(term.source and term.of is None for term in metric.whole)


def fewest_tries(dataset: Dataset, scope: Scope) -> int:
    """Fewer than `FEWEST_TRIES` will do while few matches have been played."""
    return max(1, FEWEST_TRIES * regular_minutes(dataset, scope) // REGULAR_MINUTES)


def tries(metric: Metric, open_play: bool = False) -> pl.Expr:
    return added(pl.col(term.column(open_play)) for term in metric.whole)


def values(dataset: Dataset, scope: Scope, names: tuple[str, ...], open_play: bool = False) -> pl.DataFrame:
    """Every player in the scope: the columns of `WHO`, `team_ids`, `matches`, and each metric named.

    An estimate is shrunk towards the players of all teams, even in one team's scope. A ratio of too few tries is null.
    """
    keys = ["player_id", "team_id"] if scope.team_id else ["player_id"]
    played = within(dataset, "player_matches", scope.for_team(None)).drop_nulls("player_id")
    metrics = [PLAYER_COLUMNS[name] for name in names]
    enough = {
        metric.name: pl.when(tries(metric, open_play).sum() >= fewest_tries(dataset, scope)).then(
            formula(metric, open_play)
        )
        for metric in metrics
        if is_of_tries(metric)
    }
    plain = [metric for metric in metrics if not metric.estimate and metric.name not in enough]
    numbers = totals(played, keys, plain, open_play, **enough)
    if any(metric.estimate for metric in metrics):
        numbers = numbers.join(_estimates(dataset, scope.for_team(None), tuple(keys), open_play), on=keys)
    people = squad(dataset, scope).select(*WHO, "team_ids", "matches")
    return people.drop(names, strict=False).join(numbers, on=keys, maintain_order="left")


@lru_cache(maxsize=8)
def _estimates(dataset: Dataset, scope: Scope, keys: tuple[str, ...], open_play: bool) -> pl.DataFrame:
    """They come all at once and cost more than a sum, so a change of columns does not work them out again."""
    played = within(dataset, "player_matches", scope).drop_nulls("player_id")
    return totals(played, list(keys), [metric for metric in PLAYER_COLUMNS.values() if metric.estimate], open_play)


@lru_cache(maxsize=8)
def measured(dataset: Dataset, scope: Scope, names: tuple[str, ...], open_play: bool = False) -> pl.DataFrame:
    """`values`, with each `<name>_percentile` among the position's regulars in all teams, who number `peers`."""
    table = values(dataset, scope, names, open_play)
    everyone = measured(dataset, scope.for_team(None), names, open_play) if scope.team_id else table
    regulars = everyone.filter(is_regular(regular_minutes(dataset, scope)))
    peers = regulars.group_by("position").agg(peers=pl.len())
    table = table.hstack(percentiles(table, regulars, names, "position"))
    return table.join(peers, on="position", how="left", nulls_equal=True, maintain_order="left")


def percentiles(
    players: pl.DataFrame, peers: pl.DataFrame, names: Iterable[str], alike: str | None = None
) -> pl.DataFrame:
    """`<name>_percentile`: the share of the peers who are worse, or for a matter of style lower. Equals count half.

    With `alike`, a player's peers are only those who have the same value in that column.
    """
    names = list(dict.fromkeys(names))
    own, theirs = (_merits(table, names) for table in (players, peers))
    kinds, their_kinds = (_kinds(table, alike) for table in (players, peers))
    places = np.full(own.shape, np.nan)
    for kind in set(kinds):
        rows, ordered = kinds == kind, np.sort(theirs[their_kinds == kind], axis=0)
        for column, count in enumerate(np.isfinite(ordered).sum(axis=0)):
            if count > 1:
                known, asked = ordered[:count, column], own[rows, column]
                worse, no_better = known.searchsorted(asked, "left"), known.searchsorted(asked, "right")
                places[rows, column] = 50 * (worse + np.maximum(worse, no_better - 1)) // count
    places[np.isnan(own)] = np.nan
    columns = {f"{name}_percentile": places[:, column] for column, name in enumerate(names)}
    return pl.DataFrame(columns, nan_to_null=True).cast(pl.Int64)


def _merits(table: pl.DataFrame, names: list[str]) -> np.ndarray:
    """A column for each metric, in which higher is better and NaN is unknown."""
    signs = np.array([-1.0 if PLAYER_COLUMNS[name].good == "low" else 1.0 for name in names])
    return table[names].to_numpy().astype(float).reshape(table.height, len(names)) * signs


def _kinds(table: pl.DataFrame, column: str | None) -> np.ndarray:
    return np.array(table[column].fill_null("").to_list() if column else [""] * table.height, str)


@lru_cache(maxsize=8)
def ranges_of(
    dataset: Dataset, scope: Scope, name: str, open_play: bool = False, only: str | None = None
) -> pl.DataFrame:
    """`player_id`, and the 90% range of a rate or ratio as `<name>_low` and `<name>_high`.

    It comes from how much the player's matches differ, so there is none if they do not, as when nothing was done.
    `only` is the id of a player, to spare the work for the rest.
    """
    metric = PLAYER_COLUMNS[name]
    part, whole = metric.part.column(open_play), tries(metric, open_play)
    played = within(dataset, "player_matches", scope, player_id=only).select("player_id", minutes=whole, part=part)
    rows = played.drop_nulls().filter(pl.col("minutes") > 0).cast({"minutes": float, "part": float}).collect()
    lowest = 0 if not metric.signed and (rows["part"] >= 0).all() else None
    highest = 1 if metric.percent else None
    rate, margin = (pl.col(column) * metric.scale / 90 for column in ("rate", "margin"))
    ends = {f"{name}_low": (rate - margin).clip(lowest), f"{name}_high": (rate + margin).clip(None, highest)}
    table = ranges.rates(rows, "player_id", "part").filter(pl.col("margin") > 10**-DIGITS)
    return table.select("player_id", **ends).with_columns(pl.col(pl.Float64).round(DIGITS))


def ranking(dataset: Dataset, scope: Scope, by: str, names: tuple[str, ...], open_play: bool) -> pl.DataFrame:
    """`measured`, best first by one of the metrics, with its range. A total is a fact, and has none."""
    metric = PLAYER_COLUMNS[by]
    table = measured(dataset, scope, tuple(sorted({by, *names})), open_play)
    if metric.whole and not metric.estimate:
        ends = ranges_of(dataset, scope, by, open_play).join(table.drop_nulls(by), on="player_id", how="semi")
        table = table.join(ends, on="player_id", how="left")
    return table.sort(by, "minutes", "player_id", descending=[metric.good != "low", True, True], nulls_last=True)


def passing_thresholds(players: pl.DataFrame, thresholds: Iterable[Threshold]) -> tuple[pl.DataFrame, dict[str, int]]:
    """The players who pass them all, numbered again, and how many each dropped because it could not tell."""
    unknown: Counter[str] = Counter()
    for threshold in thresholds:
        unknown[threshold.metric] += players.select(threshold.test.is_null().sum()).item()
        players = players.filter(threshold.test)
    numbered = players.with_columns(rank=pl.int_range(1, pl.len() + 1))
    return numbered, {name: count for name, count in unknown.items() if count}
