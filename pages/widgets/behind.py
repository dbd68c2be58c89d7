"""One click from a player's number to the actions behind it. The URL names them as `actions` and `of`."""

import streamlit as st

from analytics.charts.actions import action_map
from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.queries.behind import listed_actions
from analytics.queries.measures import why_unknown
from analytics.queries.metric_rankings import measured
from analytics.queries.scope import Scope
from analytics.wording import counted
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import clips, display, figures, paths

MOST_DRAWN = 300  # Of actions that have a value. Thousands of slight ones would hide those that matter.
COLUMNS = ("opponent", "date", "minute", "action", "result", "amount")


def open_actions(player_id: str, metric: str) -> None:
    view.go(actions=metric, of=player_id)


def show(scope: Scope, open_play: bool = False) -> bool:
    """The actions that the URL asks for, with a way back. Returns False, and draws nothing, if it asks for none."""
    name, player_id = view.asked("actions"), view.asked("of")
    if name not in PLAYER_COLUMNS:
        return False
    found = data.ask(measured, scope, (name,), open_play).filter(player_id=player_id)
    if found.is_empty():
        return False
    metric, player = PLAYER_COLUMNS[name], found.row(0, named=True)
    title = f"{player['player']}: {metric.label} {metric.text(player[name])}"
    with st.container(horizontal=True, vertical_alignment="center", key="behind"):
        closed = {"actions": None, "of": None}
        st.button("Back", "close_actions", icon=":material/arrow_back:", on_click=view.go, kwargs=closed)
        st.subheader(plain(title), anchor=False, width="content")
        if player_id != view.asked("player"):
            view.link("Player page →", "player", player=player_id)
    lacking = data.ask(why_unknown, scope, metric) or ""
    st.caption(f"{display.explained(name)} {lacking}")
    actions = data.ask(listed_actions, scope, name, player_id, open_play)
    if actions.is_empty():
        st.info(lacking or "No action of this player counts towards it in these matches.")
        return True

    def open_action(key: str) -> None:
        paths.open_action(actions.filter(key=key).row(0, named=True))

    left, right = layout.columns()
    with left:
        note = f"{counted(actions.height, 'action')}. Click one for its pass, shot or match."
        drawn = actions.head(MOST_DRAWN) if "amount" in actions.columns else actions
        if drawn.height < actions.height:
            note += f" The {MOST_DRAWN} that count most are drawn."
        figures.pitch(action_map(drawn), "actions", f"{title}, {scope.title}", open_action, note)
    with right:
        columns = [column for column in COLUMNS if column in actions.columns and actions[column].count()]
        display.table(
            actions,
            columns,
            "actions",
            lambda row: open_action(row["key"]),
            11,
            beside=lambda: clips.offer(actions, "actions"),
        )
    return True
