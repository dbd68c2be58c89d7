"""How well each player metric repeats from one half of a season to the other.

`python -m analytics.evaluation.reliability open statsbomb` measures it on those datasets, and stores the figures in
`analytics/metrics/reliability.py`.
"""

import sys
from pathlib import Path

import polars as pl

from analytics.evaluation.players import halved_season
from analytics.metrics import reliability
from analytics.metrics.catalogue import PLAYER_METRICS
from analytics.metrics.definition import Metric
from analytics.metrics.players import goalkeeping
from analytics.metrics.totals import main_positions, total, totals
from analytics.queries.metric_rankings import FEWEST_TRIES, is_of_tries, tries
from analytics.queries.rankings import REGULAR_MINUTES
from analytics.queries.scope import of_matches
from analytics.store.dataset import Dataset, open_dataset
from analytics.wording import counted

FEWEST_PLAYERS = 15
HEADING = '''"""Each player metric's split-half reliability, and the number of players that it was measured on.

`analytics.evaluation.reliability` writes this file.
"""
'''


def split_halves(dataset: Dataset) -> dict[str, tuple[float, int]]:
    """For each metric that enough players have: the correlation of their two halves, and how many they are.

    The players have 450 minutes in each half. Totals are per 90 minutes, and each value is taken less its position's
    mean. A keeper's metric is measured on keepers, and any other on outfield players.
    """
    matches = halved_season(dataset)
    played = of_matches(dataset, "player_matches", matches["match_id"]).drop_nulls("player_id")
    rates = {name: metric.per_90 for name, metric in PLAYER_METRICS.items()}
    counts = {f"{name} tries": tries(metric).sum() for name, metric in rates.items() if is_of_tries(metric)}
    first, second = (
        totals(
            played.join(matches.filter(later=later).lazy(), on="match_id", how="semi"),
            ["player_id"],
            rates.values(),
            open_play=False,
            minutes=total("minutes"),
            **counts,
        ).filter(pl.col("minutes") >= REGULAR_MINUTES)
        for later in (False, True)
    )
    both = first.join(second, on="player_id").join(main_positions(played, ["player_id"]).collect(), on="player_id")
    found = {name: _correlation(both, name, metric) for name, metric in rates.items()}
    return {name: result for name, result in found.items() if result}


def _correlation(both: pl.DataFrame, name: str, metric: Metric) -> tuple[float, int] | None:
    halves = (metric.name, f"{metric.name}_right")
    for_keepers = metric.group == goalkeeping.GROUP or "goalkeeping" in name
    players = both.filter((pl.col("position") == "GK") == for_keepers).drop_nulls(halves)
    if is_of_tries(metric):
        players = players.filter(pl.min_horizontal(f"{name} tries", f"{name} tries_right") >= FEWEST_TRIES)
    if players.height < FEWEST_PLAYERS:
        return None
    centred = players.select(pl.col(half) - pl.mean(half).over("position") for half in halves)
    correlation = centred.select(pl.corr(*halves).fill_nan(None)).item()
    return None if correlation is None else (round(correlation, 2), players.height)


def written(names: list[str]) -> str:
    """The module. Each metric's figure is from the first of the datasets that has it."""
    found: dict[str, tuple[float, int]] = {}
    for name in names:
        found = split_halves(open_dataset(name)) | found
    lines = [
        f'    "{name}": {found[name][0]},  # {counted(found[name][1], "player")}'
        for name in PLAYER_METRICS
        if name in found
    ]
    return "\n".join([HEADING, "RELIABILITY: dict[str, float] = {", *lines, "}"])


if __name__ == "__main__":
    Path(reliability.__file__).write_text(written(sys.argv[1:]) + "\n", "utf-8")
