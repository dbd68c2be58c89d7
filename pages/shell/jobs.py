"""Long work started from a page. It runs in a subprocess, once for all the browsers that are watching."""

import os
import threading
from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any

import streamlit as st

from analytics import dataset_names
from analytics.cli.jobs import Job
from analytics.errors import IN_DASHBOARD
from analytics.files.uploads import Upload
from pages.shell.text import plain
lazy from analytics.queries.what_if import load_kernels

Command = tuple[str, ...]
DEMO: Command = ("import", "--demo")
OPEN_DATA: Command = ("import", "--open-data")
DOING = {
    "import": "Importing",
    "link": "Linking",
    "position": "Placing",
    "build": "Building",
    "evaluate": "Studying",
    "remove": "Removing",
    "undo": "Undoing",
}

MOST_LINES = 6  # A longer outcome scrolls.

_jobs: dict[Hashable, Job] = {}
_starting = threading.Lock()


def start(command: Command, uploads: Sequence[Upload] = ()) -> Job:
    """Or join the same command, if it is running."""
    key = (command, hash(tuple(uploads))) if uploads else command
    with _starting:
        for ended in [other for other, job in _jobs.items() if job.uploads and not job.running]:
            del _jobs[ended]  # The browser that sent those files still has its job.
        if key not in _jobs or not _jobs[key].running:
            _jobs[key] = Job(*command, uploads=uploads)
        return _jobs[key]


@asynccontextmanager
async def first_start(_: object) -> AsyncIterator[None]:
    """An empty workspace gets the simulated league, which needs no network."""
    os.environ[IN_DASHBOARD] = "1"
    if dataset_names():  # What is slow to load is better loaded now than in the middle of a click.
        load_kernels()
        import_module("pandas")  # Streamlit reads durations with it.
    else:
        start(DEMO)
    yield


def button(label: str, command: Command, done: Callable[[], None] = lambda: None) -> None:
    """A button that gives way to its command's progress. `done` runs in the browsers that saw it finish."""
    job = _jobs.get(command)
    if job and job.running:
        progress(job, done)
        return
    if job and job.failure:
        st.error(plain(job.failure))

    def clicked() -> None:
        start(command)

    st.button(label, type="primary", on_click=clicked)


@st.fragment(run_every=0.5)
def progress(job: Job, done: Callable[[], None] = lambda: None) -> None:
    """A running job's bar. The page is drawn again when it ends."""
    if not job.running:
        if not job.failure:
            done()
        st.rerun()
    stage = f": {plain(job.stages[-1])}" if job.stages else ""
    st.progress(job.share_done, text=f"**{DOING[job.command]}**{stage} …")


def follow(command: Command, uploads: Sequence[Upload] = ()) -> None:
    """Start a command whose progress and outcome `activity` shows to this browser."""
    st.session_state["followed"] = [*(job for job in _followed() if job.running), start(command, uploads)]
    st.session_state["arriving"] = st.session_state["started"] = st.session_state["followed"][-1]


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
                progress(job)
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
    if job.outcome.dataset and not job.failure:
        st.query_params.from_dict({"dataset": job.outcome.dataset, "part": "report"})
    elif job.command in ("remove", "undo") and st.query_params.get("dataset") not in dataset_names():
        st.query_params.clear()
    st.rerun()


def _outcome(job: Job) -> None:
    """Green only if nothing was left out. An import's doubts are in its report."""
    outcome = job.outcome
    lines = [line for line in outcome.lines if not line.startswith("Doubtful")]
    show = st.error if outcome.failed else st.warning if outcome.skipped else st.success
    with st.container(height=220 if len(lines) > MOST_LINES else "content", border=False):
        show(plain("\n".join(lines)))
    if outcome.can_force and job is st.session_state.get("started"):
        forced = (job.command, "--replace", *job.arguments[1:])
        st.button("Replace anyway", f"force_{id(job)}", on_click=follow, args=(forced, job.uploads))
