"""Where do I start?"""

import polars as pl
import streamlit as st

from analytics.models.passing.methods import DEFAULT_METHOD, METHODS
from analytics.queries import rankings
from analytics.queries.actions import DAY
from analytics.queries.finishing import finishers
from analytics.queries.scope import matches_in
from analytics.readers.report import problem_lines
from analytics.store.workspace import OPEN_DATA, dataset_names
from analytics.wording import counted
from pages.sections import value_leaders
from pages.shell import data, jobs, layout, view
from pages.shell.text import plain
from pages.widgets import display, finder, pickers

LEADERS = 10
SOURCES = {"simulated": "a simulation", "table": "your own table", "statsbomb": "StatsBomb", "wyscout-api": "Wyscout"}
WAYS_IN = {
    "Coach": (
        "Were we bad or unlucky, and who is next?",
        {"match": "Review a match", "shots": "Explain a shot", "opponent": "Study an opponent", "tag": "Tag a match"},
    ),
    "Scout": (
        "Who fits my brief, in any position?",
        {
            "rankings#roles": "Rank by role",
            "rankings": "Rank the passers",
            "player": "Study a player",
            "shortlist": "Open my shortlist",
        },
    ),
    "Analyst": (
        "Where is the value, and who plays alike?",
        {
            "squad": "Squad",
            "maps": "Pitch maps",
            "teams": "Teams",
            "styles": "Styles",
            "models": "Models",
            "data": "Data",
        },
    ),
}

manifest = data.dataset().manifest
top = st.container(horizontal=True, vertical_alignment="bottom")
heading = top.container(gap="xsmall")
with top.container(width=240):
    scope = pickers.competition()
matches = data.ask(matches_in, scope)
days = matches.drop_nulls("date").sort("date").select(DAY).to_series()
with heading:
    st.title(plain(scope.label))
    when = " to ".join(dict.fromkeys([*days.head(1), *days.tail(1)]))
    count = f"{matches.height:,} of the " if matches.height < manifest.matches else ""
    count += f"{counted(manifest.matches, 'match')} in dataset “{data.dataset().name}”"
    source = f"from {SOURCES.get(manifest.provider, manifest.provider.title())}"
    st.caption(plain(" · ".join(filter(None, [when, count, source]))))
finder.anything()

if manifest.simulated:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.write("**No data of your own?** Tap a match's shots, live or from a phone's video, and get its xG.")
        view.link("Tag a match →", "tag")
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
        with st.container(horizontal=True, gap="xxsmall"):
            for target, label in links.items():
                page, _, tab = target.partition("#")
                view.link(f"{label} →", page, part=tab)

brief = rankings.Brief(minutes=data.ask(rankings.regular_minutes, scope))
value_leaders.show(scope, brief)
left, right = layout.columns()
with left:
    st.header("Best passers", anchor=False)
    players = data.ask(rankings.passers, scope, DEFAULT_METHOD, False)
    measure = "ecom" if players["ecom"].count() else "summed_value"
    leaders = rankings.fitting(players.drop_nulls(measure), brief)[0].head(LEADERS)
    if leaders.is_empty():
        st.info("These matches have no valued passes by named players, so there are no passers to rank.")
    else:
        regulars = f", with {brief.minutes} minutes or more" if brief.minutes > 0 else ""
        st.caption(f"{display.explained(measure)} By {METHODS[DEFAULT_METHOD].label}{regulars}.")
        columns = ["rank", "player", "team", measure, "xa", "assists"]
        display.table(
            leaders, columns, "passers", lambda row: view.open_page("player", player=row["player_id"]), bar=measure
        )
with right:
    st.header("Best finishers", anchor=False)
    leaders = rankings.fitting(data.ask(finishers, scope, True), brief)[0].filter(pl.col("goals") > 0).head(LEADERS)
    if leaders.is_empty():
        st.info("These matches have no open-play goals by named players, so there are no finishers to rank.")
    else:
        st.caption("**Finishing:** Open-play goals beyond what the chances were worth, with luck discounted.")
        columns = ["rank", "player", "team", "goals", "xg", "finishing"]
        display.table(
            leaders,
            columns,
            "finishers",
            lambda row: view.open_page("player", player=row["player_id"], part="shots"),
            figure="finishing",
        )

if problems := problem_lines(data.table("imports")):
    with st.expander(f"Import report: {len(problems)} to check"):
        st.text("\n".join(problems))
