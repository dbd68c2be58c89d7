"""The Overview's leaders in value added and in goalkeeping."""

import polars as pl
import streamlit as st

from analytics.queries import rankings
from analytics.queries.metric_rankings import known_metrics, values
from analytics.queries.scope import Scope
from pages.shell import data, layout, view
from pages.widgets import display

LEADERS = 10
# Each list's heading, its metric and the columns beside it, and who is in it.
LISTS = {
    "value-added": ("Most valuable", ("value_added",), ["position"], pl.col("position") != "GK"),
    "keepers": ("Best shot-stoppers", ("goals_prevented", "prevented_share"), [], pl.col("position") == "GK"),
}
LACKING = {
    "value-added": "Value added needs whole matches of events, with line-ups.",
    "keepers": "Goals prevented needs to know which shots were on target, and who was in goal.",
}
METRICS = tuple(name for _, names, _, _ in LISTS.values() for name in names)


def show(scope: Scope, brief: rankings.Brief) -> None:
    """Nothing, for a dataset that has neither."""
    if not data.ask(known_metrics) & set(METRICS):
        return
    everyone = data.ask(values, scope, METRICS)
    for column, (name, (heading, metrics, beside, belongs)) in zip(layout.columns(), LISTS.items(), strict=True):
        players = everyone.filter(belongs).drop_nulls(metrics[0]).sort(metrics[0], "player_id", descending=True)
        leaders = rankings.fitting(players, brief)[0].head(LEADERS)
        with column:
            st.header(heading, anchor=False)
            if leaders.is_empty():
                st.info(LACKING[name])
                continue
            st.caption(display.explained(metrics[0]))
            columns = ["rank", "player", "team", *beside, *metrics]
            display.table(leaders, columns, name, _open_player, figure=metrics[0])


def _open_player(row: dict[str, str]) -> None:
    view.open_page("player", player=row["player_id"])
