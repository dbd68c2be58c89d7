"""An opponent among the other teams, and where its phases of play happen, on paper."""

from matplotlib.axes import Axes

from analytics.charts import theme
from analytics.charts.printed.canvas import key, legend_below
from analytics.charts.printed.pitches import area, draw_pitch
from analytics.charts.scouting import REACH, Group, dot_sizes, strip_label, strip_place, strip_text
from analytics.queries.scouting.profile import Standing


def strips(axes: Axes, standings: list[Standing]) -> None:
    axes.axvline(0, color=theme.LINE, lw=0.7)
    for row, standing in enumerate(standings):
        others = [strip_place(standing, value) for value in standing.others.values()]
        axes.scatter(others, [row] * len(others), area(6), theme.GREY, alpha=0.45, lw=0)
        axes.scatter(strip_place(standing, standing.value), row, area(11), theme.BLUE, lw=0, zorder=3)
        axes.text(REACH + 0.25, row, strip_text(standing), va="center")
    axes.set_yticks(range(len(standings)), map(strip_label, standings))
    axes.set(xlim=(-REACH - 0.2, REACH + 0.2), ylim=(len(standings) - 0.5, -0.5), xticks=[])


def dot_map(axes: Axes, groups: list[Group], direction: str = "Attack →", upright_from: float | None = None) -> None:
    field = draw_pitch(axes, upright_from, direction)
    for name, rows, colour, filled in groups:
        face = colour if filled else "none"
        field.scatter(rows["x"], rows["y"], s=area(dot_sizes(rows)), fc=face, ec=colour, lw=0.6, alpha=0.8, ax=axes)
        key(axes, name, colour, mfc=face, mew=0.6)
    legend_below(axes, columns=2)
