"""The tabs of the Opponent page on who they are and how they play."""

from functools import partial

import polars as pl
import streamlit as st

from analytics.charts import scouting as charts
from analytics.charts.lineups import lineup
from analytics.charts.opponents import DIRECTIONS, ENDS
from analytics.charts.pitches import zone_map
from analytics.queries.actions import SEPARATOR
from analytics.queries.opponents import Dossier, Spell
from analytics.queries.scope import has_passes
from analytics.queries.scouting import eleven, meeting, phases, profile
from pages.sections import opponent
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import clips, display, figures, paths, pickers


def write(said: dict[str, str]) -> None:
    """Headings, each with a sentence or two that may name players."""
    for heading, text in said.items():
        st.write(f"**{heading}** {plain(text)}")


def _open_player(player_id: str) -> None:
    view.open_page("player", player=player_id)


def _open_match(key: str) -> None:
    view.open_page("match", match=key.rpartition(SEPARATOR)[0])


def _strips(found: Dossier, phase: str, title: str) -> None:
    seen = data.ask(profile.profile, found)
    if standings := seen.of(phase):
        st.subheader(title, anchor=False)
        display.chart(charts.strips(standings, layout.narrow()), phase.replace("_", "-"), title=title)
        st.caption(charts.strips_note(seen.baseline, standings))
        with st.expander("What these measure"):
            st.caption(display.explained(*(standing.name for standing in standings)))


def _whole_phases(found: Dossier) -> phases.Phases:
    seen = data.ask(phases.phases, found)
    pickers.stop_if_empty(seen.attacks, phases.PARTLY_TAGGED if data.ask(has_passes) else opponent.NO_PASSES)
    return seen


def _attacks(attacks: pl.DataFrame, name: str) -> None:
    offer = partial(clips.offer, attacks, name)
    display.table(attacks, phases.ATTACKS, name, lambda row: _open_match(row["key"]), 6, beside=offer)


def line_up(found: Dossier) -> None:
    side = data.ask(eleven.eleven, found)
    left, right = layout.columns()
    with left:
        if side and side.drawn.height:
            title = f"{found.team}: likely XI · {found.details}"
            note = "A percentage marks a place that is in doubt. Click a player."
            figures.pitch(lineup(side.drawn), "likely-xi", title, _open_player, note)
        else:
            st.info("Their shape is not known in these matches." if side else eleven.NO_LINE_UPS)
    with right:
        with st.container(gap="xsmall"):
            write((side.said if side else {}) | data.ask(eleven.keeper_and_takers, found))
        if side:
            columns = [column for column in eleven.COLUMNS if side.players[column].count()]
            display.table(
                side.players, columns, "players", lambda row: _open_player(row["player_id"]), 14, figure="start_chance"
            )
            st.caption(f"{eleven.ABOUT} {display.explained('recent_value')}")
    if (kicks := data.ask(eleven.penalties, found).filter("theirs")).height:
        st.subheader("Their penalties", anchor=False)
        offer = partial(clips.offer, kicks, "penalties")
        display.table(kicks, eleven.PENALTIES, "penalties", lambda row: paths.open_shot(row["key"]), 5, beside=offer)


def build_up(found: Dossier) -> None:
    seen = data.ask(phases.phases, found)
    left, right = layout.columns()
    with left:
        _strips(found, "building", "How they build")
    with right:
        if seen.goal_kicks.height:
            st.subheader("Where their goal kicks land", anchor=False)
            figure, title = (
                charts.dot_map(charts.goal_kick_groups(seen.goal_kicks)),
                f"{found.team}: goal kicks · {found.details}",
            )
            figures.pitch(figure, "goal-kicks", title, paths.open_pass, phases.goal_kick_words(seen))
    if (builders := data.ask(phases.builders, found)).height:
        st.subheader("Through whom", anchor=False)
        display.table(
            builders, phases.BUILDERS, "builders", lambda row: _open_player(row["player_id"]), bar="progressive_passes"
        )
    opponent.passers(found)


