"""One team's season, match by match."""

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.players import match_axis
from analytics.charts.theme import line, literal, markers
from analytics.metrics.labels import LABELS
from analytics.queries.actions import DAY

ROLLING = 5  # Matches.


def _hover(matches: pl.DataFrame, *columns: str) -> list[str]:
    return [
        f"<b>{row['score'] or ''} v {literal(row['opponent'])}</b> {row['day'] or ''}"
        + "".join(f"<br>{LABELS[name].label}: {LABELS[name].text(row[name])}" for name in columns)
        for row in matches.with_columns(day=DAY).iter_rows(named=True)
    ]


def xg_trend(matches: pl.DataFrame) -> go.Figure:
    """From `queries.standings.match_by_match`. A dot's id is its match."""
    numbers, ids, traces = range(1, matches.height + 1), matches["match_id"].to_list(), []
    hover = _hover(matches, "match_xg", "match_xg_against")
    for column, name, colour in (("match_xg", "For", theme.BLUE), ("match_xg_against", "Against", theme.ORANGE)):
        look = {"size": 7, "color": colour, "opacity": 0.45}
        traces.append(markers(numbers, matches[column], hover, ids, marker=look, showlegend=False))
        mean = matches[column].rolling_mean(ROLLING, min_samples=1)
        traces.append(line(numbers, mean, colour, 2.5, name=f"{name}, last {ROLLING}", showlegend=True))
    return theme.figure(traces, 320, xaxis=match_axis(matches), yaxis=theme.axis("xG", rangemode="tozero"))


def gap_trend(matches: pl.DataFrame) -> go.Figure:
    numbers, ahead = range(1, matches.height + 1), matches["points_so_far"]
    hover, look = _hover(matches, "points", "expected_points", "points_so_far"), {"size": 7, "color": theme.BLUE}
    traces = [
        line(numbers, ahead, theme.BLUE, 2),
        markers(numbers, ahead, hover, matches["match_id"].to_list(), marker=look),
    ]
    y = theme.axis("Points beyond expected, so far", rangemode="tozero")
    return theme.figure(traces, 320, showlegend=False, xaxis=match_axis(matches), yaxis=y)
