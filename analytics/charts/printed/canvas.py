"""Placing text and charts on a Matplotlib figure, in the dashboard's look. Lengths are points."""

import io
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from analytics.charts import theme
from analytics.charts.printed import fonts

LABEL = 7.0  # The size of a chart's text.
STYLE: Any = {
    "font.size": LABEL,
    "text.color": theme.INK,
    "text.parse_math": False,  # A name may have a dollar sign.
    "axes.axisbelow": True,
    "axes.labelcolor": theme.MUTED,
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    "grid.color": theme.FAINT,
    "grid.linewidth": 0.6,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.labelcolor": theme.INK,
    "ytick.labelcolor": theme.INK,
    "lines.solid_capstyle": "butt",
    "legend.frameon": False,
    "legend.borderaxespad": 0,
    "legend.columnspacing": 1.2,
    "legend.handlelength": 1.3,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.3,
}
type Box = tuple[float, float, float, float]  # Left, top, width and height, from the top left corner.

_turn = threading.RLock()  # Matplotlib's settings and font cache are shared between threads.


@contextmanager
def drawing() -> Iterator[None]:
    """Make and save figures inside this."""
    with _turn, matplotlib.rc_context(STYLE | {"font.family": fonts.usual_families()}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # The page itself says when a letter has no font.
        yield


def as_png(paper: Figure) -> bytes:
    image = io.BytesIO()
    paper.savefig(image, format="png", pil_kwargs={"compress_level": 2})
    return image.getvalue()


def write(
    paper: Figure,
    left: float,
    top: float,
    text: str,
    size: float,
    room: float,
    colour: str = theme.INK,
    bold: bool = False,
    align: str = "left",
) -> None:
    """One line of text, made smaller if it would not fit its `room`. `top` is its baseline."""
    text = " ".join(text.split())
    size *= min(1, room / (fonts.width_of(text, size, bold) or 1))
    x, y = _in_fractions(paper, (left, top, 0, 0)).p0
    weight = "bold" if bold else "normal"
    paper.text(x, y, text, size=size, color=colour, weight=weight, ha=align, family=fonts.families_for(text))


def place(paper: Figure, box: Box, draw: Callable[[Axes], None]) -> None:
    """Draw a chart so that it fits the box, with its labels and its legend."""
    room = _in_fractions(paper, box)
    axes = paper.add_axes(room.bounds)
    draw(axes)
    for text in axes.findobj(Text):
        text.set_fontfamily(fonts.families_for(text.get_text()))
    whole = axes.get_tightbbox()
    assert whole is not None
    overhang = whole.transformed(paper.transFigure.inverted()).get_points() - axes.get_position().get_points()
    axes.set_position(Bbox(room.get_points() - overhang))


def _in_fractions(paper: Figure, box: Box) -> Bbox:
    across, down = paper.get_size_inches() * 72
    left, top, width, height = box
    return Bbox.from_bounds(left / across, 1 - (top + height) / down, width / across, height / down)


def legend_above(axes: Axes) -> None:
    """Of everything that has a `label`, in one row."""
    _legend(axes, loc="lower left", bbox_to_anchor=(0, 1), ncols=10)


def legend_below(axes: Axes, columns: int = 10) -> None:
    """For pitches, so that two side by side start at the same height."""
    _legend(axes, loc="upper left", bbox_to_anchor=(0, 0), ncols=columns)


def _legend(axes: Axes, **where: Any) -> None:
    if axes.get_legend_handles_labels()[0]:
        axes.legend(**where)


def key(axes: Axes, label: str, colour: str, marker: str = "o", **look: Any) -> None:
    """An entry of the legend, for marks that vary in size or colour. Without a `marker` it is a line."""
    axes.plot([], [], color=colour, marker=marker, ms=5, ls="" if marker else "-", label=label, **look)
