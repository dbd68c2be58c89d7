"""Who was on top through a match, with its goals and red cards."""

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.matches import COLOURS, incident_marker, minute_ticks
from analytics.charts.theme import line, literal, markers
from analytics.queries.review import Review
from analytics.queries.story import MISSED_PENALTY

LEAST_REACH = 0.04  # Goals a minute. The axis shows at least this, so that a quiet match looks quiet.
MARKS_AT, EDGE = 1.15, 1.35  # Times the reach.


def reach(reviewed: Review) -> float:
    return max(LEAST_REACH, *reviewed.momentum["lead"].abs())


def marked(reviewed: Review) -> pl.DataFrame:
    """The goals and red cards, each with its `height` on its own side of the line."""
    height = pl.when("home").then(1).otherwise(-1) * MARKS_AT * reach(reviewed)
    return reviewed.told.incidents.filter(pl.col("incident") != MISSED_PENALTY).with_columns(height=height)


def momentum(reviewed: Review) -> go.Figure:
    """A click on a goal gives its shot's key."""
    told, edge = reviewed.told, EDGE * reach(reviewed)
    traces = [line([start, start], [-edge, edge], theme.LINE, 1, "dot") for start in told.periods["starts"][1:]]
    for side, colour in enumerate(COLOURS):
        team, minutes = literal(told.teams[side]), reviewed.momentum.filter((pl.col("lead") < 0) == bool(side))
        hover = [f"{minute}<br><b>{team}</b> on top" for minute in minutes["minute"]]
        upright = {"orientation": "v", "width": 0.9, "name": f"{team} on top", "showlegend": True}
        traces.append(theme.bars(minutes["lead"], minutes["played"], colour, hover, **upright))
    for (home, incident), these in marked(reviewed).group_by("home", "incident", maintain_order=True):
        hover = [f"<b>{literal(who)}</b> {when}<br>{incident}" for who, when in these.select("player", "minute").rows()]
        ids = [key if key in told.shots["key"] else "" for key in these["key"].fill_null("")]
        look = incident_marker(str(incident), COLOURS[not home])
        traces.append(markers(these["played"], these["height"], hover, ids, marker=look, showlegend=False))
    ticks, end = minute_ticks(told), told.periods["ends"][-1]
    at, said = list(ticks), list(ticks.values())
    return theme.figure(
        traces,
        240,
        barmode="overlay",
        xaxis=theme.axis(range=[-1.5, end + 1.5], tickvals=at, ticktext=said, showgrid=False, zeroline=False),
        yaxis=theme.axis(range=[-edge, edge], showticklabels=False, showgrid=False),
    )
