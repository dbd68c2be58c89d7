"""How do they create and concede?"""

from contextlib import suppress
from datetime import date
from functools import partial

import polars as pl
import streamlit as st

from analytics import reports
from analytics.tables import opponents
from analytics.tables.scope import top_attack, written_day
from pages.widgets import data, display, figures, layout, opponent_parts, paths, pickers, view
from pages.widgets.text import plain

MOST_MATCHES = 60
DAYS = (date(1950, 1, 1), date(2100, 1, 1))


def pick_day() -> date | None:
    st.session_state["view_before"] = None
    with suppress(ValueError):
        st.session_state["view_before"] = min(
            max(date.fromisoformat(st.query_params.get("before", "")), DAYS[0]), DAYS[1]
        )
    return st.date_input(
        "Before",
        None,
        *DAYS,
        key="view_before",
        help="Leave it empty for their latest matches.",
        width=160,
        on_change=lambda: view.go(before=st.session_state["view_before"]),
    )


st.title("How do they create and concede?")
teams, opening = data.ask(opponents.every_team), data.ask(top_attack, pickers.following_scope())
with st.container(horizontal=True, vertical_alignment="bottom"):
    team_id = view.select("Team", "team", teams, opening, width=260)
    last = view.number("Last matches", "last", 1, MOST_MATCHES, opponents.LAST, width=140)
    days = data.ask(opponents.fixtures).filter(pl.col("team_id") == team_id)["date"].drop_nulls()
    before = pick_day() if len(days) else None
    spell = opponents.Spell(team_id, last, before)
    found = data.ask(opponents.dossier, spell)
    if found:
        st.space("stretch")
        figures.report(
            f"{found.team} last {found.form.height}", partial(reports.team_pdf, data.dataset(), spell, paths.method())
        )
if not found:
    st.info(f"Their first match here is on {written_day(days[0])}. Choose a later date, or clear it.")
    st.stop()
if st.query_params.get("team", view.ALL) not in (view.ALL, team_id):
    st.info("The team in this link is not in this dataset, so here is another.")

left, right = layout.columns(least=layout.WIDE)
with left, st.container(key="summary", gap="xsmall"):
    st.header(plain(found.team), anchor=False)
    st.caption(found.details + " (all that there are)" * (found.form.height < last))
    for heading, text in opponents.summary(found).items():
        st.write(f"**{heading}** {text}")
with right:
    display.table(
        found.form, opponents.FORM, "form", lambda row: view.open_page("match", match=row["match_id"], team=team_id), 6
    )

parts = {
    "chances": ("Chances", opponent_parts.chances),
    "passers": ("Passers to stop", opponent_parts.passers),
    "zones": ("Zones", opponent_parts.zones),
    "moves": ("Typical moves", opponent_parts.typical_moves),
    "set_pieces": ("Set pieces", opponent_parts.set_pieces),
}
parts[view.tabs("part", {name: label for name, (label, _) in parts.items()})][1](found)
