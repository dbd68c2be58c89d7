"""Printed charts of a squad: its depth, ages and value by position, and its final place."""

from html import unescape
from typing import Any

import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analytics.charts import theme
from analytics.charts.printed.canvas import key, legend_above, legend_below
from analytics.charts.printed.pitches import draw_pitch
from analytics.charts.scatters import labels, padded
from analytics.charts.squads import BELOW, CONCERN, SOUND, depth_lists, value_rows
from analytics.queries.squad import PEAK_AGES, Squad

# Matplotlib's alignment for a name on each side of its dot.
ALIGNMENTS: dict[str, dict[str, Any]] = {
    "top center": {"ha": "center", "va": "bottom"},
    "bottom center": {"ha": "center", "va": "top"},
    "middle right": {"ha": "left", "va": "center"},
    "middle left": {"ha": "right", "va": "center"},
}
CLEAR_OF_LINES = {"fc": theme.GRASS, "lw": 0, "pad": 0.5}


def depth_chart(axes: Axes, found: Squad) -> None:
    field = draw_pitch(axes, upright_from=-3, spots=False)
    for position, x, y, lines, concern in depth_lists(found).rows():
        field.scatter(x, y, s=220, c=theme.ORANGE if concern else theme.BLUE, lw=0, ax=axes, zorder=2)
        field.text(x, y, position, axes, color=theme.PAPER, ha="center", va="center_baseline", weight="bold")
        field.text(x - BELOW, y, "\n".join(lines), axes, ha="center", va="top", bbox=CLEAR_OF_LINES)
    key(axes, SOUND, theme.BLUE)
    key(axes, CONCERN, theme.ORANGE)
    legend_below(axes)


def ages(axes: Axes, players: pl.DataFrame) -> None:
    points = players.select("age", "minutes", "player").drop_nulls()
    ranges = [padded(points["age"], 0.12), padded(points["minutes"])]
    axes.axvspan(PEAK_AGES[0] - 0.5, PEAK_AGES[1] + 0.5, color=theme.FAINT, alpha=0.6, lw=0, label="Peak years")
    axes.scatter(points["age"], points["minutes"], s=18, c=theme.BLUE, lw=0)
    for names in labels(points, ranges, points.height, ringed=False):
        for x, y, name in zip(names["x"], names["y"], names["text"], strict=True):
            axes.text(x, y, unescape(name), **ALIGNMENTS[names["textposition"]])
    axes.set(xlim=ranges[0], ylim=ranges[1], xlabel="Age at the season's end", ylabel="Minutes")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(axis="y")
    legend_above(axes)


def position_values(axes: Axes, found: Squad) -> None:
    values = value_rows(found)
    ours, others = values.filter("ours"), values.filter(~pl.col("ours"))
    axes.axvline(0, color=theme.LINE, lw=0.6)
    axes.scatter(others["position_value"], others["row"], s=16, c=theme.GREY, alpha=0.5, lw=0, label="Other teams")
    axes.scatter(ours["position_value"], ours["row"], s=50, c=theme.ORANGE, lw=0, label=found.team)
    axes.set_yticks(ours["row"], ours["position"])
    axes.set(ylim=(ours.height - 0.5, -0.5), xlabel="Value added per 90 minutes")
    axes.grid(axis="y")
    legend_above(axes)


def final_places(axes: Axes, chances: list[float]) -> None:
    places = range(1, len(chances) + 1)
    bars = axes.bar(places, chances, color=theme.BLUE)
    axes.bar_label(bars, [f"{chance:.0%}" if chance >= 0.005 else "" for chance in chances], padding=1)
    axes.set(xticks=places, xlabel="Final place", ylim=(0, 1.15 * max(chances)))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")
