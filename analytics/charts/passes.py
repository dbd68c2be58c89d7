"""Passes on a pitch: a list of them, one among its neighbours, and their value by zone."""

import plotly.graph_objects as go
import polars as pl
from plotly.colors import sample_colorscale

from analytics.charts import theme
from analytics.charts.pitches import arrows, pitch_figure
from analytics.charts.theme import literal, markers
from analytics.football import pitch
from analytics.metrics.labels import LABELS
from analytics.queries.passes import ENDINGS
from analytics.queries.player_passes import COLUMNS, LANES, ZONES
from analytics.wording import counted

_LOOKS = dict(
    zip(ENDINGS, ((theme.CATEGORIES[2], 1), (theme.BLUE, 0.8), (theme.GREY, 0.45), (theme.INK, 0.3)), strict=True)
)


def pass_map(passes: pl.DataFrame, chosen: pl.DataFrame) -> go.Figure:
    """Rows of `tables.passes.labelled`, coloured by how their moves ended. The dot where each starts has its key."""
    placed, traces = passes.drop_nulls(["x", "y"]), []
    for ending, (colour, opacity) in reversed(_LOOKS.items()):
        if (some := placed.filter(ended=ending)).height:
            traces.append(arrows(some, colour, ending, 1.2, opacity))
    hover = [
        f"<b>{literal(player)}</b> {minute} v {literal(opponent)}<br>{ended}"
        for player, minute, opponent, ended in placed.select("player", "minute", "opponent", "ended").rows()
    ]
    look = {"size": 6, "color": [_LOOKS[ending][0] for ending in placed["ended"]], "opacity": 0.7}
    traces.append(markers(placed["x"], placed["y"], hover, placed["key"].to_list(), marker=look, showlegend=False))
    return pitch_figure([*traces, arrows(chosen, theme.ORANGE, "This pass", 3)], 420)


def zone_map(zones: pl.DataFrame, reach: float) -> go.Figure:
    """From `tables.player_passes.zones`: blue for value gained and orange for value lost, deepest at ±`reach`."""
    shades = (zones["summed_value"] / (reach or 1)).to_list()
    colours = sample_colorscale(list(theme.DIVERGING), [0.5 + shade / 2 for shade in shades])
    dx, dy = pitch.LENGTH / COLUMNS / 2 - 0.1, pitch.WIDTH / LANES / 2 - 0.1  # A hairline between the zones.
    cells = [
        theme.box(x - dx, y - dy, x + dx, y + dy, colour)
        for x, y, colour in zip(zones["x"], zones["y"], colours, strict=True)
    ]
    texts = [LABELS["summed_value"].text(value) for value in zones["summed_value"]]
    hover = [
        f"<b>{ZONES[zone]}</b><br>{counted(count, 'pass')} worth {text}"
        for zone, count, text in zip(zones["zone"], zones["passes"], texts, strict=True)
    ]
    ink = {"size": 12, "color": [theme.PAPER if abs(shade) > 0.62 else theme.INK for shade in shades]}
    written = {"mode": "markers+text", "text": texts, "textfont": ink, "marker": {"size": 50, "opacity": 0}}
    numbers = markers(zones["x"], zones["y"], hover, zones["zone"].to_list(), **written)
    return pitch_figure([numbers], 420, cells=cells, showlegend=False)
