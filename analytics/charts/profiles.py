"""A player's profile: percentiles, value added by category, and a keeper's goal mouth. A click gives what it is on."""

import textwrap

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.theme import Trace
from analytics.football import pitch
from analytics.metrics.labels import LABELS
from analytics.queries.goal_mouth import NINTHS
from analytics.queries.player import ordinal
from analytics.wording import counted

GROUP_COLOURS = (theme.BLUE, theme.SEQUENTIAL[2], theme.ORANGE)
LABEL_LETTERS = 17  # On one line beside a slice.
LEAST_REACH = 2.0  # Goals prevented that give a ninth the deepest colour, unless one has more.
NINTH_WIDTH, NINTH_HEIGHT = pitch.GOAL_WIDTH / 3, pitch.GOAL_HEIGHT / 3
FRAME = ([0, 0, pitch.GOAL_WIDTH, pitch.GOAL_WIDTH], [0, pitch.GOAL_HEIGHT, pitch.GOAL_HEIGHT, 0])


def slices(numbers: pl.DataFrame) -> pl.DataFrame:
    """The numbers of `queries.profile.profile` that have a percentile, each with its group's `colour`."""
    colours = dict(zip(numbers["group"].unique(maintain_order=True), GROUP_COLOURS, strict=False))
    colour = pl.col("group").replace_strict(colours, return_dtype=pl.String)
    return numbers.drop_nulls("trait_percentile").with_columns(colour=colour)


def wrapped(measure: str) -> list[str]:
    return textwrap.wrap(measure, LABEL_LETTERS, break_on_hyphens=False)


def _standings(numbers: pl.DataFrame) -> list[str]:
    rows = numbers.select("measure", "written", "trait_percentile").rows()
    return [f"<b>{measure}</b> {written}<br>{ordinal(percentile)} percentile" for measure, written, percentile in rows]


def pizza(numbers: pl.DataFrame) -> go.Figure:
    """A slice for each of the `slices`, as long as its percentile."""
    step = 360 / numbers.height
    numbers = numbers.with_columns(angle=pl.int_range(pl.len()) * step)
    common, edges = {"type": "barpolar", "width": step}, {"line": {"color": theme.PAPER, "width": 2}}
    behind = {"r": [100] * numbers.height, "theta": numbers["angle"], "marker": edges | {"color": "#F2F5F7"}}
    pointed = theme.pointable(_standings(numbers), numbers["metric"])
    traces: list[Trace] = [common | behind | pointed | {"showlegend": False}]
    for (group, colour), rows in numbers.group_by("group", "colour", maintain_order=True):
        drawn = {"r": rows["trait_percentile"], "theta": rows["angle"], "marker": edges | {"color": colour}}
        traces.append(common | drawn | {"name": group, "hoverinfo": "skip"})
    percentile = pl.col("trait_percentile")
    figures = numbers.select(percentile, "colour", inside=percentile >= 35).rows()
    written = {
        "r": [place - 11 if inside else place + 11 for place, _, inside in figures],
        "theta": numbers["angle"],
        "text": [f"<b>{place}</b>" for place, _, _ in figures],
        "textfont": {"color": [theme.ink_on(colour) if inside else theme.INK for _, colour, inside in figures]},
    }
    traces.append({"type": "scatterpolar", "mode": "text", "hoverinfo": "skip", "showlegend": False} | written)
    names = ["<br>".join([*wrapped(name), f"<b>{value}</b>"]) for name, value in numbers["measure", "written"].rows()]
    around = {"tickvals": numbers["angle"], "ticktext": names, "tickfont": {"size": 12}, "ticks": ""}
    polar = {
        "barmode": "overlay",
        "hole": 0.12,
        "radialaxis": {"range": [0, 107], "visible": False},
        "angularaxis": around | {"direction": "clockwise", "rotation": 90, "showgrid": False, "showline": False},
    }
    legend = {"orientation": "h", "x": 0.5, "xanchor": "center", "y": -0.2, "yanchor": "top"}
    margin = {"l": 110, "r": 110, "t": 60, "b": 105}
    # Plotly reports a click on a polar chart only in this mode.
    return theme.figure(traces, 490, polar=polar, legend=legend, margin=margin, dragmode="zoom")


