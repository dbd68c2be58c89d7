"""How do I load my own?"""

from functools import partial

import polars as pl
import streamlit as st

from analytics.build.migration import abridged_note
from analytics.cli.server import TEMPLATE
from analytics.queries.coverage import what_is_recorded
from analytics.queries.export import MAIN_TABLES, as_file, refusal, row_count, table_rows
from analytics.queries.scope import matches_in, scopes
from analytics.readers.report import problem_lines
from analytics.store.dataset import open_dataset
from analytics.store.workspace import DEMO, OPEN_DATA, dataset_names
from pages.sections import link_review, upkeep
from pages.shell import data, jobs, layout, view
from pages.shell.text import plain
from pages.widgets import display, uploads

STATUSES = {"ok": "Read", "warning": "Read, with a doubt", "skipped": "Skipped"}
DOWNLOADS = {".csv": "CSV", ".xlsx": "Excel", ".parquet": "Parquet"}
MOST_PROBLEMS, PREVIEW = 12, 8
MOST_CELLS = 100_000_000  # The server holds a download in memory.
dataset = data.dataset()


def load() -> None:
    left, right = layout.columns()
    with left:
        st.header("Your matches", anchor=False)
        offer = uploads.matches()
        st.caption(
            "Files from StatsBomb, Wyscout, Opta, Stats Perform, Sportec, Impect, DataFactory or Metrica, as they "
            "come, or SPADL. A file replaces a stored match only if it is the same match, and about as complete."
        )
        st.write("**Tagging your own?** A CSV or Excel table will do. Shots alone, with an x and a y, give xG.")
        st.download_button(
            "Download the template",
            TEMPLATE.read_bytes,
            TEMPLATE.name,
            type="tertiary",
            icon=":material/download:",
            on_click="ignore",
            key="template",
        )
    with right:
        upkeep.datasets()
        names = dataset_names()
        if OPEN_DATA not in names:
            st.write(
                "**No data of your own?** The public Wyscout data has 1,941 matches from Europe's five big "
                "leagues, Euro 2016 and the 2018 World Cup. It is under 100 MB, and takes a few minutes to build."
            )
        with st.container(horizontal=True):
            if OPEN_DATA not in names:
                jobs.action("Download the open data", jobs.OPEN_DATA)
            if DEMO not in names:
                jobs.action("Simulate a league", jobs.DEMO)
    uploads.preview(offer)


def open_match(row: dict[str, str]) -> None:
    if row["status"] != STATUSES["skipped"]:
        view.open_page("match", match=row["match_id"])


def report() -> None:
    imports = data.table("imports")
    with st.container(horizontal=True):
        for status, label in STATUSES.items():
            st.metric(label, f"{imports.filter(status=status).height:,}", width=170)
    is_latest = (pl.col("status") == "skipped") | pl.col("match_id").is_in(dataset.manifest.last_imported)
    if problems := [
        line for rows in (imports.filter(is_latest), imports.filter(~is_latest)) for line in problem_lines(rows)
    ]:
        more = [f"{len(problems) - MOST_PROBLEMS:,} more are in the table."] * (len(problems) > MOST_PROBLEMS)
        with st.container(border=True, key="problems"):
            st.markdown("\n".join(f"- {plain(line)}" for line in [*problems[:MOST_PROBLEMS], *more]))
    st.caption(
        "Each match is checked for its score, line-ups, clock and direction of attack. Click one to open it. "
        "To mend one, import its corrected file. The latest import comes first, and only its skips are listed."
    )
    rows = imports.sort(~is_latest, pl.col("status") == "ok", "status", maintain_order=True)
    rows = rows.with_columns(pl.col("status").replace(STATUSES))
    display.table(rows, ["status", "file", "detail"], "imports", open_match, rows=12)


def recorded() -> None:
    st.caption(
        "What the source of these matches records. A measure that needs something else is left empty, never 0. "
        "What is inferred is worked out from the order and places of the events."
    )
    rows = data.ask(what_is_recorded)
    display.table(rows, rows.columns, "recorded", rows=rows.height)


def links() -> None:
    if dataset.manifest.simulated:
        st.info("These players and clubs are simulated, so no outside table is about them. Choose another dataset.")
        return
    with st.expander("Add ratings, market values, Elo or odds", expanded=data.table("links").is_empty()):
        st.caption(
            "FIFA ratings sharpen each shooter's xG. Market values let scouts filter by price. Club Elo and odds "
            "are yardsticks for the studies. The columns tell which is which, and doubtful names stay unlinked."
        )
        uploads.outside_tables(dataset.name)
    link_review.show()


def export() -> None:
    order = [table for table in MAIN_TABLES if table in dataset.table_names]
    tables = {table: table for table in (*order, *dataset.table_names)}
    offered = {scope.key: scope for scope in data.ask(scopes)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        table = view.select("Table", "table", tables, width=240)
        key = None
        if len(offered) > 1 and "match_id" in dataset.scan(table).collect_schema():
            with st.container(width=280):
                key = view.select_or_all("Matches", "within", {key: scope.label for key, scope in offered.items()})
    matches = tuple(data.ask(matches_in, offered[key])["match_id"]) if key else None
    rows, count = table_rows(dataset, table, matches), data.ask(row_count, table, matches)
    schema = rows.collect_schema()
    st.caption(f"{MAIN_TABLES.get(table, 'A working table of the build.')} {count:,} rows, {len(schema)} columns.")
    if count * len(schema) > MOST_CELLS:
        st.info(f"That is too much for a browser. Choose one competition, or run `touchline export {table} -o FILE`.")
        return
    refusals = {suffix: refusal(schema, count, suffix) for suffix in DOWNLOADS}

    def content(suffix: str) -> bytes:
        current = open_dataset(dataset.name)  # The page may have stood open through several builds.
        return as_file(table_rows(current, table, matches), suffix, current)

    with st.container(horizontal=True, vertical_alignment="center"):
        for suffix in (suffix for suffix in DOWNLOADS if not refusals[suffix]):
            display.download(
                f"Download {DOWNLOADS[suffix]}", partial(content, suffix), table + suffix, subject=dataset.name
            )
    if refusals[".xlsx"]:
        st.caption(f"There is no Excel file, as {refusals['.xlsx']}.")
    if not refusals[".csv"]:
        st.dataframe(rows.head(PREVIEW).collect(), hide_index=True, row_height=display.ROW_HEIGHT, placeholder="–")


PARTS = {
    "import": ("Import", load),
    "report": ("Import report", report),
    "recorded": ("What is recorded", recorded),
    "links": ("Links", links),
    "export": ("Export", export),
    "manage": ("Manage", upkeep.manage),
}

st.title("How do I load my own?")
with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
    part = view.tabs("part", {name: label for name, (label, _) in PARTS.items()})
    upkeep.undo()
jobs.activity()
with st.container(horizontal=True, vertical_alignment="center", key="added"):
    if added := dataset.manifest.added:
        st.info(f"The models have yet to learn from {added:,} of the {dataset.manifest.matches:,} matches.")
        upkeep.full_build(type="primary", key="full_build")
if note := data.ask(abridged_note):
    st.info(plain(note))
PARTS[part][1]()
