"""Players ranked by their fit to a role, what a score is made of, and the editing of roles."""

from dataclasses import replace

import streamlit as st

from analytics import TouchlineError
from analytics.football.positions import POSITIONS
from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.metrics.labels import LABELS
from analytics.metrics.roles import HEAVIEST, READY, Role
from analytics.queries import metric_rankings, rankings, roles
from analytics.queries.rankings import Brief
from analytics.queries.scope import Scope
from analytics.store import roles as own_roles
from analytics.wording import counted, listed
from pages.sections import metric_ranking
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import behind, player_lists, role_scores, shortlisting

NEW_WEIGHT = 2


def show(scope: Scope, brief: Brief) -> None:
    if behind.show(scope):
        return
    offered = role_scores.offered()
    wanted = {position for choice in brief.positions for position in rankings.ROLES.get(choice, (choice,))}
    default = next((key for key, role in offered.items() if wanted & set(role.positions)), "advanced-playmaker")
    labels = {key: f"{role.name} · {', '.join(role.positions)}" for key, role in offered.items()}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        role_id = view.select("Role", "role", labels, default, width=layout.PHONE if layout.narrow() else 320)
        role = offered[role_id]
        _edit_buttons(role_id, role)
        thresholds = metric_ranking.ask_thresholds()
    _offer_undo()
    if role_scores.show_parts(scope, role):
        return

    usable = roles.usable(data.dataset(), role)
    everyone = data.ask(roles.ranking, scope, role)
    missing = [
        PLAYER_COLUMNS[name].label for name in role.metrics if name in PLAYER_COLUMNS and name not in usable.metrics
    ]
    without = f" This data has no {listed(missing)}." if missing else ""
    if everyone.is_empty():
        st.info(f"No one has a score in this role. It needs minutes, and other regulars in its positions.{without}")
        return
    if thresholds:  # A threshold's percentile is in the player's own position, as on the other tab.
        limits = data.ask(metric_rankings.measured, scope, tuple(threshold.metric for threshold in thresholds))
        columns = [column for t in thresholds for column in (t.metric, f"{t.metric}_percentile")]
        everyone = everyone.drop(columns, strict=False).join(
            limits.select("player_id", *columns), on="player_id", maintain_order="left"
        )
    players, left_out = metric_ranking.fitting(
        everyone, replace(brief, positions=brief.positions or role.positions), thresholds
    )
    weights = " · ".join(
        f"{PLAYER_COLUMNS[name].label} ×{LABELS['weight'].text(weight)}" for name, weight in usable.weights
    )
    about = f"**Score:** a mean of percentiles, weighted {weights}.{without}"
    cells = metric_ranking.opening_actions(usable.metrics)
    cells["role_score"] = lambda row: role_scores.open_parts(row["player_id"])
    player_lists.show(
        players, [*player_lists.WHO, "role_score", *usable.metrics], "roles", about=about, bar="role_score", cells=cells
    )
    st.caption(
        f"{counted(players.height, 'player')}.{left_out} Click a score for what it is made of, or another number for "
        f"its actions. Percentiles are among the {everyone['peers'][0]:,} players of all teams with "
        f"{data.ask(rankings.regular_minutes, scope)} minutes at {listed(list(role.positions))}, whatever the filters."
    )


def _edit_buttons(role_id: str, role: Role) -> None:
    if role_id not in READY and st.button("Edit", key="edit_role", icon=":material/edit:"):
        _open_editor(role, role_id)
    if st.button("Copy and edit", key="copy_role", icon=":material/content_copy:"):
        _open_editor(replace(role, name=f"My {role.name.lower()}"[: own_roles.LONGEST_NAME]), None)


def _open_editor(role: Role, role_id: str | None) -> None:
    """Each opening has controls of its own, so that nothing is left over from the last."""
    st.session_state["role_editors"] = st.session_state.get("role_editors", 0) + 1
    _editor(role, role_id, f"role_{st.session_state['role_editors']}")


@st.dialog("Role", width="medium")
def _editor(role: Role, role_id: str | None, key: str) -> None:
    name = st.text_input("Name", role.name, own_roles.LONGEST_NAME, f"{key}_name")
    positions = st.multiselect(
        "Positions", list(POSITIONS), role.positions, format_func=POSITIONS.__getitem__, key=f"{key}_positions"
    )
    choices = metric_ranking.metric_choices(PLAYER_COLUMNS)
    before = {metric: weight for metric, weight in role.weights if metric in choices}
    metrics = st.multiselect(
        "Metrics", list(choices), list(before), format_func=choices.__getitem__, key=f"{key}_metrics", select_all=False
    )
    weights = []
    with st.grid(2, min_column_width=220):
        for metric in metrics:
            label, about = PLAYER_COLUMNS[metric].label, PLAYER_COLUMNS[metric].written.about
            weight = st.slider(
                label, -HEAVIEST, HEAVIEST, before.get(metric, NEW_WEIGHT), key=f"{key}_{metric}", help=about
            )
            weights.append((metric, weight))
    st.caption("A weight above 0 rewards the good end, such as few balls lost. One below 0 rewards the opposite.")
    with st.container(horizontal=True):
        saved = st.button("Save", key="save_role", type="primary")
        deleted = role_id and st.button("Delete this role", key="delete_role", type="tertiary")
    try:
        if saved:
            view.go(role=own_roles.save(data.dataset(), Role(name, tuple(positions), tuple(weights)), role_id))
        elif deleted and role_id:
            own_roles.delete(data.dataset(), role_id)
            st.session_state["deleted_role"] = (data.dataset().name, role_id, role)
            view.go(role=None)
    except TouchlineError as error:
        st.warning(plain(error))
        return
    if saved or deleted:
        st.rerun()


def _offer_undo() -> None:
    dataset, role_id, role = st.session_state.get("deleted_role", (None, None, None))

    def put_back() -> None:
        with shortlisting.reporting():
            view.go(role=own_roles.save(data.dataset(), role, role_id))
            del st.session_state["deleted_role"]

    if dataset == data.dataset().name:
        st.button(f"Put “{plain(role.name)}” back", icon=":material/undo:", type="tertiary", on_click=put_back)
