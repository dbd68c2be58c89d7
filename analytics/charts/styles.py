"""Teams by how they play: on the principal components, and habit by habit."""

from typing import Any

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import ring
from analytics.charts.scatters import labels, outermost_first, padded
from analytics.charts.theme import literal, markers
from analytics.styles.profile import HABITS
from analytics.tables.metrics import METRICS

COMPONENTS = {"pc1": "First component", "pc2": "Second component", "pc3": "Third component"}


def style_map(teams: pl.DataFrame, picked: list[int], vertical: str, ends: dict[str, tuple[str, str]]) -> go.Figure:
    """`teams` has a `label` each. `picked` are rows: the chosen team's, then those that should be named next."""
    traces = []
    for (cluster, style), members in teams.sort("cluster").group_by("cluster", "style", maintain_order=True):
        hover = [
            f"<b>{literal(label)}</b><br>{style}<br>Firmness {METRICS['firmness'].text(firmness)}"
            for label, firmness in members.select("label", "firmness").iter_rows()
        ]
        look = {"size": 10, "color": theme.CATEGORIES[cluster - 1], "symbol": theme.SYMBOLS[cluster - 1]}
        ids = members["row"].cast(pl.String).to_list()
        traces.append(markers(members["pc1"], members[vertical], hover, ids, name=style, marker=look))
    turn = pl.col("row").replace_strict(picked, range(len(picked)), default=len(picked))
    order = outermost_first(teams, "pc1", vertical).sort(turn, maintain_order=True)
    traces.append(ring(order["pc1"][0], order[vertical][0], "", 18) | {"showlegend": False})
    ranges = {"pc1": padded(teams["pc1"], 0.12), vertical: padded(teams[vertical])}
    traces += labels(order.select(*ranges, "label"), list(ranges.values()), 28, ringed=True)

    def axis(name: str) -> dict[str, Any]:
        title = COMPONENTS[name] + (": {} ↔ {}".format(*ends[name]) if name in ends else "")
        return theme.axis(title, range=ranges[name], showticklabels=False, showgrid=False, zerolinecolor=theme.FAINT)

    return theme.figure(traces, 550, xaxis=axis("pc1"), yaxis=axis(vertical))


def habit_strips(teams: pl.DataFrame, pair: list[dict[str, Any]]) -> go.Figure:
    """Rows of `team_likeness.standardised`. A line for each habit with every team on it, and two of them picked out."""
    known = [name for name in HABITS if teams[f"z_{name}"].count()]
    everyone = [(z, row) for row, name in enumerate(known) for z in teams[f"z_{name}"].drop_nulls().round(2)]
    look = {"size": 7, "color": theme.GREY, "opacity": 0.35}
    x, y = ([point[n] for point in everyone] for n in (0, 1))
    traces = [markers(x, y, [], name="Other teams", marker=look, hoverinfo="skip")]
    for number, (team, colour) in enumerate(zip(pair, theme.TRIO, strict=False)):
        theirs = [name for name in known if team[name] is not None]
        hover = [f"{HABITS[name].shown.format(team[name])} {HABITS[name].label}" for name in theirs]
        rows, z = [known.index(name) + 0.2 * number - 0.1 for name in theirs], [team[f"z_{name}"] for name in theirs]
        look = {"size": 13, "color": colour, "symbol": theme.SYMBOLS[2 * number]}
        traces.append(markers(z, rows, hover, name=literal(team["label"]), marker=look))
    names = [f"{HABITS[name].low.capitalize()} ↔ {HABITS[name].high}" for name in known]
    across = theme.axis("Standard deviations from the average team")
    return theme.figure(traces, 320, xaxis=across, yaxis=theme.row_axis(names))


def elbow(choices: pl.DataFrame, chosen: int) -> go.Figure:
    """A dot's id is its number of clusters."""
    ks, traces = choices["clusters"], [theme.line([chosen, chosen], [0, 1], theme.MUTED, 1, "dot")]
    for column, colour in zip(("within", "mean_firmness"), theme.TRIO, strict=False):
        metric, look = METRICS[column], {"size": 8, "color": colour}
        hover = [f"{k} clusters: {metric.text(share)}" for k, share in choices.select("clusters", column).rows()]
        joined = {"mode": "lines+markers", "line": {"color": colour}, "name": metric.label}
        traces.append(markers(ks, choices[column], hover, list(map(str, ks)), marker=look, **joined))
    y = theme.axis(tickformat=".0%", range=[0, 1.03])
    return theme.figure(traces, 340, xaxis=theme.axis("Number of clusters", dtick=1), yaxis=y)
