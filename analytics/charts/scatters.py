"""Teams and players as labelled points."""

from collections.abc import Collection

import numpy as np
import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import ring
from analytics.charts.theme import Trace, literal, markers
from analytics.metrics.labels import LABELS

# The pixels that a plot gets on a laptop and on a phone. Labels that fit there fit anywhere larger.
PLOT, PHONE_PLOT = np.array([510.0, 370.0]), np.array([270.0, 370.0])
LETTER, LINE_HEIGHT, DOT = 5.8, 14.0, 5.0  # Pixels.
# Where a name may stand, in order of preference: Plotly's word for it, and the way from the point.
SIDES = {"top center": (0, 1), "bottom center": (0, -1), "middle right": (1, 0), "middle left": (-1, 0)}
TRIED = 60  # Points, beyond which the rest are in the crowd.


def labels(
    points: pl.DataFrame, ranges: list[list[float]], most: int, ringed: bool, narrow: bool = False
) -> list[Trace]:
    """`points` has x, y and a name, most important first. Each name takes the first free side of its point, if any.

    `ranges` are the axes'. A `ringed` first point is named whatever is in the way.
    """
    plot = PHONE_PLOT if narrow else PLOT
    start, end = np.array(ranges).T
    pixels = (points[:, :2].to_numpy().astype(float) - start) / (end - start) * plot
    ways = np.array(list(SIDES.values()))
    centres, halves = pixels.copy(), np.full(pixels.shape, DOT)  # Of everything that a name must keep off.
    halves[0] += 6 * ringed
    placed: dict[str, dict[int, np.ndarray]] = {}  # By side, each name's row and place.
    for row, name in enumerate(points[:TRIED, 2]):
        half, anchors = np.array([len(name) * LETTER, LINE_HEIGHT]) / 2, pixels[row] + ways * (halves[row] + 1)
        boxes = anchors + ways * half
        clashes = (np.abs(boxes[:, None] - centres) < half + halves).all(axis=2).sum(axis=1)
        clashes += 9 * ((boxes - half < 0) | (boxes + half > plot)).any(axis=1)
        if not clashes[side := int(clashes.argmin())] or (ringed and not row):
            centres, halves = np.vstack([centres, boxes[side]]), np.vstack([halves, half + 1])
            placed.setdefault(list(SIDES)[side], {})[row] = anchors[side] / plot * (end - start) + start
        if len(centres) - len(pixels) == most:
            break
    traces = []
    for at, places in placed.items():
        x, y = np.transpose(list(places.values())).tolist()
        traces.append(theme.words(x, y, [literal(name) for name in points[list(places), 2]], at, size=12))
    return traces


def padded(values: pl.Series, share: float = 0.09) -> list[float]:
    low, high = float(values.to_numpy().min()), float(values.to_numpy().max())
    room = (high - low) * share or 0.5
    return [low - room, high + room]


def outermost_first(points: pl.DataFrame, x: str, y: str) -> pl.DataFrame:
    distance = sum(((pl.col(n) - pl.col(n).mean()) / pl.col(n).std()) ** 2 for n in (x, y))
    return points.sort(distance, descending=True, maintain_order=True)


def named_scatter(
    table: pl.DataFrame,
    x: str,
    y: str,
    name: str,
    chosen: str | None,
    diagonal: bool = False,
    downwards: bool = False,
    narrow: bool = False,
    marked: tuple[str, Collection[str]] = ("", ()),
) -> go.Figure:
    """Two metrics against each other. `name` is `team` or `player`, and `chosen` one of their ids.

    `marked` is the name of a list and its ids, which stand out and are named first.
    """
    points = outermost_first(table.drop_nulls([x, y]), x, y)
    if points.is_empty():
        note = {"text": f"No {name} here has both numbers.", "showarrow": False, "xref": "paper", "yref": "paper"}
        return theme.figure([], 120, annotations=[note], xaxis={"visible": False}, yaxis={"visible": False})
    is_marked = pl.col(f"{name}_id").is_in(list(marked[1]))
    points = points.sort(pl.col(f"{name}_id").ne_missing(chosen), ~is_marked, maintain_order=True)
    across, up = LABELS[x], LABELS[y]
    hover = [
        f"<b>{literal(who)}</b><br>{across.label}: {across.text(a)}<br>{up.label}: {up.text(b)}"
        for who, a, b in points.select(name, x=x, y=y).rows()
    ]
    ids, ranges = points[f"{name}_id"].to_list(), [padded(points[x], 0.12), padded(points[y])]
    colours = [theme.ORANGE, *[theme.BLUE] * (len(ids) - 1)] if ids[0] == chosen else theme.BLUE
    look = {"size": 9 if len(ids) < 150 else 6, "color": colours, "opacity": 0.8 if len(ids) < 150 else 0.5}
    traces = [theme.line([0, ranges[0][1]], [0, ranges[0][1]], theme.LINE, 1, "dot")] * diagonal
    traces.append(markers(points[x], points[y], hover, ids, marker=look, showlegend=False))
    if (picked := points.filter(is_marked)).height:
        diamond = {"size": 11, "color": theme.ORANGE, "symbol": "diamond"}
        name = literal(marked[0])
        traces.append(markers(picked[x], picked[y], [], marker=diamond, name=name, showlegend=True, hoverinfo="skip"))
    if ids[0] == chosen:
        traces.append(ring(points[x][0], points[y][0], "", 16))
    ranges[1] = ranges[1][::-1] if downwards else ranges[1]
    traces += labels(points.select(x=x, y=y, name=name), ranges, 24 if name == "team" else 16, ids[0] == chosen, narrow)
    x_axis, y_axis = (
        theme.axis(LABELS[n].label, range=span, zeroline=False, tickformat=".0%" if LABELS[n].percent else "")
        for n, span in zip((x, y), ranges, strict=True)
    )
    return theme.figure(traces, 460, showlegend=bool(picked.height), xaxis=x_axis, yaxis=y_axis)
