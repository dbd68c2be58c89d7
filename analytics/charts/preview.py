"""The shots of a table that is not stored yet, on a pitch."""

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import pitch_figure
from analytics.football import pitch

MOST_SHOTS = 2_000


def preview_map(shots: pl.DataFrame) -> go.Figure:
    """`shots` have an `x`, a `y`, a `goal` and a `label`. The wings are named, so that a mirrored table shows."""
    placed = shots.drop_nulls(["x", "y"]).head(MOST_SHOTS)
    traces = [
        theme.words([pitch.HALFWAY + 14] * 2, [pitch.WIDTH - 4, 4], ["Left wing", "Right wing"], colour=theme.MUTED)
    ]
    for goal, name, colour in ((False, "No goal", theme.GREY), (True, "Goal", theme.ORANGE)):
        rows = placed.filter(goal=goal)
        hover = [theme.literal(label) for label in rows["label"]]
        style = {"size": 11, "color": colour, "opacity": 0.85, "line": {"width": 1, "color": theme.PAPER}}
        traces.append(theme.markers(rows["x"], rows["y"], hover, name=name, marker=style))
    return pitch_figure(traces, 380, showlegend=True)
