"""Pitch heatmaps on screen, where a click opens a zone."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
from contourpy import contour_generator

from analytics.charts import theme
from analytics.charts.pitches import pitch_figure
from analytics.football import pitch
from analytics.queries.maps import Area, Grid

UPRIGHT_FROM = 65.0  # Metres up the pitch at which a map of the attacking end starts.


def colour_scale(grid: Grid) -> tuple[float, float, list[tuple[float, str]]]:
    """The ends of the colour scale, and its stops from 0 to 1. Zero always has the colour of the bare pitch."""
    low, high = np.nanmin(grid.values, initial=0), np.nanmax(grid.values, initial=grid.top)
    if low >= 0:
        return 0, high, list(zip(np.linspace(0, 1, 5) ** (2 if grid.steep else 1), theme.SEQUENTIAL, strict=True))
    # Gains and losses of one size are equally deep, and the scale is cut off where the values end.
    reach = max(high, -low)
    marks = np.linspace(-reach, reach, len(theme.DIVERGING))
    values = np.array([low, *marks[(low < marks) & (marks < high)], high])
    colours = theme.shades(theme.DIVERGING, 0.5 + values / reach / 2)
    return low, high, list(zip((values - low) / (high - low), colours, strict=True))


def ground(grid: Grid) -> str:
    """The colour that shows where the grid has no value."""
    in_view = (
        grid.values[:, round(grid.values.shape[1] * UPRIGHT_FROM / pitch.LENGTH) :] if grid.upright else grid.values
    )
    return theme.TOO_FEW if np.isnan(in_view).any() else theme.GRASS


def _centres(count: int, size: float) -> np.ndarray:
    return (np.arange(count) + 0.5) * size / count


def heatmap(grid: Grid, chosen: Area | None) -> go.Figure:
    """Each zone has an unseen marker, which tells its value and whose id is its centre, as `x_y`."""
    (rows, columns), (low, high, stops) = grid.values.shape, colour_scale(grid)
    x, y, values = _centres(columns, pitch.LENGTH), _centres(rows, pitch.WIDTH), grid.values
    bar: dict[str, Any] = {"orientation": "h", "y": 1, "yanchor": "bottom", "len": 260, "lenmode": "pixels", "ypad": 2}
    bar |= {"thickness": 8, "outlinewidth": 0, "nticks": 5, "ticklabelposition": "outside top", "tickangle": 0}
    bar |= {"tickformat": "~%" if grid.percent else "~r", "tickfont": {"size": 12, "color": theme.MUTED}}
    colours: theme.Trace = {"type": "heatmap", "x": x, "y": y, "hoverinfo": "skip"}
    colours["z"] = (values.T if grid.upright else values).astype(np.float32)
    colours |= {"zmin": float(low), "zmax": float(high), "colorscale": [[float(at), colour] for at, colour in stops]}
    colours |= {"zsmooth": grid.smooth and "fast", "colorbar": bar}
    traces = [colours, *_contours(x, y, grid), _zones(grid)]
    if chosen:
        left, bottom, right, top = chosen
        traces.append(theme.line([left, right, right, left, left], [bottom, bottom, top, top, bottom], theme.INK, 2))
    room: dict[str, Any] = {"margin": {"l": 4, "r": 4, "t": 46, "b": 4}, "showlegend": False, "hoverdistance": 30}
    room["grass"] = ground(grid)
    if grid.upright:
        return pitch_figure(traces, 310, UPRIGHT_FROM, **room)
    return pitch_figure(traces, 470, **room)


def _contours(x: np.ndarray, y: np.ndarray, grid: Grid) -> list[theme.Trace]:
    """As plain lines, which Plotly draws many times faster than its own. Each is named where it is furthest out."""
    if not grid.levels:
        return []
    tracer = contour_generator(x, y, np.ma.masked_invalid(grid.values), line_type="ChunkCombinedNan")
    traces = []
    for level in grid.levels:
        if (points := tracer.lines(level)[0][0]) is not None:
            along, across = points.T
            furthest = np.nanargmin(along)
            named = theme.words([along[furthest]], [across[furthest]], [f"{level:.0%}"], "bottom center", size=11)
            traces += [theme.line(along, across, theme.INK, 0.6), named]
    return traces


def _zones(grid: Grid) -> theme.Trace:
    (rows, columns), (length, width) = grid.values.shape, grid.zone
    along = np.arange(length / 2 + UPRIGHT_FROM * grid.upright, pitch.LENGTH, length)
    x, y = (centres.ravel() for centres in np.meshgrid(along, np.arange(width / 2, pitch.WIDTH, width)))
    values = grid.values[(y / pitch.WIDTH * rows).astype(int), (x / pitch.LENGTH * columns).astype(int)]
    number = "{:z.1%}" if grid.percent else "{:z.3f}"
    hover = ["Too few to say" if np.isnan(value) else number.format(value) for value in values.tolist()]
    x, y = x.round(1).tolist(), y.round(1).tolist()
    ids = [f"{a:g}_{b:g}" for a, b in zip(x, y, strict=True)]
    return theme.targets(x, y, hover, ids, 12)
