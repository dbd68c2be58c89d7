"""Figures on a page, and their downloads as PNG or in a PDF report. Both are drawn only when asked for."""

from collections.abc import Callable

import streamlit as st
from plotly.graph_objects import Figure

from pages.shell import data, downloads
from pages.widgets import display
lazy from analytics.charts.printing import png


def pitch(figure: Figure, name: str, title: str, on_point: Callable[[str], None] | None = None, note: str = "") -> None:
    """As `display.chart`, with a PNG drawn for print. `title` heads it, and `note` is a caption in Markdown."""
    source = data.dataset().manifest.source

    def image() -> bytes:
        return png(figure, title, source)

    with st.container(gap="xxsmall"):
        # A legend that hid traces would make the screen differ from the PNG.
        legend = figure.to_dict()["layout"]["legend"] | {"itemclick": False, "itemdoubleclick": False}
        display.plot(figure.laid_out(legend=legend), name, on_point)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            display.download("PNG", image, f"{name}.png")
            if note:
                st.caption(note)


def report(subject: str, pdf: Callable[[], bytes]) -> None:
    """`pdf` runs outside the page's script, so it must bring its own dataset."""
    downloads.button("PDF report", pdf, "report.pdf", subject, type="primary", icon=":material/picture_as_pdf:")
