"""An opponent among the other teams, and where its phases of play happen."""

import numpy as np
import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import pitch_figure
from analytics.charts.theme import literal, markers, words
from analytics.metrics.catalogue import TEAM_COLUMNS
from analytics.metrics.labels import LABELS
from analytics.queries.scouting.profile import Standing

ROW_HEIGHT = 30
REACH = 2.2  # Standard deviations of single matches, to either side of the usual.
DELIVERY_VIEW = 80.0  # The map of deliveries shows the pitch from this x.

type Group = tuple[str, pl.DataFrame, str, bool]  # Dots at `x` and `y`: their name, rows and colour, and if filled.


def strip_place(standing: Standing, value: float) -> float:
    if not standing.spread or standing.usual is None:
        return 0.0
    return float(np.clip((value - standing.usual) / standing.spread, -REACH, REACH))


def strip_label(standing: Standing) -> str:
    return TEAM_COLUMNS[standing.name].label


def strip_text(standing: Standing) -> str:
    text = TEAM_COLUMNS[standing.name].text
    return text(standing.value) + (f" ({text(standing.usual)})" if standing.usual is not None else "")


def strips_note(baseline: str, standings: list[Standing]) -> str:
    others = (
        " Grey dots are the other teams, over as many matches."
        if any(standing.others for standing in standings)
        else ""
    )
    usual = "the league's" if baseline == "league" else "their opponents'"
    return f"More is to the right. The line, and the figure in brackets, is {usual}.{others}"


def strips(standings: list[Standing], narrow: bool = False) -> go.Figure:
    """A row for each metric. On a phone its label stands above it."""
    rows = list(range(len(standings)))
    others = [
        (strip_place(standing, value), row, f"<b>{literal(team)}</b> {TEAM_COLUMNS[standing.name].text(value)}")
        for row, standing in enumerate(standings)
        for team, value in standing.others.items()
    ]
    x, y, hover = zip(*others, strict=True) if others else ((), (), ())
    own = [f"<b>{strip_label(s)}</b> {strip_text(s)}<br>{s.rank.capitalize()}" for s in standings]
    labels = [strip_label(standing) for standing in standings]
    traces = [
        theme.line([0, 0], [-0.5, len(rows) - 0.5], theme.LINE, 1),
        markers(x, y, list(hover), marker={"size": 7, "color": theme.GREY, "opacity": 0.45}),
        markers([strip_place(s, s.value) for s in standings], rows, own, marker={"size": 13, "color": theme.BLUE}),
        words([REACH + 0.2] * len(rows), rows, [strip_text(s) for s in standings], "middle right", size=12),
    ]
    if narrow:
        traces.append(words([-REACH] * len(rows), [row - 0.4 for row in rows], labels, "middle right", size=12))
    return theme.figure(
        traces,
        (ROW_HEIGHT + 12 * narrow) * len(rows) + 20,
        showlegend=False,
        xaxis=theme.axis(range=[-REACH - 0.2, REACH + 2], visible=False),
        yaxis=theme.row_axis(labels) | ({"visible": False, "range": [len(rows) - 0.5, -0.8]} if narrow else {}),
    )


def turnover_cells(zones: pl.DataFrame, won: bool) -> pl.DataFrame:
    """For a zone map. More than usual takes this end's colour, and less is grey."""
    usual = zones["usual"].fill_null(zones["each_match"])
    beyond = (zones["each_match"] - usual) / (usual + 1).sqrt()
    scale = ["#C3CCD2", theme.PAPER, theme.SEQUENTIAL[2] if won else "#E8935A"]
    texts = [
        f"{own:.1f}" if league is None else f"{own:.1f} ({league:.1f})"
        for own, league in zones["each_match", "usual"].rows()
    ]
    hover = [f"<b>{text}</b> a match" for text in texts]
    look = pl.DataFrame({"fill": theme.shades(scale, (0.5 + beyond / 2).clip(0, 1)), "text": texts, "hover": hover})
    return zones.select("zone", "x", "y", "end_x", "end_y").hstack(look)


def _landings(passes: pl.DataFrame) -> pl.DataFrame:
    return passes.with_columns(x="end_x", y="end_y").drop_nulls(["x", "y"])


def goal_kick_groups(kicks: pl.DataFrame) -> list[Group]:
    landed = _landings(kicks)
    return [
        ("Kept", landed.filter("completed"), theme.BLUE, True),
        ("Lost", landed.filter(completed=False), theme.GREY, False),
    ]


def break_groups(attacks: pl.DataFrame, colour: str) -> list[Group]:
    shot = pl.col("shots") > 0
    return [
        ("No shot", attacks.filter(~shot), theme.GREY, False),
        ("Led to a shot", attacks.filter(shot), colour, True),
    ]


def delivery_groups(deliveries: pl.DataFrame) -> list[Group]:
    """By side. A filled dot was met first by the attackers."""
    landed = _landings(deliveries)
    return [
        (
            f"From the {side}" + (", met first" if met else ""),
            landed.filter(pl.col("first_contact").fill_null(False) == met, side=side),
            colour,
            met,
        )
        for side, colour in (("left", theme.BLUE), ("right", theme.ORANGE))
        for met in (False, True)
    ]


def dot_sizes(rows: pl.DataFrame) -> np.ndarray:
    """Pixels across. One that led to a chance is bigger."""
    chance = (
        rows["led_to_chance"].fill_null(0) if "led_to_chance" in rows.columns else pl.zeros(rows.height, eager=True)
    )
    return (8 + 16 * chance.sqrt()).to_numpy()


def dot_map(groups: list[Group], direction: str = "Attack →", upright_from: float | None = None) -> go.Figure:
    """A click gives the row's key."""
    traces = []
    for name, rows, colour, filled in groups:
        chances = rows["led_to_chance"] if "led_to_chance" in rows.columns else [None] * rows.height
        hover = [
            f"<b>{literal(player)}</b> {minute} v {literal(opponent)}"
            + (f"<br>xG {LABELS['chance'].text(xg)}" if xg else "")
            for (player, minute, opponent), xg in zip(rows["player", "minute", "opponent"].rows(), chances, strict=True)
        ]
        look = {
            "size": dot_sizes(rows),
            "color": colour,
            "symbol": "circle" if filled else "circle-open",
            "opacity": 0.8,
        }
        traces.append(markers(rows["x"], rows["y"], hover, rows["key"].to_list(), marker=look, name=name))
    return pitch_figure(traces, 380 if upright_from is None else 300, upright_from, direction, showlegend=True)
