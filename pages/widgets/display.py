"""Tables and figures as the pages show them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import polars as pl
import streamlit as st
from plotly.graph_objects import Figure

from analytics.export import as_file
from analytics.tables.metrics import METRICS
from analytics.tables.metrics.metric import Metric
from pages.widgets import data, layout

ROW_HEIGHT, MOST_ROWS = 32, 15
LETTER, WIDEST = 6.3, 320  # Pixels for one letter, and for a column.
MOST_SENT = 5000  # Rows.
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
    shown = frame.head(MOST_SENT).select(_as_shown(column, frame.schema[column]) for column in columns)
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
            shown.to_arrow(),  # Anything else goes through pandas, which takes a second to load.
            column_config=config,
            hide_index=True,
            height=height,
            row_height=ROW_HEIGHT,
            placeholder="–",
            lazy=False,
            **options,
        )
        dataset, exported = data.dataset(), frame.drop(buttons)
        with st.container(horizontal=True, vertical_alignment="center"):
            download("Download CSV", lambda: as_file(exported, ".csv", dataset), f"{name}.csv")
            if beside:
                beside()
            if frame.height > MOST_SENT:
                st.caption(f"The first {MOST_SENT:,} of {frame.height:,} are listed. The download has them all.")


def _as_shown(column: str, dtype: pl.DataType) -> pl.Expr:
    """Left to itself, the browser rounds 12.5 up where reports round it to even, and writes -0.0."""
    metric, values = _metric(column), pl.col(column)
    if dtype in (pl.Enum, pl.Categorical, pl.Null):
        return values.cast(pl.String)
    if not (dtype.is_float() or metric.percent):
        return values
    values = (values.cast(pl.Float64) * (100 if metric.percent else 1)).fill_nan(None)
    nothing = values.is_between(-0.5 / 10**metric.digits, 0, closed="right")
    halfway = (values * 2 ** (metric.digits + 1)) % 2 == 1  # The only halves that a binary number holds exactly.
    return pl.when(nothing).then(0.0).when(halfway).then(values.round(metric.digits)).otherwise(values).alias(column)


def _metric(column: str) -> Metric:
    """A column that is no metric, such as a compared player's, goes by its own name."""
    return METRICS.get(column) or Metric(column)


def _button(frame: pl.DataFrame, column: str, key: str, call: OnRow) -> Any:
    def clicked() -> None:
        call(frame.row(st.session_state[key].row, named=True))

    metric = METRICS[column]
    return st.column_config.ButtonColumn(metric.label, help=metric.about, type="tertiary", key=key, on_click=clicked)


def file_name(file: str) -> str:
    return "simulated-" * data.dataset().manifest.simulated + file


def download(label: str, content: bytes | Callable[[], bytes], file: str) -> None:
    st.download_button(
        label, content, file_name(file), type="tertiary", icon=":material/download:", on_click="ignore", key=file
    )


def _column(name: str, values: pl.Series, bar: bool) -> Any:
    metric = _metric(name)
    about: dict[str, Any] = {"label": metric.label, "help": metric.about or None}
    if bar:
        known = values.drop_nulls().to_list()
        low, high = min([0.0, *known]), max([100.0 if metric.percent else 1e-9, *known])
        return st.column_config.ProgressColumn(format=metric.printf, min_value=low, max_value=high, width=125, **about)
    if values.dtype.is_numeric():
        about |= {"width": 44} if name == "rank" else {}
        return st.column_config.NumberColumn(format=metric.printf.replace(".", ",."), **about)
    if values.dtype == pl.Date:
        return st.column_config.DateColumn(format="D MMM YYYY", **about)
    # Left to itself, the table fits a column to its usual cell, and cuts off the odd long one.
    longest = max((len(str(text)) for text in values.head(2 * MOST_ROWS)), default=0)
    width = min(WIDEST, 18 + round(LETTER * longest)) if longest > len(metric.label) + 1 else None
    return st.column_config.Column(width=max(width or 0, 130) if name == "player" else width, **about)


def chart(figure: Figure, name: str, on_point: Callable[[str], None] | None = None, across: int = 2) -> None:
    """With `on_point`, a click on a marker calls it with the marker's id. `across` such charts would fill a row.

    Streamlit draws a chart, sets its width and how it takes clicks, and draws it again if they differ. So they are
    set here as they will be in a wide window.
    """
    options: dict[str, Any] = {"key": f"chart_{name}"}
    figure = figure.laid_out(width=layout.column_width(across))
    if on_point:
        figure = figure.laid_out(clickmode="event+select", dragmode="pan")

        def clicked() -> None:
            for point in st.session_state[options["key"]].selection.points[:1]:
                if any(point.get("customdata") or ()):
                    on_point(point["customdata"][0])

        options |= {"on_select": clicked, "selection_mode": "points"}
    st.plotly_chart(figure, theme=None, config={"displayModeBar": False}, **options)


def explained(*names: str) -> str:
    return " ".join(f"**{METRICS[name].label}:** {METRICS[name].about}" for name in names)