def percentile_bars(numbers: pl.DataFrame) -> go.Figure:
    """The pizza, unrolled: on a phone, bars leave room for the names."""
    rows = numbers.with_row_index("row")
    traces = [
        theme.bars(some["row"], some["trait_percentile"], str(colour), _standings(some), some["metric"], name=group)
        for (group, colour), some in rows.group_by("group", "colour", maintain_order=True)
    ]
    percentiles = [f"<b>{percentile}</b>" for percentile in rows["trait_percentile"]]
    traces.append(theme.words(rows["trait_percentile"] + 1, rows["row"], percentiles, "middle right"))
    names = [f"{measure}<br><b>{written}</b>" for measure, written in numbers["measure", "written"].rows()]
    across = theme.axis(range=[0, 115], tickvals=[0, 50, 100])
    return theme.figure(traces, 90 + 36 * numbers.height, xaxis=across, yaxis=theme.row_axis(names))


def value_colours(values: pl.DataFrame) -> list[str]:
    signs = values.select("metric", "value").rows()
    return [theme.INK if name == "value_added" else theme.BLUE if value >= 0 else theme.ORANGE for name, value in signs]


def value_bars(values: pl.DataFrame) -> go.Figure:
    """The value added of `queries.profile.profile`, each with its 90% range."""
    hover = [f"<b>{name}</b> {value}<br>{span}" for name, value, span in values["measure", "written", "likely"].rows()]
    reach = {"array": values["high"] - values["value"], "arrayminus": values["value"] - values["low"]}
    ranges = reach | {"color": theme.GREY, "width": 0, "thickness": 2}
    bars = theme.bars(range(values.height), values["value"], value_colours(values), hover, values["metric"])
    names = [f"{category}  <b>{written}</b>" for category, written in values["category", "written"].rows()]
    across = theme.axis("Goals per 90, against the average", rangemode="tozero") | {"zerolinecolor": theme.INK}
    height = 70 + 34 * values.height
    return theme.figure([bars | {"error_x": ranges}], height, xaxis=across, yaxis=theme.row_axis(names))


def ninth_cells(ninths: pl.DataFrame) -> pl.DataFrame:
    """`queries.goal_mouth.by_ninth`, with each one's lower left corner in metres, its `fill`, `tally` and `margin`."""
    reach = max(LEAST_REACH, *ninths["goals_prevented"].abs())
    row, column = (pl.col("ninth").str.slice(place, 1).cast(pl.Int8) for place in (0, 1))
    margins = [LABELS["goals_prevented"].text(value) for value in ninths["goals_prevented"]]
    return ninths.with_columns(
        x=column * NINTH_WIDTH,
        y=row * NINTH_HEIGHT,
        fill=pl.Series(theme.shades(theme.DIVERGING, 0.5 + ninths["goals_prevented"] / reach / 2)),
        tally=pl.format("{} of {}", "goals", "shots"),
        margin=pl.when(pl.col("shots") > 0).then(pl.Series(margins)).otherwise(pl.lit("")),
    )


def goal_mouth(ninths: pl.DataFrame) -> go.Figure:
    cells = ninth_cells(ninths)
    boxes = [
        theme.box(x, y, x + NINTH_WIDTH, y + NINTH_HEIGHT, fill) | {"line": {"width": 2, "color": theme.PAPER}}
        for x, y, fill in cells.select("x", "y", "fill").rows()
    ]
    hover = [
        f"<b>{NINTHS[ninth]}</b><br>{counted(goals, 'goal')} from {counted(shots, 'shot')} on target"
        for ninth, goals, shots in cells.select("ninth", "goals", "shots").rows()
    ]
    written: Trace = {
        "mode": "markers+text",
        "text": [f"<b>{margin}</b><br>{tally}" for margin, tally in cells.select("margin", "tally").rows()],
        "textfont": {"size": 13, "color": [theme.ink_on(fill) for fill in cells["fill"]]},
        "marker": {"size": 40, "opacity": 0},
    }
    x, y = cells["x"] + NINTH_WIDTH / 2, cells["y"] + NINTH_HEIGHT / 2
    traces = [theme.line(*FRAME, theme.INK, 5), theme.markers(x, y, hover, cells["ninth"].to_list(), **written)]
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    across = hidden | {"range": [-0.1, pitch.GOAL_WIDTH + 0.1]}
    up = hidden | {"range": [0, pitch.GOAL_HEIGHT + 0.1], "scaleanchor": "x", "constraintoward": "top"}
    return theme.figure(traces, 245, xaxis=across, yaxis=up, shapes=boxes, showlegend=False, hoverdistance=100)
