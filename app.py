"""The dashboard's entry point: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages.sections import notes
from pages.shell import access, downloads, frame, jobs

PAGES = {  # Address → title. Each page is the file of its address's name.
    "overview": "Overview",
    "match": "Match",
    "shots": "Shots",
    "opponent": "Opponent",
    "rankings": "Rankings",
    "player": "Player",
    "shortlist": "Shortlist",
    "maps": "Pitch maps",
    "teams": "Teams",
    "styles": "Styles",
    "models": "Models",
    "data": "Data",
}


def main() -> None:
    st.set_page_config(layout="wide", page_icon=frame.ICON)
    pages = [st.Page(f"pages/{path}.py", title=title, url_path=path) for path, title in PAGES.items()]
    frame.show(st.navigation(pages, position="hidden"), pages)


# A callable, so that a link to any page works on a server that has only just started.
app = st.App(
    main,
    lifespan=jobs.first_start,
    routes=[*downloads.ROUTES, *notes.ROUTES],
    middleware=[Middleware(access.Gate)],
    on_script_error=frame.show_error,
)
