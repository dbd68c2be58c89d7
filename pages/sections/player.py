"""The parts of the Player page about one player's passes, shots and form."""

from functools import partial

import polars as pl
import streamlit as st

from analytics.charts import players as charts
from analytics.charts.passes import zone_cells
from analytics.charts.pitches import shot_map, zone_map
from analytics.metrics.labels import LABELS
from analytics.queries import player, player_passes
from analytics.queries.actions import match_labels
from analytics.queries.finishing import finishers
from analytics.queries.player_passes import KINDS, SPLITS, ZONES
from analytics.queries.shots import shot_list
from analytics.wording import counted
from pages.sections.player_subject import Subject
from pages.shell import data, layout, view
from pages.shell.text import plain
from pages.widgets import clips, display, figures, passes, pickers


def _open_passes(**filters: str | None) -> None:
    view.go(part="passes", **dict.fromkeys(view.PASS_FILTERS) | filters)


def _open_zone(end: str, zone: str) -> None:
    _open_passes(**{end: zone})


def _finishing(subject: Subject, taken: pl.DataFrame) -> str:
    """The shots against their xG, in Markdown."""
    said = []
    shooters = data.ask(finishers, subject.scope, False)
    for row in shooters.filter(player_id=subject.id).iter_rows(named=True):
        xg, margin, noise = (LABELS[name].text(row[name]) for name in ("xg", "above_xg", "noise"))
        luck = "beyond" if abs(row["above_xg"]) > row["noise"] else "within"
        said.append(
            f"**{counted(row['goals'], 'goal')}** from **{counted(row['shots'], 'shot')}**, worth **{xg}** xG with "
            f"penalties. The difference of {margin} is {luck} what luck alone gives (±{noise})."
        )
    unvalued = taken.filter(pl.col("xg").is_null())
    if unvalued.height:
        shots, goals = counted(unvalued.height, "shot"), counted(unvalued.filter("goal").height, "goal")
        said.append(f"With no place on the pitch, and so left out: {shots} and {goals}.")
    if subject.moved:
        teams = taken.sort("date").group_by("team", maintain_order=True).agg(pl.col("goal").sum(), pl.len())
        said += [
            f"For {plain(team)}: {counted(goals, 'goal')} from {counted(shots, 'shot')}."
            for team, goals, shots in teams.rows()
        ]
    return " ".join(said)


def best_passes(subject: Subject) -> None:
    chosen = subject.passes
    pickers.stop_if_empty(
        chosen, "This player made no such passes here. Include set pieces, or choose another competition."
    )
    with pickers.filters("of_tab", even=True):
        if kind := view.select_or_all("Kind", "kind", {name: label for name, (label, _) in KINDS.items()}):
            chosen = chosen.filter(KINDS[kind][1])
        if split := view.select_or_all("When", "split", SPLITS):
            chosen = chosen.filter((pl.col("half") == split) | (pl.col("state") == split))
        narrowed = {
            "origin": view.select_or_all("From", "origin", ZONES),
            "destination": view.select_or_all("To", "destination", ZONES),
            "match_id": view.select_or_all("Match", "in_match", match_labels(subject.passes.unique("match_id"))),
        }
        if view.select("Order", "order", {"best": "Best first", "worst": "Worst first"}) == "worst":
            chosen = chosen.sort("pass_value", -pl.col("cost"), "key", nulls_last=True)
    chosen = chosen.filter(pl.lit(True), **{name: value for name, value in narrowed.items() if value})
    pickers.stop_if_empty(chosen, "No pass fits these filters. Set the kind, time, zones or match back to All.")
    passes.listing(chosen, "passes", subject.method, subject.title("Passes"))


def zones(subject: Subject) -> None:
    ends = {end: player_passes.zones(subject.passes, end) for end in ("origin", "destination")}
    pickers.stop_if_empty(ends["origin"], "No pass here has both a place and a value.")
    reach = pl.concat(ends.values()).select(pl.col("summed_value").abs().max()).item()
    for column, end, verb in zip(layout.columns(gap="xsmall"), ends, ("starts", "ends"), strict=True):
        with column:
            st.header(f"Where the value {verb}", anchor=False)
            title = subject.title(f"Where pass value {verb}")
            figures.pitch(zone_map(zone_cells(ends[end], reach)), end, title, partial(_open_zone, end))
    st.caption("The total value of the passes in each zone: blue is gained, orange lost. Click a zone for its passes.")
    view.link(
        "Maps against others in the position →",
        "maps",
        player=subject.id,
        team=view.ALL,
        method=subject.method,
        competition=subject.scope.key,
        difference=1,
    )


def shots(subject: Subject) -> None:
    taken = data.ask(shot_list, subject.scope, None, subject.id)
    pickers.stop_if_empty(taken, "This player took no shot in these matches.")
    st.write(f"{_finishing(subject, taken)} Click a shot to have it explained.")

    def explain(key: str) -> None:
        view.open_page("shots", shot=key, player=subject.id, team=view.ALL, competition=subject.scope.key)

    left, right = layout.columns()
    with left:
        figures.pitch(shot_map(taken), "shots", subject.title("Shots"), explain)
    with right:
        columns = [*player.match_columns(subject.row), "chance", "result", "minute", "how"]
        display.table(
            taken, columns, "shots", lambda shot: explain(shot["key"]), 12, beside=lambda: clips.offer(taken, "shots")
        )


def form(subject: Subject) -> None:
    matches = data.ask(player.form, subject.scope, subject.id, subject.value)
    if subject.row["ecom"] is not None:
        st.caption("A bigger dot is more minutes. Click a dot for the passes in that match, or a row for the match.")
        figure = charts.form_chart(matches, subject.row["ecom"])
        display.chart(figure, "form", lambda key: _open_passes(in_match=key), across=1, title="ECOM match by match")
    numbers = ["ecom", "minutes", "position", "form", "passes", "key_passes", "xa", "assists", "shots", "xg", "goals"]
    columns = [name for name in [*player.match_columns(subject.row), "score", *numbers] if matches[name].count()]
    display.table(matches.reverse(), columns, "form", lambda row: view.open_page("match", match=row["match_id"]), 10)


def splits(subject: Subject) -> None:
    table = data.ask(player_passes.splits, subject.scope, subject.id, subject.method, subject.open_play)
    pickers.stop_if_empty(
        table, "This player made no such passes here. Include set pieces, or choose another competition."
    )
    st.caption("Where two ranges overlap much, the difference may well be chance. Click a line for its passes.")
    left, right = layout.columns()
    with left:
        if subject.row["ecom"] is not None:
            display.chart(
                charts.ranges(table, "when", subject.row["ecom"]),
                "splits",
                lambda key: _open_passes(split=key),
                title="ECOM by half and score",
            )
    with right:
        columns = ["when", "minutes", "passes", "completion", "value_100", "ecom", "ecom_noise"]
        display.table(table, columns, "splits", lambda row: _open_passes(split=row["split"]), figure="ecom")
