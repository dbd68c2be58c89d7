"""Who are the best passers that fit my brief?"""

from contextlib import nullcontext
from typing import Any

import polars as pl
import streamlit as st

from analytics.charts.players import eleven_map, spread
from analytics.charts.scatters import named_scatter
from analytics.football.positions import POSITIONS
from analytics.queries import rankings
from analytics.queries.finishing import finishers
from analytics.queries.growth import CLEAR_MEANS
from analytics.queries.positions import PLACES, best_eleven, by_position
from analytics.queries.scope import has_passes, matches_in
from analytics.queries.team_risers import risers_of
from analytics.wording import counted
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import briefs, display, figures, pickers, shortlisting

PARTS = {
    "passers": "Passers",
    "excellent": "Excellent passes",
    "eleven": "Best XI",
    "risers": "Risers",
    "positions": "By position",
    "finishing": "Finishing",
    "teams": "Teams",
}
LOOSEN = "No player fits this brief. Lower the minutes, or clear the team, position, age, value or foot."
WHO = ["rank", "player", "team", "position", "age"]

st.title("Who are the best passers that fit my brief?")
passes = data.ask(has_passes)
with st.container(horizontal=not layout.narrow(), vertical_alignment="bottom"):
    part = view.tabs("part", PARTS, default=None if passes else "finishing")
    beside_tabs = None  # On a phone, its controls fold away with the rest.
    if not layout.narrow():
        st.space("stretch")
        beside_tabs = st.container(horizontal=True, gap="xsmall", width="content")
with pickers.filters():
    scope, compared = pickers.competition_and_time(part == "risers")
    if part != "teams":
        with st.container(width=140):
            scope = scope.for_team(pickers.team(scope))
        brief = briefs.ask(scope)
    with beside_tabs or nullcontext():
        if part == "finishing":
            kinds = {"open": "Open play", "all": "All, with penalties"}
            open_play = view.select("Shots", "shots", kinds, width=150) == "open"
        else:
            with st.container(width=160):
                method = pickers.method()
            with st.container(width=130):
                open_play = pickers.open_play()
pickers.stop_if_empty(data.ask(matches_in, scope), "No match was played on these dates. Widen them.")
if part != "teams":
    pickers.stop_if_empty(data.ask(rankings.squad, scope), "These matches name no players, so there is no one to rank.")


if scope.team_id:
    st.caption("Only what each player did for this team counts.")


def open_player(player_id: str, part: str | None = None) -> None:
    kept = {name: st.query_params.get(name) for name in ("passes", "dates")}
    view.open_page("player", player=player_id, part=part, **kept)


def listed(players: pl.DataFrame, columns: list[str], name: str, opens: str | None = None, **more: Any) -> None:
    """Columns that are empty for everyone, such as unlinked market values, make room for the rest."""
    shown = [column for column in columns if players[column].count()]
    table, picking = shortlisting.marked(players), {"pick": shortlisting.add}
    display.table(
        table, [*shown, "pick"], name, lambda row: open_player(row["player_id"], opens), buttons=picking, **more
    )


if part == "finishing":
    players, left_out = briefs.fitting(data.ask(finishers, scope, open_play), brief, LOOSEN)
    st.caption(display.explained("finishing", "noise"))
    numbers = ["finishing", "goals", "xg", "above_xg", "noise", "shots", "xg_per_shot", "xg_player"]
    listed(players, [*WHO, "millions", "minutes", *numbers], "finishing", "shots")
    st.caption(f"{counted(players.height, 'player')}.{left_out} Click one for their shots.")
    st.stop()

if not passes:
    st.info("This dataset has shots but no passes. Open Finishing, or import matches with passes on the Data page.")
    st.stop()
value, about_method = rankings.value_column(method, open_play), pickers.explain_method(method)

if part == "teams":
    st.caption(f"{display.explained('team_ecom')} {about_method}")
    columns = ["rank", "team", "competition", "matches", "team_ecom", "pass_value_per_match", "xg", "goals", "points"]
    teams = data.ask(rankings.teams, scope, method, open_play)
    display.table(teams, columns, "teams", lambda row: view.open_page("teams", team=row["team_id"]), 20, "team_ecom")
    st.stop()

