"""The roles on offer, and what one player's score in a role is made of."""

import streamlit as st

from analytics import TouchlineError
from analytics.metrics.labels import LABELS
from analytics.metrics.roles import READY, Role
from analytics.queries import roles
from analytics.queries.scope import Scope, player_names
from pages.shell import data, view
from pages.shell.text import plain
from pages.widgets import behind, display


def offered() -> dict[str, Role]:
    """By id. If the file of users' roles cannot be read, the page says so and goes on with the ready ones."""
    try:
        return roles.all_roles(data.dataset())
    except TouchlineError as error:
        st.warning(plain(error))
        return READY


def open_parts(player_id: str) -> None:
    view.go(scored=player_id)


def show_parts(scope: Scope, role: Role) -> bool:
    """The score of the player that the URL names as `scored`. Returns False, and draws nothing, if there is none."""
    player_id = view.asked("scored")
    if not player_id or (parts := data.ask(roles.parts, scope, role, player_id)).is_empty():
        return False
    name = data.ask(player_names).filter(player_id=player_id)["player"].item()
    score = LABELS["role_score"].text(parts["role_points"].sum())
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Back", "close_score", icon=":material/arrow_back:", on_click=view.go, kwargs={"scored": None})
        st.subheader(plain(f"{name}: {score} as {role.name}"), anchor=False, width="content")
        view.link("Player page →", "player", player=player_id)
    columns = ["measure", "written", "role_percentile", "weight", "role_points", "most_points"]
    display.table(parts, columns, "score", lambda row: behind.open_actions(player_id, row["metric"]), bar="role_points")
    st.caption("The points add up to the score. Click a row for the actions behind it.")
    return True
