"""Teams and players as labelled points."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import ring
from analytics.charts.theme import Trace, literal, markers
from analytics.tables.metrics import METRICS

PLOT = (560, 400)  # The fewest pixels that a plot gets, so that labels which fit here fit anywhere.
LETTER, LINE_HEIGHT, RAISED = 6.0, 16.0, 14.0  # Pixels.


def labels(x: Sequence[float], y: Sequence[float], names: Sequence[str], most: int = 24) -> Trace:
    """Names above their points, in the order given, leaving out each that would touch a point or an earlier name."""
    places = np.column_stack([x, y]).astype(float)
    pixels = (places - places.min(axis=0)) / np.maximum(np.ptp(places, axis=0), 1e-12) * PLOT
    kept: list[int] = []
    for row, name in enumerate(names):
        if len(kept) == most:
            break
        room = [((len(name) + len(names[other])) * LETTER / 2 + 4, LINE_HEIGHT) for other in kept]
        on_label = bool(kept) and (np.abs(pixels[kept] - pixels[row]) < room).all(axis=1).any()
        above = np.abs(np.delete(pixels, row, axis=0) - pixels[row] - (0, RAISED))
        on_point = (above < (len(name) * LETTER / 2 + 3, LINE_HEIGHT / 2 + 2)).all(axis=1).any()
        if not row or not (on_label or on_point):
            kept.append(row)
    trace = {"type": "scatter", "mode": "text", "x": places[kept, 0], "y": places[kept, 1], "cliponaxis": False}
    text = {"text": [f"{literal(names[row])}<br> <br> " for row in kept], "textfont": {"size": 12, "color": theme.INK}}
    return trace | text | {"textposition": "middle center", "hoverinfo": "skip", "showlegend": False}


def padded(values: pl.Series, share: float = 0.09) -> list[float]:
    low, high = float(values.to_numpy().min()), float(values.to_numpy().max())
    room = (high - low) * share or 0.5
    return [low - room, high + room]


def outermost_first(points: pl.DataFrame, x: str, y: str) -> pl.DataFrame:
    distance = sum(((pl.col(n) - pl.col(n).mean()) / pl.col(n).std()) ** 2 for n in (x, y))
    return points.sort(distance, descending=True, maintain_order=True)


def style_map(teams: pl.DataFrame, chosen: int, vertical: str) -> go.Figure:
    """Teams on two principal components. `teams` has a `label` each, and `chosen` is a `row`."""
    traces = []
    for (cluster, style), members in teams.sort("cluster").group_by("cluster", "style", maintain_order=True):
        hover = [
            f"<b>{literal(label)}</b><br>{style}<br>Firmness {METRICS['firmness'].text(firmness)}"
            for label, firmness in members.select("label", "firmness").iter_rows()
        ]
        look = {
            "size": 10,
            "color": theme.CATEGORIES[cluster - 1],
            "symbol": theme.SYMBOLS[cluster - 1],
            "opacity": 0.9,
        }
        ids = members["row"].cast(pl.String).to_list()
        traces.append(markers(members["pc1"], members[vertical], hover, ids, name=style, marker=look))
    order = outermost_first(teams, "pc1", vertical).sort(pl.col("row") != chosen, maintain_order=True)
    traces.append(ring(order["pc1"][0], order[vertical][0], "", 18) | {"showlegend": False})
    traces.append(labels(order["pc1"].to_list(), order[vertical].to_list(), order["label"].to_list()))
    plain = {"showticklabels": False, "showgrid": False}
    return theme.figure(
        traces,
        540,
        xaxis=theme.axis("First component", range=padded(teams["pc1"], 0.12), **plain),
        yaxis=theme.axis(
            f"{'Second' if vertical == 'pc2' else 'Third'} component", range=padded(teams[vertical]), **plain
        ),
    )


def elbow(choices: pl.DataFrame, chosen: int) -> go.Figure:
    traces = [
        theme.line(choices["clusters"], choices[column], colour, 2, mode="lines+markers", name=name, showlegend=True)
        | {"hoverinfo": "x+y"}
        for column, name, colour in (
            ("within", "Variation left inside clusters", theme.BLUE),
            ("firmness", "Mean firmness", theme.ORANGE),
        )
    ]
    traces.append(theme.line([chosen, chosen], [0, 1], theme.MUTED, 1, "dot"))
    y = theme.axis(tickformat=".0%", range=[0, 1.03])
    return theme.figure(traces, 300, xaxis=theme.axis("Number of clusters", dtick=1), yaxis=y)


def named_scatter(
    table: pl.DataFrame, x: str, y: str, name: str, chosen: str | None, diagonal: bool = False, downwards: bool = False
) -> go.Figure:
    """Two metrics against each other. `name` is `team` or `player`, and `chosen` one of their ids."""
    points = outermost_first(table.drop_nulls([x, y]), x, y)
    if points.is_empty():
        note = {"text": f"No {name} here has both numbers.", "showarrow": False, "xref": "paper", "yref": "paper"}
        return theme.figure([], 120, annotations=[note], xaxis={"visible": False}, yaxis={"visible": False})
    points = points.sort(pl.col(f"{name}_id").ne_missing(chosen), maintain_order=True)
    hover = [
        f"<b>{literal(row[name])}</b>" + "".join(f"<br>{METRICS[n].label}: {METRICS[n].text(row[n])}" for n in (x, y))
        for row in points.select(name, x, y).iter_rows(named=True)
    ]
    ids, ranges = points[f"{name}_id"].to_list(), [padded(points[x], 0.12), padded(points[y])]
    colours = [theme.ORANGE if key == chosen else theme.BLUE for key in ids]
    look = {"size": 9 if len(ids) < 150 else 6, "color": colours, "opacity": 0.8 if len(ids) < 150 else 0.5}
    traces = [theme.line([0, ranges[0][1]], [0, ranges[0][1]], theme.LINE, 1, "dot")] * diagonal
    traces.append(markers(points[x], points[y], hover, ids, marker=look))
    if ids[0] == chosen:
        traces.append(ring(points[x][0], points[y][0], "", 16))
    traces.append(labels(points[x].to_list(), points[y].to_list(), points[name].to_list(), 16))
    x_axis, y_axis = (
        theme.axis(METRICS[n].label, range=span, zeroline=False, tickformat=".0%" if METRICS[n].percent else "")
        for n, span in ((x, ranges[0]), (y, ranges[1][::-1] if downwards else ranges[1]))
    )
    return theme.figure(traces, 460, showlegend=False, xaxis=x_axis, yaxis=y_axis)
