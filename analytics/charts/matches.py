"""One match: the race in xG, the chance of each result, the shots, and the pass networks."""

from dataclasses import dataclass
from textwrap import shorten
from typing import Any

import numpy as np
import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import arrows, pitch_figure, shot_dots, shot_hover
from analytics.charts.theme import Trace, line, literal, markers, words
from analytics.football import pitch
from analytics.metrics.labels import LABELS
from analytics.queries.networks import Network
from analytics.queries.story import GOAL, MISSED_PENALTY, OWN_GOAL, RED_CARD, SIDES, Story
from analytics.wording import counted

COLOURS = (theme.BLUE, theme.ORANGE)  # Home, away.
SYMBOLS = {GOAL: "circle", OWN_GOAL: "diamond", MISSED_PENALTY: "circle-open", RED_CARD: "square"}
LONGEST_TEAM = 26  # Letters of a name under the bar of results.
THICKNESSES = 7  # Steps from the thinnest link of a network to the thickest. Each is a trace, and takes time to draw.
LETTER, LINE_HEIGHT, DOT = 1.6, 3.8, 2.8  # Metres that a name and a dot take up, at most, on the smallest pitch drawn.


@dataclass(frozen=True)
class Race:
    """One side's xG adding up, from the kick-off through each shot to the final whistle."""

    shots: pl.DataFrame
    times: np.ndarray
    totals: np.ndarray
    incidents: pl.DataFrame  # Each with the `height` of the step that it stands on.
    total_stands: str  # At the top, middle or bottom of the line's end, to keep clear of the other side's.


def timeline_extent(told: Story) -> tuple[float, float]:
    """Minutes played, and the most xG."""
    return told.periods["ends"][-1], max(0.5, *told.numbers["match_xg"].fill_null(0))


def race(told: Story, side: int) -> Race:
    end, top = timeline_extent(told)
    shots, incidents = told.shots.filter(home=not side).sort("played", "turn"), told.incidents.filter(home=not side)
    times, totals = np.array([0, *shots["played"], end]), np.cumsum([0, *shots["xg"].fill_null(0), 0])
    # A goal stands on its own shot's step, even among shots that share one moment.
    step_of = {key: step for step, key in enumerate(shots["key"], 1)}
    by_time = np.searchsorted(times[1:-1], incidents["played"], side="right")
    steps = [step_of.get(key, step) for key, step in zip(incidents["key"], by_time, strict=True)]
    home, away = told.numbers["match_xg"].fill_null(0)
    stands = "top" if side == (away > home) else "bottom"
    placed = incidents.with_columns(height=totals[steps])
    return Race(shots, times, totals, placed, stands if abs(home - away) < top / 15 else "middle")


def minute_ticks(told: Story) -> dict[float, str]:
    """Every quarter of an hour by the match clock, at the minutes really played by then."""
    end = told.periods["ends"][-1]
    return {
        row["starts"] + minute - row["first_minute"]: f"{minute}′"
        for row in told.periods.iter_rows(named=True)
        for minute in range(row["first_minute"], row["last_minute"] + (row["ends"] == end), 15)
    }


def _race_traces(told: Story, side: int) -> list[Trace]:
    run, colour = race(told, side), COLOURS[side]
    keys, dots = run.shots["key"].to_list(), {"size": 5, "color": colour}
    steps = line(np.repeat(run.times, 2)[1:], np.repeat(run.totals, 2)[:-1], colour, 2.4)
    total = LABELS["match_xg"].text(told.numbers["match_xg"][side])
    traces = [
        steps | {"name": literal(told.teams[side]), "showlegend": True},
        markers(run.times[1:-1], run.totals[1:-1], shot_hover(run.shots), keys, marker=dots, showlegend=False),
        words(run.times[-1:] + 1, run.totals[-1:], [f"<b>{total}</b>"], f"{run.total_stands} right", colour, 14),
    ]
    for (incident,), these in run.incidents.group_by("incident", maintain_order=True):
        hover = [f"<b>{literal(who)}</b> {when}<br>{incident}" for who, when in these.select("player", "minute").rows()]
        look = incident_marker(str(incident), colour)
        ids = [key if key in keys else "" for key in these["key"]]
        traces.append(markers(these["played"], these["height"], hover, ids, marker=look, showlegend=False))
    return traces


