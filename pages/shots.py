"""Why was this chance worth what it was?"""

from functools import partial

import polars as pl
import streamlit as st

from analytics.charts.pitches import SHOT_VIEW, shot_map
from analytics.charts.waterfall import waterfall
from analytics.football.shot_context import BODY_PARTS
from analytics.metrics.labels import LABELS
from analytics.narrative.shots import UNSEEN, explained, sentence
from analytics.queries.actions import match_labels
from analytics.queries.scope import top_attack
from analytics.queries.shots import chance_columns, context_labels, most_telling, shot_list, shot_origin
from analytics.wording import counted
from pages.sections import placement, what_if
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import clips, display, figures, moves, paths, pickers

MOST_DRAWN = 900
PARTS = {
    "move": "The move",
    "keeper": "Where it went",
    "if": "What if…",
    "list": "All these shots",
    "limits": "What the model cannot see",
}

question = st.container()
asked = st.query_params.get("shot", "")
if named := asked and data.ask(shot_origin, asked):
    paths.hold_competition(named)
    if st.query_params.get("team") != view.ALL:
        view.assume(team=named["team_id"])
    paths.hold("player", named["player_id"])
    paths.hold("match", named["match_id"])
else:
    for named in data.table("matches").filter(match_id=st.query_params.get("match", "")).iter_rows(named=True):
        paths.hold_competition(named)
        if st.query_params.get("team") not in (named["home_team_id"], named["away_team_id"]):
            view.assume(team=view.ALL)

with pickers.filter_row():
    scope = pickers.competition()
    team_id = pickers.team(scope, default=None if "player" in st.query_params else data.ask(top_attack, scope))
    shots = data.ask(shot_list, scope, team_id, pickers.player(scope, team_id))
    matches = match_labels(shots.select("match_id", "match", "date").unique("match_id"))
    narrowed = {
        "match_id": view.select_or_all("Match", "match", matches),
        "context": view.select_or_all("Context", "context", data.ask(context_labels)),
        "body_part": view.select_or_all("Body part", "body", BODY_PARTS),
        "outcome": view.select_or_all("Result", "result", {"Goal": "Goal", "No goal": "No goal"}),
    }
shots = shots.with_columns(outcome=pl.when("goal").then(pl.lit("Goal")).otherwise(pl.lit("No goal")))
shots = shots.filter(pl.lit(True), **{name: value for name, value in narrowed.items() if value})
if shots.is_empty():
    question.title("Why was this chance worth what it was?")
pickers.stop_if_empty(shots, "No shot fits these filters. Set the player, context, body part or result back to All.")

if asked and not data.ask(shot_origin, asked):
    st.info("The shot in this link is not in this dataset, so here is another.")
key = asked if asked in shots["key"] else most_telling(shots)
shot = shots.filter(key=key).row(0, named=True)
chosen = None if shot["xg"] is None else data.ask(explained, key)
worth = LABELS["chance"].text(shot["xg"])
question.title(f"Why was this chance worth {worth}?" if chosen else "What was this chance worth?")

with st.container(key="explanation", gap="xxsmall"):
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.header(
            f"{plain(shot['player'])}, {shot['minute']} · {shot['result'].lower()}", anchor=False, width="content"
        )
        with st.container(horizontal=True, gap="xxsmall", key="onward", width="content"):
            view.link(f"{plain(matches[shot['match_id']])} →", "match", match=shot["match_id"])
            view.link(f"{plain(shot['team'])} →", "opponent", team=shot["team_id"])
            if shot["player_id"]:
                view.link(f"{plain(shot['player'])} →", "player", player=shot["player_id"])
        clips.watch(shots.filter(key=key), "shot")
    st.write(f"**{shot['how']}.** {sentence(chosen.steps) if chosen else 'It counts as a shot, but has no xG.'}")

listed = view.subject()
this_shot = shot["player"], shot["minute"], shot["match"]
left, right = layout.columns()
with left:
    placed = shots.drop_nulls("xg")
    drawn = placed.gather_every(max(1, -(-placed.height // MOST_DRAWN)))
    notes = [
        f"Click a shot. Bigger is better. {counted(shots.height, 'shot')} worth {shots['xg'].sum():,.1f} xG "
        f"gave {counted(shots.filter('goal').height, 'goal')}."
    ]
    if drawn.height < placed.height:
        notes.append(f"An even sample of {drawn.height:,} is drawn.")
    if far := (placed["x"] < SHOT_VIEW).sum():
        notes.append(f"{far:,} from further out: see the list.")
    if placed.height < shots.height:
        notes.append(f"{counted(shots.height - placed.height, 'has', 'have')} no recorded place, and so no xG.")
    whose = [shot["player"]] * (shots["player_id"].n_unique() == 1) + [shot["team"]] * bool(team_id)
    title = f"Shots: {', '.join([*whose, shot['match'] if narrowed['match_id'] else scope.label])}"
    figure = shot_map(drawn, shot if chosen else None)
    figures.pitch(figure, "shots", title, lambda key: view.go(shot=key), " ".join(notes))
view.about(*this_shot)
if chosen:
    with right:
        totals = {"xG, average player": shot["xg"], f"xG, {shot['player']}": shot["xg_player"]}
        figure = waterfall(chosen.steps, totals, shot["provider_xg"], layout.narrow())
        display.chart(figure, "waterfall", title=f"Why this chance was worth {worth}")

part = view.tabs("part", PARTS)
if part == "move":
    moves.show(key, paths.method())
elif part == "keeper":
    placement.show(shot, shots, title)
elif part == "if" and chosen:
    what_if.show(chosen, scope)
elif part == "if":
    st.info("A shot without a place cannot be scored. Choose another.")
elif part == "list":
    view.about(listed)
    st.caption("Click a row to explain that shot.")
    columns, offer = chance_columns(shots, "opponent", "date"), partial(clips.offer, shots, "shots")
    columns += ["post_shot_xg"] * (shots["post_shot_xg"].count() > 0)
    display.table(shots, columns, "shots", lambda row: view.go(shot=row["key"]), beside=offer, figure="chance")
else:
    st.write(UNSEEN)
