"""Pitches on a page, and the PDF report, which is drawn only when asked for."""

from collections.abc import Callable

import streamlit as st
from plotly.graph_objects import Figure

from analytics import TouchlineError
from analytics.charts import theme
from analytics.store import club
from pages.shell import downloads
from pages.shell.text import plain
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
    if st.button("Club", key="club", type="tertiary", icon=":material/shield:"):
        _ask_club()


@st.dialog("Your club on reports")
def _ask_club() -> None:
    stored = club.read()
    with st.form("club_details", border=False):
        name = st.text_input("Club name", stored.name, club.LONGEST_NAME)
        colour = st.color_picker("Colour", stored.colour or theme.BLUE)
        if stored.crest:
            st.image(stored.crest, width=64)
        crest = st.file_uploader("Crest", ["png", "jpg", "jpeg", "webp", "gif"], max_upload_size=20)
        st.caption("They head every PDF from this server, whoever asks for it.")
        with st.container(horizontal=True):
            saved, cleared = st.form_submit_button("Save", type="primary"), st.form_submit_button("Remove all three")
    try:
        if saved:
            club.change(name, colour, crest.getvalue() if crest else None)
        elif cleared:
            club.change("", "", b"")
    except TouchlineError as error:
        st.warning(plain(error))
        return
    if saved or cleared:
        st.rerun()
