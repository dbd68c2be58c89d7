"""How good is this player, at what, and who plays alike?"""

from functools import partial

import streamlit as st

from analytics import reports
from analytics.models.passing.methods import DEFAULT_METHOD
from analytics.queries import player, rankings
from analytics.queries.passes import one_pass
from analytics.queries.scope import has_passes, matches_in, player_names, team_labels
from pages.sections import player as player_parts
from pages.sections import player_peers, player_profile
from pages.sections.player_subject import Subject
from pages.shell import data, jobs, view
from pages.shell.text import plain
from pages.widgets import figures, finder, pickers, positions, shortlisting

PARTS = {
    "profile": ("Profile", player_profile.profile),
    "numbers": ("All numbers", player_profile.every_number),
    "passes": ("Best passes", player_parts.best_passes),
    "zones": ("Where", player_parts.zones),
    "shots": ("Shots", player_parts.shots),
    "form": ("Form", player_parts.form),
    "splits": ("Half and score", player_parts.splits),
    "methods": ("ECOM", player_peers.ecom),
    "similar": ("Similar players", player_peers.similar),
    "compare": ("Compare", player_peers.compare),
}
WITHOUT_PASSES = ("shots", "numbers", "form", "compare")

# Whom the link names, by id or by one of their passes. Otherwise the page opens on the best passer.
player_id, opened = (
    st.query_params.get("player", ""),
    data.ask(one_pass, st.query_params.get("pass", ""), DEFAULT_METHOD),
)
played_in = data.ask(player.scopes_of, player_id)
if not played_in and opened.height:
    player_id = opened["player_id"].item() or ""
    played_in = data.ask(player.scopes_of, player_id)
    holding = [scope for scope in played_in if opened["match_id"].item() in data.ask(matches_in, scope)["match_id"]]
    if holding and pickers.following_scope() not in holding:
        view.assume(competition=holding[0].key)
if not played_in:
    scope = pickers.following_scope()
    everyone = data.ask(rankings.passers, scope, DEFAULT_METHOD, False)
    if everyone.is_empty():
        st.title("How good is this player, at what, and who plays alike?")
        st.info(
            "These matches name no players. Choose another competition on Rankings, or import data that names them."
        )
        st.stop()
    if {"player", "pass"} & set(st.query_params) and st.query_params.get("player") != view.ALL:
        st.info("That player or pass is not in this dataset, so here is its best passer.")
    team_id = view.choice("team", {"": "", **data.ask(team_labels, scope)}) or None
    theirs = data.ask(rankings.passers, scope.for_team(team_id), DEFAULT_METHOD, False)
    best = rankings.fitting(theirs, rankings.Brief(data.ask(rankings.regular_minutes, scope)))[0]
    player_id = (best if best.height else everyone)["player_id"][0]
    played_in = data.ask(player.scopes_of, player_id)
view.assume(player=player_id)

with st.grid(2, min_column_width=560, gap=("xsmall", "medium")):
    heading = st.container(gap=None)
    with st.container(gap="xsmall"):
        finder.player("Find another player", "find_player", lambda other: view.go(player=other))
        with pickers.filters():
            scope = pickers.competition(played_in)
            scope = pickers.dates(scope)
            method, open_play = DEFAULT_METHOD, False
            if data.ask(has_passes):
                with st.container(width=125):
                    method = pickers.method()
                with st.container(width=100):
                    open_play = pickers.open_play()

everyone = data.ask(player.profiles, scope, method, open_play)
if player_id not in everyone["player_id"]:
    heading.title(plain(data.ask(player_names).filter(player_id=player_id)["player"].item()))
    st.info("This player was in no match on these dates. Widen them.")
    st.stop()
subject = Subject(scope, method, open_play, everyone, everyone.filter(player_id=player_id).row(0, named=True))
view.about(subject.row["player"], scope.title)
with heading:
    st.title(plain(subject.row["player"]), anchor=False)
    st.space("xsmall")
    st.write(plain(player.facts(subject.row)))
    st.space("xsmall")
    with st.container(horizontal=True, vertical_alignment="center"):
        pdf = partial(reports.player_pdf, data.dataset(), player_id, scope, method, open_play)
        figures.report(view.subject(), pdf)
        shortlisting.button(subject.row)
        positions.correction(player_id)
        names = data.ask(team_labels, scope)
        for team_id in subject.row["team_ids"]:
            view.link(f"{plain(names[team_id])} →", "teams", team=team_id, competition=scope.key)
jobs.activity()

offered = list(PARTS) if data.ask(has_passes) else WITHOUT_PASSES
part = view.tabs("part", {name: PARTS[name][0] for name in offered}, default="passes" if opened.height else None)
view.assume(part=part)
PARTS[part][1](subject)
