"""The workspace's datasets, and what can be done to one: study it, build it again, take matches out, delete it."""

from datetime import date, datetime

import polars as pl
import streamlit as st

from analytics import Dataset, TouchlineError, dataset_names
from analytics.evaluation.studies import stored_results
from analytics.queries.search import index, search
from analytics.store import removal
from analytics.store.dataset import open_dataset, readable_datasets
from analytics.store.workspace import workspace
from pages.shell import access, data, jobs, view
from pages.shell.text import plain
from pages.widgets import display

MOST_FOUND = 8


def full_build(**options: str) -> None:
    jobs.action("Build in full", ("build", "--full", "--dataset", data.dataset().name), **options)


def _summary(dataset: Dataset) -> dict[str, object]:
    return {
        "dataset": dataset.name,
        "provider": dataset.manifest.provider,
        "matches": dataset.manifest.matches,
        "built": date.fromisoformat(dataset.manifest.built_at[:10]),
    }


def datasets() -> None:
    st.header("Datasets", anchor=False)
    readable = readable_datasets()
    rows = pl.DataFrame(map(_summary, readable))
    display.table(rows, rows.columns, "datasets", lambda row: view.go(dataset=row["dataset"], part="manage"))
    for name in sorted(set(dataset_names()) - {dataset.name for dataset in readable}):
        try:
            open_dataset(name)
        except TouchlineError as error:
            st.warning(plain(error))
            if access.on_own_computer():
                _delete(name)
    if access.on_own_computer():
        st.caption(f"They are stored in {plain(workspace())}.")


def manage() -> None:
    name = data.dataset().name
    results, current = data.ask(stored_results)
    with st.grid(2, min_column_width=360, gap="medium"):
        with st.container(border=True, height="stretch"):
            st.subheader("Test the models", anchor=False)
            state = "are up to date" if current else "ran before the last change" if results else "have not run yet"
            st.write(f"The studies measure xG and pass values on this dataset. They {state}.")
            with st.container(horizontal=True, vertical_alignment="center"):
                jobs.action("Run the studies", ("evaluate", "--dataset", name))
                if results:
                    view.link("See the results →", "models")
        with st.container(border=True, height="stretch"):
            st.subheader("Build again", anchor=False)
            st.write("Fit every model afresh. Links, corrections and shortlists stay, and the pages work meanwhile.")
            full_build(key="rebuild")
        if not access.on_own_computer():
            st.caption("Matches and datasets can be removed only on the server itself.")
            return
        with st.container(border=True, height="stretch"):
            _remove_matches(name)
        with st.container(border=True, height="stretch"):
            st.subheader("Delete the dataset", anchor=False)
            st.write("The files that you imported are not touched.")
            _delete(name)


def undo() -> None:
    """To undo a dataset's first import deletes the dataset, which only a local visitor may do."""
    dataset = data.dataset()
    if not dataset.manifest.changes:
        return
    last = dataset.manifest.changes[-1]
    if last.before is None and not access.on_own_computer():
        return
    when = datetime.fromisoformat(last.at)
    question = f"Undo {last.what} of {when.day} {when:%B}, {when:%H:%M} UTC, in “{dataset.name}”?"
    question += " That import made the dataset, so the dataset goes too." if last.before is None else ""
    command = ("undo", "--dataset", dataset.name)
    _confirmed(f"Undo {last.what}", question, "Undo it", command, f"undo_{when:%j%H%M%S%f}")


def _confirmed(label: str, question: str, answer: str, command: jobs.Command, key: str) -> None:
    """Each question has its own key, so that a second click cannot answer another."""

    def confirm() -> None:
        st.session_state[key] = False
        jobs.follow(command)

    with st.popover(label, key=key, on_change="rerun"):
        st.write(plain(question))
        st.button(answer, f"{key}_confirmed", type="primary", on_click=confirm)


def _delete(name: str) -> None:
    question = f"Delete dataset “{name}”, with {removal.at_stake(name)}? This cannot be undone."
    command = ("remove", "--dataset", name, "--yes")
    _confirmed(f"Delete “{plain(name)}”", question, "Delete for good", command, f"delete_{name}")


def _remove_matches(name: str) -> None:
    st.subheader("Remove a match", anchor=False)
    typed = st.text_input("Find it by its teams", key="find_match", type="search", live=True)
    if not typed.strip():
        st.caption("To correct a match, just import its file again.")
        return
    found = search(data.ask(index), typed).filter(kind="match")
    if not 0 < found.height <= MOST_FOUND:
        st.caption(f"{found.height:,} matches fit. Add the other team." if found.height else "No match has that name.")
    for match_id, label, detail in found.head(MOST_FOUND).select("id", "label", "detail").rows():
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{plain(label)}** :gray[{plain(detail)}]", width="stretch")
            command = ("remove", "--dataset", name, "--", match_id)
            question = f"Remove {label} ({detail}) from “{name}”?"
            _confirmed("Remove", question, "Remove the match", command, f"remove_{name}_{match_id}")
