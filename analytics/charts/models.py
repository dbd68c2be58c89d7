"""Figures that show how far a model can be trusted."""

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.tables.metrics import METRICS


def calibration_curves(points: pl.DataFrame, by: str) -> go.Figure:
    top = float(points.select(pl.max_horizontal("predicted", "scored").max()).item()) * 1.08
    traces = [theme.line([0, top], [0, top], theme.LINE, 1, "dot")]
    for number, ((name,), curve) in enumerate(points.group_by(by, maintain_order=True)):
        colour, symbol = (theme.BLUE, theme.ORANGE, theme.INK)[number % 3], theme.SYMBOLS[number]
        look = {
            "mode": "lines+markers",
            "marker": {"symbol": symbol, "size": 7},
            "showlegend": True,
            "hoverinfo": "x+y",
        }
        traces.append(theme.line(curve["predicted"], curve["scored"], colour, name=name, **look))
    scale = {"tickformat": ".0%", "hoverformat": ".1%", "range": [0, top]}
    return theme.figure(traces, 360, xaxis=theme.axis("xG", **scale), yaxis=theme.axis("Scored", **scale))


def importance_bars(table: pl.DataFrame, metric: str) -> go.Figure:
    """`table` has a `variable` column and the metric's, largest first."""
    bars = {"type": "bar", "orientation": "h", "x": table[metric].to_list(), "y": table["variable"].to_list()}
    texts = {"text": list(map(METRICS[metric].text, table[metric])), "textposition": "outside", "cliponaxis": False}
    look = {"marker": {"color": theme.BLUE}, "width": 0.6, "hoverinfo": "skip"}
    x = theme.axis(METRICS[metric].label, showticklabels=False, showgrid=False, range=[0, max(table[metric]) * 1.15])
    height = max(360, 22 * table.height)
    return theme.figure([bars | texts | look], height, xaxis=x, yaxis=theme.axis(autorange="reversed", showgrid=False))