def pressing(found: Dossier) -> None:
    seen, numbers = _whole_phases(found), data.ask(profile.profile, found)
    for won, column in zip((True, False), layout.columns(), strict=True):
        with column:
            heading = f"Where they {'win' if won else 'lose'} the ball"
            st.subheader(heading, anchor=False)
            figure = zone_map(charts.turnover_cells(profile.turnover_zones(numbers, won), won), DIRECTIONS[True])
            note = f"Times a match, with the {numbers.baseline} in brackets."
            figures.pitch(
                figure, "won" if won else "lost", f"{found.team}: {heading.lower()} · {found.details}", note=note
            )
    left, right = layout.columns()
    with left:
        _strips(found, "pressing", "How they press and defend")
    with right:
        st.subheader("High turnovers, at both ends", anchor=False)
        write(data.ask(phases.turnover_players, seen))
        _attacks(phases.high_turnovers(seen), "turnovers")
    if (states := data.ask(profile.by_score, found)).height:
        st.subheader("By the score", anchor=False)
        display.table(states, [column for column in profile.BY_SCORE if states[column].count()], "by-score")


def transitions(found: Dossier) -> None:
    breaks = phases.breaks(_whole_phases(found))
    for theirs, column in zip((True, False), layout.columns(), strict=True):
        with column:
            heading = "Where their fast breaks start" if theirs else "Where breaks against them start"
            st.subheader(heading, anchor=False)
            these = breaks.filter(theirs=theirs)
            figure = charts.dot_map(charts.break_groups(these, ENDS[theirs][1]), DIRECTIONS[theirs])
            note = f"{these.height} in these matches. A bigger dot led to a better chance."
            figures.pitch(
                figure,
                f"breaks-{'for' if theirs else 'against'}",
                f"{found.team}: {heading.lower()} · {found.details}",
                _open_match,
                note,
            )
    left, right = layout.columns()
    with left:
        _strips(found, "transitions", "When the ball changes hands")
    with right:
        st.subheader("The breaks, best first", anchor=False)
        _attacks(breaks, "breaks")


def set_pieces(found: Dossier) -> None:
    seen = data.ask(phases.phases, found)
    if seen.deliveries.height:
        theirs = view.tabs("end", {"for": "Their set pieces", "against": "Against them"}) == "for"
        deliveries = seen.deliveries.filter(theirs=theirs).sort("xg", "key", descending=True)
        left, right = layout.columns()
        with left:
            st.subheader("Where the deliveries land", anchor=False)
            figure = charts.dot_map(charts.delivery_groups(deliveries), upright_from=charts.DELIVERY_VIEW)
            title = f"{found.team}: corners and free kicks {'for' if theirs else 'against'} · {found.details}"
            figures.pitch(
                figure, "deliveries", title, paths.open_pass, "A bigger dot led to a better chance. Click one."
            )
            write(phases.set_piece_players(seen))
        with right:
            _strips(found, "set_pieces", "Against the others")
        display.table(phases.by_side(deliveries), phases.BY_SIDE, "by-side")
        st.caption(f"Left and right are the takers'. {phases.SWING_NOTE}")
        offer = partial(clips.offer, deliveries, "deliveries")
        display.table(
            deliveries, phases.DELIVERIES, "each-delivery", lambda row: paths.open_pass(row["key"]), 6, beside=offer
        )
        st.subheader("The shots that followed", anchor=False)
    opponent.set_pieces(found)


def against_us(spell: Spell, fixture: meeting.Fixture | None) -> None:
    met = fixture and data.ask(meeting.meeting, spell, fixture)
    if not met:
        st.info(
            "Our team has no match before that day." if fixture else "Choose **Our team** above to compare the two."
        )
        return
    with st.container(key="meeting", gap="xsmall"):
        write(met.said)
    ends = (("ours", "Our attack, their defence", met.ours), ("theirs", "Their attack, our defence", met.theirs))
    for (name, heading, ways), column in zip(ends, layout.columns(), strict=True):
        with column:
            st.subheader(heading, anchor=False)
            display.table(ways, meeting.COLUMNS, name)
    st.caption(meeting.ABOUT)
