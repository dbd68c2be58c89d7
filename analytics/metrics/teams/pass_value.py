"""What a team's passes are worth, by each method (Bransen 7.3)."""

import polars as pl

from analytics.metrics.definition import MATCHES, Metric, Sum, group
from analytics.metrics.players.pass_value import VALUE, ecom_by
from analytics.metrics.totals import total
from analytics.models.passing.methods import DEFAULT_METHOD, METHODS

# Columns of `team_matches` that come from the players' rows, as ECOM counts only those whose minutes are known.
_COLUMNS = [value.column(open_play) for value in VALUE.values() for open_play in (False, True)]
FROM_PLAYERS = {"player_minutes": total("minutes")} | {
    f"{column}_timed": total(column) - pl.col(column).filter(pl.col("minutes").is_null()).sum() for column in _COLUMNS
}


def by_method(method: str, open_play: bool = False) -> list[Metric]:
    """The metrics that change with the method, under the same names for each."""
    value = VALUE[method].column(open_play)
    timed = Sum(f"{value}_timed", None)
    return group(
        "Pass value",
        Metric(
            "ecom",
            "ECOM",
            "Its players' ECOM, averaged by minutes played.",
            timed,
            Sum("player_minutes", None),
            90,
            unit="goals per 90",
            digits=3,
        ),
        Metric(
            "pass_value_per_match",
            "Pass value/match",
            "The total value of the team's passes in a match.",
            Sum(value, None) if open_play else VALUE[method],
            MATCHES,
            unit="goals",
            digits=2,
        ),
    )


METRICS = [*by_method(DEFAULT_METHOD), *(ecom_by(method, by_method(method)[0]) for method in METHODS)]
