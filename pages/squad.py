"""Where are we thin, and where will we finish?"""

from datetime import date
from functools import partial

import streamlit as st

from analytics import reports
from analytics.narrative.squads import summary
from analytics.queries import squad
from analytics.queries.scope import team_labels, top_attack
from pages.sections import squad as sections
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import figures, pickers

DAYS = (date(1950, 1, 1), date(2100, 1, 1))
PARTS = {
    "depth": ("Depth", sections.depth),
    "value": ("Against the league", sections.value),
    "age": ("Age", sections.age),
    "outlook": ("Outlook", sections.outlook),
}

heading = st.container(horizontal=True, wrap=False)
heading.title("Where are we thin, and where will we finish?")
with pickers.filters():
    with st.container(width=230):
        scope = pickers.competition()
    team_id = view.select("Team", "team", data.ask(team_labels, scope), data.ask(top_attack, scope), width=260)
    before = view.day("Before", "before", *DAYS, help="Leave it empty to count every match.", width=160)
if view.asked("team") not in ("", view.ALL, team_id):
    st.info("The team in this link is not in this competition, so here is another.")

league = data.ask(squad.league_of, team_id, scope)
found = data.ask(squad.squad, league, team_id, before)
if not found:
    st.info("They have no dated match before that day. Choose a later date, or clear it.")
    st.stop()
ahead = data.ask(squad.season_ahead, league, before)
view.about(found.team, found.details)
with heading:
    figures.report(view.subject(), partial(reports.squad_pdf, data.dataset(), league, team_id, before))

left, right = layout.columns(least=layout.WIDE)
with left, st.container(key="summary", gap="xsmall"):
    st.header(plain(found.team), anchor=False)
    st.caption(plain(found.details))
    for topic, text in summary(found, ahead).items():
        st.write(f"**{topic}:** {plain(text)}")
    sections.scouting_links(found)
with right:
    sections.places(found)

PARTS[view.tabs("part", {name: label for name, (label, _) in PARTS.items()})][1](found, ahead)
