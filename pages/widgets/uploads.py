"""The ways in for a user's own files: an upload, or on their own computer, a path."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import streamlit as st

from analytics import TouchlineError
from analytics.build.preview import sample_tables
from analytics.store.dataset import readable_datasets
from analytics.store.workspace import dataset_folder
from pages.shell import access, jobs
from pages.shell.text import plain
from pages.widgets import preview as table_preview
from pages.widgets.preview import Trial


@dataclass(frozen=True)
class Offer:
    """What the user is about to import."""

    command: jobs.Command
    ready: bool
    trial: Trial | None  # If there are tables among the files.


def matches() -> Offer:
    """Works without any dataset. Give the result to `preview`, where there is more room."""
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
        trial = _trial(name.strip() if name else None)
        offer = Offer(command, given and named and not (trial and trial.fruitless), trial)
        with choice:
            _submit("Import", "matches", command, offer.ready, trial)
        if trial:
            st.caption(":material/arrow_downward: The preview below shows how your table is understood.")
    return offer


def preview(offer: Offer) -> None:
    if offer.trial:
        button = partial(_submit, "Import as shown", "matches", offer.command, offer.ready, offer.trial, "previewed")
        table_preview.show(offer.trial, button)


def _trial(dataset: str | None) -> Trial | None:
    """The trial reading of the given tables. It lasts, with its corrections, while they stay the same."""
    files, path = st.session_state.get(_key("matches", "files")) or [], _typed_path("matches")
    given = [file.file_id for file in files], path, _changed_at(path)
    if st.session_state.get("trial_of") != given:
        sample = sample_tables([(file.name, file.getvalue()) for file in files], path) if files or path else None
        st.session_state["trial"] = Trial(sample) if sample and sample.files else None
        st.session_state["trial_of"] = given
    if trial := st.session_state["trial"]:
        trial.refresh(dataset)
    return trial


def _changed_at(path: Path | None) -> float | None:
    try:
        return path.stat().st_mtime if path else None
    except OSError, ValueError:
        return None


def outside_tables(dataset: str) -> None:
    given = _given("tables", "Ratings, market values, Elo or odds, as CSV, Excel or zip")
    _submit("Link", "tables", ("link", f"--dataset={dataset}"), given)


def _key(kind: str, way: str) -> str:
    """New keys empty the boxes once their files are on their way."""
    return f"{way}_{kind}_{st.session_state.get(f'sent_{kind}', 0)}"


def _given(kind: str, label: str) -> bool:
    with st.container(key=f"upload_{kind}"):
        files = st.file_uploader(label, accept_multiple_files=True, key=_key(kind, "files"))
    if not access.on_own_computer():
        return bool(files)
    with st.container(key=f"path_{kind}"):
        hint = "A folder, file or zip. Best for a whole season"
        typed = st.text_input("Or a path on this computer", key=_key(kind, "path"), placeholder=hint, live=True)
    return bool(files or typed.strip())


def _typed_path(kind: str) -> Path | None:
    typed = st.session_state.get(_key(kind, "path"), "") if access.on_own_computer() else ""
    text = typed.strip().strip("\"'")  # A path that is copied from a file manager may come in quotes.
    with suppress(RuntimeError):  # A half-typed "~a" is nobody's home.
        return Path(text).expanduser() if text else None
    return Path(text)


def _submit(
    label: str, kind: str, command: jobs.Command, ready: bool, trial: Trial | None = None, key: str | None = None
) -> None:
    def send() -> None:
        files, path = st.session_state[_key(kind, "files")], _typed_path(kind)
        try:
            if trial:  # The import then finds the answers by each table's header.
                trial.reader.remember(None)
        except TouchlineError as error:
            st.toast(plain(error), duration="long")
            return
        if files or path:
            paths = [str(path)] if path else []
            jobs.follow((*command, "--", *paths), [(file.name, file.getvalue()) for file in files])
        st.session_state[f"sent_{kind}"] = st.session_state.get(f"sent_{kind}", 0) + bool(files)

    st.button(label, f"send_{key or kind}", type="primary", on_click=send, disabled=not ready)
