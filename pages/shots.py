"""Why was this chance worth what it was?"""

import polars as pl
import streamlit as st

from analytics.charts.pitches import SHOT_VIEW, shot_map
from analytics.charts.waterfall import waterfall
from analytics.football.shot_context import BODY_PARTS, CONTEXTS
from analytics.passing.methods import DEFAULT_METHOD
from analytics.tables.metrics import METRICS
from analytics.tables.scope import top_attack
from analytics.tables.shots import explained, most_telling, shot_list
from analytics.xg.wording import UNSEEN, sentence
from pages.widgets import data, display, moves, pickers, view
from pages.widgets.text import plain

MOST_DRAWN = 900

st.title("Why was this chance worth what it was?")
with pickers.filter_row():
    scope = pickers.competition()
    team_id = pickers.team(scope, default=None if "player" in st.query_params else data.ask(top_attack, scope))
    shots = data.ask(shot_list, scope, team_id, pickers.player(scope, team_id))
    played = shots.unique("match_id").sort("date", "match_id", descending=True)
    matches = dict(played.select("match_id", pl.format("{}, {}", "match", pl.col("date").dt.strftime("%d %b"))).rows())
    narrowed = {
        "match_id": view.select_or_all("Match", "match", matches),
        "context": view.select_or_all("Context", "context", CONTEXTS),
        "body_part": view.select_or_all("Body part", "body", BODY_PARTS),
        "result": view.select_or_all("Result", "result", {"Goal": "Goal", "No goal": "No goal"}),
    }
shots = shots.filter(pl.lit(True), **{name: value for name, value in narrowed.items() if value})
pickers.stop_if_empty(shots, "No shot fits these filters. Set the context, body part or result back to All.")

key = asked if (asked := st.query_params.get("shot", "")) in shots["key"] else most_telling(shots)
chosen = data.ask(explained, key)
shot = chosen.shot

left, right = st.columns(2, gap="medium")
with left:
    drawn = shots.gather_every(-(-shots.height // MOST_DRAWN))
    display.chart(shot_map(drawn, shot), "shots", lambda key: view.go(shot=key))
    sample = f" An even sample of {drawn.height:,} is drawn." * (drawn.height < shots.height)
    far = (shots["x"] < SHOT_VIEW).sum()
    sample += f" {far:,} from further out: see the list." * bool(far)
    st.caption(
        f"Click a shot; a bigger dot is a better chance. {shots.height:,} shots worth {shots['xg'].sum():,.1f} xG "
        f"gave {shots['goal'].sum():,} goals.{sample}"
    )
with right, st.container(key="explanation", gap="xsmall"):
    st.header(f"{plain(shot['player'])}, {shot['minute']} · {shot['result'].lower()}", anchor=False)
    st.caption(f"{plain(shot['match'])} · {shot['date']:%d %b %Y} · {shot['how']}")
    st.write(sentence(chosen.steps))
    totals = {"xG, average player": shot["xg"], f"xG, {shot['player']}": shot["xg_player"]}
    display.chart(waterfall(chosen.steps, totals), "waterfall")
    if shot["provider_xg"] is not None:
        st.caption(f"The provider's own xG is {METRICS['provider_chance'].text(shot['provider_xg'])}.")

part = view.tabs(
    "part", {"move": "The move", "if": "What if…", "list": "All these shots", "limits": "What the model cannot see"}
)
if part == "move":
    moves.show(key, DEFAULT_METHOD)
elif part == "if":
    from pages.widgets import what_if  # It loads XGBoost, which the rest of the page does without.

    what_if.show(chosen, scope)
elif part == "list":
    st.caption("Click a row to explain that shot.")
    columns = ["player", "team", "opponent", "date", "minute", "how", "struck_with", "chance", "own_chance", "result"]
    columns += ["provider_chance"] * shots["provider_xg"].is_not_null().any()
    listed = shots.with_columns(chance="xg", own_chance="xg_player", provider_chance="provider_xg")
    display.table(listed, columns, "shots", lambda row: view.go(shot=row["key"]))
else:
    st.write(UNSEEN)
