"""A dataset that is damaged, or that another release built, is brought up to date before a page reads it."""

from functools import lru_cache

import streamlit as st

from analytics import Dataset
from analytics.build.first_use import needs_build
from analytics.build.runner import damaged_tables, is_outdated
from analytics.cli.jobs import Job
from analytics.store.supplied import is_supplied
from pages.shell import access, jobs
from pages.shell.text import plain


def is_ready(dataset: Dataset, on_data_page: bool) -> bool:
    """Whether the page can be drawn. If not, this shows why. The Data page stays open to take what is missing."""
    if not needs_build(dataset):
        return True
    damaged = tuple(damaged_tables(dataset))
    job = _attempt(dataset.name, dataset.manifest.built_at, damaged)
    if job.running:
        st.title("One moment")
        cause = "was built by another release of Touchline" if is_outdated(dataset) else "has a damaged table"
        st.write(f"Dataset “{plain(dataset.name)}” {cause}, and is being brought up to date.")
        jobs.progress(job)
        return False
    if job.failure:
        st.warning(plain(job.failure))
        with st.container(horizontal=True):
            st.button("Try again", on_click=_attempt.cache_clear)
            if on_data_page and any(map(is_supplied, damaged)) and access.on_own_computer():
                jobs.action("Go on without them", ("build", "--without-lost", "--dataset", dataset.name))
        return on_data_page or not is_outdated(dataset)
    return True


@lru_cache
def _attempt(name: str, _built_at: str, _damaged: tuple[str, ...]) -> Job:
    """One for each state of a dataset, so that a build that fails is not started again by every click."""
    return jobs.start(("build", "--dataset", name))
