"""The pages' Plotly figures drawn again by matplotlib, so that a PNG or a PDF shows just what the screen does.

It reads what `theme` writes: lines, markers, arrows, words, horizontal bars and boxes.
"""

import io
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from html import unescape
from typing import Any

import matplotlib
import numpy as np
import plotly.graph_objects as go
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager, get_font, ttfFontProperty
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Rectangle
from matplotlib.textpath import text_to_path
lazy import font_source_sans_pro
lazy import noto_cjk_sans_jp_regular

from analytics.charts import theme
from analytics.charts.theme import Trace

# The dashboard's typeface has Latin, Greek and Cyrillic. Matplotlib's own adds Arabic, Hebrew, Georgian and Armenian.
FAMILIES = ["Source Sans Pro", "DejaVu Sans", "Noto Sans CJK JP"]
MARKERS = {"circle": "o", "circle-open": "o", "square": "s", "diamond": "D", "triangle-up": "^", "triangle-down": "v"}
DASHES = {"solid": "-", "dot": ":", "dash": "--"}
ROOM, EDGE = 604, 18  # Points across a PNG, and on each side of that.
Box = tuple[float, float, float, float]  # Left, top, width and height, in points from the top left corner.

_turn = threading.RLock()  # Matplotlib's settings and font cache are shared between threads.


@cache
def _add_fonts() -> None:
    for name in ("SourceSansPro", "SourceSansProBold"):
        fontManager.addfont(font_source_sans_pro.font_files_ttf[name])
    # It comes in one weight. Listing it as bold too spares a warning for every heading.
    eastern = ttfFontProperty(get_font(str(noto_cjk_sans_jp_regular.FONT_PATH)))
    fontManager.ttflist += [eastern, replace(eastern, weight=700)]


@contextmanager
def drawing() -> Iterator[None]:
    """Make and save matplotlib figures inside this. Text in them is never read as mathematics."""
    settings: Any = {"font.family": FAMILIES, "text.parse_math": False, "text.color": theme.INK}
    with _turn, matplotlib.rc_context(settings):
        _add_fonts()
        yield


def width_of(text: str, size: float, bold: bool = False) -> float:
    """In points."""
    return size * _width(text, bold)


@lru_cache(maxsize=4096)
def _width(text: str, bold: bool) -> float:
    font = FontProperties(family=FAMILIES, size=1, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]


def write(
    paper: Figure,
    left: float,
    top: float,
    text: str,
    size: float,
    room: float,
    colour: str = theme.INK,
    bold: bool = False,
    align: str = "left",
) -> None:
    """One line of text, made smaller if it would not fit its `room`. `top` is its baseline."""
    text = " ".join(text.split())
    size *= min(1, room / (width_of(text, size, bold) or 1))
    x, y = _fractions(paper, (left, top, 0, 0))[:2]
    paper.text(x, y, text, size=size, color=colour, weight="bold" if bold else "normal", ha=align)


def _fractions(paper: Figure, box: Box) -> Box:
    across, down = paper.get_size_inches() * 72
    return box[0] / across, 1 - (box[1] + box[3]) / down, box[2] / across, box[3] / down


def png(figure: go.Figure, title: str, source: str) -> bytes:
    height = figure.to_dict()["layout"]["height"] * 1.15
    return titled_png(lambda paper: draw(paper, figure, (EDGE, 42, ROOM, height), scale=1), height + 75, title, source)


def titled_png(paint: Callable[[Figure], None], height: float, title: str, source: str) -> bytes:
    """What `paint` draws, with a title above and its data's source below."""
    with drawing():
        paper = Figure(((ROOM + 2 * EDGE) / 72, height / 72), dpi=180, facecolor=theme.PAPER)
        paint(paper)
        write(paper, EDGE, 28, title, 15, ROOM, bold=True)
        write(paper, EDGE, height - 12, source, 8.5, ROOM, theme.MUTED)
        image = io.BytesIO()
        paper.savefig(image, format="png", pil_kwargs={"compress_level": 2})
    return image.getvalue()


def draw(paper: Figure, figure: go.Figure, box: Box, scale: float) -> None:
    """`scale` is the points to one of the screen's pixels."""
    traces, layout = figure.to_dict()["data"], figure.to_dict()["layout"]
    axes, size = paper.add_axes((0, 0, 1, 1), frameon=False), 12 * scale
    for shape in layout.get("shapes", []):
        extent = shape["x1"] - shape["x0"], shape["y1"] - shape["y0"]
        axes.add_patch(Rectangle((shape["x0"], shape["y0"]), *extent, fc=_colour(shape["fillcolor"]), lw=0, zorder=0))
    for order, trace in enumerate(traces):
        _trace(axes, trace, scale, 2 + order / len(traces))
    for note in layout.get("annotations", []):
        place = {"ha": note.get("xanchor", "center"), "va": "center"}
        axes.text(note["x"], note["y"], _plain(note["text"]), size=size, color=theme.MUTED, **place)
    below, beside = (_axis(axes, name, layout[f"{name}axis"], size) for name in "xy")
    above = 0.0
    if layout.get("showlegend", True):
        listed = [trace for trace in traces if trace.get("showlegend", True) and trace.get("name") and len(trace["x"])]
        above = _legend(axes, listed, size, box[2] - beside if layout["legend"]["orientation"] == "h" else 0)
    axes.set_position(_fractions(paper, (box[0] + beside, box[1] + above, box[2] - beside, box[3] - above - below)))
    if "scaleanchor" in layout["yaxis"]:
        axes.set_aspect("equal", anchor="N")


def _plain(text: object) -> str:
    return unescape(re.sub("</?b>", "", str(text)).replace("<br>", "\n"))


