"""The tab of Teams that plots any metric against any other."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from analytics.charts.scatters import named_scatter
from analytics.metrics.catalogue import TEAM_COLUMNS
from analytics.queries import team_comparison
from analytics.queries.measures import why_unknown
from analytics.queries.scope import Scope
from analytics.queries.team_comparison import CHOICES, STATES
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import display, pickers


@dataclass(frozen=True)
class Axes:
    across: str
    up: str
    state: str | None


def axes(scope: Scope) -> Axes:
    across, up = data.ask(team_comparison.opening_pair, scope)
    across = view.select("Across", "x", CHOICES, across, width=280)
    up = view.select("Up", "y", CHOICES, up, width=280)
    with st.container(width=130):
        return Axes(across, up, view.select_or_all("Score", "state", STATES))


def show(scope: Scope, chosen: Axes, team_id: str | None, open_team: Callable[[str], None]) -> None:
    names = tuple(dict.fromkeys((chosen.across, chosen.up)))
    teams = data.ask(team_comparison.compared, scope, names, chosen.state)
    pickers.stop_if_empty(teams, "No team spent 45 minutes at that score in these matches. Set Score back to All.")
    for name in names:
        if reason := data.ask(why_unknown, scope, TEAM_COLUMNS[name]):
            st.info(reason)
        elif not teams[name].count():
            st.info(team_comparison.why_empty(name, chosen.state))
    left, right = layout.columns()
    with left, st.container(gap="xxsmall"):
        title = f"{TEAM_COLUMNS[chosen.up].label} against {TEAM_COLUMNS[chosen.across].label}"
        st.subheader(title, anchor=False)
        downwards = TEAM_COLUMNS[chosen.up].good == "low"
        st.caption(
            plain(team_comparison.in_words(teams, chosen.across, chosen.up))
            + (" Lower is drawn higher." if downwards else "")
        )
        figure = named_scatter(
            teams, chosen.across, chosen.up, "team", team_id, downwards=downwards, narrow=layout.narrow()
        )
        display.chart(figure, "any-metric", open_team, title=title)
    with right:
        columns = ["team", "minutes" if chosen.state else "matches", *names]
        display.table(teams, columns, "teams", lambda row: open_team(row["team_id"]), 14, figure=chosen.up)
    st.caption(
        display.explained(*names) + (" A match at one score is a whole match's minutes of it." if chosen.state else "")
    )
