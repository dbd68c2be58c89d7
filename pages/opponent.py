"""How do we play them?"""

from datetime import date
from functools import partial

import polars as pl
import streamlit as st

from analytics import reports
from analytics.queries import opponents
from analytics.queries.scope import top_attack, written_day
from analytics.queries.scouting import eleven, meeting, profile, traits
from pages.sections import opponent, opponent_play
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import display, figures, paths, pickers

MOST_MATCHES = 60
DAYS = (date(1950, 1, 1), date(2100, 1, 1))


heading = st.container(horizontal=True, wrap=False)
heading.title("How do we play them?")
teams, opening = data.ask(opponents.every_team), data.ask(top_attack, pickers.following_scope())
with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
    team_id = view.select("Team", "team", teams, opening, width=370 if layout.narrow() else 260)
    days = data.ask(opponents.fixtures).filter(pl.col("team_id") == team_id)["date"].drop_nulls()
    with st.container(width=760), pickers.filters():
        last = view.number("Last matches", "last", 1, MOST_MATCHES, opponents.LAST, width=140)
        hint = "Leave it empty for their latest matches."
        before = view.day("Before", "before", *DAYS, help=hint, width=160) if len(days) else None
        others = {view.ALL: "Not chosen"} | {key: name for key, name in teams.items() if key != team_id}
        us = view.select("Our team", "us", others, width=220)
        venues = {"home": "At home", "away": "Away"}
        fixture = (
            None
            if us == view.ALL
            else meeting.Fixture(us, view.select("We play", "venue", venues, width=130) == "home")
        )
spell = opponents.Spell(team_id, last, before)
found = data.ask(opponents.dossier, spell)
if not found:
    st.info(f"Their first match here is on {written_day(days[0])}. Choose a later date, or clear it.")
    st.stop()
view.about(found.team, found.details)
with heading:
    figures.report(view.subject(), partial(reports.team_pdf, data.dataset(), spell, paths.method(), fixture))
if st.query_params.get("team", view.ALL) not in (view.ALL, team_id):
    st.info("The team in this link is not in this dataset, so here is another.")

left, right = layout.columns(least=layout.WIDE)
with left, st.container(key="summary", gap="xsmall"):
    st.header(plain(found.team), anchor=False)
    st.caption(found.details + (" (all that there are)" if found.form.height < last else ""))
    numbers = data.ask(profile.profile, found)
    if findings := traits.findings(numbers):
        opponent_play.write(findings)
    else:
        st.caption(traits.why_none(numbers))
with right, st.container(key="record", gap="xsmall"):
    st.write(f"**Form:** {opponents.record(found)}")
    display.table(
        found.form,
        opponents.FORM,
        "form",
        lambda row: view.open_page("match", match=row["match_id"], team=team_id),
        6,
        figure="score",
    )

parts = {
    "lineup": ("Line-up", partial(opponent_play.line_up, found)),
    "chances": ("Chances", partial(opponent.chances, found)),
    "passers": ("Build-up", partial(opponent_play.build_up, found)),
    "zones": ("Zones", partial(opponent.zones, found)),
    "moves": ("Typical moves", partial(opponent.typical_moves, found)),
    "pressing": ("Pressing", partial(opponent_play.pressing, found)),
    "transitions": ("Transitions", partial(opponent_play.transitions, found)),
    "set_pieces": ("Set pieces", partial(opponent_play.set_pieces, found)),
    "us": ("Against us", partial(opponent_play.against_us, spell, fixture)),
}
first = "lineup" if data.ask(eleven.eleven, found) and not view.asked("context") else "chances"
parts[view.tabs("part", {name: label for name, (label, _) in parts.items()}, default=first)][1]()
