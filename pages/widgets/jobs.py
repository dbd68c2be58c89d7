"""Long work started from a page. It runs in a subprocess, once for all the browsers that are watching."""

import os
import threading
from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any

import streamlit as st

from analytics import dataset_names
from analytics.errors import IN_DASHBOARD
from analytics.jobs import Job, Upload
from analytics.launch import is_private
from pages.widgets.text import plain

Command = tuple[str, ...]
DEMO: Command = ("import", "--demo")
OPEN_DATA: Command = ("import", "--open-data")
DOING = {"import": "Importing", "link": "Linking", "build": "Building", "evaluate": "Studying", "remove": "Removing"}

_jobs: dict[Hashable, Job] = {}
_starting = threading.Lock()


def on_own_computer() -> bool:
    """Only then may a visitor read the server's folders, or delete anything."""
    return is_private(st.get_option("server.address"), st.context.headers)


def start(command: Command, uploads: Sequence[Upload] = ()) -> Job:
    """Or join the same command, if it is running."""
    key = (command, hash(tuple(uploads))) if uploads else command
    with _starting:
        if key not in _jobs or not _jobs[key].running:
            _jobs[key] = Job(*command, uploads=uploads)
        return _jobs[key]


@asynccontextmanager
async def first_start(_: object) -> AsyncIterator[None]:
    """An empty workspace gets the simulated league, which needs no network."""
    os.environ[IN_DASHBOARD] = "1"
    if dataset_names():  # What is slow to load is better loaded now than in the middle of a click.
        import_module("analytics.xg.what_if").load_kernels()
        import_module("pandas")  # Streamlit reads durations with it.
    else:
        start(DEMO)
    yield


def button(label: str, command: Command, done: Callable[[], None] = lambda: None) -> None:
    """A button that gives way to its command's progress. `done` runs in the browsers that saw it finish."""
    job = _jobs.get(command)
    if job and job.running:
        _progress(job, done)
        return
    if job and job.failure:
        st.error(plain(job.failure))

    def clicked() -> None:
        start(command)

    st.button(label, type="primary", on_click=clicked)


@st.fragment(run_every=0.5)
def _progress(job: Job, done: Callable[[], None]) -> None:
    if not job.running:
        if not job.failure:
            done()
        st.rerun()
    stage = f": {plain(job.lines[-1])}" if job.lines else ""
    st.progress(job.share_done, text=f"**{DOING[job.command]}**{stage} …")


def follow(command: Command, uploads: Sequence[Upload] = ()) -> None:
    """Start a command whose progress and outcome `activity` shows to this browser."""
    st.session_state["followed"] = [*(job for job in _followed() if job.running), start(command, uploads)]
    st.session_state["arriving"] = st.session_state["followed"][-1]


def action(label: str, command: Command, **options: Any) -> None:
    """A button for pages that show `activity`: it calls `follow`."""
    busy = command in _jobs and _jobs[command].running
    st.button(label, on_click=follow, args=(command,), disabled=busy, **options)


def _followed() -> list[Job]:
    return st.session_state.get("followed", [])


def activity() -> None:
    """Everyone's running commands, and the outcome of those that this browser has seen running."""
    running = [job for job in list(_jobs.values()) if job.running]
    st.session_state["followed"] = list(dict.fromkeys([*_followed(), *running]))
    with st.container(key="activity"):
        for job in _followed():
            if job.running:
                _progress(job, lambda: None)
            else:
                _arrive(job)
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    _outcome(job)
                    st.button("Close", f"close_{id(job)}", type="tertiary", on_click=_forget, args=(job,))


def _forget(job: Job) -> None:
    st.session_state["followed"] = [other for other in _followed() if other is not job]


def _arrive(job: Job) -> None:
    """Whoever started an import goes on to its report. A deleted dataset leaves the address."""
    if st.session_state.get("arriving") is not job:
        return
    del st.session_state["arriving"]
    names, summary = dataset_names(), job.output.partition("\n")[0]
    if job.command == "import" and (into := [name for name in names if f"dataset {name!r}" in summary]):
        st.query_params.from_dict({"dataset": into[0], "part": "report"})
    elif job.command == "remove" and st.query_params.get("dataset") not in names:
        st.query_params.clear()
    st.rerun()


def _outcome(job: Job) -> None:
    lines = job.output.splitlines()
    if job.failure:
        st.error(plain(job.failure))
    elif job.command == "evaluate":
        st.success("The studies are done. Their results are on the Models page.")
    elif job.command == "import":  # Its report has the rest.
        st.success(plain("\n".join(line for line in lines if not line.startswith(("Doubtful", "Skipped")))))
    else:
        (st.warning if any(line.startswith("Skipped") for line in lines) else st.success)(plain(job.output))
