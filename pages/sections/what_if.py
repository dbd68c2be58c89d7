"""The same shot from another place, with another body part, in another context or by another player."""

import streamlit as st

from analytics.charts.pitches import placing_map
from analytics.charts.waterfall import waterfall
from analytics.football.shot_context import BODY_PARTS
from analytics.metrics.labels import LABELS
from analytics.narrative.shots import Explained, in_words
from analytics.queries.scope import Scope, player_labels, player_names
from analytics.queries.shots import context_labels
from analytics.queries.what_if import Change, scorer_of
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import display, figures

AS_IT_WAS = {"same": "As it was"}


def show(chosen: Explained, scope: Scope) -> None:
    shot, scorer = chosen.shot, scorer_of(data.dataset())
    offered = {
        "player_id": ("Another shooter", data.ask(player_labels, scope, None)),
        "body_part": ("Struck with", BODY_PARTS),
        "context": (
            "In the context",
            {name: label for name, label in data.ask(context_labels).items() if name in scorer.contexts},
        ),
    }
    left, right = layout.columns()
    with left, st.grid(3, min_column_width=140):
        picked = {
            name: view.select(label, f"if_{name}", AS_IT_WAS | options) for name, (label, options) in offered.items()
        }
    changed = {name: value for name, value in picked.items() if value not in AS_IT_WAS}
    # A shot that is made a penalty starts on the spot, wherever it had been moved to before.
    place = "if_spot" if changed.get("context") == "penalty" else "if_place"
    x, y = view.place(place, (shot["x"], shot["y"]))
    imagined = scorer.what_if(chosen.chance, Change(x, y, **changed))
    x, y = imagined.chance.select("x", "y").row(0)
    shooter = dict(data.ask(player_names).rows())[changed["player_id"]] if "player_id" in changed else shot["player"]

    with left:
        title = f"What if: {shot['player']}, {shot['minute']}, {shot['match']}"
        note = "Click the pitch to move the shot. The build-up stays as it was unless you change the context."
        figures.pitch(placing_map(shot, x, y), "placing", title, lambda spot: view.go(**{place: spot}), note)
    with right, st.container(key="what_if", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            _compare("An average player", imagined.xg, shot["xg"], "")
            _compare(shooter, imagined.xg_player, shot["xg_player"], shot["player"] if "player_id" in changed else "")
            st.button("Reset", on_click=lambda: view.go(shot=shot["key"]), type="tertiary", icon=":material/undo:")
        if imagined.note:
            st.caption(imagined.note)
        if imagined.chance["foot"].item() != chosen.chance["foot"].item() and imagined.chance["body_part"][0] != "head":
            st.caption(
                "This player favours another foot than the shooter did, which counts for the average player too."
            )
        totals = {"xG, average player": imagined.xg, f"xG, {shooter}": imagined.xg_player}
        figure = waterfall(in_words(imagined.points, imagined.chance), totals, narrow=layout.narrow())
        display.chart(figure, "imagined", title="What if")


def _compare(who: str, now: float, was: float, was_for: str) -> None:
    chance, points = LABELS["chance"].text, round(100 * now, 1) - round(100 * was, 1)
    since = f"from {plain(was_for)}’s {chance(was)}" if was_for else f"from {chance(was)}"
    if points:
        st.metric(
            plain(who), chance(now), f"{points:+.1f}", "blue" if points > 0 else "orange", delta_description=since
        )
    else:
        st.metric(plain(who), chance(now), "No change", "off", delta_arrow="off")
