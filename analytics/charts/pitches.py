"""Interactive pitches: shots, and the ball's path through a move."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.theme import Trace, line, literal, markers
from analytics.football import pitch
from analytics.metrics.labels import LABELS
from analytics.wording import counted

SHOT_VIEW = 70.0  # The shot map shows the pitch from this x, or from the chosen shot.


@cache
def _markings(spots: bool) -> np.ndarray:
    """The x and the y of every line, with NaN between one line and the next."""

    def box(depth: float, width: float) -> list[tuple[float, float]]:
        low, high = pitch.MIDDLE - width / 2, pitch.MIDDLE + width / 2
        return [(0, low), (depth, low), (depth, high), (0, high)]

    def arc(x: float, radius: float, reach: float) -> list[tuple[float, float]]:
        return [(x + radius * np.cos(a), pitch.MIDDLE + radius * np.sin(a)) for a in np.linspace(-reach, reach, 24)]

    outside_box = np.arccos((pitch.BOX_DEPTH - pitch.PENALTY_SPOT) / pitch.CIRCLE_RADIUS)
    half = [
        [*box(pitch.HALFWAY, pitch.WIDTH), (0, 0)],
        box(pitch.BOX_DEPTH, pitch.BOX_WIDTH),
        box(pitch.SIX_YARD_DEPTH, pitch.SIX_YARD_WIDTH),
        box(-1.5, pitch.GOAL_WIDTH),
        arc(pitch.PENALTY_SPOT, pitch.CIRCLE_RADIUS, outside_box),
        arc(pitch.HALFWAY, pitch.CIRCLE_RADIUS, np.pi),
    ]
    if spots:
        half.append(arc(pitch.PENALTY_SPOT, 0.2, np.pi))
    points = np.array([point for marking in half for point in (*marking, (np.nan, np.nan))])
    return np.vstack([points, [pitch.LENGTH, pitch.WIDTH] - points]).astype(np.float32).T


def pitch_figure(
    traces: list[Trace],
    height: int,
    upright_from: float | None = None,
    direction: str = "Attack →",
    cells: Sequence[dict[str, Any]] = (),
    grass: str = theme.GRASS,
    **layout: Any,
) -> go.Figure:
    """Traces in pitch coordinates on a pitch in true proportions. Upright, it shows the attack from that x on.

    `cells` are shapes that lie under the lines of a pitch that is not upright. Their numbers leave no room for the
    penalty spots, which would read as signs.
    """
    upright = upright_from is not None
    x, y = _markings(spots=not cells)
    markings = line(x, y, theme.LINE, 1.2)
    markings["line"]["simplify"] = False  # Plotly would flatten a penalty spot into a dash.
    traces = [markings, *traces]
    along = {"range": [-2.5 if upright_from is None else upright_from, pitch.LENGTH + 2.5]}
    across = {"range": [pitch.WIDTH + 1, -1] if upright else [-5, pitch.WIDTH + 1]}
    if upright:
        traces = [trace | {"x": trace["y"], "y": trace["x"]} for trace in traces]
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    note: dict[str, Any] = (
        {"x": pitch.WIDTH - 1, "y": pitch.LENGTH - 2, "xanchor": "left"} if upright else {"x": pitch.HALFWAY, "y": -3}
    )
    note |= {"text": "Attack ↑" if upright else direction, "showarrow": False}
    if cells:
        layout.setdefault("hoverdistance", 60)  # A click in a cell's corner still reaches the target at its centre.
    size = (pitch.WIDTH, pitch.LENGTH) if upright else (pitch.LENGTH, pitch.WIDTH)
    return theme.figure(
        traces,
        height,
        xaxis=hidden | (across if upright else along),
        yaxis=hidden | (along if upright else across) | {"scaleanchor": "x", "constraintoward": "top"},
        annotations=[note | {"font": {"size": 12, "color": theme.MUTED}}] * bool(direction),
        shapes=[theme.box(0, 0, *size, grass), *cells],
        **layout,
    )


def zone_map(cells: pl.DataFrame, direction: str = "Attack →") -> go.Figure:
    """`cells` has x, y, end_x, end_y, a `fill`, a `text`, a `hover`, and the `zone` that a click gives."""
    boxes = [
        theme.box(*cell) | {"line": {"width": 0.7, "color": theme.PAPER}}
        for cell in cells.select("x", "y", "end_x", "end_y", "fill").rows()
    ]
    x, y = ((cells[axis] + cells[f"end_{axis}"]) / 2 for axis in "xy")
    ink = {"size": 12, "color": [theme.ink_on(fill) for fill in cells["fill"]]}
    written: Trace = {"mode": "markers+text", "text": cells["text"], "textfont": ink}
    written["marker"] = {"size": 45, "opacity": 0}
    numbers = markers(x, y, cells["hover"].to_list(), cells["zone"].to_list(), **written)
    return pitch_figure([numbers], 400, direction=direction, cells=boxes, showlegend=False)


def shot_size(xg: pl.Series) -> pl.Series:
    """Pixels across."""
    return 5 + 20 * xg.sqrt()


def shot_hover(shots: pl.DataFrame) -> list[str]:
    return [
        f"<b>{literal(player)}</b> {minute} v {literal(opponent)}<br>{how} · xG {LABELS['chance'].text(xg)}"
        for player, minute, opponent, how, xg in shots.select("player", "minute", "opponent", "how", "xg").iter_rows()
    ]


def shot_dots(shots: pl.DataFrame, colour: str, goal: bool, rim: str = theme.INK, **more: Any) -> Trace:
    """Rows of `queries.shots.labelled`. Bigger is better, a goal has a `rim`, and a click gives the key."""
    shots = shots.drop_nulls(["x", "y", "xg"])
    style = {"size": shot_size(shots["xg"]).to_numpy(), "color": colour, "opacity": 0.9 if goal else 0.4}
    style["line"] = {"width": 1, "color": rim if goal else theme.PAPER}
    return markers(shots["x"], shots["y"], shot_hover(shots), shots["key"].to_list(), marker=style, **more)


def ring(x: float, y: float, name: str, size: float = 30) -> Trace:
    style = {"symbol": "circle-open", "size": size, "color": theme.INK, "line": {"width": 2.5}}
    return markers([x], [y], [], name=name, marker=style, hoverinfo="skip")


def shot_map(shots: pl.DataFrame, chosen: dict[str, Any] | None = None) -> go.Figure:
    traces = [
        shot_dots(shots.filter(goal=goal), colour, goal, theme.PAPER, name=name)
        for goal, name, colour in ((False, "No goal", theme.GREY), (True, "Goal", theme.ORANGE))
    ]
    if chosen and None in (chosen["x"], chosen["y"], chosen["xg"]):
        chosen = None
    if chosen:
        traces.append(ring(chosen["x"], chosen["y"], "Selected", 16 + 20 * chosen["xg"] ** 0.5))
    return pitch_figure(
        traces, 410, upright_from=min(SHOT_VIEW - 1, chosen["x"] - 3 if chosen else SHOT_VIEW), showlegend=True
    )


def placing_map(shot: dict[str, Any], x: float, y: float) -> go.Figure:
    """A shot and where it has been moved to, over unseen spots whose ids, `x_y`, report a click."""
    spots = [(a, b) for a in np.arange(pitch.LENGTH - 1, SHOT_VIEW, -2) for b in np.arange(2, pitch.WIDTH, 2)]
    hover = [f"{np.hypot(pitch.LENGTH - a, pitch.MIDDLE - b):.0f} m from goal" for a, b in spots]
    cone = [pitch.MIDDLE - pitch.GOAL_WIDTH / 2, y, pitch.MIDDLE + pitch.GOAL_WIDTH / 2]
    traces = [
        line([pitch.LENGTH, x, pitch.LENGTH], cone, theme.BLUE, 0.5, fill="toself", fillcolor="rgba(11,106,143,0.1)"),
        theme.targets([a for a, _ in spots], [b for _, b in spots], hover, [f"{a:g}_{b:g}" for a, b in spots], 6),
        ring(shot["x"], shot["y"], "As it was", 16),
        markers([x], [y], [], name="What if", marker={"size": 11, "color": theme.BLUE}, hoverinfo="skip"),
    ]
    return pitch_figure(traces, 400, upright_from=min(SHOT_VIEW - 1, x - 3, shot["x"] - 3))


def arrows(legs: pl.DataFrame, colour: str, name: str, width: float = 2, opacity: float = 1) -> Trace:
    """An arrow for each row's x, y, end_x and end_y."""
    rows = legs.select("x", "y", "end_x", "end_y").drop_nulls().rows()
    x, y = ([value for row in rows for value in (row[axis], row[axis + 2], None)] for axis in (0, 1))
    heads: dict[str, Any] = {
        "symbol": "arrow",
        "angleref": "previous",
        "size": np.tile([0, 7 + 2 * width, 0], len(rows)),
        "color": colour,
    }
    heads |= {"opacity": 1, "line": {"width": 0}}
    return line(x, y, colour, width, mode="lines+markers", marker=heads, name=name, showlegend=True, opacity=opacity)


