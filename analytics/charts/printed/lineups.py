"""A printed line-up."""

import polars as pl
from matplotlib.axes import Axes

from analytics.charts import theme
from analytics.charts.lineups import BELOW, captions
from analytics.charts.printed.pitches import area, draw_pitch


def lineup(axes: Axes, eleven: pl.DataFrame, colour: str = theme.BLUE) -> None:
    """`eleven` is as `charts.lineups.lineup` takes it."""
    field = draw_pitch(axes, upright_from=-5)
    field.scatter(eleven["x"], eleven["y"], s=area(22), c=colour, lw=0, ax=axes, zorder=2)
    for (x, y, position), lines in zip(eleven.select("x", "y", "position").rows(), captions(eleven), strict=True):
        field.text(x, y, position or "", axes, color=theme.ink_on(colour), size=5.5, ha="center", va="center_baseline")
        field.text(x - BELOW - 0.5, y, "\n".join(lines), axes, size=6.5, ha="center", va="top", linespacing=1)
