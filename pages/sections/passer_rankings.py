"""The rankings by pass value, and by finishing."""

from dataclasses import dataclass

import polars as pl
import streamlit as st

from analytics.charts.players import eleven_map, spread
from analytics.charts.scatters import named_scatter
from analytics.football.positions import POSITIONS
from analytics.queries import rankings
from analytics.queries.finishing import finishers
from analytics.queries.growth import CLEAR_MEANS
from analytics.queries.metric_rankings import known_metrics, ranking, values
from analytics.queries.positions import PLACES, best_eleven, by_position
from analytics.queries.rankings import Brief
from analytics.queries.scope import Scope
from analytics.queries.team_risers import risers_of
from analytics.wording import counted
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import briefs, display, figures, pickers, player_lists
from pages.widgets.player_lists import WHO, open_player

BESIDE_PVA = ("ecom_shrunk", "lost_pass_cost", "net_ecom")


@dataclass(frozen=True)
class Asked:
    scope: Scope
    brief: Brief
    method: str
    open_play: bool

    @property
    def value(self) -> str:
        return rankings.value_column(self.method, self.open_play)

    @property
    def everyone(self) -> pl.DataFrame:
        return data.ask(rankings.passers, self.scope, self.method, self.open_play)


def finishing(scope: Scope, brief: Brief, open_play: bool) -> None:
    players, left_out = briefs.fitting(data.ask(finishers, scope, open_play), brief)
    numbers = ["finishing", "goals", "xg", "above_xg", "noise", "shots", "xg_per_shot", "xg_player"]
    player_lists.show(players, [*WHO, *numbers], "finishing", "shots", display.explained("finishing", "noise"))
    st.caption(f"{counted(players.height, 'player')}.{left_out} Click one for their shots.")


def teams(scope: Scope, method: str, open_play: bool) -> None:
    st.caption(f"{display.explained('team_ecom')} {pickers.explain_method(method)}")
    columns = ["rank", "team", "competition", "matches", "team_ecom", "pass_value_per_match", "xg", "goals", "points"]
    table = data.ask(rankings.teams, scope, method, open_play)
    display.table(table, columns, "teams", lambda row: view.open_page("teams", team=row["team_id"]), 20, "team_ecom")


def passers(asked: Asked) -> None:
    everyone = asked.everyone
    timed = everyone["ecom"].count() > 0
    players, left_out = briefs.fitting(everyone, asked.brief)
    measure = ["ecom", "ecom_low", "ecom_high", "percentile", "passes_90"] if timed else ["summed_value", "passes"]
    about = f"{display.explained(measure[0])} {pickers.explain_method(asked.method)}"
    if timed and asked.method == "pva":
        costs = data.ask(values, asked.scope, BESIDE_PVA, asked.open_play).select("player_id", *BESIDE_PVA)
        players = players.join(costs, on="player_id", how="left", maintain_order="left")
        measure[3:3] = BESIDE_PVA
    familiar = ["completion", "progressive_passes_90", "key_passes", "xa", "assists"]
    player_lists.show(players, [*WHO, *measure, *familiar], "passers", about=about, bar=measure[0])
    peers = dict(everyone.select("position", "peers").unique().rows())
    groups = ", ".join(f"{peers[position]} {position}" for position in POSITIONS if position in peers)
    regular = data.ask(rankings.regular_minutes, asked.scope)
    st.caption(
        f"{counted(players.height, 'player')}.{left_out} Click one to see why they rank there. "
        + (
            f"From and To give the 90% range of ECOM. Percentiles are among the players of all teams with {regular} "
            f"minutes in the same position ({groups}), whatever the filters."
            if timed
            else "Without line-ups there are no minutes, so players are ranked by total value and not by ECOM."
        )
    )


def excellent(asked: Asked) -> None:
    ordered = asked.everyone.sort("excellent_90", "player_id", descending=True, nulls_last=True)
    players, left_out = briefs.fitting(ordered, asked.brief)
    st.caption(f"{display.explained('excellent_90')} High and to the left is quality without volume.{left_out}")
    left, right = layout.columns()
    with left:
        figure = named_scatter(players, "passes_90", "excellent_90", "player", None, narrow=layout.narrow())
        display.chart(figure, "excellent", open_player, title="Excellent passes against volume")
    with right:
        columns = ["rank", "player", "team", "excellent_90", "excellent_share"]
        player_lists.show(players, columns, "excellent", "passes", rows=13)


def risers(asked: Asked, compared: tuple[Scope, Scope] | None) -> None:
    if not compared:
        st.info("Growth needs two periods: an earlier season of this competition, or matches on at least two dates.")
        return
    players, left_out = briefs.fitting(data.ask(risers_of, asked.scope, compared, asked.value), asked.brief)
    before, after = (plain(period.span) for period in compared)
    spans = f"Before is {before}, and after is {after}. Minutes are the fewer of the two."
    numbers = ["change", "verdict", "change_noise", "before", "after", "growth"]
    player_lists.show(players, [*WHO, *numbers], "risers", "form", f"{spans} {display.explained('change_noise')}")
    st.caption(f"{counted(players.height, 'player')}.{left_out} {CLEAR_MEANS}")


def _spells(asked: Asked) -> pl.DataFrame:
    spells, left_out = briefs.fitting(data.ask(by_position, asked.scope, asked.value), asked.brief)
    st.caption(f"Minutes and ECOM here count only the matches that a player spent in that position.{left_out}")
    return spells


def _by_value_added(asked: Asked) -> pl.DataFrame:
    everyone = data.ask(ranking, asked.scope, "value_added", (), asked.open_play)
    players, left_out = briefs.fitting(everyone, asked.brief)
    st.caption(f"{display.explained('value_added')} Each player stands in their main position.{left_out}")
    return players


def eleven(asked: Asked) -> None:
    options = {name: f"By {label}" for name, label in (("value_added", "value added"), ("ecom", "ECOM"))}
    rated = "value_added" in data.ask(known_metrics)
    by = view.tabs("pick_by", options) if rated else "ecom"
    best = best_eleven(_spells(asked) if by == "ecom" else _by_value_added(asked), by)
    left, right = layout.columns()
    with left:
        title = f"Best XI {options[by].replace('By', 'by')}: {asked.scope.title}"
        figures.pitch(eleven_map(best, by, layout.narrow()), "eleven", title, open_player)
    with right:
        numbers = [by, f"{by}_low", f"{by}_high"]
        player_lists.show(best, ["position", "player", "team", *numbers], "best-eleven")
    if vacant := len(PLACES) - best.height:
        st.caption(f"No one fits {vacant} of the places. Lower the minutes, or clear the position.")


def positions(asked: Asked) -> None:
    spells = _spells(asked)
    left, right = layout.columns()
    with left:
        display.chart(spread(spells), "spread", open_player, title="ECOM by position")
        st.caption("A dot is a player. Each box holds the middle half, and its line is the median.")
    with right:
        columns = ["player", "position", "minutes", "minutes_share", "ecom"]
        player_lists.show(spells, columns, "positions", rows=14, figure="ecom")


BY_PART = {"excellent": excellent, "eleven": eleven, "positions": positions}
