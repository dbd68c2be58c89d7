"""Teams by how they play: on the principal components, and habit by habit."""

from collections.abc import Callable
from typing import Any

import numpy as np
import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import ring
from analytics.charts.scatters import DOT, LETTER, LINE_HEIGHT, outermost_first, padded
from analytics.charts.theme import literal, markers
from analytics.metrics.labels import LABELS
from analytics.models.styles.profile import HABITS
from analytics.models.styles.whole_game import METRICS

COMPONENTS = {"pc1": "First component", "pc2": "Second component", "pc3": "Third component"}
# The fewest pixels that the map gets on a laptop and on a phone. Names that keep apart there do so anywhere larger.
PLOT, PHONE_PLOT = np.array([510.0, 400.0]), np.array([320.0, 400.0])
MOST_NAMED = 24
_TURNS = np.radians(np.arange(0, 360, 22.5))
WAYS = np.column_stack([np.sin(_TURNS), np.cos(_TURNS)])  # In which a name may stand from its point,
REACHES = np.array([8.0, 22, 38, 56, 76, 100, 130])  # and how many pixels away.


def style_map(
    teams: pl.DataFrame, picked: list[int], axes: tuple[str, str], ends: dict[str, tuple[str, str]], narrow: bool
) -> go.Figure:
    """`teams` has a `label` each. `picked` are rows: the chosen team's, then those that should be named next."""
    across, vertical = axes
    traces = []
    for (cluster, style), members in teams.sort("cluster").group_by("cluster", "style", maintain_order=True):
        hover = [
            f"<b>{literal(team['label'])}</b><br>{style}"
            + (f"<br>Firmness {LABELS['firmness'].text(team['firmness'])}" if "firmness" in team else "")
            for team in members.iter_rows(named=True)
        ]
        look = {"size": 10, "color": theme.CATEGORIES[cluster - 1], "symbol": theme.SYMBOLS[cluster - 1]}
        ids = members["row"].cast(pl.String).to_list()
        traces.append(markers(members[across], members[vertical], hover, ids, name=style, marker=look))
    turn = pl.col("row").replace_strict(picked, range(len(picked)), default=len(picked))
    order = outermost_first(teams, across, vertical).sort(turn, maintain_order=True)
    traces.append(ring(order[across][0], order[vertical][0], "", 18) | {"showlegend": False})
    ranges = {across: padded(teams[across], 0.12), vertical: padded(teams[vertical])}
    names = _names(order.select(*ranges, "label"), list(ranges.values()), len(picked), PHONE_PLOT if narrow else PLOT)

    def axis(name: str) -> dict[str, Any]:
        title = " ↔ ".join(ends[name]).capitalize() if name in ends else COMPONENTS[name]
        return theme.axis(title, range=ranges[name], showticklabels=False, showgrid=False, zerolinecolor=theme.FAINT)

    legend_rows = teams["cluster"].n_unique() / (1 if narrow else 2)
    height = round(480 + 21 * legend_rows)
    return theme.figure(traces, height, annotations=names, xaxis=axis(across), yaxis=axis(vertical))


def _names(points: pl.DataFrame, ranges: list[list[float]], certain: int, plot: np.ndarray) -> list[dict[str, Any]]:
    """Annotations for `points`, which has x, y and a name, most important first.

    The first `certain` lie close together and are all named, at the end of a line if need be. Any other is named only
    if there is room right beside it.
    """
    start, end = np.array(ranges).T
    pixels = (points[:, :2].to_numpy() - start) / (end - start) * plot
    reaches, ways = np.repeat(REACHES, len(WAYS)), np.tile(WAYS, (len(REACHES), 1))
    centres = halves = np.empty((0, 2))
    named: list[dict[str, Any]] = []
    for row, (x, y, name) in enumerate(points.head(2 * MOST_NAMED).rows()):
        half = np.array([len(name) * LETTER, LINE_HEIGHT]) / 2 + 2
        boxes = pixels[row] + ways * reaches[:, None] + ways / np.abs(ways).max(axis=1, keepdims=True) * half
        on_dots = (np.abs(boxes[:, None] - pixels) < half + DOT).all(axis=2).sum(axis=1)
        on_names = (np.abs(boxes[:, None] - centres) < half + halves).all(axis=2).any(axis=1)
        off_the_map = ((boxes < half) | (boxes + half > plot)).any(axis=1)
        costs = reaches + 70 * on_dots + 10_000 * (on_names | off_the_map)
        best = costs.argmin()
        if row >= certain and (costs[best] > REACHES[0] or len(named) >= MOST_NAMED):
            continue
        centres, halves = np.vstack([centres, boxes[best]]), np.vstack([halves, half])
        name_x, name_y = (boxes[best] / plot * (end - start) + start).tolist()
        named.append(
            {"x": x, "y": y, "ax": name_x, "ay": name_y, "axref": "x", "ayref": "y", "standoff": DOT, "borderpad": 0}
            | {"text": literal(name) if row else f"<b>{literal(name)}</b>", "arrowwidth": 0.8, "arrowcolor": theme.GREY}
            | {"font": {"size": 12, "color": theme.INK if row < certain else theme.MUTED}}
        )
    return named


