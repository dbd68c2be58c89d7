"""The filters that several pages have."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

import polars as pl
import streamlit as st

from analytics.models.passing.methods import DEFAULT_METHOD, METHODS
from analytics.queries import growth
from analytics.queries.methods import about
from analytics.queries.scope import Scope, matches_in, player_labels, scopes, team_labels
from pages.shell import data, layout, view
from pages.shell.text import plain

DATES_WIDTH = 165


@contextmanager
def filters(key: str = "filters", even: bool = False) -> Iterator[None]:
    """Controls side by side, all of one width if `even`. On a phone they fold away, above a line that sums them up."""
    if not layout.narrow():
        with (
            st.grid(min_column_width=150, vertical_alignment="bottom", gap="xsmall")
            if even
            else st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
        ):
            yield
        return
    earlier = set(view.chosen())
    with st.container(gap="xxsmall"):
        with st.expander("Filters", icon=":material/tune:", key=f"folded_{key}"), st.container(key=f"stacked_{key}"):
            yield
        st.caption(plain(" · ".join(words for name, words in view.chosen().items() if name not in earlier)))


def filter_row() -> AbstractContextManager[None]:
    return filters(even=True)


def competition(among: Sequence[Scope] = ()) -> Scope:
    offered = {scope.key: scope for scope in among or data.ask(scopes)}
    return offered[view.select("Competition", "competition", {key: scope.label for key, scope in offered.items()})]


def following_scope() -> Scope:
    """The competition that is following the user, without a control for it."""
    offered = {scope.key: scope for scope in data.ask(scopes)}
    return offered[view.choice("competition", {key: key for key in offered})]


def dates(scope: Scope) -> Scope:
    """The scope, narrowed to some of its dates if the user likes. Undated matches count only in the whole."""
    days = data.ask(matches_in, scope)["date"].drop_nulls().sort()
    if days.n_unique() < 2:
        return scope
    whole = days[0], days[-1]
    first, last = chosen = view.asked_period("dates", *whole)
    label = "All dates" if chosen == whole else f"{first.day} {first:%b} – {last.day} {last:%b}"
    if chosen != whole:
        view.chosen()["dates"] = label
    with st.popover(label, icon=":material/date_range:", width=DATES_WIDTH, key="dates"), st.container(width=420):
        view.period("Matches played between", "dates", *whole)
    return scope if chosen == whole else replace(scope, dates=chosen)


def team(scope: Scope, default: str | None = None) -> str | None:
    return view.select_or_all("Team", "team", data.ask(team_labels, scope), default)


def player(scope: Scope, team_id: str | None) -> str | None:
    return view.select_or_all("Player", "player", data.ask(player_labels, scope, team_id))


def method() -> str:
    labels = {name: method.label for name, method in METHODS.items()}
    return view.select("Pass value method", "method", labels, DEFAULT_METHOD)


def open_play() -> bool:
    return view.select("Passes", "passes", {"all": "All", "open": "Open play"}) == "open"


def explain_method(name: str) -> str:
    return f"**{METHODS[name].label}:** {data.ask(about, name)}"


def _periods(scope: Scope) -> tuple[Scope, Scope] | None:
    offered = data.ask(growth.periods, scope)
    labels = {f"{before.season} {before.dates and before.dates[1]}": label for label, (before, _) in offered.items()}
    return offered[labels[view.select("Growth", "growth", labels)]] if offered else None


def competition_and_time(growing: bool) -> tuple[Scope, tuple[Scope, Scope] | None]:
    """The scope, narrowed by dates. In a view of growth, the two periods to compare take the dates' place."""
    with st.container(width=215):
        scope = competition()
    if not growing:
        return dates(scope), None
    with st.container(width=190):
        return scope, _periods(scope)


def stop_if_empty(frame: pl.DataFrame, advice: str) -> None:
    if frame.is_empty():
        st.info(advice)
        st.stop()
