"""The Player page's profile for the position, and every other number. Each leads to the actions behind it."""

from functools import partial
from typing import Any

import polars as pl
import streamlit as st

from analytics import TouchlineError
from analytics.charts import profiles as charts
from analytics.narrative import players as sentences
from analytics.queries import goal_mouth, roles
from analytics.queries import profile as profiles
from analytics.queries.positions import by_position
from analytics.queries.scope import Scope
from pages.sections.player_subject import Subject
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import behind, clips, display, paths, role_scores

FEWEST_SLICES = 5  # Fewer are drawn as bars.


def profile(subject: Subject) -> None:
    role = role_scores.offered().get(view.asked("role"))
    if behind.show(subject.scope, subject.open_play) or (role and role_scores.show_parts(subject.scope, role)):
        return
    position = subject.row["position"]
    numbers, values = data.ask(profiles.profile, subject.scope, subject.id, position, subject.method, subject.open_play)
    with st.container(key="verdict"):
        st.write(plain(f"{sentences.strengths(subject.row, numbers)} {sentences.value_added(values)}"))
    if position == "GK":
        _goal_mouth(subject)
    left, right = layout.columns(gap="xsmall")
    with left:
        _against_the_position(subject, numbers)
    with right:
        _value_added(subject, values)
        _roles(subject)
    if numbers.height:
        st.header("The numbers", anchor=False)
        _numbers(subject, numbers, ["measure", "written", "likely", "trait_percentile", "meaning"], "profile")
    _career(subject)


def _against_the_position(subject: Subject, numbers: pl.DataFrame) -> None:
    st.header("Against the position", anchor=False)
    slices = charts.slices(numbers)
    if slices.is_empty():
        st.info("Percentiles need minutes played, and at least two regulars in the position.")
        return
    st.caption(f"{subject.peer_note} Further out is better. Click one for its actions.")
    draw = charts.percentile_bars if layout.narrow() or slices.height < FEWEST_SLICES else charts.pizza
    opens = partial(behind.open_actions, subject.id)
    display.chart(draw(slices), "pizza", opens, title="Percentiles against the position")


def _value_added(subject: Subject, values: pl.DataFrame) -> None:
    st.header("Value added", anchor=False)
    if values.is_empty():
        st.info("Value added needs passes, and this player's minutes.")
        return
    st.caption("Luck is discounted, and the lines are 90% ranges. Click a bar for its actions.")
    opens = partial(behind.open_actions, subject.id)
    display.chart(charts.value_bars(values), "value-added", opens, title="Value added by category")


def _roles(subject: Subject) -> None:
    try:
        fits = roles.fits(data.dataset(), subject.scope, subject.id)
    except TouchlineError:
        return  # `role_scores.offered` has said why.
    if fits.height:
        st.header("Fit to roles", anchor=False)
        fits = fits.with_columns(for_position=pl.when("suits").then(pl.lit("Yes")).otherwise(pl.lit("No")))
        columns = ["role_name", "role_score", "for_position"]
        display.table(fits, columns, "fits", lambda row: view.go(role=row["role_id"], scored=subject.id), 4, columns[1])


def _goal_mouth(subject: Subject) -> None:
    faced = data.ask(goal_mouth.shots_faced, subject.scope, subject.id)
    st.header("The goal mouth", anchor=False)
    if faced.is_empty():
        st.info("These matches record no shot on target against this keeper.")
        return
    ninths, ninth = goal_mouth.by_ninth(faced), view.asked("ninth")
    left, right = layout.columns(gap="xsmall")
    with left:
        if ninths.is_empty():
            st.info("This data does not say where saved shots were placed.")
        else:
            figure, title = charts.goal_mouth(ninths), "Goals prevented, by ninth of the goal"
            display.chart(figure, "goal-mouth", lambda key: view.go(ninth=None if key == ninth else key), title=title)
            st.caption(f"{goal_mouth.NOTE} Click a ninth for its shots, and again for all.")
    with right:
        if ninth in goal_mouth.NINTHS:
            faced = faced.filter(ninth=ninth)
        st.caption(f"{goal_mouth.NINTHS.get(ninth, 'The whole goal')}: the hardest shots first.")
        columns = ["player", "team", "date", "minute", "post_shot_xg", "result"]
        offer = partial(clips.offer, faced, "faced")
        display.table(faced, columns, "faced", lambda shot: paths.open_shot(shot["key"]), 6, beside=offer)


def _numbers(subject: Subject, numbers: pl.DataFrame, columns: list[str], name: str) -> None:
    def open_actions(row: dict[str, Any]) -> None:
        behind.open_actions(subject.id, row["metric"])

    known = [column for column in columns if numbers[column].count()]
    bar = "trait_percentile" if "trait_percentile" in known else None
    display.table(numbers, known, name, open_actions, numbers.height, bar, figure="written")


def _career(subject: Subject) -> None:
    def open_season(row: dict[str, Any]) -> None:
        view.go(competition=Scope(row["season"], row["competition"]).key)

    st.header("Each club and season", anchor=False)
    seasons = data.ask(profiles.career, subject.id, subject.row["position"])
    columns = [name for name in seasons.columns if name not in ("competition", "season")]
    display.table(seasons, columns, "career", open_season, figure="minutes")
    st.caption("Whole seasons with set pieces, whatever the filters. ECOM is by PVA. Click a row for that season.")
    spells = data.ask(by_position, subject.scope, subject.value).filter(player_id=subject.id).drop("team_ids")
    if spells.height:
        st.header("Minutes by position", anchor=False)
        columns = ["position", "minutes", "minutes_share", "ecom", "ecom_low", "ecom_high"]
        display.table(spells.sort("minutes", descending=True), columns, "positions")


def every_number(subject: Subject) -> None:
    if behind.show(subject.scope, subject.open_play):
        return
    groups = data.ask(profiles.groups, subject.row["position"])
    with st.container(width=260):
        group = view.select("Part of the game", "group", {name: name for name in groups})
    numbers = data.ask(profiles.every_number, subject.scope, subject.id, group, subject.open_play)
    if numbers.is_empty():
        st.info("None of these is known for this player. Choose another part of the game.")
        return
    _numbers(subject, numbers, ["measure", "written", "in_all", "trait_percentile", "meaning"], "numbers")
    st.caption(f"{subject.peer_note} Click a row for its actions. A share of too few tries is left out.")
