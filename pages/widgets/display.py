"""Tables and figures as the pages show them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import polars as pl
import streamlit as st
from plotly.graph_objects import Figure

from analytics.export import as_file
from analytics.tables.metrics import METRICS
from analytics.tables.metrics.metric import Metric
from pages.widgets import data

ROW_HEIGHT, MOST_ROWS = 32, 15
OnRow = Callable[[dict[str, Any]], None]


def table(
    frame: pl.DataFrame,
    columns: Sequence[str],
    name: str,
    on_row: OnRow | None = None,
    rows: int = MOST_ROWS,
    bar: str | None = None,
    beside: Callable[[], None] | None = None,
    buttons: Mapping[str, OnRow] | None = None,
) -> None:
    """Show `columns` with their labels and formats, and offer the whole frame as `name`.csv.

    With `on_row`, a click on any cell calls it with that row, ids included. Each of `buttons` is a column that holds
    a button's label, and what a click on it calls. `beside` draws more next to the download.
    """
    buttons = buttons or {}
    shown = pl.DataFrame([frame[column] * 100 if _metric(column).percent else frame[column] for column in columns])
    config = {column: _column(column, shown[column], column == bar) for column in columns if column not in buttons}
    config |= {column: _button(frame, column, f"{name}_{column}", call) for column, call in buttons.items()}
    height = ROW_HEIGHT * (min(frame.height, rows) + 1) + 3
    options: dict[str, Any] = {}
    if on_row:
        # A new key after each click forgets the selected cell, whose row may hold something else next time.
        clicks = st.session_state.get("clicks", 0)
        key = f"table_{name}_{clicks}"

        def clicked() -> None:
            for row, column in st.session_state[key].selection.cells:
                if column not in buttons:
                    st.session_state["clicks"] = clicks + 1
                    on_row(frame.row(row, named=True))

        options = {"key": key, "on_select": clicked, "selection_mode": "single-cell"}
    with st.container(key=f"table_{name}", gap="xxsmall"):
        st.dataframe(
            shown,
            column_config=config,
            hide_index=True,
            height=height,
            row_height=ROW_HEIGHT,
            placeholder="–",
            **options,
        )
        dataset, exported = data.dataset(), frame.drop(buttons)
        with st.container(horizontal=True, vertical_alignment="center"):
            download("Download CSV", lambda: as_file(exported, ".csv", dataset), f"{name}.csv")
            if beside:
                beside()


def _metric(column: str) -> Metric:
    """A column that is no metric, such as a compared player's, goes by its own name."""
    return METRICS.get(column) or Metric(column)


def _button(frame: pl.DataFrame, column: str, key: str, call: OnRow) -> Any:
    def clicked() -> None:
        call(frame.row(st.session_state[key].row, named=True))

    metric = METRICS[column]
    return st.column_config.ButtonColumn(metric.label, help=metric.about, type="tertiary", key=key, on_click=clicked)


def download(label: str, content: bytes | Callable[[], bytes], file: str) -> None:
    name = "simulated-" * data.dataset().manifest.simulated + file
    st.download_button(label, content, name, type="tertiary", icon=":material/download:", on_click="ignore", key=file)


def _column(name: str, values: pl.Series, bar: bool) -> Any:
    metric = _metric(name)
    about: dict[str, Any] = {"label": metric.label, "help": metric.about or None}
    if bar:
        low, high = min([0.0, *values.drop_nulls()]), max([1e-9, *values.drop_nulls()])
        return st.column_config.ProgressColumn(format=metric.printf, min_value=low, max_value=high, width=125, **about)
    if values.dtype.is_numeric():
        about |= {"width": 44} if name == "rank" else {}
        return st.column_config.NumberColumn(format=metric.printf, **about)
    if values.dtype == pl.Date:
        return st.column_config.DateColumn(format="D MMM YYYY", **about)
    return st.column_config.Column(width=130 if name == "player" else None, **about)


def chart(figure: Figure, name: str, on_point: Callable[[str], None] | None = None) -> None:
    """With `on_point`, a click on a marker calls it with the marker's id."""
    options: dict[str, Any] = {"key": f"chart_{name}"}
    if on_point:

        def clicked() -> None:
            for point in st.session_state[options["key"]].selection.points[:1]:
                if point.get("customdata"):
                    on_point(point["customdata"][0])

        options |= {"on_select": clicked, "selection_mode": "points"}
    st.plotly_chart(figure, theme=None, config={"displayModeBar": False}, **options)


def figure_of(name: str, value: float | None, label: str | None = None) -> None:
    metric = METRICS[name]
    st.metric(label or metric.label, metric.text(value), help=metric.about or None)


def explained(*names: str) -> str:
    return " ".join(f"**{METRICS[name].label}:** {METRICS[name].about}" for name in names)
