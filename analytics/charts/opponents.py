"""An opponent against its league: chances by context, pass value by zone, and its best passes."""

from dataclasses import replace

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import SHOT_VIEW, arrows, pitch_figure, shot_dots
from analytics.charts.theme import literal, markers, words
from analytics.metrics.labels import LABELS
from analytics.wording import counted

ROW_HEIGHT = 25
ENDS = {True: ("", theme.BLUE), False: ("_against", theme.ORANGE)}  # Their attack, and their defence.
DIRECTIONS = {True: "Their attack →", False: "Their opponents’ attack →"}


def context_texts(contexts: pl.DataFrame, theirs: bool) -> list[str]:
    suffix = ENDS[theirs][0]
    return [
        f"{LABELS['match_xg'].text(xg)} · {counted(shots, 'shot')}" + (f", {goals} scored" if goals else "")
        if shots
        else "–"
        for xg, shots, goals in contexts.select(f"match_xg{suffix}", f"shots{suffix}", f"goals{suffix}").rows()
    ]


def longest_context(contexts: pl.DataFrame) -> float:
    """The most xG of any context, at either end or in the league."""
    return contexts.select(pl.max_horizontal("match_xg", "match_xg_against", "league_xg").max()).item() or 1


def context_bars(contexts: pl.DataFrame, theirs: bool, narrow: bool = False) -> go.Figure:
    """Both ends share one scale and one order. A click gives the context. A `narrow` one has no room for goals."""
    suffix, colour = ENDS[theirs]
    xg, rows = contexts[f"match_xg{suffix}"], list(range(contexts.height))
    texts, top = context_texts(contexts, theirs), longest_context(contexts)
    beside = [text.partition(",")[0] for text in texts] if narrow else texts
    traces = [
        theme.bars(rows, xg, colour, texts, contexts["context"], name="xG created" if theirs else "xG conceded"),
        words([top * 1.04] * len(rows), rows, beside, "middle right", theme.INK, 12),
    ]
    if contexts["league_xg"].is_not_null().any():
        x, y = (
            [v for xg in contexts["league_xg"] for v in (xg, xg, None)],
            [v for n in rows for v in (n - 0.42, n + 0.42, None)],
        )
        traces.append(theme.line(x, y, theme.INK, 2, name="League average", showlegend=True))
    return theme.figure(
        traces,
        ROW_HEIGHT * len(rows) + 45,
        showlegend=True,
        xaxis=theme.axis(range=[0, top * 1.8], visible=False),
        yaxis=theme.row_axis(contexts["how"].to_list()),
    )


def chance_map(shots: pl.DataFrame, theirs: bool) -> go.Figure:
    traces = [
        shot_dots(shots.filter(goal=goal, theirs=theirs), ENDS[theirs][1], goal, name=name)
        for goal, name in ((False, "No goal"), (True, "Goal"))
    ]
    return pitch_figure(traces, 380, upright_from=SHOT_VIEW - 1, showlegend=True)


def zone_cells(zones: pl.DataFrame, theirs: bool) -> pl.DataFrame:
    """For a zone map: value beyond the league's, or without a league the value itself."""
    usual = zones["usual"].fill_null(0)
    column, compared = "created" if theirs else "allowed", zones["usual"].is_not_null().any()
    beyond = zones[column] - usual
    reach = max(1e-9, *(zones["created"] - usual).abs(), *(zones["allowed"] - usual).abs())
    # More than usual takes this end's colour, and less is grey. Both stay light enough to write on.
    scale = ["#C3CCD2", theme.PAPER, theme.SEQUENTIAL[2] if theirs else "#E8935A"]
    fills = theme.shades(scale, 0.5 + beyond / reach / 2)
    text, signed = LABELS["total_value"].text, replace(LABELS["total_value"], signed=compared)
    hover = [
        f"<b>{text(own)}</b> from here" + (f"<br>League {text(league)}" if compared else "")
        for own, league in zip(zones[column], usual, strict=True)
    ]
    texts = [signed.text(value) if round(value, signed.digits) else "0" for value in beyond]
    corners = zones.select("zone", "x", "y", "end_x", "end_y")
    return corners.hstack(pl.DataFrame({"fill": fills, "text": texts, "hover": hover}))


def passer_map(passes: pl.DataFrame) -> go.Figure:
    """Up to three players' passes, a colour each. A click on a pass's start gives its key."""
    traces = []
    for theirs, colour in zip(passes.partition_by("player_id"), theme.TRIO, strict=False):
        hover = [
            f"<b>{literal(row['player'])}</b> {row['minute']} v {literal(row['opponent'])}<br>"
            f"Pass value {LABELS['pass_value'].text(row['pass_value'])}"
            for row in theirs.iter_rows(named=True)
        ]
        start = {"marker": {"size": 8, "color": colour}, "showlegend": False}
        traces.append(arrows(theirs, colour, literal(theirs["player"][0]), 1.5, 0.85))
        traces.append(markers(theirs["x"], theirs["y"], hover, theirs["key"].to_list(), **start))
    return pitch_figure(traces, 380, showlegend=True)
