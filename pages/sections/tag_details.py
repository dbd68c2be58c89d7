"""The form for a tagged match's teams, squads, day and pitch."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

import streamlit as st

from analytics import TouchlineError
from analytics.readers.table.answers import LONGEST_HALF, SHORTEST_HALF
from analytics.store import tags
from analytics.store.tags import Details, Team
from analytics.tagging import details as rules
from pages.shell import data, layout
from pages.shell.text import plain

SIDES = ("Home", "Away")
EARLIEST = date(1950, 1, 1)


def blank() -> Details:
    """A new match is played as the last one was."""
    nobody = Team("", {}), Team("", {})
    for match_id in tags.ids():
        with suppress(TouchlineError):
            last = tags.read(match_id).details
            last.date, last.teams, last.extra_time = date.today(), nobody, False
            return last
    return Details(next(iter(rules.own_datasets()), rules.FIRST_DATASET), date.today(), nobody)


def form(given: Details, name: str, label: str, store: Callable[[Details], None]) -> None:
    """`name` is new for each match. The button with the `label` calls `store`, if the details are sound."""
    state = st.session_state

    def keyed(field: str, value: object) -> str:
        state.setdefault(f"{name}_{field}", value)
        return f"{name}_{field}"

    def submitted() -> None:
        typed = {field: state[f"{name}_{field}"] for field in Details.__struct_fields__ if field != "teams"}
        typed |= {field: typed[field].strip() for field in ("dataset", "competition", "season")}
        try:
            typed["teams"] = tuple(
                rules.typed_team(
                    state[f"{name}_team_{side}"], state[f"{name}_squad_{side}"], typed["players"], typed["dataset"]
                )
                for side in SIDES
            )
            details = Details(**typed)
            rules.check(details)
            store(details)
        except TouchlineError as error:
            state["details_refusal"] = str(error)

    for side, team, column in zip(SIDES, given.teams, layout.columns(least=layout.NARROW), strict=True):
        with column:
            _team(side, keyed(f"team_{side}", team.name), keyed(f"squad_{side}", "\n".join(team.squad)))
    with st.grid(4, min_column_width=150):
        st.date_input("Date", key=keyed("date", given.date), min_value=EARLIEST, format="DD/MM/YYYY")
        st.text_input("Competition", key=keyed("competition", given.competition), placeholder="Optional")
        st.text_input("Season", key=keyed("season", given.season), placeholder="From the date")
        st.text_input("Into dataset", key=keyed("dataset", given.dataset))
        st.number_input("Players a side", 3, 11, key=keyed("players", given.players))
        st.number_input("Minutes a half", SHORTEST_HALF, LONGEST_HALF, key=keyed("half_minutes", given.half_minutes))
        st.number_input("Pitch length, m", 25, 120, key=keyed("length", given.length))
        st.number_input("Pitch width, m", 15, 90, key=keyed("width", given.width))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(label, type="primary", on_click=submitted)
        st.checkbox("It went to extra time", key=keyed("extra_time", given.extra_time))
    if refusal := state.pop("details_refusal", None):
        st.warning(plain(refusal))


def _team(side: str, name_key: str, squad_key: str) -> None:
    dataset = data.dataset()
    known = {} if dataset.manifest.simulated else data.ask(rules.team_names)

    def picked() -> None:
        if team_id := st.session_state[f"pick_{name_key}"]:
            players = list(rules.squad(dataset, team_id))[: rules.LARGEST_SQUAD]
            st.session_state[name_key], st.session_state[squad_key] = known[team_id], "\n".join(sorted(players))

    with st.container(horizontal=True):
        st.text_input(f"{side} team", key=name_key)
        if known:
            label, key = f"Or pick from “{plain(dataset.name)}”", f"pick_{name_key}"
            st.selectbox(label, known, None, known.__getitem__, key, on_change=picked, placeholder="With its squad")
    hint = "Optional: one to a line, as “9 Smith”. Left empty, you tag by shirt number."
    st.text_area(f"{side} squad", key=squad_key, placeholder=hint, height=110)
