"""Printed pitches: shots, passes, moves and values by zone."""

from typing import Any

import polars as pl
from matplotlib.axes import Axes
from mplsoccer import Pitch, VerticalPitch

from analytics.charts import theme
from analytics.charts.passes import ENDING_LOOKS
from analytics.charts.pitches import SHOT_VIEW, legs_of, move_name, shot_size
from analytics.charts.printed.canvas import key, legend_below
from analytics.football import pitch

POINTS_PER_PIXEL = 0.6  # From a mark's size on screen to its size on paper.
CAPTION_Y = -3.2  # Metres: the line of text under a pitch.
GEOMETRY: dict[str, Any] = {
    "pitch_type": "custom",
    "pitch_length": pitch.LENGTH,
    "pitch_width": pitch.WIDTH,
    "goal_type": "box",
}


def draw_pitch(axes: Axes, upright_from: float | None = None, direction: str = "Attack →", spots: bool = True) -> Pitch:
    """An empty pitch, to draw on in metres. Upright, it shows the attack from that x on."""
    look = GEOMETRY | {"line_color": theme.LINE, "linewidth": 0.7, "line_zorder": 0.9, "spot_scale": 0.002 * spots}
    if upright_from is None:
        field = Pitch(pad_left=2.5, pad_right=2.5, pad_top=1, pad_bottom=6, **look)
        field.draw(axes)
        field.text(pitch.HALFWAY, CAPTION_Y, direction, axes, color=theme.MUTED, ha="center", va="center")
    else:
        field = VerticalPitch(pad_left=1, pad_right=1, pad_top=2.5, pad_bottom=-upright_from, **look)
        field.draw(axes)
        field.text(pitch.LENGTH - 2, pitch.WIDTH - 1, "Attack ↑", axes, color=theme.MUTED, va="center")
    field.polygon([_corners(0, 0, pitch.LENGTH, pitch.WIDTH)], axes, fc=theme.GRASS, zorder=0)
    axes.set_anchor("N")
    return field


def _corners(x: float, y: float, end_x: float, end_y: float) -> list[tuple[float, float]]:
    return [(x, y), (end_x, y), (end_x, end_y), (x, end_y)]


def area(pixels: Any) -> Any:
    """Matplotlib's size for a dot that is so many pixels across on screen."""
    return (POINTS_PER_PIXEL * pixels) ** 2


def arrows(field: Pitch, axes: Axes, legs: pl.DataFrame, colour: str, width: float = 1, opacity: float = 1) -> None:
    """An arrow for each row's x, y, end_x and end_y."""
    ends = legs.select("x", "y", "end_x", "end_y").drop_nulls().to_numpy().T
    head = {"headwidth": 4, "headlength": 5, "headaxislength": 5}
    field.arrows(*ends, ax=axes, color=colour, width=width, alpha=opacity, **head)


def shot_dots(field: Pitch, axes: Axes, shots: pl.DataFrame, colour: str, goal: bool) -> None:
    """Bigger is better, and a goal has a rim."""
    shots = shots.drop_nulls(["x", "y", "xg"]).filter(goal=goal)
    look = {"c": colour, "ec": theme.INK if goal else theme.PAPER, "lw": 0.6, "alpha": 0.9 if goal else 0.4}
    field.scatter(shots["x"], shots["y"], s=area(shot_size(shots["xg"])), ax=axes, zorder=2 + goal, **look)


def shot_keys(axes: Axes, missed: str, scored: str) -> None:
    key(axes, "No goal", missed, alpha=0.4, mew=0)
    key(axes, "Goal", scored, mec=theme.INK, mew=0.6)
    legend_below(axes)


def shot_map(axes: Axes, shots: pl.DataFrame, missed: str = theme.GREY, scored: str = theme.ORANGE) -> None:
    field = draw_pitch(axes, upright_from=SHOT_VIEW - 1)
    shot_dots(field, axes, shots, missed, goal=False)
    shot_dots(field, axes, shots, scored, goal=True)
    shot_keys(axes, missed, scored)


def zone_map(axes: Axes, cells: pl.DataFrame, direction: str = "Attack →") -> None:
    """`cells` are as `charts.pitches.zone_map` takes them."""
    field = draw_pitch(axes, direction=direction, spots=False)
    for x, y, end_x, end_y, fill, text in cells.select("x", "y", "end_x", "end_y", "fill", "text").rows():
        field.polygon([_corners(x, y, end_x, end_y)], axes, fc=fill, ec=theme.PAPER, lw=0.4, zorder=0.5)
        field.text((x + end_x) / 2, (y + end_y) / 2, text, axes, color=theme.ink_on(fill), ha="center", va="center")


def pass_map(axes: Axes, passes: pl.DataFrame) -> None:
    """Passes coloured by how their moves ended."""
    field = draw_pitch(axes)
    for ending, (colour, opacity) in reversed(ENDING_LOOKS.items()):
        if (some := passes.filter(ended=ending).drop_nulls(["x", "y"])).height:
            _passes(field, axes, some, colour, opacity)
            key(axes, ending, colour, marker="", alpha=opacity)
    legend_below(axes)


def passer_map(axes: Axes, passes: pl.DataFrame) -> None:
    """Up to three players' passes, a colour each."""
    field = draw_pitch(axes)
    for theirs, colour in zip(passes.partition_by("player_id"), theme.TRIO, strict=False):
        _passes(field, axes, theirs, colour, 0.85)
        key(axes, theirs["player"][0], colour, marker="")
    legend_below(axes, columns=1)


def _passes(field: Pitch, axes: Axes, passes: pl.DataFrame, colour: str, opacity: float) -> None:
    arrows(field, axes, passes, colour, 0.9, opacity)
    field.scatter(passes["x"], passes["y"], s=area(7), c=colour, alpha=opacity, lw=0, ax=axes)


def typical_move_map(axes: Axes, moves: list[dict[str, Any]]) -> None:
    field = draw_pitch(axes)
    for move, colour in zip(moves, theme.TRIO, strict=False):
        arrows(field, axes, legs_of(move), colour, 1.1)
        field.scatter(move["x"][0], move["y"][0], s=area(9), c=colour, lw=0, ax=axes)
        key(axes, move_name(move), colour, marker="")
    legend_below(axes, columns=1)
