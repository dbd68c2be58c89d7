"""The ways in for a user's own files: an upload, or on his own computer, a path."""

from pathlib import Path

import streamlit as st

from analytics import TouchlineError
from analytics.store.dataset import readable_datasets
from analytics.store.workspace import dataset_folder
from pages.widgets import jobs
from pages.widgets.text import plain


def matches() -> None:
    """Works without any dataset."""
    with st.container(border=True):
        ways, choice = st.container(), st.container(horizontal=True, vertical_alignment="bottom")
        name = choice.selectbox(
            "Into dataset",
            [dataset.name for dataset in readable_datasets() if not dataset.manifest.simulated],
            index=None,
            placeholder="Automatic, or type a new name",
            accept_new_options=True,
            help="Left empty, the matches join the dataset that has their provider, or start a new one.",
            key="destination",
            width=280,
        )
        command = ("import", *([f"--dataset={name.strip()}"] if name else []))
        try:
            dataset_folder(name.strip() if name else "any")
            named = True
        except TouchlineError as error:
            st.warning(plain(error))
            named = False
        with ways:
            given = _given("matches", "Match files or zips")
        with choice:
            _submit("Import", "matches", command, given and named)


def outside_tables(dataset: str) -> None:
    given = _given("tables", "Ratings, market values, Elo or odds, as CSV, Excel or zip")
    _submit("Link", "tables", ("link", f"--dataset={dataset}"), given)


def _key(kind: str, way: str) -> str:
    """New keys empty the boxes once their files are on their way."""
    return f"{way}_{kind}_{st.session_state.get(f'sent_{kind}', 0)}"


def _given(kind: str, label: str) -> bool:
    with st.container(key=f"upload_{kind}"):
        files = st.file_uploader(label, accept_multiple_files=True, key=_key(kind, "files"))
    if not jobs.on_own_computer():
        return bool(files)
    with st.container(key=f"path_{kind}"):
        hint = "A folder, file or zip. Best for a whole season"
        typed = st.text_input("Or a path on this computer", key=_key(kind, "path"), placeholder=hint, live=True)
    return bool(files or typed.strip())


def _submit(label: str, kind: str, command: jobs.Command, ready: bool) -> None:
    def send() -> None:
        files = st.session_state[_key(kind, "files")]
        typed = st.session_state.get(_key(kind, "path"), "") if jobs.on_own_computer() else ""
        # A path that is copied from a file manager may come in quotes.
        paths = [str(Path(text).expanduser()) for text in [typed.strip().strip("\"'")] if text]
        if files or paths:
            jobs.follow((*command, "--", *paths), [(file.name, file.getvalue()) for file in files])
        st.session_state[f"sent_{kind}"] = st.session_state.get(f"sent_{kind}", 0) + bool(files)

    st.button(label, f"send_{kind}", type="primary", on_click=send, disabled=not ready)
