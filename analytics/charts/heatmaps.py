"""Pitch heatmaps, as PNG images from mplsoccer."""

import io
import threading
from functools import lru_cache

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from mplsoccer import Pitch, VerticalPitch

from analytics.charts import theme
from analytics.football import pitch
from analytics.tables.maps import Grid

_drawing = threading.Lock()  # Matplotlib's font cache is shared between figures.


@lru_cache(maxsize=32)
def heatmap(grid: Grid) -> bytes:
    """A grid with both signs is drawn on a scale centred on zero."""
    low, high = np.nanmin(grid.values, initial=0), np.nanmax(grid.values, initial=1e-9)
    reach = max(high, -low)
    colours = LinearSegmentedColormap.from_list("touchline", theme.DIVERGING if low < 0 else theme.SEQUENTIAL)
    layout = {"pitch_type": "custom", "pitch_length": pitch.LENGTH, "pitch_width": pitch.WIDTH, "goal_type": "box"}
    lines = {"line_color": theme.MUTED, "linewidth": 0.9, "line_zorder": 2, "pitch_color": theme.PAPER}
    drawn = VerticalPitch(half=True, pad_bottom=-8, **layout, **lines) if grid.half else Pitch(**layout, **lines)
    with _drawing:
        figure = Figure(figsize=(9, 6.3), dpi=130, facecolor=theme.PAPER)
        axes = figure.add_axes((0, 0.07, 0.88, 0.84))
        drawn.draw(axes)
        rows, columns = grid.values.shape
        x, y = np.meshgrid(np.linspace(0, pitch.LENGTH, columns + 1), np.linspace(0, pitch.WIDTH, rows + 1))
        zones = {"x_grid": x, "y_grid": y, "statistic": np.ma.masked_invalid(grid.values)}
        mesh = drawn.heatmap(zones, ax=axes, cmap=colours, vmin=-reach if low < 0 else 0, vmax=reach)
        bar = figure.colorbar(mesh, figure.add_axes((0.89, 0.2, 0.018, 0.58)), ticks=MaxNLocator(6))
        bar.outline.set_visible(False)
        bar.ax.tick_params(labelsize=9, length=0, labelcolor=theme.MUTED)
        if grid.percent:
            bar.ax.yaxis.set_major_formatter(PercentFormatter(1))
        for left, top, text, size, colour in (
            (0.03, 0.965, grid.title, 13, theme.INK),
            (0.03, 0.925, grid.unit, 10, theme.MUTED),
            (0.41, 0.065, "Attack ↑" if grid.half else "Attack →", 10, theme.MUTED),
            (0.03, 0.02, grid.source, 7.5, theme.MUTED),
        ):
            figure.text(left, top, text, size=size, color=colour, va="center", parse_math=False)
        image = io.BytesIO()
        figure.savefig(image, format="png", pil_kwargs={"compress_level": 2})
    return image.getvalue()
