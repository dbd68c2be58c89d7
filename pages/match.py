"""Were we bad, or unlucky?"""

from functools import partial

import streamlit as st

from analytics import reports
from analytics.charts.matches import COLOURS, match_shot_map, network_map, result_bar, timeline
from analytics.narrative import verdicts
from analytics.queries import story
from analytics.queries.networks import BEST_PASSES
from analytics.queries.shots import chance_columns
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import clips, display, figures, paths, pickers

heading = st.container(horizontal=True, wrap=False)
heading.title("Were we bad, or unlucky?")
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
    told = data.ask(story.story, match_id, paths.method())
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

parts = {"chances": "Best chances", "networks": "Pass networks", "passes": "Best passes", "numbers": "In numbers"}
part = view.tabs("part", parts)
if part == "chances":
    if told.shots.is_empty():
        st.info("No shot was recorded in this match.")
    else:
        offer = partial(clips.offer, told.shots, "chances")
        columns = chance_columns(told.shots)
        display.table(told.shots, columns, "chances", lambda row: paths.open_shot(row["key"]), 8, "chance", offer)
elif part == "numbers":
    columns = told.numbers.drop("team_id").columns
    display.table(told.numbers, columns, "match", lambda row: view.open_page("opponent", team=row["team_id"]))
elif told.best_passes.is_empty():
    st.info(f"This match has no passes to value. {paths.PASSES_COME}")
else:
    if part == "passes":
        offer = partial(clips.offer, told.best_passes, "passes")
        display.table(
            told.best_passes, BEST_PASSES, "passes", lambda row: paths.open_pass(row["key"]), 8, "pass_value", offer
        )
    else:
        for number, column in enumerate(layout.columns()):
            with column:
                team = told.teams[number]
                st.subheader(plain(team), anchor=False)
                figure, name = network_map(told, number), f"network-{story.SIDES[number]}"
                figures.pitch(
                    figure, name, f"{title}: passes of {team}", lambda key: view.open_page("player", player=key)
                )
        st.caption(f"{story.NETWORKS} Click a player.")
    paths.method_note()
