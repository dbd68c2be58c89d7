"""One match on paper: the chance of each result, the race in xG, the shots and the pass networks."""

from typing import Any

from matplotlib.axes import Axes

from analytics.charts import matches, theme
from analytics.charts.matches import COLOURS
from analytics.charts.printed.canvas import key, legend_above
from analytics.charts.printed.pitches import CAPTION_Y, POINTS_PER_PIXEL, area, draw_pitch, shot_dots, shot_keys
from analytics.football import pitch
from analytics.metrics.labels import LABELS
from analytics.queries.story import GOAL, MISSED_PENALTY, OWN_GOAL, RED_CARD, Story

MARKERS = {GOAL: "o", OWN_GOAL: "D", MISSED_PENALTY: "o", RED_CARD: "s"}


def result_bar(axes: Axes, match: dict[str, Any]) -> None:
    """How matches with such chances end."""
    home, draw, away = match["home_win"], match["draw"], match["away_win"]
    share = LABELS["result_chance"].text
    axes.barh(0, [home, draw, away], 0.9, left=[0, home, home + draw], color=[COLOURS[0], theme.GREY, COLOURS[1]])
    below: dict[str, Any] = {"y": -0.75, "va": "top", "size": 8.5}
    axes.text(0, s=f"Win {share(home)}", color=COLOURS[0], weight="bold", **below)
    axes.text(0.5, s=f"Draw {share(draw)}", color=theme.MUTED, ha="center", **below)
    axes.text(1, s=f"Win {share(away)}", color=COLOURS[1], weight="bold", ha="right", **below)
    axes.set(xlim=(0, 1), ylim=(-1.7, 0.45))
    axes.set_axis_off()


def timeline(axes: Axes, told: Story) -> None:
    """Each side's xG adding up."""
    end, top = matches.timeline_extent(told)
    for start in told.periods["starts"][1:]:
        axes.axvline(start, color=theme.LINE, lw=0.6, ls=":")
    for side, colour in enumerate(COLOURS):
        race = matches.race(told, side)
        axes.step(race.times, race.totals, where="post", color=colour, lw=1.4, label=told.teams[side])
        axes.scatter(race.times[1:-1], race.totals[1:-1], area(5), colour, lw=0)
        total = LABELS["match_xg"].text(told.numbers["match_xg"][side])
        align = {"top": "bottom", "middle": "center", "bottom": "top"}[race.total_stands]
        axes.text(end + 1, race.totals[-1], total, color=colour, size=8.5, weight="bold", va=align)
        for incident, played, height in race.incidents.select("incident", "played", "height").rows():
            axes.plot(played, height, ms=6.5, marker=MARKERS[incident], zorder=3, **incident_look(incident, colour))
    for incident, marker in MARKERS.items():
        if incident in told.incidents["incident"]:
            key(axes, incident, theme.GREY, marker, **incident_look(incident, theme.GREY))
    ticks = matches.minute_ticks(told)
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.set(xlim=(-1.5, end * 1.07), ylim=(-top * 0.04, top * 1.1), ylabel="xG so far")
    axes.grid(axis="y")
    legend_above(axes)


def incident_look(incident: str, colour: str) -> dict[str, Any]:
    if incident == MISSED_PENALTY:
        return {"mfc": "none", "mec": colour, "mew": 1.2}
    if incident == RED_CARD:
        return {"mfc": theme.RED, "mec": colour, "mew": 1.4}
    return {"mfc": colour, "mec": theme.INK, "mew": 0.9}


def match_shot_map(axes: Axes, told: Story) -> None:
    """The home side attacks to the right, and the away side to the left."""
    field, shots = draw_pitch(axes, direction=""), matches.at_opposite_ends(told.shots)
    for side, colour in enumerate(COLOURS):
        for goal in (False, True):
            shot_dots(field, axes, shots.filter(home=not side), colour, goal)
    home, away = told.teams
    field.text(pitch.HALFWAY + 2, CAPTION_Y, f"{home} →", axes, color=COLOURS[0], size=8, va="center")
    field.text(pitch.HALFWAY - 2, CAPTION_Y, f"← {away}", axes, color=COLOURS[1], size=8, va="center", ha="right")
    shot_keys(axes, theme.GREY, theme.GREY)


def network_map(axes: Axes, told: Story, side: int) -> None:
    field, colour = draw_pitch(axes), COLOURS[side]
    links, players = matches.scaled_network(told, side)
    ends = ["x", "y", "end_x", "end_y"]
    field.lines(*told.networks[side].habits[ends].to_numpy().T, ax=axes, color=theme.LINE, lw=0.5)
    for (width, opacity), some in links.group_by("width", "opacity", maintain_order=True):
        field.lines(*some[ends].to_numpy().T, ax=axes, color=colour, lw=width * POINTS_PER_PIXEL, alpha=opacity)
    field.scatter(players["x"], players["y"], s=area(players["size"]), c=colour, ec=theme.PAPER, zorder=3, ax=axes)
    backing = {"facecolor": theme.GRASS, "alpha": 0.7, "linewidth": 0, "pad": 0.3}
    for name, (x, y) in zip(*matches.placed_names(told.networks[side]), strict=True):
        field.text(x, y, name, axes, ha="center", va="center", bbox=backing)
