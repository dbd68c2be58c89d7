"""Where on the pitch is the value?"""

import streamlit as st

from analytics.charts.heatmaps import heatmap
from analytics.passing.methods import DEFAULT_METHOD, METHODS
from analytics.tables.maps import LAYERS, Question, zone_grid
from pages.widgets import data, display, pickers, view

st.title("Where on the pitch is the value?")
controls, picture = st.columns([1, 3], gap="medium")
with controls:
    name = view.select("Map", "map", {name: layer.label for name, layer in LAYERS.items()})
    layer = LAYERS[name]
    scope = pickers.competition()
    team_id = pickers.team(scope)
    player_id = pickers.player(scope, team_id)
    method = DEFAULT_METHOD if layer.value else pickers.method()
    question = Question(
        scope,
        name,
        method,
        team_id,
        player_id,
        average=bool(layer.each)
        and view.switch(f"Average per {layer.each}", "average", help="Spots with too few stay blank."),
        difference=bool(team_id or player_id) and view.switch("Difference from the league", "difference"),
        set_pieces=view.switch("Include set pieces", "set_pieces"),
    )
    if not layer.value:
        st.caption(f"**{METHODS[method].label}:** {METHODS[method].about}")

with picture:
    grid = data.ask(zone_grid, question)
    if not grid.actions:
        st.info(f"There are no such {layer.table} to draw. Include set pieces, or choose another player or map.")
        st.stop()
    image = heatmap(grid)
    st.image(image, width=960, output_format="PNG", alt=layer.label)
    display.download("Download PNG", image, "pitch-map.png")
