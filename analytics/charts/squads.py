"""A squad by position and age, and where its season may end."""

from textwrap import shorten

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import pitch_figure
from analytics.charts.scatters import named_scatter
from analytics.charts.theme import literal, markers
from analytics.football.positions import POSITIONS
from analytics.metrics.labels import LABELS
from analytics.queries.squad import PEAK_AGES, Squad

# Where each position's list stands, in metres. The names run down from it.
SPOTS: dict[str, tuple[float, float]] = {"ST": (101, 34), "LW": (88, 57), "AM": (82, 34), "RW": (88, 11)}
SPOTS |= {"CM": (66, 34), "DM": (47, 34), "LB": (38, 57), "CB": (31, 34), "RB": (38, 11), "GK": (13.2, 34)}
MOST_LISTED = {"CB": 4, "CM": 4, "GK": 2}  # Three elsewhere.
LEAST_LISTED = 0.01  # Of the team's minutes.
BELOW = 2.6  # Metres from a position's dot to its first name.
NAME_LETTERS = 15
CONCERN, SOUND = "A concern", "No concern"


def depth_lists(found: Squad) -> pl.DataFrame:
    """For each position that was played: its spot, its `lines`, and whether it is a `concern`."""
    worried = found.places.filter(pl.col("concern") != "")["position"]
    rows = []
    for position, (x, y) in SPOTS.items():
        players = found.depth.filter(pl.col("time_played") >= LEAST_LISTED, position=position)
        listed = players.head(MOST_LISTED.get(position, 3))["player", "time_played"].rows()
        if lines := [f"{_short(player)} {share:.0%}" for player, share in listed]:
            rows.append((position, x, y, lines, position in worried))
    return pl.DataFrame(rows, ["position", "x", "y", "lines", "concern"], orient="row")


def _short(name: str) -> str:
    """A long name keeps its end, which is the surname."""
    return shorten(name[::-1], NAME_LETTERS, placeholder="")[::-1] or name[:NAME_LETTERS]


def depth_chart(found: Squad) -> go.Figure:
    """A click gives the position."""
    lists = depth_lists(found)
    texts = ["<br>".join(map(literal, lines)) for lines in lists["lines"]]
    traces = [theme.words(lists["x"] - BELOW, lists["y"], texts, "bottom center", size=12)]
    for name, colour, concern in ((SOUND, theme.BLUE, False), (CONCERN, theme.ORANGE, True)):
        spots = lists.filter(concern=concern)
        codes = spots["position"].to_list()
        look = {"mode": "markers+text", "text": codes, "textfont": {"size": 11, "color": theme.PAPER}, "name": name}
        look["marker"] = {"size": 26, "color": colour}
        traces.append(markers(spots["x"], spots["y"], [POSITIONS[code] for code in codes], codes, **look))
    return pitch_figure(traces, 680, upright_from=-3, showlegend=True)


def ages(found: Squad, narrow: bool) -> go.Figure:
    """A click gives the player's id."""
    figure = named_scatter(found.players, "age", "minutes", "player", None, narrow=narrow)
    band = theme.box(PEAK_AGES[0] - 0.5, 0, PEAK_AGES[1] + 0.5, 1, theme.FAINT) | {"yref": "paper", "opacity": 0.6}
    return figure.update_layout(shapes=[band])


def value_rows(found: Squad) -> pl.DataFrame:
    """Every team's value in the positions that this one uses, with the `row` of each and which are `ours`."""
    rows = found.places.drop_nulls("position_value").select("position").with_row_index("row")
    return (
        found.league.drop_nulls("position_value")
        .join(rows, on="position", maintain_order="left")
        .with_columns(ours=pl.col("team_id") == found.team_id)
    )


def position_values(found: Squad) -> go.Figure:
    """A click gives the position."""
    values, written = value_rows(found), LABELS["position_value"]
    traces = []
    for name, ours, look in (
        ("Other teams", False, {"size": 8, "color": theme.GREY, "opacity": 0.5}),
        (literal(found.team), True, {"size": 14, "color": theme.ORANGE}),
    ):
        dots = values.filter(ours=ours)
        hover = [
            f"<b>{literal(team)}</b> {written.text(value)}<br>{literal(players)}"
            for team, value, players in dots["team", "position_value", "first_choice"].rows()
        ]
        traces.append(
            markers(dots["position_value"], dots["row"], hover, dots["position"].to_list(), name=name, marker=look)
        )
    names = values.filter("ours")["position"].to_list()
    return theme.figure(
        traces, 110 + 34 * len(names), xaxis=theme.axis("Value added per 90 minutes"), yaxis=theme.row_axis(names)
    )


def final_places(chances: list[float]) -> go.Figure:
    places = list(range(1, len(chances) + 1))
    hover = [f"Place {place}: {chance:.1%}" for place, chance in zip(places, chances, strict=True)]
    bars = {"type": "bar", "x": places, "y": chances, "marker": {"color": theme.BLUE}} | theme.pointable(hover)
    across = theme.axis("Final place", dtick=1, tickangle=0, tickfont={"size": 11}, showgrid=False)
    return theme.figure([bars], 260, xaxis=across, yaxis=theme.axis(tickformat=".0%"))
