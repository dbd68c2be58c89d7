"""The dashboard's entry point: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages.sections import notes, tagging
from pages.shell import access, downloads, frame, jobs
from pages.widgets import video

MENU = {  # Group → address → title. Each page is the file of its address's name.
    "": {"overview": "Overview"},
    "Coach": {"match": "Match", "shots": "Shots", "opponent": "Opponent", "tag": "Tag"},
    "Scout": {"rankings": "Rankings", "player": "Player", "shortlist": "Shortlist"},
    "Analyst": {
        "squad": "Squad",
        "maps": "Pitch maps",
        "teams": "Teams",
        "styles": "Styles",
        "models": "Models",
        "data": "Data",
    },
}
PAGES = {path: title for group in MENU.values() for path, title in group.items()}


def main() -> None:
    st.set_page_config(layout="wide", page_icon=frame.ICON)
    menu = {
        name: [st.Page(f"pages/{path}.py", title=title, url_path=path) for path, title in group.items()]
        for name, group in MENU.items()
    }
    frame.show(st.navigation(menu, position="hidden"), menu)


# A callable, so that a link to any page works on a server that has only just started.
app = st.App(
    main,
    lifespan=jobs.first_start,
    routes=[*downloads.ROUTES, *notes.ROUTES, *tagging.ROUTES, *video.ROUTES],
    middleware=[Middleware(access.Gate)],
    on_script_error=frame.show_error,
)
