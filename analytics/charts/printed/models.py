"""What moves xG, shot by shot, as shap draws it."""

import math

from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter
lazy import shap

from analytics.charts import theme
from analytics.charts.printed.canvas import as_png, drawing
from analytics.queries.explaining import explain
from analytics.store.dataset import Dataset

MOST_SHOTS = 2000  # More dots would hide each other.
COLOURS = LinearSegmentedColormap.from_list(
    "facts", [theme.BLUE, theme.SEQUENTIAL[2], theme.DIVERGING[1], theme.ORANGE]
)
ABOUT = (
    "Each dot is a shot, and its place is how far that factor moved its xG. Orange is further out, a wider view of the "
    "goal, a header, the weaker foot, a set piece, a more forward pass, a rebound, a challenge, a quicker attack, at "
    "home, pressed, or more defenders. Grey is unknown. Penalties are left out."
)


def beeswarm(dataset: Dataset) -> bytes | None:
    """A PNG of a sample of the shots, evenly spread. None if all are penalties."""
    situations = dataset.scan("chances").select("situation").collect().to_series()
    rows = (situations != "penalty").arg_true()
    if rows.is_empty():
        return None
    sample = explain(dataset)[rows.gather_every(math.ceil(len(rows) / MOST_SHOTS)).to_list()]
    with drawing():
        paper = Figure((11, 5.4), dpi=150, layout="constrained")
        axes = paper.add_subplot()
        look = {"color": COLOURS, "s": 9, "alpha": 0.8, "color_bar": False, "plot_size": None}
        shap.plots.beeswarm(sample, max_display=None, ax=axes, show=False, **look)
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{100 * value:z.3g}".replace("-", "−")))
        axes.set_xlabel("Change in the chance of scoring, in percentage points", size=11, color=theme.MUTED)
        axes.tick_params(labelsize=11, length=0)
        paper.suptitle("What moves xG, shot by shot", x=0.005, ha="left", size=14, weight="bold")
        paper.supxlabel(dataset.manifest.source, x=0.005, ha="left", size=8, color=theme.MUTED)
        return as_png(paper)
