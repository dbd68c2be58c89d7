"""Figures on a page, and their downloads as PNG or in a PDF report. Both are drawn only when asked for."""

import re
from collections.abc import Callable

import streamlit as st
from plotly.graph_objects import Figure

from pages.widgets import data, display


def pitch(figure: Figure, name: str, title: str, on_point: Callable[[str], None] | None = None, note: str = "") -> None:
    """As `display.chart`. `title` heads the PNG, and `note` is a caption in Markdown."""
    source = data.dataset().manifest.source

    def image() -> bytes:
        from analytics.charts.printing import png  # It loads matplotlib.

        return png(figure, title, source)

    with st.container(gap="xxsmall"):
        display.chart(figure, name, on_point)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            display.download("PNG", image, f"{name}.png")
            if note:
                st.caption(note)


def report(subject: str, pdf: Callable[[], bytes]) -> None:
    """`pdf` runs outside the page's script, so it must bring its own dataset."""
    name = re.sub(r"\W+", "-", subject).strip("-")[:80]
    icon = ":material/picture_as_pdf:"
    st.download_button(
        "PDF report",
        pdf,
        display.file_name(f"{name or 'report'}.pdf"),
        "application/pdf",
        "report-pdf",
        on_click="ignore",
        type="primary",
        icon=icon,
    )