def _colour(colour: str) -> Any:
    if not colour.startswith("rgb"):
        return colour
    red, green, blue, *alpha = map(float, re.findall(r"[\d.]+", colour))
    return (red / 255, green / 255, blue / 255, *alpha)


def _trace(axes: Axes, trace: Trace, scale: float, order: float) -> None:
    x, y = (np.array(trace[name], float) for name in "xy")
    mode, marker, stroke = trace.get("mode", ""), trace.get("marker", {}), trace.get("line", {})
    look: dict[str, Any] = {"alpha": trace.get("opacity"), "zorder": order}
    if trace["type"] == "bar":
        axes.barh(y, x, trace["width"], trace.get("base", 0), color=marker["color"], **look)
    if trace.get("fill"):
        axes.fill(x, y, color=_colour(trace["fillcolor"]), lw=0, zorder=order)
    if "lines" in mode:
        width, dash = stroke.get("width", 2) * scale, DASHES[stroke.get("dash", "solid")]
        axes.plot(x, y, color=stroke["color"], lw=width, ls=dash, solid_capstyle="butt", **look)
    if "markers" in mode and marker.get("symbol") == "arrow":
        _arrow_heads(axes, x, y, marker, scale, look)
    elif "markers" in mode and marker.get("opacity", 1) and len(x):
        edge, hollow = marker.get("line", {}), marker.get("symbol", "").endswith("-open")
        axes.scatter(
            x,
            y,
            (np.array(marker["size"], float) * scale) ** 2,
            marker=MARKERS.get(marker.get("symbol"), "o"),
            facecolors="none" if hollow else marker["color"],
            edgecolors=edge.get("color", marker["color"]),
            linewidths=edge.get("width", 0) * scale,
            alpha=marker.get("opacity"),
            zorder=order,
        )
    if "text" in mode:
        vertical, horizontal = trace.get("textposition", "middle center").split()
        facing = {"top": "bottom", "bottom": "top", "left": "right", "right": "left", "middle": "center_baseline"}
        font = {"size": trace["textfont"]["size"] * scale, "zorder": order}
        font |= {"va": facing[vertical], "ha": facing.get(horizontal, "center")}
        if "shadow" in trace["textfont"]:
            font["bbox"] = {"facecolor": theme.GRASS, "alpha": 0.7, "linewidth": 0, "pad": 0.3}
        colours = np.broadcast_to(trace["textfont"].get("color", theme.INK), len(x)).tolist()
        for across, up, text, colour in zip(x, y, map(str, trace["text"]), colours, strict=True):
            axes.text(across, up, _plain(text), color=colour, weight="bold" if "<b>" in text else "normal", **font)


def _arrow_heads(axes: Axes, x: np.ndarray, y: np.ndarray, marker: Trace, scale: float, look: dict[str, Any]) -> None:
    for tip in np.flatnonzero(marker["size"]):
        head = {"arrowstyle": "-|>,head_length=0.8,head_width=0.3", "mutation_scale": marker["size"][tip] * scale}
        head |= {"color": marker["color"], "lw": 0, "shrinkA": 0, "shrinkB": 0}
        axes.add_patch(FancyArrowPatch((x[tip - 1], y[tip - 1]), (x[tip], y[tip]), **head, **look))


def _axis(axes: Axes, name: str, about: dict[str, Any], size: float) -> float:
    """Returns the room that its labels need."""
    axis = getattr(axes, f"{name}axis")
    if "range" in about:
        axes.set(**{f"{name}lim": about["range"]})
    if not about.get("visible", True):
        axis.set_visible(False)
        return 0
    labels = [_plain(text) for text in about.get("ticktext", [])]
    if labels:
        axis.set_ticks(about["tickvals"], labels)
    axis.set_tick_params(length=0, labelsize=size, labelcolor=theme.INK)
    if about.get("showgrid", True):
        axis.grid(color=theme.FAINT, lw=0.6)
        axis.set_zorder(1)
    title = _plain(about["title"]["text"]) if "title" in about else ""
    axis.set_label_text(title, size=size, color=theme.MUTED)
    ticks = size if name == "x" else max(width_of(label, size) for label in labels or ["0.00"])
    return ticks + 5 + 1.6 * size * bool(title)


def _legend(axes: Axes, traces: list[Trace], size: float, room: float) -> float:
    """Returns its height."""
    if not traces:
        return 0
    keys, names = [], [_plain(trace["name"]) for trace in traces]
    for trace in traces:
        marker, stroke = trace.get("marker", {}), trace.get("line")
        if stroke:
            keys.append(Line2D([], [], color=stroke["color"], lw=size / 5, ls=DASHES[stroke.get("dash", "solid")]))
            continue
        symbol, edge = marker.get("symbol", "square" if trace["type"] == "bar" else ""), marker.get("line", {})
        look = {
            "mfc": "none" if symbol.endswith("-open") else marker["color"],
            "mec": edge.get("color", marker["color"]),
        }
        look |= {
            "marker": MARKERS.get(symbol, "o"),
            "ms": size * 0.75,
            "mew": size / 12,
            "alpha": marker.get("opacity"),
        }
        keys.append(Line2D([], [], ls="", **look))
    in_one_row = sum(width_of(name, size) + 3 * size for name in names) <= room
    columns = len(names) if in_one_row else max(1, int(room // (max(width_of(n, size) for n in names) + 3 * size)))
    spacing = {"handlelength": 1.3, "handletextpad": 0.5, "columnspacing": 1.2, "borderaxespad": 0, "labelspacing": 0.3}
    axes.legend(
        keys, names, loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, frameon=False, fontsize=size, **spacing
    )
    return size * (0.6 + 1.35 * -(-len(names) // columns))
