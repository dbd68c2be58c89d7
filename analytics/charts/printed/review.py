"""A match's momentum and totals on paper."""

import polars as pl
from matplotlib.axes import Axes

from analytics.charts import momentum as screen
from analytics.charts import theme
from analytics.charts.matches import COLOURS, minute_ticks
from analytics.charts.printed.canvas import key, legend_above
from analytics.charts.printed.matches import MARKERS, incident_look
from analytics.queries.review import Review

GAP = 0.42  # Between the middle and where a bar starts, in lengths of a full bar.


def momentum(axes: Axes, reviewed: Review) -> None:
    told, minutes, edge = reviewed.told, reviewed.momentum, screen.EDGE * screen.reach(reviewed)
    for start in told.periods["starts"][1:]:
        axes.axvline(start, color=theme.LINE, lw=0.6, ls=":")
    axes.bar(minutes["played"], minutes["lead"], 0.9, color=[COLOURS[lead < 0] for lead in minutes["lead"]])
    for home, incident, played, height in screen.marked(reviewed).select("home", "incident", "played", "height").rows():
        axes.plot(played, height, ms=6, marker=MARKERS[incident], **incident_look(incident, COLOURS[not home]))
    for team, colour in zip(told.teams, COLOURS, strict=True):
        key(axes, f"{team} on top", colour, "s", mew=0)
    ticks = minute_ticks(told)
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.set(xlim=(-1.5, told.periods["ends"][-1] * 1.07), ylim=(-edge, edge), yticks=[])
    legend_above(axes)


def totals(axes: Axes, reviewed: Review) -> None:
    """Each total's name in the middle, with each side's share of it as a bar that runs outwards."""
    rows = reviewed.totals.with_columns(both=pl.sum_horizontal("home", "away").replace(0, 1))
    places = range(1, rows.height + 1)
    for side, outwards, colour, team in zip(("home", "away"), (-1, 1), COLOURS, reviewed.told.teams, strict=True):
        shares, align = (rows[side] / rows["both"]).fill_null(0), "left" if outwards > 0 else "right"
        axes.barh(places, outwards * shares, 0.55, left=outwards * GAP, color=colour)
        axes.text(outwards * GAP, -0.1, team, color=colour, size=8.5, weight="bold", ha=align, va="center")
        for place, share, text in zip(places, shares, rows[f"{side}_side"], strict=True):
            axes.text(outwards * (GAP + share + 0.02), place, text, size=8, ha=align, va="center_baseline")
    for place, (name, usual) in enumerate(rows.select("statistic", "usual_for_a_side").iter_rows(), 1):
        axes.text(0, place, f"{name} (usually {usual})" if usual else name, size=7.5, ha="center", va="center_baseline")
    axes.set(xlim=(-GAP - 1.15, GAP + 1.15), ylim=(rows.height + 0.5, -0.6))
    axes.set_axis_off()
