"""Pitch heatmaps as PNG images, from mplsoccer."""

from typing import Any

from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter
from mplsoccer import Pitch, VerticalPitch

from analytics.charts import theme
from analytics.charts.heatmaps import UPRIGHT_FROM, colour_scale, ground
from analytics.charts.printed.canvas import as_png, drawing, write
from analytics.charts.printed.pitches import GEOMETRY
from analytics.football import pitch
from analytics.queries.maps import SHAPE, Area, Grid

HEIGHT, ROOM, EDGE = 460, 604, 18  # Points: down the image, across it, and on each side of that.


def png(grid: Grid, subject: str, source: str, chosen: Area | None = None) -> bytes:
    """`chosen` is the zone that is open on the screen."""
    with drawing():
        paper = Figure(((ROOM + 2 * EDGE) / 72, HEIGHT / 72), dpi=180, facecolor=theme.PAPER)
        _paint(grid, chosen, paper)
        write(paper, EDGE, 28, f"{grid.title} · {subject}", 15, ROOM, bold=True)
        write(paper, EDGE, HEIGHT - 12, source, 8.5, ROOM, theme.MUTED)
        return as_png(paper)


def _paint(grid: Grid, chosen: Area | None, paper: Figure) -> None:
    low, high, stops = colour_scale(grid)
    layout = GEOMETRY | {"line_color": theme.MUTED, "linewidth": 0.9, "line_zorder": 2, "pitch_color": theme.PAPER}
    drawn = (
        VerticalPitch(half=True, pad_bottom=pitch.HALFWAY - UPRIGHT_FROM, **layout) if grid.upright else Pitch(**layout)
    )
    axes = paper.add_axes((0.01, 0.08, 0.87, 0.8))
    drawn.draw(axes)
    values, sides = (grid.values.T, SHAPE) if grid.upright else (grid.values, SHAPE[::-1])
    look: dict[str, Any] = {"origin": "lower", "extent": (0, sides[0], 0, sides[1])}
    colours = LinearSegmentedColormap.from_list("touchline", stops, 1024).with_extremes(bad=ground(grid))
    blend = "bilinear" if grid.smooth else "nearest"
    mesh = axes.imshow(values, colours, vmin=low, vmax=high, interpolation=blend, **look)
    if grid.levels:
        lines = axes.contour(values, grid.levels, colors=theme.INK, linewidths=0.5, **look)
        axes.clabel(lines, fmt=lambda level: f"{level:.0%}", fontsize=10)
    if chosen:
        left, bottom, right, top = chosen
        if grid.upright:
            left, bottom, right, top = bottom, left, top, right
        outline = Rectangle((left, bottom), right - left, top - bottom, fill=False, ec=theme.INK, lw=1.8, zorder=3)
        axes.add_patch(outline)
    bar = paper.colorbar(mesh, paper.add_axes((0.89, 0.2, 0.018, 0.56)), ticks=MaxNLocator(6))
    bar.outline.set_visible(False)
    bar.ax.tick_params(labelsize=10, length=0, labelcolor=theme.MUTED)
    if grid.percent:
        bar.ax.yaxis.set_major_formatter(PercentFormatter(1))
    finding = grid.finding[:1].upper() + grid.finding[1:]
    too_few = "Grey: too few to say" if ground(grid) == theme.TOO_FEW else ""
    write(paper, EDGE, 45, " · ".join(filter(None, [finding, grid.unit, too_few])), 11, ROOM, theme.MUTED)
    attack = "Attack ↑" if grid.upright else "Attack →"
    write(paper, 0.445 * (ROOM + 2 * EDGE), HEIGHT - 30, attack, 11, ROOM, theme.MUTED, align="center")
