"""Passes on a pitch: a list of them, one among its neighbours, and their value by zone."""

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import arrows, pitch_figure
from analytics.charts.theme import literal, markers
from analytics.football import pitch
from analytics.metrics.labels import LABELS
from analytics.queries.passes import ENDINGS
from analytics.queries.player_passes import COLUMNS, LANES, ZONES
from analytics.wording import counted

ENDING_LOOKS = dict(
    zip(ENDINGS, ((theme.CATEGORIES[2], 1), (theme.BLUE, 0.8), (theme.GREY, 0.45), (theme.INK, 0.3)), strict=True)
)


def pass_map(passes: pl.DataFrame, chosen: pl.DataFrame) -> go.Figure:
    """Rows of `queries.passes.labelled`, coloured by how their moves ended. The dot where each starts has its key."""
    placed, traces = passes.drop_nulls(["x", "y"]), []
    for ending, (colour, opacity) in reversed(ENDING_LOOKS.items()):
        if (some := placed.filter(ended=ending)).height:
            traces.append(arrows(some, colour, ending, 1.2, opacity))
    hover = [
        f"<b>{literal(player)}</b> {minute} v {literal(opponent)}<br>{ended}"
        for player, minute, opponent, ended in placed.select("player", "minute", "opponent", "ended").rows()
    ]
    look = {"size": 6, "color": [ENDING_LOOKS[ending][0] for ending in placed["ended"]], "opacity": 0.7}
    traces.append(markers(placed["x"], placed["y"], hover, placed["key"].to_list(), marker=look, showlegend=False))
    return pitch_figure([*traces, arrows(chosen, theme.ORANGE, "This pass", 3)], 420)


def zone_cells(zones: pl.DataFrame, reach: float) -> pl.DataFrame:
    """`queries.player_passes.zones` for a zone map: blue for value gained and orange for lost, deepest at ±`reach`."""
    fills = theme.shades(theme.DIVERGING, 0.5 + zones["summed_value"] / (reach or 1) / 2)
    texts = [LABELS["summed_value"].text(value) for value in zones["summed_value"]]
    hover = [
        f"<b>{ZONES[zone]}</b><br>{counted(count, 'pass')} worth {text}"
        for zone, count, text in zip(zones["zone"], zones["passes"], texts, strict=True)
    ]
    dx, dy = pitch.LENGTH / COLUMNS / 2, pitch.WIDTH / LANES / 2
    corners = zones.select("zone", x=pitch.X - dx, y=pitch.Y - dy, end_x=pitch.X + dx, end_y=pitch.Y + dy)
    return corners.hstack(pl.DataFrame({"fill": fills, "text": texts, "hover": hover}))
