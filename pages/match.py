"""What happened, and who made it happen?"""

from functools import partial

import streamlit as st

from analytics import reports
from analytics.charts.matches import COLOURS, match_shot_map, result_bar, timeline
from analytics.narrative import verdicts
from analytics.narrative.matches import standouts
from analytics.queries import story
from analytics.queries.review import review
from pages.sections.match import TABS
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import display, figures, paths, pickers

heading = st.container(horizontal=True, wrap=False)
heading.title("What happened, and who made it happen?")
st.html("<style>.st-key-scoreboard h2 { font-size: clamp(1.3rem, 5vw, 1.9rem); padding-top: 0.3rem; }</style>")
asked = st.query_params.get("match")
for named in data.table("matches").filter(match_id=asked or "").iter_rows(named=True):
    paths.hold_competition(named)
    paths.hold("team", named["home_team_id"], named["away_team_id"])

with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
    with st.container(width=380), pickers.filters():
        with st.container(width=200):
            scope = pickers.competition()
        with st.container(width=170):
            team_id = pickers.team(scope)
    matches = data.ask(story.matches_of, scope, team_id)
    opening = None if team_id else data.ask(story.liveliest, scope)
    match_id = view.select("Match (type to search them all)", "match", matches, opening)
    reviewed = data.ask(review, match_id, paths.method())
    told = reviewed.told
    match, title = told.match, told.match["match"]
    view.about(*filter(None, [title, match["day"]]))
with heading:
    figures.report(view.subject(), partial(reports.match_pdf, data.dataset(), match_id, paths.method()))
if asked and asked != match_id:
    st.info("The match in this link is not in this dataset, so here is another.")

left, right = layout.columns()
with left, st.container(key="scoreboard", gap="xsmall"):
    home, away = (f':color[{plain(team)}]{{foreground="{hue}"}}' for team, hue in zip(told.teams, COLOURS, strict=True))
    st.header(f"{home} {match['score']} {away}", anchor=False)
    if match["ending"]:
        st.markdown(f"**{match['ending'][0].upper()}{match['ending'][1:]}**")
    st.caption(plain(told.details))
    for side, column in zip(story.SIDES, st.columns(2), strict=True):
        with column, st.container(gap="xxsmall"):
            st.markdown(plain(" · ".join(one.replace(" ", "\u00a0") for one in story.scorers(told, side == "home"))))
            if kicks := story.shoot_out(told, side == "home"):
                st.caption(plain(kicks))
            view.link(f"Study {plain(match[f'{side}_team'])} →", "opponent", team=match[f"{side}_team_id"])
if best := standouts(reviewed):
    left.write(plain(best))
with right, st.container(key="verdict", gap="xsmall"):
    st.header(plain(verdicts.verdict(told)), anchor=False)
    st.write(plain(verdicts.evidence(told)))
    if not verdicts.why_unjudged(told):
        display.chart(result_bar(match), "result", title="How matches with such chances end")

left, right = layout.columns()
with left:
    note = "Each step is a shot. Click one to see why it was worth that."
    figures.pitch(timeline(told), "xg-timeline", f"{title}: xG", paths.open_shot, note)
with right:
    note = "A bigger dot is a better chance. Click one."
    figures.pitch(match_shot_map(told), "match-shots", f"{title}: shots", paths.open_shot, note)

part = view.tabs("part", {name: title for name, (title, _) in TABS.items()})
TABS[part][1](reviewed)