everyone = data.ask(rankings.passers, scope, method, open_play)
timed = everyone["ecom"].count() > 0
if part != "passers" and not timed:
    st.info("This needs minutes, which come from line-ups, and valued passes. Passers ranks by what there is.")
    st.stop()

if part == "passers":
    players, left_out = briefs.fitting(everyone, brief, LOOSEN)
    measure = ["ecom", "ecom_low", "ecom_high", "percentile", "passes_90"] if timed else ["summed_value", "passes"]
    st.caption(f"{display.explained(measure[0])} {about_method}")
    familiar = ["completion", "progressive_passes_90", "key_passes", "xa", "assists"]
    listed(players, [*WHO, "millions", "minutes", *measure, *familiar], "passers", bar=measure[0])
    peers = dict(everyone.select("position", "peers").unique().rows())
    groups = ", ".join(f"{peers[position]} {position}" for position in POSITIONS if position in peers)
    regular = data.ask(rankings.regular_minutes, scope)
    st.caption(
        f"{counted(players.height, 'player')}.{left_out} Click one to see why they rank there. "
        + (
            f"From and To give the 90% range of ECOM. Percentiles are among the players of all teams with {regular} "
            f"minutes in the same position ({groups}), whatever the filters."
            if timed
            else "Without line-ups there are no minutes, so players are ranked by total value and not by ECOM."
        )
    )

elif part == "excellent":
    ordered = everyone.sort("excellent_90", "player_id", descending=True, nulls_last=True)
    players, left_out = briefs.fitting(ordered, brief, LOOSEN)
    st.caption(f"{display.explained('excellent_90')} High and to the left is quality without volume.{left_out}")
    left, right = layout.columns()
    with left:
        figure = named_scatter(players, "passes_90", "excellent_90", "player", None, narrow=layout.narrow())
        display.chart(figure, "excellent", open_player, title="Excellent passes against volume")
    with right:
        listed(players, ["rank", "player", "team", "excellent_90", "excellent_share"], "excellent", "passes", rows=13)

elif part == "risers":
    if not compared:
        st.info("Growth needs two periods: an earlier season of this competition, or matches on at least two dates.")
        st.stop()
    players, left_out = briefs.fitting(data.ask(risers_of, scope, compared, value), brief, LOOSEN)
    before, after = (plain(period.span) for period in compared)
    spans = f"Before is {before}, and after is {after}. Minutes are the fewer of the two."
    st.caption(f"{spans} {display.explained('change_noise')}")
    numbers = ["change", "verdict", "change_noise", "before", "after", "growth"]
    listed(players, [*WHO, "millions", "minutes", *numbers], "risers", "form")
    st.caption(f"{counted(players.height, 'player')}.{left_out} {CLEAR_MEANS}")

else:
    spells, left_out = briefs.fitting(data.ask(by_position, scope, value), brief, LOOSEN)
    st.caption(f"Minutes and ECOM here count only the matches that a player spent in that position.{left_out}")
    left, right = layout.columns()
    if part == "eleven":
        eleven = best_eleven(spells)
        with left:
            figures.pitch(eleven_map(eleven, layout.narrow()), "eleven", f"Best XI by ECOM: {scope.title}", open_player)
        with right:
            listed(eleven, ["position", "player", "team", "ecom", "ecom_low", "ecom_high"], "best-eleven")
        if vacant := len(PLACES) - eleven.height:
            st.caption(f"No one fits {vacant} of the places. Lower the minutes, or clear the position.")
    else:
        with left:
            display.chart(spread(spells), "spread", open_player, title="ECOM by position")
            st.caption("A dot is a player. Each box holds the middle half, and its line is the median.")
        with right:
            listed(
                spells, ["player", "position", "minutes", "minutes_share", "ecom"], "positions", rows=14, figure="ecom"
            )
