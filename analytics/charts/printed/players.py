"""A player on paper: percentiles as a pizza, and form."""

import math

import polars as pl
from matplotlib.axes import Axes
from matplotlib.text import Text
from mplsoccer import PyPizza

from analytics.charts import theme
from analytics.charts.players import GROUP_COLOURS, match_ticks
from analytics.charts.printed.canvas import LABEL, key, legend_above
from analytics.charts.printed.pitches import area
from analytics.metrics.labels import LABELS


def pizza(axes: Axes, traits: pl.DataFrame) -> None:
    """A slice for each row of `queries.player.traits`, as long as its percentile."""
    names = [f"{LABELS[trait].label}\n{LABELS[trait].text(value)}" for trait, value in traits["trait", "value"].rows()]
    colours = [GROUP_COLOURS[group] for group in traits["group"]]
    lines = {"straight_line_color": theme.PAPER, "straight_line_lw": 1, "last_circle_lw": 0, "other_circle_lw": 0}
    circle = axes.inset_axes((0, 0.125, 1, 0.75), projection="polar")
    baker = PyPizza(names, inner_circle_size=14, **lines)
    baker.make_pizza(
        traits["percentile"].to_list(),
        ax=circle,
        param_location=113,
        slice_colors=colours,
        value_bck_colors=colours,
        value_colors=[theme.ink_on(colour) for colour in colours],
        color_blank_space="same",
        blank_alpha=0.12,
        kwargs_slices={"edgecolor": theme.PAPER, "linewidth": 1, "zorder": 2},
        kwargs_params={"size": LABEL},
        kwargs_values={"size": LABEL, "weight": "bold", "bbox": {"boxstyle": "round,pad=0.2", "ec": theme.PAPER}},
    )
    for name, angle in zip(baker.get_param_texts(), baker.get_theta(), strict=True):
        _stand_upright(name, angle)
    axes.set_axis_off()
    for group in traits["group"].unique(maintain_order=True):
        key(axes, group, GROUP_COLOURS[group], "s")
    axes.legend(loc="upper left")


def _stand_upright(name: Text, angle: float) -> None:
    """Level, and leaning away from the pizza, so that long names keep clear of each other."""
    right, up = math.sin(angle), math.cos(angle)
    across = "center" if abs(right) < 0.1 else "left" if right > 0 else "right"
    down = "center" if abs(up) < 0.8 else "bottom" if up > 0 else "top"
    name.set(rotation=0, ha=across, va=down)


def form_chart(axes: Axes, matches: pl.DataFrame, ecom: float) -> None:
    """From `queries.player.form`. A dot's size is the minutes played."""
    rows = matches.drop_nulls("ecom").with_row_index("number", offset=1)
    axes.scatter(rows["number"], rows["ecom"], area(4 + rows["minutes"].sqrt()), theme.GREY, alpha=0.8, lw=0)
    key(axes, "A match", theme.GREY)
    axes.plot(rows["number"], rows["form"], color=theme.BLUE, lw=1.5, label=LABELS["form"].label)
    axes.axhline(ecom, color=theme.ORANGE, lw=0.9, ls=":", label="All of them")
    axes.set_xticks(*match_ticks(rows))
    axes.set_ylabel("ECOM")
    axes.grid(axis="y")
    legend_above(axes)
