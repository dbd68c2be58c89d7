"""The parts of the Player page that are about him alone. Each number leads to the passes or shots behind it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import polars as pl
import streamlit as st

from analytics.charts import players as charts
from analytics.charts.passes import zone_map
from analytics.charts.pitches import shot_map
from analytics.charts.scatters import named_scatter
from analytics.tables import player, player_passes, rankings
from analytics.tables.actions import match_labels
from analytics.tables.finishing import finishers
from analytics.tables.metrics import METRICS
from analytics.tables.player_passes import KINDS, SPLITS, ZONES, his_passes
from analytics.tables.positions import by_position
from analytics.tables.scope import Scope
from analytics.tables.shots import shot_list
from pages.widgets import clips, data, display, figures, layout, passes, pickers, view
from pages.widgets.text import plain

# The kind of pass behind each slice of the pizza. The others are made of all his passes, or of his shots.
BEHIND = {"xa_90": "key", "key_passes_90": "key", "progressive_90": "progressive", "into_box_90": "box"}
BEHIND |= {"completion": "lost", "excellent_90": "excellent"}


@dataclass(frozen=True)
class Subject:
    scope: Scope
    method: str
    open_play: bool
    everyone: pl.DataFrame  # As `player.profiles` gives them.
    row: dict[str, Any]  # His own.

    @property
    def id(self) -> str:
        return self.row["player_id"]

    @property
    def value(self) -> str:
        return rankings.value_column(self.method, self.open_play)

    @property
    def passes(self) -> pl.DataFrame:
        return data.ask(his_passes, self.scope, self.id, self.method, self.open_play)

    def title(self, what: str) -> str:
        return f"{what}: {self.row['player']}, {self.scope.title}"

    @property
    def peer_note(self) -> str:
        group = rankings.peer_group(self.row["position"], self.row["peers"])
        return f"Percentiles are among {group} with {data.ask(rankings.regular_minutes, self.scope)} minutes or more."


def _open_passes(**filters: str | None) -> None:
    view.go(part="passes", **dict.fromkeys(view.PASS_FILTERS) | filters)


def _open_zone(end: str, zone: str) -> None:
    _open_passes(**{end: zone})


def _open_trait(trait: str) -> None:
    if player.GROUP_OF[trait] == "Shooting":
        view.go(part="shots")
    else:
        _open_passes(kind=BEHIND.get(trait))


def profile(him: Subject) -> None:
    with st.container(key="verdict"):
        st.write(plain(player.verdict(him.row, him.everyone)))
    same = pl.col("position").eq_missing(him.row["position"]) & pl.col("regular")
    peers, traits = him.everyone.filter(same | (pl.col("player_id") == him.id)), player.traits(him.row)
    left, right = layout.columns(gap="xsmall")
    with left:
        st.header("Against his position", anchor=False)
        st.caption(him.peer_note)
        display.chart(charts.pizza(traits), "pizza")
    with right:
        st.header("Volume × value per pass", anchor=False)
        st.caption("ECOM is how often he passes, times what a pass is worth. Click a dot for that player.")
        volume = "passes" if him.row["passes_90"] is None else "passes_90"
        figure = named_scatter(peers, volume, "value_100", "player", him.id)
        display.chart(figure, "volume", lambda other: view.go(player=other))
    left, right = layout.columns(gap="xsmall")
    with left:
        st.header("The numbers", anchor=False)
        st.caption("Click one for the passes or shots behind it.")
        display.table(
            player.written(traits),
            ["measure", "written", "trait_percentile", "meaning"],
            "profile",
            lambda row: _open_trait(row["trait"]),
        )
    with right:
        st.header("Minutes by position", anchor=False)
        st.caption("His position in a match is judged from where he acted.")
        spells = data.ask(by_position, him.scope, him.value).filter(player_id=him.id).drop("team_ids")
        columns = ["position", "minutes", "minutes_share", "ecom", "ecom_low", "ecom_high"]
        if spells.height:
            display.table(spells.sort("minutes", descending=True), columns, "positions")
        st.caption(f"{display.explained('ecom')} {pickers.explain_method(him.method)}")


def best_passes(him: Subject) -> None:
    chosen = him.passes
    pickers.stop_if_empty(chosen, "He made no such passes here. Include set pieces, or choose another competition.")
    with pickers.filter_row():
        if kind := view.select_or_all("Kind", "kind", {name: label for name, (label, _) in KINDS.items()}):
            chosen = chosen.filter(KINDS[kind][1])
        if split := view.select_or_all("When", "split", SPLITS):
            chosen = chosen.filter((pl.col("half") == split) | (pl.col("state") == split))
        narrowed = {
            "origin": view.select_or_all("From", "origin", ZONES),
            "destination": view.select_or_all("To", "destination", ZONES),
            "match_id": view.select_or_all("Match", "in_match", match_labels(him.passes.unique("match_id"))),
        }
        if view.select("Order", "order", {"best": "Best first", "worst": "Worst first"}) == "worst":
            chosen = chosen.sort("pass_value", "key", nulls_last=True)
    chosen = chosen.filter(pl.lit(True), **{name: value for name, value in narrowed.items() if value})
    pickers.stop_if_empty(chosen, "No pass fits these filters. Set the kind, time, zones or match back to All.")
    passes.listing(chosen, "passes", him.method, him.title("Passes"))


def zones(him: Subject) -> None:
    ends = {end: player_passes.zones(him.passes, end) for end in ("origin", "destination")}
    pickers.stop_if_empty(ends["origin"], "None of his passes here has both a place and a value.")
    reach = pl.concat(ends.values()).select(pl.col("summed_value").abs().max()).item()
    for column, end, verb in zip(layout.columns(gap="xsmall"), ends, ("starts", "ends"), strict=True):
        with column:
            st.header(f"Where the value {verb}", anchor=False)
            title = him.title(f"Where pass value {verb}")
            figures.pitch(zone_map(ends[end], reach), end, title, partial(_open_zone, end))
    st.caption("The total value of his passes in each zone: blue is gained, orange lost. Click a zone for its passes.")
    view.link(
        "His maps against others in his position →",
        "maps",
        player=him.id,
        team=view.ALL,
        method=him.method,
        competition=him.scope.key,
        difference=1,
    )


def shots(him: Subject) -> None:
    taken = data.ask(shot_list, him.scope, None, him.id)
    pickers.stop_if_empty(taken, "He took no shot in these matches.")
    row = data.ask(finishers, him.scope, False).filter(player_id=him.id).row(0, named=True)
    said = {name: METRICS[name].text(row[name]) for name in ("shots", "goals", "xg", "above_xg", "noise")}
    st.write(
        f"Shots: **{said['shots']}**, worth **{said['xg']}** xG with penalties. Goals: **{said['goals']}**. The "
        f"difference of {said['above_xg']} is {'beyond' if abs(row['above_xg']) > row['noise'] else 'within'} what "
        f"luck alone gives (±{said['noise']}). Click a shot to have it explained."
    )

    def explain(key: str) -> None:
        view.open_page("shots", shot=key, player=him.id, team=view.ALL, competition=him.scope.key)

    left, right = layout.columns()
    with left:
        figures.pitch(shot_map(taken), "shots", him.title("Shots"), explain)
    with right:
        columns = ["opponent", "date", "minute", "how", "chance", "result"]
        display.table(
            taken, columns, "shots", lambda shot: explain(shot["key"]), 12, beside=lambda: clips.offer(taken, "shots")
        )


def form(him: Subject) -> None:
    matches = data.ask(player.form, him.scope, him.id, him.value)
    if him.row["ecom"] is not None:
        st.caption("A bigger dot is more minutes. Click a dot for his passes in that match, or a row for the match.")
        figure = charts.form_chart(matches, him.row["ecom"])
        display.chart(figure, "form", lambda key: _open_passes(in_match=key), across=1)
    columns = ["date", "opponent", "score", "position", "minutes", "ecom", "form", "passes", "key_passes", "xa"]
    columns = [name for name in [*columns, "assists", "shots", "xg", "goals"] if matches[name].count()]
    display.table(matches.reverse(), columns, "form", lambda row: view.open_page("match", match=row["match_id"]), 10)


def splits(him: Subject) -> None:
    table = data.ask(player_passes.splits, him.scope, him.id, him.method, him.open_play)
    pickers.stop_if_empty(table, "He made no such passes here. Include set pieces, or choose another competition.")
    st.caption("Where two ranges overlap much, the difference may well be chance. Click a line for its passes.")
    left, right = layout.columns()
    with left:
        if him.row["ecom"] is not None:
            display.chart(charts.ranges(table, "when", him.row["ecom"]), "splits", lambda key: _open_passes(split=key))
    with right:
        columns = ["when", "minutes", "passes", "completion", "value_100", "ecom", "ecom_noise"]
        display.table(table, columns, "splits", lambda row: _open_passes(split=row["split"]))
