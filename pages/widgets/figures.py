"""Pitches on a page, and the PDF report, which is drawn only when asked for."""

from collections.abc import Callable

import streamlit as st
from plotly.graph_objects import Figure

from pages.shell import downloads
from pages.widgets import display


def pitch(figure: Figure, name: str, title: str, on_point: Callable[[str], None] | None = None, note: str = "") -> None:
    """As `display.chart`, but `title` is the PNG's whole heading, and `note` a caption in Markdown."""
    with st.container(gap="xxsmall"):
        display.plot(figure, name, on_point)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            downloads.picture_button(name, title)
            if note:
                st.caption(note)


def report(subject: str, pdf: Callable[[], bytes]) -> None:
    """`pdf` runs outside the page's script, so it must bring its own dataset."""
    downloads.button("PDF report", pdf, "report.pdf", subject, type="primary", icon=":material/picture_as_pdf:")