def habit_strips(teams: pl.DataFrame, pair: list[dict[str, Any]], narrow: bool = False) -> go.Figure:
    """Rows of `team_likeness.standardised`. A line for each habit with every team on it, and two of them picked out."""
    between = " ↔<br>" if narrow else " ↔ "
    names = {name: f"{habit.low.capitalize()}{between}{habit.high}" for name, habit in HABITS.items()}
    return _strips(teams, pair, names, lambda name, value: f"{HABITS[name].shown.format(value)} {HABITS[name].label}")


def metric_strips(teams: pl.DataFrame, pair: list[dict[str, Any]]) -> go.Figure:
    """The same for rows of `game_styles`, and the metrics behind their facets."""
    names = {name: LABELS[name].label for name in METRICS}
    return _strips(teams, pair, names, lambda name, value: f"{names[name]}: {LABELS[name].text(value)}")


def _strips(
    teams: pl.DataFrame, pair: list[dict[str, Any]], names: dict[str, str], written: Callable[[str, float], str]
) -> go.Figure:
    known = [name for name in names if teams[f"z_{name}"].count()]
    everyone = [(z, row) for row, name in enumerate(known) for z in teams[f"z_{name}"].drop_nulls().round(2)]
    look = {"size": 7, "color": theme.GREY, "opacity": 0.35}
    x, y = ([point[n] for point in everyone] for n in (0, 1))
    traces = [markers(x, y, [], name="Other teams", marker=look, hoverinfo="skip")]
    for number, (team, colour) in enumerate(zip(pair, theme.TRIO, strict=False)):
        theirs = [name for name in known if team[name] is not None]
        hover = [written(name, team[name]) for name in theirs]
        rows, z = [known.index(name) + 0.2 * number - 0.1 for name in theirs], [team[f"z_{name}"] for name in theirs]
        look = {"size": 13, "color": colour, "symbol": theme.SYMBOLS[2 * number]}
        traces.append(markers(z, rows, hover, name=literal(team["label"]), marker=look))
    across = theme.axis("Standard deviations from average")
    return theme.figure(
        traces, max(320, 100 + 28 * len(known)), xaxis=across, yaxis=theme.row_axis([names[name] for name in known])
    )


def elbow(choices: pl.DataFrame, chosen: int) -> go.Figure:
    """A dot's id is its number of clusters."""
    ks, traces = choices["clusters"], [theme.line([chosen, chosen], [0, 1], theme.MUTED, 1, "dot")]
    for column, colour in zip(("within", "mean_firmness"), theme.TRIO, strict=False):
        written, look = LABELS[column], {"size": 8, "color": colour}
        hover = [f"{k} clusters: {written.text(share)}" for k, share in choices.select("clusters", column).rows()]
        joined = {"mode": "lines+markers", "line": {"color": colour}, "name": written.label}
        traces.append(markers(ks, choices[column], hover, list(map(str, ks)), marker=look, **joined))
    y = theme.axis(tickformat=".0%", range=[0, 1.03])
    return theme.figure(traces, 340, xaxis=theme.axis("Number of clusters", dtick=1), yaxis=y)
