"""Any list of actions on a pitch."""

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import arrows, pitch_figure
from analytics.charts.theme import literal, markers

MOST_ARROWS = 150  # With more, only the starts are drawn.
_FAILED = pl.col("result").is_in(["No goal", "Not completed", "Not won"]).fill_null(False)


def action_map(actions: pl.DataFrame) -> go.Figure:
    """Rows of `queries.behind.listed_actions`. Those that failed are grey, and a click gives the key."""
    placed, traces = actions.drop_nulls(["x", "y"]), []
    for rows, colour, mixed in (
        (placed.filter(_FAILED), theme.GREY, "Failed"),
        (placed.filter(~_FAILED), theme.BLUE, "Others"),
    ):
        if rows.is_empty():
            continue
        travelled = rows.filter(pl.col("type").is_in(["pass", "carry"]))
        if travelled.height and placed.height <= MOST_ARROWS:
            traces.append(arrows(travelled, colour, "", 1.1, 0.55) | {"showlegend": False})
        hover = [
            f"<b>{action}</b> {minute} v {literal(opponent)}<br>{result or ''}"
            for action, minute, opponent, result in rows.select("action", "minute", "opponent", "result").rows()
        ]
        results = rows["result"].unique()
        name = results.item() if len(results) == 1 and results.count() else mixed
        look = {"size": 7 if placed.height <= MOST_ARROWS else 5, "color": colour, "opacity": 0.7}
        shown = {"name": name, "showlegend": rows.height < placed.height}
        traces.append(markers(rows["x"], rows["y"], hover, rows["key"].to_list(), marker=look, **shown))
    return pitch_figure(traces, 420)
