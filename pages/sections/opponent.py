"""The tabs of the Opponent page on their chances and their passing."""

from functools import partial

import polars as pl
import streamlit as st

from analytics.charts import opponents as charts
from analytics.charts.pitches import SHOT_VIEW, typical_move_map, zone_map
from analytics.queries import networks, opponents, routes, threats
from analytics.queries.opponents import Dossier
from analytics.queries.scope import has_passes
from analytics.queries.shots import chance_columns
from pages.shell import data, layout, view
from pages.widgets import clips, display, figures, paths, pickers

NO_PASSES = f"These matches have no passes to value. {paths.PASSES_COME}"


def chances(found: Dossier) -> None:
    kinds = opponents.contexts(found)
    pickers.stop_if_empty(found.shots, "No shot was recorded in these matches. Take more of them.")
    with st.container(gap="xsmall"):
        for topic, text in opponents.summary(found).items():
            st.write(f"**{topic}** {text}")
    for theirs, column in zip((True, False), layout.columns(), strict=True):
        with column:
            st.subheader(f"How they {opponents.VERBS[theirs]}", anchor=False)
            name = f"contexts-{opponents.VERBS[theirs]}"
            figure, title = charts.context_bars(kinds, theirs, layout.narrow()), f"How they {opponents.VERBS[theirs]}"
            display.chart(figure, name, lambda context: view.go(context=context), title=title)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=260):
            context = view.select_or_all("Show the shots from", "context", found.context_labels)
        st.caption("Or click a bar. The bars are xG over these matches.")
    shots = found.shots.filter(context=context) if context else found.shots
    pickers.stop_if_empty(shots, "There was no such shot in these matches. Set the context back to All.")
    _shots(found, shots, found.context_labels.get(context or "", "All shots"))


def _shots(found: Dossier, shots: pl.DataFrame, which: str) -> None:
    for theirs, column in zip((True, False), layout.columns(), strict=True):
        with column:
            word = "taken" if theirs else "conceded"
            title = f"{found.team}, shots {word}: {which.lower()} · {found.details}"
            these = shots.filter(theirs=theirs)
            far = (these["x"] < SHOT_VIEW).sum()
            unplaced = these["x"].null_count()
            undrawn = (f", {far} of them from further out" if far else "") + (
                f", {unplaced} with no place" if unplaced else ""
            )
            note = f"{these.height} {word}{undrawn}. A bigger dot is a better chance. Click one."
            figures.pitch(charts.chance_map(shots, theirs), f"shots-{word}", title, paths.open_shot, note)
    columns, offer = chance_columns(shots, "opponent"), partial(clips.offer, shots, "shots")
    display.table(shots, columns, "shots", lambda row: paths.open_shot(row["key"]), 8, "chance", offer)


def _threats(found: Dossier) -> threats.Threats:
    seen = data.ask(threats.threats, found, paths.method())
    pickers.stop_if_empty(seen.passes, NO_PASSES)
    return seen


def _passes(passes: pl.DataFrame, rows: int) -> None:
    offer = partial(clips.offer, passes, "passes")
    display.table(passes, threats.BEST_PASSES, "passes", lambda row: paths.open_pass(row["key"]), rows, beside=offer)


def passers(found: Dossier) -> None:
    seen = _threats(found)
    pickers.stop_if_empty(seen.passers, "None of their players added value by passing. Take more matches.")
    st.subheader("Passers to stop", anchor=False)
    display.table(
        seen.passers, threats.PASSERS, "passers", lambda row: view.open_page("player", player=row["player_id"])
    )
    best = data.ask(threats.their_best_passes, seen)
    left, right = layout.columns()
    with left:
        title = f"{found.team}: the best passes of the passers to stop · {found.details}"
        figures.pitch(
            charts.passer_map(best), "best-passes", title, paths.open_pass, "The best passes of each. Click a dot."
        )
    with right:
        _passes(best, 10)
    paths.method_note()


def zones(found: Dossier) -> None:
    seen = _threats(found)
    for theirs, column in zip((True, False), layout.columns(), strict=True):
        with column:
            heading, end = threats.ZONE_HEADINGS[theirs], opponents.VERBS[theirs]
            st.subheader(heading, anchor=False)
            what = f"pass value {'created' if theirs else 'allowed'}" + (
                ", against the league" if found.compared else ""
            )
            figures.pitch(
                zone_map(charts.zone_cells(seen.zones, theirs), charts.DIRECTIONS[theirs]),
                f"zones-{end}",
                f"{found.team}: {what} · {found.details}",
                partial(lambda end, zone: view.go(zone=f"{end}-{zone}"), end),
            )
    st.caption(f"{threats.zones_note(found)} Click a zone for its best passes.")
    paths.method_note()
    end, _, zone = st.query_params.get("zone", "").partition("-")
    if zone in seen.zones["zone"]:
        theirs = end == opponents.VERBS[True]
        best = networks.most_valuable(data.dataset(), seen.passes.filter(zone=zone, theirs=theirs))
        pickers.stop_if_empty(best, "No open-play pass was completed from that zone. Click another.")
        st.subheader(
            f"{'Their' if theirs else 'Their opponents’'} best passes from {threats.zone_name(zone)}", anchor=False
        )
        _passes(best, 8)


def typical_moves(found: Dossier) -> None:
    played = data.ask(routes.routes, found)
    if not played:
        st.info(routes.NONE if data.ask(has_passes) else NO_PASSES)
        return
    typical = played.typical
    left, right = layout.columns()
    with left:
        title = f"{found.team}: typical moves · {found.details}"
        figures.pitch(typical_move_map(typical.to_dicts()), "typical-moves", title, note=routes.ABOUT)
    with right:
        display.table(
            typical.select(routes.COLUMNS),
            routes.COLUMNS,
            "routes",
            lambda row: view.go(route=row["route"]),
            figure="times_played",
        )
        route = view.choice("route", dict.fromkeys(typical["route"], ""))
        st.caption(f"**{route}:** who played the last pass of each. Click one, or another route above.")
        examples = played.moves.filter(route=route)
        columns, offer = (
            ["player", "opponent", "minute", "passes", "led_to_chance"],
            partial(clips.offer, examples, "moves"),
        )
        display.table(examples, columns, "moves", lambda row: paths.open_pass(row["key"]), 6, beside=offer)


def set_pieces(found: Dossier) -> None:
    seen = data.ask(threats.threats, found, paths.method())
    display.table(data.ask(threats.set_pieces, found, seen), threats.SET_PIECES, "set-pieces")
    shots = found.shots.filter(pl.col("situation") != "open_play")
    pickers.stop_if_empty(shots, "No shot came of a set piece in these matches.")
    _shots(found, shots, "Set pieces")
