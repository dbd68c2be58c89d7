"""What the Styles page's two views share."""

from typing import Any

import polars as pl
import streamlit as st

from analytics.queries.scope import Scope, by_name, has_passes
from pages.shell import data, view
from pages.shell.text import plain
from pages.widgets import display, pickers

type Team = dict[str, Any]

NEAREST = 8


def require(styles: pl.DataFrame) -> None:
    enough = "at least three teams with three matches each"
    lacking = enough if data.ask(has_passes) else "passes, and these are shots alone"
    pickers.stop_if_empty(styles, f"Styles need {lacking}. Import more matches on the Data page.")


def pick_team(styles: pl.DataFrame, most: str) -> tuple[Scope, str]:
    """The page opens on the team with the most of that column."""
    with st.container(width=215):
        scope = pickers.competition()
    here = styles.filter(scope.holds, pl.col("cluster").is_not_null())
    pickers.stop_if_empty(here, "No team in this competition has passes to compare. Choose another.")
    opening = here.sort("fitted", most, "team_id")["team_id"][-1]
    labels = by_name(here.select("team_id", "team").unique("team_id"))
    return scope, view.select("Team", "team", labels, opening, width=215)


def chosen_team(teams: pl.DataFrame, scope: Scope, team_id: str) -> Team:
    if view.asked("team") not in ("", view.ALL, team_id):
        st.info("That team has no style in this competition, so here is another. Its own competition may have it.")
    return teams.filter(scope.holds, team_id=team_id).sort("matches").row(-1, named=True)


def choose(scope: Scope, team: Team) -> None:
    stays = team["season"] == scope.season and scope.competition in (None, team["competition"])
    view.go(competition=(scope if stays else Scope(team["season"], team["competition"])).key, team=team["team_id"])


def heading(scope: Scope, team: Team, style: str) -> None:
    st.header(f"{plain(team['team'])}: {style.lower()}", anchor=False)
    with st.container(horizontal=True, gap="xxsmall"):
        for page, label in (("teams", "Results"), ("maps", "Pitch maps"), ("opponent", "As an opponent")):
            view.link(f"{label} →", page, team=team["team_id"], competition=scope.key)


def team_table(scope: Scope, teams: pl.DataFrame, columns: list[str], name: str) -> None:
    exported = teams.select("team_id", "competition", "season", *columns).with_columns(team=teams["label"])
    display.table(exported, columns, name, lambda row: choose(scope, row))


def on_the_map(teams: pl.DataFrame, scope: Scope, team: Team, nearest: pl.DataFrame) -> pl.DataFrame:
    """The competition's teams and the nearest. One with few matches is shown among all those that shaped the map."""
    is_near = pl.col("row").is_in(nearest["row"].implode())
    return teams.filter(scope.holds | is_near | (pl.col("fitted") & (not team["fitted"])))


def pick_other(nearest: pl.DataFrame) -> Team:
    others = {f"{row['team_id']} {row['competition']} {row['season']}": row for row in nearest.to_dicts()}
    return others[view.select("Compare with", "like", {key: row["label"] for key, row in others.items()}, width=260)]


def cluster_cards(members: pl.DataFrame, clusters: pl.DataFrame) -> None:
    with st.grid(2, min_column_width=440):
        for cluster, style, description in clusters["cluster", "style", "description"].rows():
            names = ", ".join(members.filter(cluster=cluster)["label"])
            with st.container(border=True, gap="xxsmall", height="stretch"):
                st.markdown(f"**{style}** · {plain(names) or 'none in this competition'}")
                st.caption(description)
