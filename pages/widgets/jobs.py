"""Long work started from a page. It runs in a subprocess, once for all the browsers that are watching."""

import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import streamlit as st

from analytics import dataset_names
from analytics.launch import Job
from pages.widgets.text import plain

Command = tuple[str, ...]
DEMO: Command = ("import", "--demo")
OPEN_DATA: Command = ("import", "--open-data")

_jobs: dict[Command, Job] = {}
_starting = threading.Lock()


def start(command: Command) -> None:
    with _starting:
        if command not in _jobs or not _jobs[command].running:
            _jobs[command] = Job(*command)


@asynccontextmanager
async def first_start(_: object) -> AsyncIterator[None]:
    """An empty workspace gets the simulated league, which needs no network."""
    if not dataset_names():
        start(DEMO)
    yield


def button(label: str, command: Command, done: Callable[[], None] = lambda: None) -> None:
    """A button that runs the command and then shows its progress. `done` runs in the browsers that saw it finish."""
    job = _jobs.get(command)
    if job and job.running:
        _progress(job, done)
        return
    if job and job.failure:
        st.error(plain(job.failure))
    st.button(label, type="primary", on_click=start, args=(command,))


@st.fragment(run_every=0.5)
def _progress(job: Job, done: Callable[[], None]) -> None:
    if not job.running:
        if not job.failure:
            done()
        st.rerun()
    st.progress(job.share_done, text=plain(job.lines[-1] if job.lines else "Starting") + " …")