def timeline(told: Story) -> go.Figure:
    """Each side's xG adding up. A click on a step gives the shot's key."""
    end, top = timeline_extent(told)
    traces = [line([start, start], [0, 2 * top], theme.LINE, 1, "dot") for start in told.periods["starts"][1:]]
    traces += _race_traces(told, 0) + _race_traces(told, 1)
    for incident in SYMBOLS:
        if incident in told.incidents["incident"]:
            traces.append(markers([None], [None], [], name=incident, marker=incident_marker(incident, theme.GREY)))
    ticks = minute_ticks(told)
    return theme.figure(
        traces,
        380,
        xaxis=theme.axis(
            range=[-1.5, end * 1.1], tickvals=list(ticks), ticktext=list(ticks.values()), showgrid=False, zeroline=False
        ),
        yaxis=theme.axis("xG so far", range=[-top * 0.03, top * 1.1]),
    )


def incident_marker(incident: str, colour: str) -> dict[str, Any]:
    if incident == MISSED_PENALTY:
        return {"size": 12, "symbol": SYMBOLS[incident], "color": colour, "line": {"width": 2, "color": colour}}
    card = incident == RED_CARD
    edge = {"width": 2.5 if card else 1.5, "color": colour if card else theme.INK}
    return {"size": 12, "symbol": SYMBOLS[incident], "color": theme.RED if card else colour, "line": edge}


def result_bar(match: dict[str, Any]) -> go.Figure:
    """How matches with such chances end."""
    chances = [match["home_win"], match["draw"], match["away_win"]]
    names = [f"{literal(match['home_team'])} win", "Draw", f"{literal(match['away_team'])} win"]
    shares = [f"<b>{LABELS['result_chance'].text(chance)}</b>" for chance in chances]
    hover = [f"{name} {share}" for name, share in zip(names, shares, strict=True)]
    starts = [0, chances[0], chances[0] + chances[1]]
    bars = theme.bars([0] * 3, chances, [COLOURS[0], theme.GREY, COLOURS[1]], hover, base=starts, width=0.8)
    # The teams have a line of their own, so that even on a phone they keep clear of the draw.
    labels = [words([0.5], [-1.1], [f"Draw {shares[1]}"], "middle center", theme.MUTED, 14)]
    for x, side, share, colour in zip((0, 1), SIDES, shares[::2], COLOURS, strict=True):
        team = literal(shorten(match[f"{side}_team"], LONGEST_TEAM, placeholder="…"))
        labels.append(
            words([x, x], [-1.1, -2.1], [f"Win {share}", team], f"middle {'left' if x else 'right'}", colour, 14)
        )
    hidden = {"visible": False, "fixedrange": True}
    return theme.figure(
        [bars, *labels], 72, showlegend=False, xaxis=hidden | {"range": [0, 1]}, yaxis=hidden | {"range": [-2.6, 0.4]}
    )


def at_opposite_ends(shots: pl.DataFrame) -> pl.DataFrame:
    """The home side attacks to the right, and the away side to the left."""
    away = ~pl.col("home")
    return shots.with_columns(x=pitch.turned(pitch.X, pitch.LENGTH, away), y=pitch.turned(pitch.Y, pitch.WIDTH, away))


def match_shot_map(told: Story) -> go.Figure:
    shots = at_opposite_ends(told.shots)
    traces = [
        shot_dots(shots.filter(home=not side, goal=goal), colour, goal, showlegend=False)
        for goal in (False, True)
        for side, colour in enumerate(COLOURS)
    ]
    traces += [
        markers([None], [None], [], name="Goal", marker=incident_marker(GOAL, theme.GREY)),
        markers([None], [None], [], name="No goal", marker={"size": 12, "color": theme.GREY, "opacity": 0.45}),
        words([pitch.HALFWAY + 2], [-2.8], [f"{literal(told.teams[0])} →"], "middle right", COLOURS[0]),
        words([pitch.HALFWAY - 2], [-2.8], [f"← {literal(told.teams[1])}"], "middle left", COLOURS[1]),
    ]
    return pitch_figure(traces, 380, direction="")


