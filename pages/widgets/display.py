"""Tables, charts and downloads as the pages show them."""

from collections.abc import Callable

import streamlit as st
from plotly.graph_objects import Figure

from analytics.metrics.labels import LABELS
from pages.shell import browser, downloads, layout, view
from pages.shell.downloads import button as download
from pages.widgets.tables import table

__all__ = ["ROW_HEIGHT", "chart", "download", "explained", "plot", "table"]

ROW_HEIGHT = 32
LEGEND_ROW = 14  # Pixels to spare, in case a legend wraps.
OnPoint = Callable[[str], None]


def chart(figure: Figure, name: str, on_point: OnPoint | None = None, across: int = 2, title: str = "") -> None:
    """A `plot` with its PNG, which is headed by `title` and by what the view is about."""
    with st.container(gap=None):
        plot(figure, name, on_point, across)
        heading = title or name.replace("-", " ").replace("_", " ").capitalize()
        downloads.picture_button(name, " · ".join(filter(None, [heading, view.subject()])))


def plot(figure: Figure, name: str, on_point: OnPoint | None = None, across: int = 2) -> None:
    """With `on_point`, a click or tap on a marker calls it with the marker's id. `across` such charts would fill a row.

    Streamlit draws a chart, sets its width, and draws it again if that differs. So it is set here as it will be in a
    wide window. That changes the figure, so it must not be one that `data.ask` remembers.
    """
    if on_point:
        browser.on_point(name, on_point)
    figure.update_layout(width=layout.column_width(across), meta={"name": name, "clickable": bool(on_point)})
    if layout.narrow():
        _trim_spare_height(figure)
    config = {"displayModeBar": False, "doubleClick": False, "showTips": False}
    st.plotly_chart(figure, theme=None, config=config, key=f"chart_{name}")


def _trim_spare_height(figure: Figure) -> None:
    """A pitch keeps its proportions, so a narrow one needs less height."""
    about = figure.layout
    x, y = about.xaxis, about.yaxis
    if y.scaleanchor and x.range and y.range:
        shape = abs((y.range[1] - y.range[0]) / (x.range[1] - x.range[0]))
        needed = about.width * shape + about.margin.t + about.margin.b + LEGEND_ROW
        about.height = min(about.height, round(needed))


def explained(*names: str) -> str:
    return " ".join(f"**{LABELS[name].label}:** {LABELS[name].about}" for name in names)
