"""Players against their peers: comparisons, form, spread by position and the best XI."""

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import pitch_figure
from analytics.charts.theme import line, literal, markers
from analytics.football.positions import POSITIONS
from analytics.metrics.labels import LABELS
from analytics.queries.actions import DAY
from analytics.queries.player import ordinal

COMPARED_COLOURS = (theme.BLUE, theme.ORANGE, theme.CATEGORIES[2], theme.CATEGORIES[6])
LONGEST_LABEL, LONGEST_ON_PHONE = 18, 11  # Letters of a name on the pitch.
_PERCENTILES = {"range": [-3, 103], "tickvals": [0, 25, 50, 75, 100], "zeroline": False}


def form_chart(matches: pl.DataFrame, ecom: float) -> go.Figure:
    """From `queries.player.form`. A dot's id is its match, and its size the minutes played."""
    rows = matches.drop_nulls("ecom").with_row_index("number", offset=1).with_columns(day=DAY)
    hover = [
        f"<b>{row['score'] or ''} v {literal(row['opponent'])}</b> {row['day'] or ''}<br>"
        f"ECOM {LABELS['ecom'].text(row['ecom'])} in {row['minutes']:.0f} minutes"
        for row in rows.iter_rows(named=True)
    ]
    look = {"size": (4 + rows["minutes"].sqrt()).to_list(), "color": theme.GREY, "opacity": 0.8}
    traces = [
        markers(rows["number"], rows["ecom"], hover, rows["match_id"].to_list(), name="A match", marker=look),
        line(rows["number"], rows["form"], theme.BLUE, 2.5, name=LABELS["form"].label, showlegend=True),
        line([0.5, rows.height + 0.5], [ecom] * 2, theme.ORANGE, 1.5, "dot", name="All of them", showlegend=True),
    ]
    return theme.figure(traces, 340, xaxis=match_axis(rows), yaxis=theme.axis("ECOM", rangemode="tozero"))


def match_ticks(matches: pl.DataFrame) -> tuple[list[int], list[str]]:
    """For matches at 1, 2, 3 …: a few of those places, and their dates."""
    marked = matches.select("date", number=pl.int_range(1, pl.len() + 1)).gather_every(-(-matches.height // 6))
    days = marked.select(pl.coalesce(pl.col("date").dt.strftime("%-d %b"), pl.format("Match {}", "number")))
    return marked["number"].to_list(), days.to_series().to_list()


def match_axis(matches: pl.DataFrame) -> dict[str, object]:
    places, days = match_ticks(matches)
    return theme.axis(showgrid=False, zeroline=False, tickvals=places, ticktext=days)


def ranges(rows: pl.DataFrame, label: str, overall: float) -> go.Figure:
    """A line for each row: its `ecom`, give or take `ecom_noise`, against the `overall` one. Its id is its `split`."""
    hover = [f"ECOM {LABELS['ecom'].text(ecom)}" for ecom in rows["ecom"]]
    bars = {"array": rows["ecom_noise"].to_list(), "color": theme.BLUE, "width": 0, "thickness": 2}
    look = {"marker": {"size": 11, "color": theme.BLUE}, "error_x": bars, "name": "With its 90% range"}
    dots = markers(rows["ecom"], range(rows.height), hover, rows["split"].to_list(), **look)
    usual = line([overall] * 2, [-0.5, rows.height - 0.5], theme.ORANGE, 1.5, "dot", name="Overall", showlegend=True)
    return theme.figure([dots, usual], 340, xaxis=theme.axis("ECOM"), yaxis=theme.row_axis(rows[label].to_list()))


def percentile_dots(labels: list[str], players: list[tuple[str, list[int | None]]]) -> go.Figure:
    """A line for each label, and on it a dot for each of up to four named players."""
    traces = []
    for number, (name, percentiles) in enumerate(players):
        apart = 0.16 * (number - (len(players) - 1) / 2)  # Equal percentiles stay visible.
        hover = [f"<b>{literal(name)}</b><br>{ordinal(percentile or 0)} percentile" for percentile in percentiles]
        look = {"size": 10, "color": COMPARED_COLOURS[number], "symbol": theme.SYMBOLS[number]}
        y = [row + apart for row in range(len(labels))]
        traces.append(markers(percentiles, y, hover, name=literal(name), marker=look))
    x = theme.axis("Percentile in the position", **_PERCENTILES)
    return theme.figure(
        traces, 90 + (26 + 4 * len(players)) * len(labels), xaxis=x, yaxis=theme.row_axis(labels) | {"showgrid": True}
    )


def spread(players: pl.DataFrame) -> go.Figure:
    """ECOM by position as boxes (Bransen, figure 30), with each player a dot with their id."""
    present = [position for position in POSITIONS if position in players["position"]]
    lane = pl.col("position").replace_strict(present, range(len(present)), return_dtype=pl.Float64)
    scattered = (pl.col("player_id").hash(1) % 1000) / 1000 - 0.5
    rows = players.drop_nulls(["ecom", "position"]).with_columns(lane=lane, y=lane + 0.55 * scattered)
    hover = [
        f"<b>{literal(player)}</b> {literal(team)}<br>ECOM {LABELS['ecom'].text(ecom)}"
        for player, team, ecom in rows.select("player", "team", "ecom").rows()
    ]
    look = {"size": 6 if rows.height > 300 else 8, "color": theme.BLUE, "opacity": 0.35 if rows.height > 300 else 0.7}
    boxes = {"type": "box", "x": rows["ecom"], "y": rows["lane"], "orientation": "h", "width": 0.7}
    boxes |= {"boxpoints": False, "fillcolor": "rgba(0,0,0,0)", "line": {"color": theme.INK, "width": 1.2}}
    dots = markers(rows["ecom"], rows["y"], hover, rows["player_id"].to_list(), marker=look)
    y = theme.row_axis([POSITIONS[position] for position in present])
    traces = [boxes | {"hoverinfo": "skip"}, dots]
    return theme.figure(traces, 70 + 42 * len(present), showlegend=False, xaxis=theme.axis("ECOM"), yaxis=y)


def eleven_map(eleven: pl.DataFrame, by: str, narrow: bool = False) -> go.Figure:
    """From `queries.positions.best_eleven`. If `narrow`, a name goes without its initial."""
    names = [name.rpartition(". ")[-1] for name in eleven["player"]] if narrow else eleven["player"].to_list()
    longest = LONGEST_ON_PHONE if narrow else LONGEST_LABEL
    short = [name if len(name) <= longest else name[: longest - 1] + "…" for name in names]
    texts = [f"<b>{literal(name)}</b><br>{LABELS[by].text(e)}" for name, e in zip(short, eleven[by], strict=True)]
    hover = [f"<b>{literal(player)}</b><br>{literal(team)}" for player, team in eleven.select("player", "team").rows()]
    look = {"size": 12 if narrow else 18, "color": theme.BLUE, "line": {"color": theme.PAPER, "width": 2}}
    named = {"mode": "markers+text", "text": texts, "textposition": "bottom center", "cliponaxis": False}
    named["textfont"] = {"size": 11 if narrow else 13}
    dots = markers(eleven["x"], eleven["y"], hover, eleven["player_id"].to_list(), marker=look, **named)
    return pitch_figure([dots], 440, showlegend=False)
