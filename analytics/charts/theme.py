"""One look for every figure. The palette is safe for colour-blind readers, and matches `.streamlit/config.toml`."""

from html import escape
from typing import Any

import plotly.graph_objects as go

INK, MUTED, LINE, FAINT, PAPER = "#17262F", "#5F717C", "#B4C0C8", "#E6EBEE", "#FFFFFF"
GRASS = "#F6F8F9"
BLUE, ORANGE, GREY = "#0B6A8F", "#D8651B", "#8FA1AC"
RED = "#C8102E"  # For red cards alone.
TRIO = (BLUE, ORANGE, INK)
SEQUENTIAL = (GRASS, "#BBDCE6", "#5FAAC4", BLUE, "#08334A")
DIVERGING = ("#A8460B", "#EDB184", GRASS, "#7FBBD0", "#084C68")
CATEGORIES = (BLUE, "#56B4E9", "#009E73", "#8A8A8A", "#E69F00", "#C0410B", "#CC79A7", "#332288", "#999933", INK)
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "pentagon", "triangle-down", "hexagon", "star", "cross", "x")
FONT = '"Source Sans", "Source Sans Pro", sans-serif'

Trace = dict[str, Any]


class Chart(go.Figure):
    """A figure that only holds its description, for `to_dict` to give to Streamlit or to `printing`.

    Plotly checks and copies every value of its own figures, which takes longer than all the rest of a click.
    So the description is written as plotly.js reads it, in lists and dicts, and the tests have Plotly check it.
    """

    def __init__(self, traces: list[Trace], layout: dict[str, Any]) -> None:
        self._described = {"data": traces, "layout": layout}

    def to_dict(self) -> dict[str, Any]:
        return self._described

    def __repr__(self) -> str:
        return f"Chart({self._described})"


def literal(text: object) -> str:
    """Plotly reads a few HTML tags in any label."""
    return escape(str(text), quote=False)


def axis(title: str = "", **more: Any) -> dict[str, Any]:
    style = {"gridcolor": FAINT, "zerolinecolor": LINE, "automargin": True, "ticklabelstandoff": 6, "fixedrange": True}
    return style | {"title": {"text": title, "font": {"size": 13, "color": MUTED}, "standoff": 14}} | more


def row_axis(labels: list[str]) -> dict[str, Any]:
    """For horizontal bars at 0, 1, 2 … from the top."""
    rows: dict[str, Any] = {
        "tickvals": list(range(len(labels))),
        "ticktext": labels,
        "range": [len(labels) - 0.5, -0.5],
    }
    return axis(showgrid=False, zeroline=False, **rows)


def figure(traces: list[Trace], height: int, **layout: Any) -> go.Figure:
    style = {
        "height": height,
        "font": {"family": FONT, "size": 13, "color": INK},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "margin": {"l": 4, "r": 8, "t": 8, "b": 4},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemsizing": "constant"},
        "hoverlabel": {"bgcolor": PAPER, "bordercolor": LINE, "font": {"family": FONT, "color": INK}},
        "hovermode": "closest",
        "dragmode": False,
    }
    return Chart(traces, style | layout)


def markers(x: Any, y: Any, hover: list[str], ids: list[str] | None = None, **more: Any) -> Trace:
    """Points with a tooltip each. A click gives the page the point's id, and dims nothing."""
    trace = {"type": "scatter", "mode": "markers", "x": list(x), "y": list(y), "hovertext": hover, "hoverinfo": "text"}
    steady = {"unselected": {"marker": {"opacity": more.get("marker", {}).get("opacity", 1)}}}
    return trace | steady | {"customdata": [[key] for key in ids or []]} | more


def line(x: Any, y: Any, colour: str, width: float = 1.5, dash: str = "solid", **more: Any) -> Trace:
    trace = {"type": "scatter", "mode": "lines", "x": list(x), "y": list(y), "hoverinfo": "skip", "showlegend": False}
    return trace | {"line": {"color": colour, "width": width, "dash": dash}} | more


def words(x: Any, y: Any, texts: list[str], at: str = "middle center", colour: str = INK, size: float = 13) -> Trace:
    trace = {"type": "scatter", "mode": "text", "x": list(x), "y": list(y), "text": texts, "textposition": at}
    return trace | {
        "textfont": {"size": size, "color": colour},
        "hoverinfo": "skip",
        "showlegend": False,
        "cliponaxis": False,
    }


def bars(rows: Any, lengths: Any, colour: str | list[str], hover: list[str], **more: Any) -> Trace:
    trace = {"type": "bar", "orientation": "h", "y": list(rows), "x": list(lengths), "marker": {"color": colour}}
    return trace | {"hovertext": hover, "hoverinfo": "text", "width": 0.62} | more


def box(x: float, y: float, end_x: float, end_y: float, fill: str) -> dict[str, Any]:
    """A shape behind the traces."""
    corners = {"x0": x, "y0": y, "x1": end_x, "y1": end_y}
    return corners | {"type": "rect", "layer": "below", "line": {"width": 0}, "fillcolor": fill}