def move_map(move: pl.DataFrame, chosen: str) -> go.Figure:
    """The touches of `queries.actions.move`, numbered as in its table. The chosen one is picked out."""
    shot, is_pass, picked = pl.col("type") == "shot", pl.col("type") == "pass", pl.col("key") == chosen
    aimed = move.with_columns(
        end_x=pl.when(shot).then(pitch.LENGTH).when(is_pass).then("end_x"),
        end_y=pl.when(shot).then(pitch.MIDDLE).when(is_pass).then("end_y"),
    )
    runs = aimed.select(
        x=pl.coalesce("end_x", "x"), y=pl.coalesce("end_y", "y"), end_x=pitch.X.shift(-1), end_y=pitch.Y.shift(-1)
    ).filter(~move["type"].eq("shot"))
    carried = arrows(runs, theme.GREY, "Carry or loose ball") | {
        "mode": "lines",
        "line": {"color": theme.GREY, "dash": "dot"},
    }
    hover = [
        f"<b>{literal(row['player'])}</b> {row['clock']}<br>{row['action']}"
        + "".join(f" · {LABELS[n].label} {LABELS[n].text(row[n])}" for n in ("pass_value", "chance") if row[n])
        for row in move.iter_rows(named=True)
    ]
    numbered = {
        "mode": "markers+text",
        "text": list(map(str, move["rank"])),
        "textfont": {"size": 10, "color": theme.INK},
    }
    style = {"size": 17, "color": theme.PAPER, "line": {"width": 1.2, "color": theme.INK}}
    traces = [
        carried,
        arrows(aimed.filter(is_pass, ~picked), theme.BLUE, "Pass"),
        arrows(aimed.filter(is_pass, picked), theme.ORANGE, "This pass", 3),
        arrows(aimed.filter(shot), theme.INK, "Shot"),
        markers(move["x"], move["y"], hover, move["key"].to_list(), marker=style, showlegend=False, **numbered),
    ]
    return pitch_figure(traces, 420)


def legs_of(move: dict[str, Any]) -> pl.DataFrame:
    """From each of a typical move's points to the next. A very short leg would be only an arrow's head."""
    points = pl.DataFrame({"x": move["x"], "y": move["y"]})
    legs = points.with_columns(end_x=pitch.X.shift(-1), end_y=pitch.Y.shift(-1))
    return legs.filter(pitch.distance(pitch.X, pitch.Y, pitch.END_X, pitch.END_Y) > 1)


def move_name(move: dict[str, Any]) -> str:
    return move.get("route") or f"{counted(move['passes'], 'pass')}, {move['share'] / move['usual']:.1f}× as often"


def typical_move_map(moves: list[dict[str, Any]]) -> go.Figure:
    traces = []
    for move, colour in zip(moves, theme.TRIO, strict=False):
        traces.append(arrows(legs_of(move), colour, move_name(move), 1.8))
        traces.append(
            markers(move["x"][:1], move["y"][:1], ["Start"], marker={"size": 9, "color": colour}, showlegend=False)
        )
    return pitch_figure(traces, 380)
