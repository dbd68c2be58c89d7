"""Who are the best passers that fit my brief?"""

import streamlit as st

from analytics.football.appearances import POSITIONS
from analytics.passing.methods import METHODS
from analytics.tables import rankings
from analytics.tables.finishing import finishers
from analytics.tables.metrics import METRICS
from pages.widgets import data, display, pickers, view

LOOSEN = "No player fits this brief. Lower the minutes, or clear the position, age or foot."

st.title("Who are the best passers that fit my brief?")
part = view.tabs("part", {"passers": "Passers", "teams": "Teams", "finishing": "Finishing"})
with pickers.filter_row():
    scope = pickers.competition()
    if part == "finishing":
        open_play = view.select("Shots", "shots", {"open": "Open play", "all": "All, with penalties"}) == "open"
    else:
        method = pickers.method()
        open_play = view.select("Passes", "passes", {"all": "All", "open": "Open play"}) == "open"
    regular = data.ask(rankings.regular_minutes, scope)
    if part != "teams":
        brief = rankings.Brief(
            team_id=pickers.team(scope),
            positions=tuple(view.several("Position", "position", POSITIONS)),
            minutes=view.number("Minutes, at least", "minutes", 0, 10_000, regular, step=90),
            oldest=view.number("Age, at most", "age", 14, 50, None),
            foot=view.select_or_all("Foot", "foot", {"left": "Left", "right": "Right"}),
        )

if part == "teams":
    st.caption(f"**ECOM:** {METRICS['team_ecom'].about} **{METHODS[method].label}:** {METHODS[method].about}")
    columns = ["rank", "team", "competition", "matches", "team_ecom", "pass_value_per_match", "xg", "goals", "points"]
    teams = data.ask(rankings.teams, scope, method, open_play)
    display.table(teams, columns, "teams", lambda row: view.open_page("maps", team=row["team_id"]), 20, "team_ecom")
    st.stop()

everyone = (
    data.ask(finishers, scope, open_play)
    if part == "finishing"
    else data.ask(rankings.passers, scope, method, open_play)
)
players, unknown = rankings.fitting(everyone, brief)
for column, count in unknown.items():
    st.caption(f"{count:,} left out because their {METRICS[column].label.lower()} is unknown.")
pickers.stop_if_empty(players, LOOSEN)

who = ["rank", "player", "team", "position", "age", "minutes"]
if part == "finishing":
    st.caption(f"**Finishing:** {METRICS['finishing'].about} Click a player for his shots.")
    columns = [*who, "shots", "xg_per_shot", "xg", "xg_player", "goals", "above_xg", "noise", "finishing"]
    display.table(
        players, columns, "finishing", lambda row: view.open_page("shots", player=row["player_id"], team="all")
    )
else:
    st.caption(f"**ECOM:** {METRICS['ecom'].about} **{METHODS[method].label}:** {METHODS[method].about}")
    columns = [
        *who,
        "ecom",
        "ecom_low",
        "ecom_high",
        "percentile",
        "passes_90",
        "completion",
        "key_passes",
        "xa",
        "assists",
    ]
    display.table(
        players, columns, "passers", lambda row: view.open_page("maps", player=row["player_id"], team="all"), bar="ecom"
    )
    peers = dict(everyone.select("position", "peers").unique().rows())
    groups = ", ".join(f"{peers[position]} {position}" for position in POSITIONS if position in peers)
    st.caption(
        f"{players.height:,} players. Percentiles are among everyone here with {regular} minutes in the same "
        f"position ({groups}), whatever the filters."
    )
