"""Figures that show how far a model can be trusted."""

from itertools import cycle

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.theme import literal
from analytics.tables.metrics import METRICS


def calibration_curves(points: pl.DataFrame, by: str) -> go.Figure:
    top = float(points.select(pl.max_horizontal("predicted", "scored").max()).item()) * 1.08
    traces = [theme.line([0, top], [0, top], theme.LINE, 1, "dot")]
    curves = points.group_by(by, maintain_order=True)
    for ((name,), curve), colour, symbol in zip(curves, cycle(theme.TRIO), theme.SYMBOLS):
        hover = [
            f"<b>{name}</b><br>{shots:,} shots with a mean xG of {xg:.1%}<br>{scored:.1%} were scored"
            for xg, scored, shots in curve.select("predicted", "scored", "shots").rows()
        ]
        look: theme.Trace = {
            "mode": "lines+markers",
            "marker": {"symbol": symbol, "size": 7},
            "line": {"color": colour, "width": 1.5},
        }
        traces.append(theme.markers(curve["predicted"], curve["scored"], hover, name=name, **look))
    scale = {"tickformat": ".0%", "range": [0, top]}
    return theme.figure(traces, 340, xaxis=theme.axis("xG", **scale), yaxis=theme.axis("Scored", **scale))


def importance_bars(table: pl.DataFrame, metric: str) -> go.Figure:
    """`table` has a `variable` column and the metric's, largest first."""
    texts = {"text": list(map(METRICS[metric].text, table[metric])), "textposition": "outside", "constraintext": "none"}
    bars = theme.bars(range(table.height), table[metric], theme.BLUE, [], **texts) | {"hoverinfo": "skip"}
    x = theme.axis(METRICS[metric].label, showticklabels=False, showgrid=False, range=[0, max(table[metric]) * 1.15])
    return theme.figure([bars], max(340, 21 * table.height), xaxis=x, yaxis=theme.row_axis(table["variable"].to_list()))


def gain_intervals(table: pl.DataFrame, title: str, methods: list[str] | None = None) -> go.Figure:
    """Each row's `gain`, from `low` to `high`, named by its first column. Rows that are not `methods` are grey."""
    rows = table.drop_nulls("gain").select(pl.first().alias("name"), "gain", "low", "high").with_row_index("place")
    ours, text, traces = pl.col("name").is_in(methods or rows["name"].to_list()), METRICS["gain"].text, []
    for kind, colour, some in (("Method", theme.BLUE, rows.filter(ours)), ("Other", theme.GREY, rows.filter(~ours))):
        hover = [
            f"{text(gain)} ({text(low)} to {text(high)})"
            for gain, low, high in some.select("gain", "low", "high").rows()
        ]
        reach = {"array": (some["high"] - some["gain"]).to_list(), "arrayminus": (some["gain"] - some["low"]).to_list()}
        look: theme.Trace = {
            "marker": {"size": 9, "color": colour},
            "error_x": reach | {"color": colour, "width": 0, "thickness": 2},
        }
        traces.append(theme.markers(some["gain"], some["place"], hover, name=kind, **look))
    x = theme.axis(title, rangemode="tozero") | {"zerolinecolor": theme.INK}
    y = theme.row_axis([literal(name) for name in rows["name"]])
    return theme.figure(traces, max(260, 60 + 25 * rows.height), showlegend=False, xaxis=x, yaxis=y)
