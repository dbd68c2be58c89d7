"""The Pitch maps page's maps, and the actions behind a zone of them."""

from collections.abc import Callable
from functools import partial

import polars as pl
import streamlit as st

from analytics import Dataset
from analytics.charts import heatmaps
from analytics.metrics.labels import LABELS
from analytics.models.passing.methods import METHODS
from analytics.queries import maps
from analytics.queries.maps import LAYERS, Area, Grid, Whose
from analytics.queries.methods import is_estimated
from analytics.queries.passes import LISTED
from analytics.queries.shots import CHANCES
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import clips, display, passes, paths
lazy from analytics.charts.printed.heatmaps import png

NOWHERE = (-1.0, -1.0)
ROWS = 8


def clickable(grids: dict[str, Grid], subject: Callable[[], str]) -> tuple[str, Area | None]:
    """Draw the maps side by side. Gives the one that was last clicked, or the first, and the zone that is open."""
    on, spot = view.choice("on", dict.fromkeys(grids, "")), view.place("spot", NOWHERE)
    area = None if spot == NOWHERE else maps.zone_at(*spot, grids[on].zone)
    source = data.dataset().manifest.source

    def image(grid: Grid, chosen: Area | None) -> bytes:
        return png(grid, subject(), source, chosen=chosen)

    columns = layout.columns(len(grids), layout.NARROW if grids[on].upright else layout.USUAL, gap=None)
    for column, (name, grid) in zip(columns, grids.items(), strict=True):
        chosen = area if name == on else None
        with column:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                finding = f": {grid.finding}" if grid.finding else ""
                st.markdown(f"**{plain(grid.title)}**{finding}  \n:small[:gray[{plain(grid.unit)}]]", width="stretch")
                display.download("PNG", partial(image, grid, chosen), f"map-{name}.png")
            figure = heatmaps.heatmap(grid, chosen)
            display.plot(figure, f"map-{name}", partial(_open_zone, name), across=len(grids))
    return on, area


def _open_zone(name: str | None, spot: str | None) -> None:
    view.go(on=name, spot=spot, **{"pass": None})


def _heading(said: str, area: Area | None, lists: dict[str, str]) -> str:
    with st.container(horizontal=True, vertical_alignment="center", key="behind"):
        st.markdown(said, width="content")
        if area:
            st.button("Whole pitch", on_click=_open_zone, args=(None, None), type="tertiary", icon=":material/close:")
        st.space("stretch")
        return view.tabs("behind", lists)


def _players(players: pl.DataFrame, opens: str | None) -> None:
    def open_player(row: dict[str, object]) -> None:
        if row["player_id"]:
            view.open_page("player", player=row["player_id"], part=opens)

    display.table(players, players.columns[1:], "players", open_player, ROWS, players.columns[-1])


def passes_behind(whose: Whose, layer: str, area: Area | None) -> None:
    players = data.ask(maps.by_player, whose, layer, area)
    count, worth = players["passes"].sum(), LABELS["summed_value"].text(players["summed_value"].sum())
    where = f" that {LAYERS[layer].verb} in this zone" if area else ""
    said = f"Passes{where}: **{count:,}**, worth **{worth}** by {METHODS[whose.method].label}."
    shown = _heading(said, area, {"best": f"Best {LISTED}", "worst": f"Worst {LISTED}", "players": "By player"})
    if shown == "players" and count:
        _players(players, "zones")
        return
    found = data.ask(maps.passes_behind, whose, layer, area, shown == "worst")
    if found.is_empty():
        st.info("There is no valued pass here. Click another zone, or choose more players.")
        return
    if view.asked("pass"):
        passes.listing(found, "passes", whose.method, f"Passes: {data.ask(maps.subject, whose)}")
        return
    columns = [
        "player",
        "team",
        "opponent",
        "date",
        "minute",
        "length",
        "pass_value",
        *["cost"] * (shown == "worst"),
        "ended",
    ]
    columns = [column for column in columns if found[column].count()]
    offer = partial(clips.offer, found, "passes")
    display.table(
        found, columns, "passes", lambda row: view.go(**{"pass": row["key"]}), ROWS, beside=offer, figure="pass_value"
    )


def shots_behind(whose: Whose, layer: str, area: Area | None) -> None:
    players = data.ask(maps.by_player, whose, layer, area)
    said = {name: LABELS[name].text(players[name].sum()) for name in ("shots", "match_xg", "goals")}
    where = " from this zone" if area else ""
    summary = f"Shots{where}: **{said['shots']}**, worth **{said['match_xg']}** xG. Goals: **{said['goals']}**."
    if players["goals" if layer == "goals" else "shots"].sum() > maps.MOST_SHOTS:
        summary += f" The best {maps.MOST_SHOTS} are listed."
    shown = _heading(summary, area, {"best": "Goals" if layer == "goals" else "Best chances", "players": "By player"})
    if shown == "players" and players.height:
        _players(players, "shots")
        return
    found = data.ask(maps.shots_behind, whose, layer, area)
    if found.is_empty():
        st.info(
            f"There is no such {'goal' if layer == 'goals' else 'shot'}. Click another zone, or choose more players."
        )
        return
    columns, offer = [*CHANCES[:2], "opponent", *CHANCES[2:]], partial(clips.offer, found, "shots")
    display.table(found, columns, "shots", lambda row: paths.open_shot(row["key"]), ROWS, beside=offer)


def credits_behind(whose: Whose, layer: str, area: Area | None) -> None:
    players = data.ask(maps.by_player, whose, layer, area)
    count, worth = players["credits"].sum(), LABELS["credit"].text(players["move_credit"].sum())
    said = f"{LAYERS[layer].label}{', in this zone' if area else ''}: **{count:,}**, for a credit of **{worth}** goals."
    shown = _heading(said, area, {"best": f"Largest {LISTED}", "players": "By player"})
    if not count:
        st.info("There is no such action here. Click another zone, or choose more players.")
    elif shown == "players":
        _players(players, None)
    else:
        found = data.ask(maps.credits_behind, whose, layer, area)
        columns = ["player", "team", "opponent", "date", "minute", "credit_for", "move_credit"]
        offer = partial(clips.offer, found, "credits")
        display.table(found, columns, "credits", paths.open_action, ROWS, beside=offer, figure="move_credit")


def any_shot(dataset: Dataset) -> pl.DataFrame:
    return dataset.scan("shots").head(1).collect()


def zones_source() -> str:
    """Zones are borrowed just where the neighbour searches are."""
    borrowed = data.ask(is_estimated, "ppv")
    return "those of the open data, as this dataset is small" if borrowed else "learned from the whole dataset"
