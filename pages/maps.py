"""Where on the pitch is the value?"""

from functools import partial

import streamlit as st

from analytics.models.passing.methods import DEFAULT_METHOD
from analytics.queries import maps, surfaces
from analytics.queries.maps import Whose
from analytics.queries.scope import has_passes, top_attack
from pages.sections import maps as map_parts
from pages.shell import data, view
from pages.widgets import pickers

PARTS = {
    "passes": "Pass value",
    "credits": "Other actions",
    "shots": "Shots and goals",
    "surface": "xG surface",
    "zones": "Zone values",
}
MEASURES = {
    "passes": {"total": "Total value", "average": "Value per pass", "count": "Number of passes"},
    "credits": {name: name.title() for name in ("carrying", "receiving", "defending", "turnovers")},
    "shots": {"total": "Totals", "average": "Per shot"},
}
LAYERS: dict[str, dict[str, tuple[str, ...]]] = {
    "passes": {"total": ("origin", "destination"), "average": ("origin", "destination"), "count": ("from", "to")},
    "credits": {
        "carrying": ("carried", "fouled"),
        "receiving": ("received", "gathered"),
        "defending": ("defended", "beaten"),
        "turnovers": ("lost", "won"),
    },
    "shots": {"total": ("shots", "xg", "goals"), "average": ("xg", "goals")},
}
BEHIND = {"passes": map_parts.passes_behind, "credits": map_parts.credits_behind, "shots": map_parts.shots_behind}

st.title("Where on the pitch is the value?")
passes = data.ask(has_passes)
part = view.tabs("part", PARTS, default=None if passes else "shots")
with pickers.filters():
    with st.container(width=200):
        scope = pickers.competition()
    scope = pickers.dates(scope)
    with st.container(width=155):
        named = view.asked("player") not in ("", view.ALL)
        team_id = pickers.team(scope, default=None if named else data.ask(top_attack, scope))
    with st.container(width=175):
        player_id = pickers.player(scope.whole, team_id)  # Dates must not take the choice away.
    if part in MEASURES:
        measure = view.select("Show", "measure", MEASURES[part], width=150)
        method = DEFAULT_METHOD
        if part == "passes":
            with st.container(width=135):
                method = pickers.method()
        with st.container(width=190, gap="xxsmall"):
            chosen = bool(team_id or player_id)
            hint = None if chosen else "Choose a team or a player first."
            difference = view.switch("Against the average", "difference", disabled=not chosen, help=hint)
            whose = Whose(scope, team_id, player_id, view.switch("Include set pieces", "set_pieces"), method)
    elif part == "zones":
        fine = view.select("Zones", "grid", {"coarse": "5 × 4 m", "fine": "1 × 1 m"}, width=130) == "fine"

if view.asked("player") not in ("", view.ALL, player_id):
    st.info("The player in this link did not play for this team in this competition. Choose another, or All teams.")
    st.stop()
if not data.ask(maps.took_part, Whose(scope, team_id, player_id)):
    who = "This player was in" if player_id else "This team played" if team_id else "There was"
    st.info(f"{who} no match from {scope.span}. Widen the dates.")
    st.stop()

if part in ("passes", "credits") and not passes:
    st.info("This dataset has shots but no passes. Open Shots and goals, or import event data on the Data page.")

elif part in MEASURES:
    noun = "actions" if part == "credits" else part
    grids = data.ask(maps.grids, whose, LAYERS[part][measure], measure == "average", difference and chosen)
    if not grids:
        st.info(
            f"There are no such {noun} to draw. Include set pieces, widen the dates, or choose another team or player."
        )
        st.stop()
    layer, area = map_parts.clickable(grids, partial(maps.subject, data.dataset(), whose))
    blank = " Grey places have too few." if measure == "average" else ""
    signs = " Blue is more than the average, and orange is less." if difference and chosen else ""
    if part == "credits" and not signs:
        signs = " Each player's share of what an action was worth: blue is gained, and orange lost."
    st.caption(f"Click a zone for its {noun}.{signs}{blank} " + (pickers.explain_method(method) * (part == "passes")))
    BEHIND[part](whose, layer, area)

elif part == "surface":
    best = data.ask(surfaces.best_shooter, scope, team_id)
    pickers.stop_if_empty(data.ask(map_parts.any_shot), "The surface needs some shots, and this dataset has none.")
    with st.spinner("Scoring every place on the pitch"):
        grids = data.ask(surfaces.xg_surfaces, player_id or best)
    _, area = map_parts.clickable(grids, lambda: "xG surface")
    st.caption(
        "The model's xG for the same ordinary build-ups, moved to every place. "
        + (
            "Without a chosen player, the shooter is the one whom it rates highest here. "
            if not player_id and bool(best)
            else ""
        )
        + "Click a zone for the real open-play shots from it."
    )
    map_parts.shots_behind(Whose(scope, team_id, player_id), "shots", area)

else:
    grids = data.ask(surfaces.zone_values, fine)
    method, area = map_parts.clickable(grids, lambda: "zone values")
    st.caption(
        "ZPV values a pass as the zone that it reaches, less the zone that it left. The zones are "
        f"{map_parts.zones_source()}, whatever the filters. "
        + ("Click a zone for the passes into it." if passes else "")
    )
    if passes:
        map_parts.passes_behind(Whose(scope, team_id, player_id, method=method), "destination", area)
