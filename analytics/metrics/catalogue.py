"""The one list of metrics. Rankings, profiles, exports, the table `metrics` and the glossary all read it.

To add one, define it in its group's file in `players/` or `teams/`. A new file is one more entry here.
"""

from collections.abc import Iterable
from dataclasses import replace

import polars as pl

from analytics.metrics.definition import Metric, Sum, against
from analytics.metrics.players import (
    aerial,
    carrying,
    creating,
    defending,
    discipline,
    goalkeeping,
    pass_value,
    passing,
    pressing,
    receiving,
    set_pieces,
    shooting,
    shot_stopping,
    turnovers,
    value_added,
)
from analytics.metrics.reliability import RELIABILITY
from analytics.metrics.teams import building, chances, possession, results, transitions
from analytics.metrics.teams import pass_value as team_pass_value
from analytics.metrics.teams import pressing as team_pressing
from analytics.metrics.teams import set_pieces as team_set_pieces


def _by_name(*groups: Iterable[Metric]) -> dict[str, Metric]:
    return {metric.name: metric for metrics in groups for metric in metrics}


def _sums(metrics: dict[str, Metric]) -> list[Sum]:
    return [term for metric in metrics.values() for term in metric.sums]


PLAYER_METRICS = _by_name(
    value_added.METRICS,
    shooting.METRICS,
    creating.METRICS,
    passing.METRICS,
    pass_value.METRICS,
    value_added.PASS_VALUE,
    receiving.METRICS,
    carrying.METRICS,
    turnovers.METRICS,
    defending.METRICS,
    aerial.METRICS,
    pressing.METRICS,
    set_pieces.METRICS,
    discipline.METRICS,
    shot_stopping.METRICS,
    goalkeeping.METRICS,
)
PLAYER_METRICS = {name: replace(metric, reliability=RELIABILITY.get(name)) for name, metric in PLAYER_METRICS.items()}
TEAM_METRICS = _by_name(
    results.METRICS,
    chances.METRICS,
    possession.METRICS,
    building.METRICS,
    team_pressing.METRICS,
    transitions.METRICS,
    team_set_pieces.METRICS,
    team_pass_value.METRICS,
)
SUBJECTS = {"player": PLAYER_METRICS, "team": TEAM_METRICS}

# The metrics, and each total again as a rate.
PLAYER_COLUMNS = _by_name(PLAYER_METRICS.values(), (metric.per_90 for metric in PLAYER_METRICS.values()))
TEAM_COLUMNS = _by_name(TEAM_METRICS.values(), (metric.per_match for metric in TEAM_METRICS.values()))

PLAYER_SUMS = [*_sums(PLAYER_METRICS), *pass_value.EXCELLENT.values()]
TEAM_SUMS = [
    *_sums(TEAM_METRICS),
    *pass_value.VALUE.values(),
    *(against(regains) for regains in team_pressing.REGAINS.values()),
]


def metric_table() -> pl.DataFrame:
    """The table `metrics`. `rate` names the column that has a total per 90 minutes or per match."""
    rows = [
        {
            "name": metric.name,
            "subject": subject,
            "group": metric.group,
            "label": metric.label,
            "help": metric.about,
            "unit": metric.measured_in,
            "good": metric.good,
            "rate": (metric.per_90 if subject == "player" else metric.per_match).name if metric.is_total else None,
            "needs": " ".join(metric.needs),
        }
        for subject, metrics in SUBJECTS.items()
        for metric in metrics.values()
    ]
    return pl.DataFrame(rows, dict.fromkeys(rows[0], pl.String))
