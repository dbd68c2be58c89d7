"""Tables on a page.

`st.dataframe` cannot align a header with its numbers or keep a button in sight, and the server never learns how it
was sorted. These are plain HTML tables, whose order is in the URL and so in the download too.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import polars as pl
import streamlit as st
from cachetools import LRUCache

from analytics.queries.export import as_file
from analytics.queries.shown import for_spreadsheet, label_of, texts
from pages.shell import access, browser, data, downloads, view

VISIBLE_ROWS = 15
FIRST_SENT, MOST_SENT = 60, 3840  # Rows. More are sent as the user scrolls.
PROSE_FROM = 48  # A column with this many letters in a cell wraps.
NAMES = ("player", "team")
BACKGROUND = ("rank", "age", "millions", "minutes")  # Numbers that are never what a table is about.
OnRow = Callable[[dict[str, Any]], None]


def table(
    frame: pl.DataFrame,
    columns: Sequence[str],
    name: str,
    on_row: OnRow | None = None,
    rows: int = VISIBLE_ROWS,
    bar: str | None = None,
    beside: Callable[[], object] | None = None,
    buttons: Mapping[str, OnRow] | None = None,
    figure: str | None = None,
    cells: Mapping[str, OnRow] | None = None,
) -> None:
    """Show `columns` with their labels and formats, and offer the same as `name`.csv.

    With `on_row`, a click on a row calls it with that row, ids included. Each of `buttons` is a column that holds a
    button's label, and what a click on it calls. A click in a column of `cells` calls that in place of `on_row`.
    `beside` draws more next to the download. On a phone, the `figure` column comes straight after the name; it
    defaults to the one with the `bar`, or else the first with decimals.
    """
    buttons, cells = buttons or {}, cells or {}
    plain_columns = [column for column in columns if column not in buttons]
    if not access.on_own_computer():
        frame = _without_folders(frame, plain_columns)
    naming = _naming_column(frame, plain_columns)
    if browser.narrow():
        first = [column for column in ("rank", naming, figure or bar or _figure(frame, columns)) if column in columns]
        columns = list(dict.fromkeys([*filter(None, first), *plain_columns, *columns]))
    frame, sorting = _sorted(frame, plain_columns, name)
    # While the top of the table stays the same, so do the rows that are sent and how far it is scrolled.
    top = str(hash((sorting, frame.height, *texts(frame[naming or columns[0]].head(FIRST_SENT)))))
    sent = frame.head(max(rows, st.session_state.get(f"sent_{name}", {}).get(top, FIRST_SENT)))
    words = {column: texts(sent[column]) for column in columns}
    headers = [_header(sent[column], words[column], naming, column in buttons, sorting) for column in columns]
    if bar in words:
        headers[columns.index(bar)] |= {"bars": _bars(frame[bar], sent.height), "classes": "number bar"}
    for header in headers:
        if header["name"] in cells:
            header |= {"opens": header["name"], "classes": f"{header['classes']} opens"}
    lines = list(zip(*words.values(), strict=True))

    # A click names the rows that were on the screen, which a run that is under way may already have replaced.
    stamp = str(hash((str(headers), *lines)))
    recent = st.session_state.setdefault("recent_tables", LRUCache(16))
    recent[name, stamp] = sent

    def clicked() -> None:
        click = st.session_state[f"rows_{name}"].get("click") or {}
        if "sort" in click:
            view.go(**{f"sort-{name}": _next_sorting(frame, click["sort"], sorting)})
        elif "more" in click:
            st.session_state[f"sent_{name}"] = {top: min(4 * sent.height, MOST_SENT)}
        elif (name, click.get("stamp")) in recent and (
            call := {**cells, **buttons}.get(click.get("button", ""), on_row)
        ):
            call(recent[name, click["stamp"]].row(click["row"], named=True))

    shown = {
        "columns": headers,
        "rows": lines,
        "stamp": stamp,
        "top": top,
        "visibleRows": rows,
        "clickable": on_row is not None,
        "more": sent.height < min(frame.height, MOST_SENT),
    }
    with st.container(key=f"table_{name}", gap="xxsmall"):
        browser.component("table")(key=f"rows_{name}", data=shown, on_click_change=clicked)
        with st.container(horizontal=True, vertical_alignment="center"):
            _offer_csv(frame, [column for column in columns if column not in buttons], name)
            if beside:
                beside()
            if frame.height > MOST_SENT:
                st.caption(f"The first {MOST_SENT:,} of {frame.height:,} are listed. The download has them all.")


def _without_folders(frame: pl.DataFrame, columns: Sequence[str]) -> pl.DataFrame:
    """A table can hold messages too, as the import report does."""
    for column in columns:
        if frame.schema[column] == pl.String:
            paths = frame[column].filter(frame[column].str.contains(r"[/\\].*[/\\]")).unique()
            frame = frame.with_columns(pl.col(column).replace({text: access.without_folders(text) for text in paths}))
    return frame


def _offer_csv(frame: pl.DataFrame, columns: Sequence[str], name: str) -> None:
    dataset = data.dataset()
    downloads.button("Download CSV", lambda: as_file(for_spreadsheet(frame, columns), ".csv", dataset), f"{name}.csv")


def _naming_column(frame: pl.DataFrame, columns: Sequence[str]) -> str | None:
    """The column that says whose row it is."""
    worded = [column for column in columns if not frame.schema[column].is_numeric()]
    return next((column for column in (*NAMES, *worded) if column in columns), None)


def _figure(frame: pl.DataFrame, columns: Sequence[str]) -> str | None:
    numbers = [column for column in columns if frame.schema[column].is_numeric() and column not in BACKGROUND]
    with_decimals = [column for column in numbers if frame.schema[column].is_float()]
    return next(iter(with_decimals or numbers), None)


def _sorted(frame: pl.DataFrame, columns: Sequence[str], name: str) -> tuple[pl.DataFrame, str]:
    """By the column that the URL names, after a minus sign if it is descending."""
    sorting = view.asked(f"sort-{name}")
    column = sorting.removeprefix("-")
    if column not in columns:
        return frame, ""
    key = pl.col(column)
    if frame.schema[column].is_float():
        key = key.fill_nan(None)
    elif frame.schema[column] == pl.String:  # Özil among the O's, and minute 9 before minute 10.
        letters = key.str.normalize("NFKD").str.to_lowercase()
        key = pl.struct(number=key.str.extract(r"^(\d+)").cast(pl.Float64), letters=letters)
        key = pl.when(pl.col(column).is_not_null()).then(key)
    return frame.sort(key, descending=sorting != column, nulls_last=True, maintain_order=True), sorting


def _next_sorting(frame: pl.DataFrame, column: str, sorting: str) -> str:
    """Clicks on a header sort one way, then the other, then not at all. Numbers start from the highest."""
    turns = [f"-{column}", column] if frame.schema[column].is_numeric() else [column, f"-{column}"]
    return [*turns, ""][turns.index(sorting) + 1] if sorting in turns else turns[0]


def _header(values: pl.Series, cells: list[str], naming: str | None, button: bool, sorting: str) -> dict[str, Any]:
    column, written = values.name, label_of(values.name)
    classes = {
        "number": values.dtype.is_numeric(),
        "rank": column == "rank",
        "name": column == naming,
        "button": button,
        "prose": any(len(text) >= PROSE_FROM for text in cells),
    }
    return {
        "name": column,
        "label": written.label,
        "about": written.about,
        "classes": " ".join(name for name, applies in classes.items() if applies),
        "sorted": {column: "ascending", f"-{column}": "descending"}.get(sorting),
    } | ({"button": column} if button else {})


def _bars(values: pl.Series, count: int) -> list[int]:
    """The first `count` bars' lengths, in per cent of the cell."""
    numbers = values.cast(pl.Float64).fill_nan(None)
    ends = pl.concat([numbers, pl.Series([0.0, 1.0 if label_of(values.name).percent else 1e-9])]).drop_nulls().sort()
    low, high = ends[0], ends[-1]
    return (100 * (numbers.head(count) - low) / (high - low)).fill_null(0).cast(pl.Int64, strict=False).to_list()
