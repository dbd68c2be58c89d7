"""Figures that show how far a model can be trusted."""

import textwrap
from itertools import cycle

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.theme import literal
from analytics.metrics.labels import LABELS

PHONE_LETTERS = 26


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


def importance_bars(table: pl.DataFrame, column: str) -> go.Figure:
    """`table` has a `variable` column and `column`, largest first."""
    texts = {"text": list(map(LABELS[column].text, table[column])), "textposition": "outside", "constraintext": "none"}
    bars = theme.bars(range(table.height), table[column], theme.BLUE, [], **texts) | {"hoverinfo": "skip"}
    x = theme.axis(LABELS[column].label, showticklabels=False, showgrid=False, range=[0, max(table[column]) * 1.3])
    return theme.figure([bars], max(340, 21 * table.height), xaxis=x, yaxis=theme.row_axis(table["variable"].to_list()))


def gain_intervals(
    table: pl.DataFrame, title: str, methods: list[str] | None = None, narrow: bool = False
) -> go.Figure:
    """Each row's `gain`, from `low` to `high`, named by its first column. Rows that are not `methods` are grey."""
    rows = table.drop_nulls("gain").select(pl.first().alias("name"), "gain", "low", "high").with_row_index("place")
    ours, text, traces = pl.col("name").is_in(methods or rows["name"].to_list()), LABELS["gain"].text, []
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
    y = _named_rows(rows["name"], narrow)
    height = max(260, 60 + (34 if narrow else 25) * rows.height)
    return theme.figure(traces, height, showlegend=False, xaxis=x, yaxis=y)


def promise_dots(checks: pl.DataFrame, narrow: bool = False) -> go.Figure:
    """For each promise, the share that it states with its leeway, and the share that was observed."""
    rows, percent = range(checks.height), LABELS["promised"].text
    hover = [
        f"Promised {percent(promised)}, observed {percent(observed)} of {cases:,}"
        for promised, observed, cases in checks.select("promised", "observed", "cases").rows()
    ]
    leeway = {"array": checks["leeway"].to_list(), "color": theme.LINE, "width": 0, "thickness": 7}
    tick = {"symbol": "line-ns-open", "size": 13, "color": theme.INK}
    colours = [theme.BLUE if holds == "Yes" else theme.ORANGE for holds in checks["holds"]]
    traces = [
        theme.markers(checks["promised"], rows, hover, name="Promised, with leeway", marker=tick, error_x=leeway),
        theme.markers(checks["observed"], rows, hover, name="Observed", marker={"size": 9, "color": colours}),
    ]
    x = theme.axis("How often it comes true", tickformat=".0%", range=[-0.03, 1.03])
    height = 100 + (36 if narrow else 24) * checks.height
    return theme.figure(traces, height, xaxis=x, yaxis=_named_rows(checks["promise"], narrow))


def _named_rows(names: pl.Series, narrow: bool) -> theme.Trace:
    """On a phone, a long name takes two lines so that the plot keeps half of the width."""
    lines = [textwrap.wrap(name, PHONE_LETTERS) if narrow else [name] for name in names]
    return theme.row_axis(["<br>".join(map(literal, name)) for name in lines])
