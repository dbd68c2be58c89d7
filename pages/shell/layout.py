"""The page's width, and columns that stand side by side where there is room.

`st.grid` measures the window before it chooses its columns, and draws what is in them twice. These are plain CSS.
"""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.shell.browser import NARROW_BELOW, narrow

PAGE, GAP = 1380, 30  # Pixels: the page in a wide window, and what lies beside it and between its columns.
PHONE, PHONE_EDGE = 390, 12  # A usual phone's width, and what lies beside the page there.
NARROW, USUAL, WIDE = 340, 440, 560  # Columns that would be narrower than this go one above the other.

_STYLE = f"""
[data-testid="stMainBlockContainer"] {{ max-width: {PAGE + 2 * GAP}px; padding-inline: {GAP}px; }}
@media (width < {NARROW_BELOW}px) {{ [data-testid="stMainBlockContainer"] {{ padding-inline: {PHONE_EDGE}px; }} }}
[class*="st-key-beside-"] {{
    display: grid !important;
    gap: 1rem {GAP}px !important;
    --share: calc((100% + {GAP - 1}px) / var(--count) - {GAP}px);
    grid-template-columns: repeat(auto-fill, minmax(clamp(var(--share), var(--least), 100%), 1fr));
}}
{" ".join(f'[class*="-count-{count}"] {{ --count: {count} }}' for count in (1, 2, 3))}
{" ".join(f'[class*="-least-{least}"] {{ --least: {least}px }}' for least in (NARROW, USUAL, WIDE))}
"""


def column_width(across: int) -> float:
    if narrow():
        return PHONE - 2 * PHONE_EDGE
    return (PAGE + GAP) / across - GAP


def start(style: str) -> None:
    """Every run calls this before it asks for columns."""
    # A style that stands alone goes where toasts go, and one from a dialog would take its place.
    st.container(key="unseen_style").html(f"<span></span><style>{_STYLE}{style}</style>")
    st.session_state["rows_of_columns"] = 0


def columns(count: int = 2, least: int = USUAL, **options: Any) -> list[DeltaGenerator]:
    """Up to three. `options` are those of each column's `st.container`."""
    st.session_state["rows_of_columns"] += 1
    row = st.container(key=f"beside-{st.session_state['rows_of_columns']}-count-{count}-least-{least}")
    return [row.container(**options) for _ in range(count)]
