"""The tabs of the Match page."""

from functools import partial
from typing import Any

import polars as pl
import streamlit as st

from analytics.charts.lineups import lineup
from analytics.charts.matches import COLOURS, network_map
from analytics.charts.momentum import momentum as momentum_chart
from analytics.queries import story
from analytics.queries.networks import BEST_PASSES
from analytics.queries.review import Review, changes, moments, momentum, players, totals
from analytics.queries.shots import chance_columns
from analytics.wording import listed
from pages.shell import layout, view
from pages.shell.text import plain
from pages.widgets import clips, display, figures, paths

NO_PASSES = f"This match has no passes to value. {paths.PASSES_COME}"


def _open_player(player_id: str) -> None:
    view.open_page("player", player=player_id)


def _known(frame: pl.DataFrame, columns: list[str]) -> list[str]:
    return [name for name in columns if frame[name].count()]


def key_moments(reviewed: Review) -> None:
    def open_moment(row: dict[str, Any]) -> None:
        if row["key"] in reviewed.told.shots["key"]:
            paths.open_shot(row["key"])
        elif row["player_id"]:
            _open_player(row["player_id"])

    if reviewed.momentum.is_empty():
        st.caption("Momentum needs both sides' passes, with a clock.")
    else:
        title = f"{reviewed.told.match['match']}: momentum"
        display.chart(momentum_chart(reviewed), "momentum", paths.open_shot, across=1, title=title)
        st.caption(momentum.ABOUT)
    rows = reviewed.moments
    if rows.is_empty():
        st.info("There was no goal, red card or good chance.")
        return
    offer = partial(clips.offer, rows.with_columns(action="moment"), "moments")
    columns = _known(rows, moments.COLUMNS)
    display.table(rows, columns, "moments", open_moment, beside=offer, figure="moment")
    st.caption(display.explained(*(name for name in ("made_by", "at_stake") if name in columns)))


def line_ups(reviewed: Review) -> None:
    if not any(sheet.starters for sheet in reviewed.sheets):
        st.info("This match has no line-ups.")
        return
    for side, (sheet, column) in enumerate(zip(reviewed.sheets, layout.columns(), strict=True)):
        team = reviewed.told.teams[side]
        with column:
            st.subheader(plain(" · ".join(filter(None, [team, sheet.formation]))), anchor=False)
            if sheet.eleven.height:
                title, note = f"{reviewed.told.match['match']}: {team}", "Under each name: value added, in goals."
                figure = lineup(sheet.eleven, COLOURS[side])
                figures.pitch(figure, f"lineup-{story.SIDES[side]}", title, _open_player, f"{note} {sheet.doubt}")
            else:
                st.markdown(f"**Starters:** {plain(listed(sheet.starters)) or 'not recorded'}")
                st.caption(sheet.doubt or "Too little of the play is recorded to show a shape.")
            st.markdown(f"**Substitutions:** {plain(' · '.join(sheet.substitutions)) or 'none recorded'}")
            cards = "not recorded" if sheet.cards is None else plain(" · ".join(sheet.cards)) or "none"
            st.markdown(f"**Cards:** {cards}")


def value_added(reviewed: Review) -> None:
    rated = reviewed.players
    if reviewed.credits.is_empty():
        st.info("No action in this match names its player, so no one can be credited.")
        return
    st.caption(f"{players.ABOUT} Click a player for the actions behind the figure.")
    columns = ["player", "team", *players.value_columns(rated)]
    display.table(rated, columns, "players", lambda row: view.go(credited=row["player_id"]), 10, figure="match_value")
    names = dict(rated.select("player_id", "player").iter_rows())
    player_id = view.choice("credited", names)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"{plain(names[player_id])}: the actions that counted most", anchor=False, width="content")
        view.link("Player page →", "player", player=player_id)
    actions = reviewed.credits.filter(player_id=player_id)
    if actions.is_empty():
        st.info("No action of this player's is recorded.")
        return

    def open_action(row: dict[str, Any]) -> None:
        if row["type"] == "shot":
            paths.open_shot(row["key"])
        elif row["type"] == "pass":
            paths.open_pass(row["key"])

    offer = partial(clips.offer, actions, "actions")
    display.table(actions, ["clock", "action", "action_value"], "actions", open_action, 6, beside=offer)


def what_changed(reviewed: Review) -> None:
    if not reviewed.has_clock or reviewed.told.match["one_sided"]:
        st.info("To compare before with after, the data needs a clock and both sides' play.")
    elif reviewed.changes.is_empty():
        st.info("No goal, red card or substitution is recorded.")
    else:
        columns = _known(reviewed.changes, changes.COLUMNS)
        display.table(reviewed.changes, columns, "changes", figure="shift")
        threat = display.explained("threat_before") if "threat_before" in columns else ""
        st.caption(f"{changes.ABOUT} {threat}")


def best_chances(reviewed: Review) -> None:
    shots = reviewed.told.shots
    if shots.is_empty():
        st.info("No shot was recorded in this match.")
        return
    offer = partial(clips.offer, shots, "chances")
    display.table(shots, chance_columns(shots), "chances", lambda row: paths.open_shot(row["key"]), 8, "chance", offer)


def pass_networks(reviewed: Review) -> None:
    told = reviewed.told
    if told.best_passes.is_empty():
        st.info(NO_PASSES)
        return
    for side, column in enumerate(layout.columns()):
        with column:
            st.subheader(plain(told.teams[side]), anchor=False)
            title = f"{told.match['match']}: passes of {told.teams[side]}"
            figures.pitch(network_map(told, side), f"network-{story.SIDES[side]}", title, _open_player)
    st.caption(f"{story.NETWORKS} Click a player.")
    paths.method_note()


def best_passes(reviewed: Review) -> None:
    passes = reviewed.told.best_passes
    if passes.is_empty():
        st.info(NO_PASSES)
        return
    offer = partial(clips.offer, passes, "passes")
    display.table(passes, BEST_PASSES, "passes", lambda row: paths.open_pass(row["key"]), 8, "pass_value", offer)
    paths.method_note()


def in_numbers(reviewed: Review) -> None:
    home, away = reviewed.told.teams
    # A team's name is its column's heading. The word after it keeps it apart from any other column's name.
    sides = {"home_side": f"{home} (home)", "away_side": f"{away} (away)"}
    columns = [sides.get(name, name) for name in _known(reviewed.totals, totals.COLUMNS)]
    display.table(reviewed.totals.rename(sides), columns, "match", rows=reviewed.totals.height)
    st.caption("A total that the data does not record is left out.")


TABS = {
    "moments": ("Key moments", key_moments),
    "lineups": ("Line-ups", line_ups),
    "players": ("Players", value_added),
    "changes": ("What changed", what_changed),
    "chances": ("Best chances", best_chances),
    "networks": ("Pass networks", pass_networks),
    "passes": ("Best passes", best_passes),
    "numbers": ("In numbers", in_numbers),
}
