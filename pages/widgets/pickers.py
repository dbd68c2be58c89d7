"""The filters that several pages have."""

import polars as pl
import streamlit as st

from analytics.passing.methods import DEFAULT_METHOD, METHODS
from analytics.tables import growth
from analytics.tables.scope import Scope, player_labels, scopes, team_labels
from pages.widgets import data, view


def filter_row() -> "st.delta_generator.DeltaGenerator":
    """Controls side by side, wrapping on a narrow screen."""
    return st.grid(min_column_width=160, vertical_alignment="bottom")


def competition() -> Scope:
    offered = {scope.key: scope for scope in data.ask(scopes)}
    return offered[view.select("Competition", "competition", {key: scope.label for key, scope in offered.items()})]


def team(scope: Scope, default: str | None = None) -> str | None:
    return view.select_or_all("Team", "team", data.ask(team_labels, scope), default)


def player(scope: Scope, team_id: str | None) -> str | None:
    return view.select_or_all("Player", "player", data.ask(player_labels, scope, team_id))


def method() -> str:
    labels = {name: method.label for name, method in METHODS.items()}
    return view.select("Pass value method", "method", labels, DEFAULT_METHOD)


def periods(scope: Scope) -> tuple[Scope, Scope] | None:
    offered = data.ask(growth.periods, scope)
    labels = {f"{before.season} {before.dates and before.dates[1]}": label for label, (before, _) in offered.items()}
    return offered[labels[view.select("Growth", "growth", labels)]] if offered else None


def stop_if_empty(frame: pl.DataFrame, advice: str) -> None:
    if frame.is_empty():
        st.info(advice)
        st.stop()
