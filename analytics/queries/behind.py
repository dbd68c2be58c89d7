"""The actions behind a player's number, in words."""

from dataclasses import replace

import polars as pl

from analytics.football.expressions import first_that_holds
from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.queries.actions import KEY, with_names
from analytics.queries.measures import actions_behind
from analytics.queries.scope import Scope
from analytics.store.dataset import Dataset

_KEPT = ("match_id", "event_id", "team_id", "player_id", "period", "seconds", "x", "y", "end_x", "end_y")
_NAMES = {
    "aerial": "aerial duel",
    "take_on": "duel on the ball",
    "loose_ball": "duel for a loose ball",
    "simple": "pass",
    "smart": "pass",
    "high": "high pass",
    "launch": "long ball",
    "head": "header",
    "hand": "throw",
    "keeper_rush": "off the line",
}


def _action() -> pl.Expr:
    words = (pl.col(name).cast(pl.String) for name in ("restart", "kind", "type"))
    said = pl.coalesce(words).replace(_NAMES).str.replace_all("_", " ")
    return said.str.head(1).str.to_uppercase() + said.str.slice(1)


def _result() -> pl.Expr:
    kind_of_event, success = pl.col("type"), pl.col("success")
    return first_that_holds(
        {
            "Goal": pl.col("goal"),
            "No goal": kind_of_event == "shot",
            "Assist": pl.col("assist"),
            "Completed": (kind_of_event == "pass") & success,
            "Not completed": (kind_of_event == "pass") & ~success,
            "Won": (kind_of_event == "duel") & success,
            "Not won": (kind_of_event == "duel") & ~success,
        }
    )


def listed_actions(dataset: Dataset, scope: Scope, name: str, player_id: str, open_play: bool) -> pl.DataFrame:
    """With `key`, `action`, `result` and the columns of `with_names`. The latest come first.

    Where the metric adds up values, each row has its `amount`, and the largest come first. A share such as dribble
    success lists every try.
    """
    metric = PLAYER_COLUMNS[name]
    tries = metric.percent and metric.part.of is None and len(metric.whole) == 1
    counted = metric.whole[0] if tries else metric.part
    rows = actions_behind(dataset, scope, replace(metric, part=counted), player_id, open_play)
    if rows.is_empty():
        return rows
    worded = rows.select(*_KEPT, pl.col("type").cast(pl.String), "amount", key=KEY, action=_action(), result=_result())
    table = with_names(dataset, worded).reverse().sort("date", descending=True, nulls_last=True, maintain_order=True)
    if counted.of is None:
        return table.drop("amount")
    return table.sort(pl.col("amount").abs(), descending=True, nulls_last=True, maintain_order=True)
