"""One look for every figure. The palette is safe for colour-blind readers, and matches `.streamlit/config.toml`."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

INK, MUTED, LINE, FAINT, PAPER = "#17262F", "#5F717C", "#B4C0C8", "#E6EBEE", "#FFFFFF"
GRASS = "#F6F8F9"
TOO_FEW = "#D5D2CD"  # For a place with too few actions to give a value. Zero has the colour of the grass.
BLUE, ORANGE, GREY = "#0B6A8F", "#D8651B", "#8FA1AC"
RED = "#C8102E"  # For red cards alone.
TRIO = (BLUE, ORANGE, INK)
SEQUENTIAL = (GRASS, "#BBDCE6", "#5FAAC4", BLUE, "#08334A")
DIVERGING = ("#A8460B", "#EDB184", GRASS, "#7FBBD0", "#084C68")
CATEGORIES = (BLUE, "#56B4E9", "#009E73", "#8A8A8A", "#E69F00", "#C0410B", "#CC79A7", "#332288", "#999933", INK)
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "pentagon", "triangle-down", "hexagon", "star", "cross", "x")
FONT = '"Source Sans", "Source Sans Pro", sans-serif'
_NARROW = frozenset(" .,:;'()-1Ifijlrt")

Trace = dict[str, Any]


def shades(scale: Sequence[str], places: Any) -> list[str]:
    """The colours at places from 0 to 1 along a scale."""
    stops, channels = np.linspace(0, 1, len(scale)), np.array([hex_to_rgb(colour) for colour in scale]).T
    mixed = np.column_stack([np.interp(places, stops, channel) for channel in channels])
    return [f"#{rgb.tobytes().hex()}" for rgb in mixed.round().astype(np.uint8)]


def ink_on(colour: str) -> str:
    """The colour of text that can be read on another."""
    brightness = np.dot(hex_to_rgb(colour), (0.299, 0.587, 0.114))
    return INK if brightness > 145 else PAPER


def literal(text: object) -> str:
    """Plotly reads a few HTML tags in any label."""
    return escape(str(text), quote=False)


def axis(title: str = "", **more: Any) -> dict[str, Any]:
    style = {"gridcolor": FAINT, "zerolinecolor": LINE, "automargin": True, "ticklabelstandoff": 6, "fixedrange": True}
    titled = {"title": {"text": title, "font": {"size": 13, "color": MUTED}, "standoff": 14}}
    return style | (titled if title else {}) | more


def row_axis(labels: list[str]) -> dict[str, Any]:
    """For horizontal bars at 0, 1, 2 … from the top."""
    rows: dict[str, Any] = {
        "tickvals": list(range(len(labels))),
        "ticktext": labels,
        "range": [len(labels) - 0.5, -0.5],
    }
    return axis(showgrid=False, zeroline=False, **rows)


def figure(traces: list[Trace], height: int, **layout: Any) -> go.Figure:
    """A figure in the dashboard's look. `layout` takes anything that Plotly's does."""
    style = {
        "template": "none",  # The default one would be copied, and sent to the browser, with every chart.
        "height": height,
        "font": {"family": FONT, "size": 13, "color": INK},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "margin": _margins(traces, layout),
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemsizing": "constant"},
        "hoverlabel": {"bgcolor": PAPER, "bordercolor": LINE, "font": {"family": FONT, "color": INK}},
        "hovermode": "closest",
        "dragmode": False,
        "datarevision": 1,  # Streamlit hands each new chart over twice. Without this, Plotly draws it twice too.
    }
    return go.Figure(traces, style | layout)


def _margins(traces: list[Trace], layout: dict[str, Any]) -> dict[str, int]:
    """Room for the axes and the legend. Plotly makes more where it must, but then draws the whole figure again."""
    x, y = (layout.get(name, {}) for name in ("xaxis", "yaxis"))
    lines = [re.sub("<.*?>", "", text) for label in y.get("ticktext", ["-0.00"]) for text in label.split("<br>")]
    widest = max((sum(3.9 if letter in _NARROW else 6.9 for letter in text) for text in lines), default=0)

    def room(axis: dict[str, Any], labels: float) -> int:
        if not axis.get("visible", bool(axis)):
            return 4
        return round((labels + 12) * axis.get("showticklabels", True) + 33 * ("title" in axis) + 4)

    listed = [trace for trace in traces if trace.get("showlegend", True)]
    legend = layout.get("showlegend", len(listed) > 1 or any("showlegend" in trace for trace in listed))
    return {"l": room(y, widest), "r": 8, "t": 38 if legend else 15 if "title" in y else 8, "b": room(x, 16)}


def _places(x: Any, y: Any) -> Trace:
    """As arrays, which Plotly checks and copies whole. It goes through a list item by item, seven times slower."""
    return {"x": np.array(x, float), "y": np.array(y, float)}


def pointable(hover: list[str], ids: Any = None) -> Trace:
    """A tooltip for each of a trace's marks, and the id that a click on it gives the page."""
    named = {} if ids is None else {"customdata": np.array(ids, object).reshape(-1, 1)}
    return {"hovertext": np.array(hover, object), "hoverinfo": "text"} | named


def markers(x: Any, y: Any, hover: list[str], ids: list[str] | None = None, **more: Any) -> Trace:
    """Points with a tooltip each. A click gives the page the point's id."""
    return {"type": "scatter", "mode": "markers"} | _places(x, y) | pointable(hover, ids) | more


def targets(x: Any, y: Any, hover: list[str], ids: list[str] | None, size: float) -> Trace:
    """Unseen points to hover over and click. Plotly finds them all, though it is told to draw only one."""
    return markers(x, y, hover, ids, marker={"size": size, "opacity": 0, "maxdisplayed": 1}, showlegend=False)


def line(x: Any, y: Any, colour: str, width: float = 1.5, dash: str = "solid", **more: Any) -> Trace:
    trace = {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False} | _places(x, y)
    return trace | {"line": {"color": colour, "width": width, "dash": dash}} | more


def words(x: Any, y: Any, texts: list[str], at: str = "middle center", colour: str = INK, size: float = 13) -> Trace:
    trace = {"type": "scatter", "mode": "text", "text": texts, "textposition": at} | _places(x, y)
    return trace | {
        "textfont": {"size": size, "color": colour},
        "hoverinfo": "skip",
        "showlegend": False,
        "cliponaxis": False,
    }


def bars(rows: Any, lengths: Any, colour: str | list[str], hover: list[str], ids: Any = None, **more: Any) -> Trace:
    trace = {"type": "bar", "orientation": "h", "marker": {"color": colour}, "width": 0.62}
    return trace | _places(lengths, rows) | pointable(hover, ids) | more


def box(x: float, y: float, end_x: float, end_y: float, fill: str) -> dict[str, Any]:
    """A shape behind the traces."""
    corners = {"x0": x, "y0": y, "x1": end_x, "y1": end_y}
    return corners | {"type": "rect", "layer": "below", "line": {"width": 0}, "fillcolor": fill}
