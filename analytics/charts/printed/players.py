"""A player on paper: percentiles as a pizza, value added, a keeper's goal mouth, and form."""

import math

import polars as pl
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from mplsoccer import PyPizza

from analytics.charts import theme
from analytics.charts.players import match_ticks
from analytics.charts.printed.canvas import LABEL, key, legend_above
from analytics.charts.printed.pitches import area
from analytics.charts.profiles import FRAME, NINTH_HEIGHT, NINTH_WIDTH, ninth_cells, value_colours, wrapped
from analytics.metrics.labels import LABELS


def pizza(axes: Axes, slices: pl.DataFrame) -> None:
    """Each of `charts.profiles.slices`, as long as its percentile."""
    names = ["\n".join([*wrapped(measure), written]) for measure, written in slices["measure", "written"].rows()]
    colours = slices["colour"].to_list()
    lines = {"straight_line_color": theme.PAPER, "straight_line_lw": 1, "last_circle_lw": 0, "other_circle_lw": 0}
    circle = axes.inset_axes((0.18, 0.2, 0.64, 0.64), projection="polar")
    baker = PyPizza(names, inner_circle_size=14, **lines)
    baker.make_pizza(
        slices["trait_percentile"].to_list(),
        ax=circle,
        param_location=117,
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
    for group, colour in slices["group", "colour"].unique(maintain_order=True).rows():
        key(axes, group, colour, "s")
    axes.legend(loc="lower center", ncols=3)


def _stand_upright(name: Text, angle: float) -> None:
    """Level, and leaning away from the pizza, so that long names keep clear of each other."""
    right, up = math.sin(angle), math.cos(angle)
    across = "center" if abs(right) < 0.1 else "left" if right > 0 else "right"
    down = "center" if abs(up) < 0.8 else "bottom" if up > 0 else "top"
    name.set(rotation=0, ha=across, va=down)


def value_bars(axes: Axes, values: pl.DataFrame) -> None:
    """The value added of `queries.profile.profile`, each with its 90% range."""
    rows = range(values.height)
    axes.barh(rows, values["value"], 0.62, color=value_colours(values))
    axes.hlines(rows, values["low"], values["high"], theme.GREY, lw=1.2)
    axes.axvline(0, color=theme.INK, lw=0.6)
    axes.set_yticks(rows, [f"{category}  {written}" for category, written in values["category", "written"].rows()])
    axes.set(ylim=(values.height - 0.5, -0.5), xlabel="Goals per 90, against the average, with 90% ranges")
    axes.locator_params("x", nbins=5)
    axes.grid(axis="x")


def goal_mouth(axes: Axes, ninths: pl.DataFrame) -> None:
    for x, y, fill, margin, tally in ninth_cells(ninths).select("x", "y", "fill", "margin", "tally").rows():
        axes.add_patch(Rectangle((x, y), NINTH_WIDTH, NINTH_HEIGHT, fc=fill, ec=theme.PAPER, lw=1.2))
        centre = x + NINTH_WIDTH / 2, y + NINTH_HEIGHT / 2
        axes.text(*centre, f"{margin}\n{tally}", color=theme.ink_on(fill), size=8, ha="center", va="center")
    axes.plot(*FRAME, color=theme.INK, lw=3, clip_on=False)
    axes.margins(0)
    axes.set_aspect("equal", anchor="N")
    axes.set_axis_off()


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
