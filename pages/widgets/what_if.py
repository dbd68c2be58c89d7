"""The same shot from another place, with another body part, in another context or by another player."""

import streamlit as st

from analytics.charts.pitches import placing_map
from analytics.charts.waterfall import waterfall
from analytics.football.shot_context import BODY_PARTS, CONTEXTS
from analytics.tables.metrics import METRICS
from analytics.tables.scope import Scope, player_labels, player_names
from analytics.tables.shots import Explained, in_words
from analytics.xg.what_if import Change, Scorer
from pages.widgets import data, display, pickers, view

AS_IT_WAS = {"same": "As it was"}


def show(chosen: Explained, scope: Scope) -> None:
    shot, scorer = chosen.shot, data.ask(Scorer)
    seen = set(scorer.chances["context"].unique())
    with pickers.filter_row():
        offered = {
            "body_part": ("Struck with", BODY_PARTS),
            "context": ("In the context", {name: label for name, label in CONTEXTS.items() if name in seen}),
            "player_id": ("By", data.ask(player_labels, scope, None)),
        }
        picked = {
            name: view.select(label, f"if_{name}", AS_IT_WAS | options) for name, (label, options) in offered.items()
        }
        st.button("Reset", on_click=lambda: view.go(shot=shot["key"]), type="tertiary", icon=":material/undo:")
    changed = {name: value for name, value in picked.items() if value not in AS_IT_WAS}
    x, y = view.place("if_place", (shot["x"], shot["y"]))
    imagined = scorer.what_if(chosen.chance, Change(x, y, **changed))
    names = dict(data.ask(player_names).rows())
    shooter = names[changed["player_id"]] if "player_id" in changed else shot["player"]

    left, right = st.columns(2, gap="medium")
    with left:
        display.chart(placing_map(shot, x, y), "placing", lambda place: view.go(if_place=place))
        st.caption("Click the pitch to move the shot. The build-up stays as it was unless you change the context.")
    with right, st.container(key="what_if"):
        chance = METRICS["chance"].text
        st.write(
            f"**{chance(imagined.xg)}** for an average player, against {chance(shot['xg'])} as it was. "
            f"**{chance(imagined.xg_player)}** for this shooter, against {chance(shot['xg_player'])}."
        )
        totals = {"xG, average player": imagined.xg, f"xG, {shooter}": imagined.xg_player}
        display.chart(waterfall(in_words(imagined.points, imagined.chance), totals), "imagined")