def scaled_network(told: Story, side: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A side's links with a `width` and an `opacity`, and its players with a `size`. Both sides share one scale."""
    strongest, busiest = (
        max([1e-9, *(v for each in told.networks for v in getattr(each, part)["total_value"])])
        for part in ("links", "players")
    )
    network, value = told.networks[side], pl.col("total_value")
    strength = (value / strongest * THICKNESSES).round() / THICKNESSES
    links = network.links.reverse().with_columns(width=0.8 + 7 * strength, opacity=0.25 + 0.4 * strength)
    return links, network.players.with_columns(size=9 + 17 * (value.clip(0) / busiest).sqrt())


def network_map(told: Story, side: int) -> go.Figure:
    """A click gives the player's id."""
    network, colour, value = told.networks[side], COLOURS[side], LABELS["total_value"]
    links, players = scaled_network(told, side)
    traces = [arrows(network.habits, theme.LINE, "", 0.8) | {"mode": "lines"}]
    for (width, opacity), some in links.group_by("width", "opacity", maintain_order=True):
        traces.append(arrows(some, colour, "", width, opacity) | {"mode": "lines"})

    def hover(names: list[str], rows: pl.DataFrame) -> list[str]:
        about = zip(names, rows["passes"], rows["total_value"], strict=True)
        return [
            f"<b>{literal(name)}</b><br>{counted(count, 'pass')} worth {value.text(worth)}"
            for name, count, worth in about
        ]

    pairs = hover([f"{one} and {other}" for one, other in links.select("player", "other").rows()], links)
    middle_x, middle_y = ((links[axis] + links[f"end_{axis}"]) / 2 for axis in "xy")
    traces.append(theme.targets(middle_x, middle_y, pairs, None, 10))
    look = {"size": players["size"], "color": colour, "opacity": 1, "line": {"width": 1.5, "color": theme.PAPER}}
    named = hover(players["player"].to_list(), players)
    traces.append(markers(players["x"], players["y"], named, players["player_id"].to_list(), marker=look))
    names, places = placed_names(network)
    written = words([x for x, _ in places], [y for _, y in places], [literal(name) for name in names], size=12)
    written["textfont"]["shadow"] = ", ".join([f"0 0 3px {theme.GRASS}"] * 4)
    return pitch_figure([*traces, written], 380, showlegend=False)


def placed_names(network: Network) -> tuple[list[str], list[np.ndarray]]:
    """Each name goes on the side of its dot where it covers least of the other dots and names."""
    dots = network.players.select("x", "y").to_numpy().reshape(-1, 2)
    boxes, places = [(*dot, DOT, DOT) for dot in dots], []  # Centres, and half of the width and height.
    names = [name if len(name) <= 16 else name.split()[-1] for name in network.players["player"]]
    for (x, y), name in zip(dots, names, strict=True):
        wide, high = LETTER * len(name) / 2, LINE_HEIGHT / 2
        steps = ((0, -1), (0, 1), (1, 0), (-1, 0), (0.7, -0.8), (0.7, 0.8), (-0.7, -0.8), (-0.7, 0.8))
        tried = np.array([(x + right * (DOT + wide), y + up * (DOT + high)) for right, up in steps])
        taken = np.array(boxes)
        shared = (taken[:, 2:] + (wide, high) - np.abs(tried[:, None] - taken[:, :2])).clip(0)
        outside = (np.abs(tried[:, 0] - pitch.HALFWAY) + wide - pitch.HALFWAY - 2).clip(0)
        places.append(tried[(shared.prod(axis=2).sum(axis=1) + outside * LINE_HEIGHT).round(3).argmin()])
        boxes.append((*places[-1], wide, high))
    return names, places
