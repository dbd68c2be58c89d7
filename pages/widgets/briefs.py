"""A scout's brief: its filters, and what they could not judge."""

from contextlib import nullcontext

import polars as pl
import streamlit as st

from analytics.metrics.labels import LABELS
from analytics.queries import rankings
from analytics.queries.rankings import MILLION, POSITION_CHOICES, Brief
from analytics.queries.scope import Scope
from pages.shell import data, layout, view

# What to do when a filter has nothing at all to go by.
LACKING = {
    "market_value": "No player here has a market value. Link a file of them on the Data page, or clear the value.",
    "age": "No player here has a birth date. Link ratings or market values that have them, or clear the age.",
    "foot": "No player here has a known foot. Link FIFA ratings, or set the foot back to All.",
    "minutes": "These matches have no line-ups, so minutes are unknown. Set the minutes to 0.",
    "position": "These matches have no line-ups, so positions are unknown. Clear the position.",
    "height": "No player here has a known height, as the provider gives none. Clear the height, under More.",
    "pass_side": "These matches have no passes with places, so sides are unknown. Clear the side, under More.",
}
LOOSEN = "No player fits this brief. Lower the minutes, or clear the team, position, age, value, foot, height or side."


def lacking(column: str) -> str:
    if column == "market_value" and data.dataset().manifest.simulated:  # Nothing can be linked to it.
        return "No player here has a market value, as the league is simulated. Real datasets can link them."
    return LACKING[column]


def minutes(scope: Scope) -> int:
    return view.number("Minutes, at least", "minutes", 0, 10_000, data.ask(rankings.regular_minutes, scope), step=90)


def ask(scope: Scope) -> Brief:
    with st.container(width=145):
        positions = view.several("Position", "position", POSITION_CHOICES)
    with st.container(width=115):
        least = minutes(scope)
    age = view.number("Age, under", "age", 15, 50, None, width=85)
    millions = view.amount("Value, under €m", "value", step=5.0, width=115)
    with st.container(width=90):
        foot = view.select_or_all("Foot", "foot", {"left": "Left", "right": "Right"})
    return Brief(least, tuple(positions), foot, age, None if millions is None else millions * MILLION, *_more())


def _more() -> tuple[int | None, str | None]:
    """The least height, and the side."""
    count = sum(view.asked(name) not in ("", view.ALL) for name in ("height", "side"))
    with nullcontext() if layout.narrow() else st.popover(f"More ({count})" if count else "More", key="more"):
        height = view.number("Height in cm, at least", "height", 140, 220, None)
        side = view.select_or_all("Side of the pitch", "side", {side: side.title() for side in rankings.SIDES})
    return height, side


def unjudged(unknown: dict[str, int]) -> str:
    """A sentence for each filter that dropped players because it could not tell."""
    names = {name: _in_a_sentence(LABELS[name].label) for name in unknown} | {"position": "position"}
    return "".join(f" {count:,} left out because their {names[name]} is unknown." for name, count in unknown.items())


def _in_a_sentence(label: str) -> str:
    """Only the first letter is lowered, and not that of "ECOM"."""
    return label if label[:2].isupper() else label[0].lower() + label[1:]


def fitting(everyone: pl.DataFrame, brief: Brief, loosen: str = LOOSEN) -> tuple[pl.DataFrame, str]:
    """The players who fit, and a sentence on those who could not be judged. With none, the page ends in advice."""
    players, unknown = rankings.fitting(everyone, brief)
    left_out = unjudged(unknown)
    if players.is_empty():
        causes = [lacking(name) for name in unknown if everyone[name].is_null().all()]
        st.info(next(iter(causes), loosen + left_out))
        st.stop()
    return players, left_out
