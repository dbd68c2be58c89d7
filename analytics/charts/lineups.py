"""A line-up on a pitch."""

from textwrap import wrap

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import pitch_figure
from analytics.football.positions import POSITIONS

NAME_LETTERS = 12  # On a line. Five names must fit across a phone.
BELOW = 3.2  # Metres from a player's dot to the name.


def captions(eleven: pl.DataFrame) -> list[list[str]]:
    """The lines under each dot: the name on at most two, and the `note` if there is that column."""
    notes = eleven["note"] if "note" in eleven.columns else [None] * eleven.height
    return [
        [*wrap(name, NAME_LETTERS, max_lines=2, placeholder="…", break_long_words=False), *filter(None, [note])]
        for name, note in zip(eleven["player"], notes, strict=True)
    ]


def lineup(eleven: pl.DataFrame, colour: str = theme.BLUE) -> go.Figure:
    """Rows of `queries.lineups.in_shape` with `player_id`, `player` and `position`. A click gives the player's id."""
    hover = [
        f"<b>{theme.literal(player)}</b><br>{POSITIONS.get(position, '')}"
        for player, position in eleven.select("player", "position").iter_rows()
    ]
    look = {"mode": "markers+text", "text": eleven["position"].fill_null("").to_list(), "showlegend": False}
    look |= {"textfont": {"size": 11, "color": theme.ink_on(colour)}, "marker": {"size": 26, "color": colour}}
    dots = theme.markers(eleven["x"], eleven["y"], hover, eleven["player_id"].fill_null("").to_list(), **look)
    texts = ["<br>".join(map(theme.literal, lines)) for lines in captions(eleven)]
    names = theme.words(eleven["x"] - BELOW, eleven["y"], texts, "bottom center", size=12)
    names["textfont"]["shadow"] = f"0 0 3px {theme.GRASS}, 0 0 3px {theme.GRASS}"  # Over the pitch's lines.
    return pitch_figure([dots, names], 540, upright_from=-5)
