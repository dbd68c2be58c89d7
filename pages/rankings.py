"""Who fits my brief?"""

from contextlib import nullcontext

import streamlit as st

from analytics.queries import rankings
from analytics.queries.scope import has_passes, matches_in
from pages.sections import metric_ranking, passer_rankings, role_ranking
from pages.shell import data, layout, view
from pages.widgets import briefs, pickers

PARTS = {
    "metrics": "Any metric",
    "roles": "Roles",
    "passers": "Passers",
    "excellent": "Excellent",
    "eleven": "Best XI",
    "risers": "Risers",
    "positions": "By position",
    "finishing": "Finishing",
    "teams": "Teams",
}

st.title("Who fits my brief?")
passes = data.ask(has_passes)
with st.container(horizontal=not layout.narrow(), vertical_alignment="bottom"):
    part = view.tabs("part", PARTS, default="passers" if passes else "finishing")
    beside_tabs = None  # On a phone, its controls fold away with the rest.
    if not layout.narrow():
        st.space("stretch")
        beside_tabs = st.container(horizontal=True, gap="xsmall", width="content")
with pickers.filters():
    scope, compared = pickers.competition_and_time(part == "risers")
    if part != "teams":
        with st.container(width=130):
            scope = scope.for_team(pickers.team(scope))
        brief = briefs.ask(scope)
    with beside_tabs or nullcontext():
        if part == "finishing":
            kinds = {"open": "Open play", "all": "All, with penalties"}
            open_play = view.select("Shots", "shots", kinds, width=150) == "open"
        elif part == "metrics":
            open_play = view.select("Actions", "passes", {"all": "All", "open": "Open play"}, width=130) == "open"
        elif part != "roles":
            with st.container(width=160):
                method = pickers.method()
            with st.container(width=130):
                open_play = pickers.open_play()
pickers.stop_if_empty(data.ask(matches_in, scope), "No match was played on these dates. Widen them.")
if part != "teams":
    pickers.stop_if_empty(data.ask(rankings.squad, scope), "These matches name no players, so there is no one to rank.")

if scope.team_id:
    st.caption("Only what each player did for this team counts.")

if part == "metrics":
    metric_ranking.show(scope, brief, open_play)
elif part == "roles":
    role_ranking.show(scope, brief)
elif part == "finishing":
    passer_rankings.finishing(scope, brief, open_play)
elif not passes:
    st.info("This dataset has shots but no passes. Open Finishing, or import matches with passes on the Data page.")
elif part == "teams":
    passer_rankings.teams(scope, method, open_play)
else:
    asked = passer_rankings.Asked(scope, brief, method, open_play)
    if part == "passers":
        passer_rankings.passers(asked)
    elif not asked.everyone["ecom"].count():
        st.info("This needs minutes, which come from line-ups, and valued passes. Passers ranks by what there is.")
    elif part == "risers":
        passer_rankings.risers(asked, compared)
    else:
        passer_rankings.BY_PART[part](asked)
