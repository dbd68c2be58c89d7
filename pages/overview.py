"""Where do I start?"""

import polars as pl
import streamlit as st

from analytics.passing.methods import DEFAULT_METHOD, METHODS
from analytics.readers.report import problem_lines
from analytics.store.workspace import OPEN_DATA, dataset_names
from analytics.tables import rankings
from analytics.tables.finishing import finishers
from analytics.tables.metrics import METRICS
from analytics.tables.scope import matches_in
from pages.widgets import data, display, jobs, pickers, view
from pages.widgets.text import plain

LEADERS = 10
WAYS_IN = {
    "Coach": ("Why was that chance worth what it was?", {"shots": "Explain a shot"}),
    "Scout": ("Whose passes create the most chances?", {"rankings": "Rank the passers"}),
    "Analyst": (
        "Where is the value, and who plays alike?",
        {"maps": "Pitch maps", "teams": "Teams", "styles": "Styles"},
    ),
}

manifest = data.dataset().manifest
heading, picker = st.columns([3, 1], vertical_alignment="bottom")
with picker:
    scope = pickers.competition()
matches = data.ask(matches_in, scope)
players = data.ask(rankings.passers, scope, DEFAULT_METHOD, False)
with heading:
    st.title(plain(scope.label))
    source = "a simulation" if manifest.simulated else plain(manifest.provider.title())
    st.caption(
        f"{min(matches['date']):%d %b %Y} to {max(matches['date']):%d %b %Y} · event data from {source} · "
        f"{matches.height:,} of the {manifest.matches:,} matches in dataset “{plain(data.dataset().name)}”"
    )

if manifest.simulated and OPEN_DATA not in dataset_names():
    with st.container(border=True):
        st.write(
            "**Try real football.** The public Wyscout data has 1,941 matches: Europe's five big leagues in 2017/18, "
            "Euro 2016 and the 2018 World Cup. It is a download of under 100 MB, and takes a few minutes to build."
        )
        jobs.button("Download the open data", jobs.OPEN_DATA, done=lambda: view.go(dataset=OPEN_DATA))

for column, (user, (question, links)) in zip(st.columns(3), WAYS_IN.items(), strict=True):
    with column.container(border=True, height="stretch", gap="xsmall"):
        st.caption(user.upper())
        st.markdown(f"**{question}**")
        with st.container(horizontal=True):
            for page, label in links.items():
                st.page_link(f"pages/{page}.py", label=f":primary[{label} →]", query_params=view.following())

brief = rankings.Brief(minutes=data.ask(rankings.regular_minutes, scope))
passing, finishing = st.columns(2, gap="medium")
with passing:
    st.header("Best passers")
    st.caption(f"{METRICS['ecom'].about} By {METHODS[DEFAULT_METHOD].label}, with {brief.minutes} minutes or more.")
    leaders = rankings.fitting(players.filter(pl.col("ecom").is_not_null()), brief)[0].head(LEADERS)
    columns = ["rank", "player", "team", "ecom", "assists"]
    display.table(
        leaders, columns, "passers", lambda row: view.open_page("maps", player=row["player_id"], team="all"), bar="ecom"
    )
with finishing:
    st.header("Best finishers")
    st.caption("Open-play goals beyond what the chances were worth, with luck discounted.")
    leaders = rankings.fitting(data.ask(finishers, scope, True), brief)[0].head(LEADERS)
    columns = ["rank", "player", "team", "goals", "xg", "finishing"]
    display.table(
        leaders, columns, "finishers", lambda row: view.open_page("shots", player=row["player_id"], team="all")
    )

if problems := problem_lines(data.table("imports")):
    with st.expander(f"Import report: {len(problems)} to check"):
        st.text("\n".join(problems))
