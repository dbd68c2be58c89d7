"""The goal as the shooter sees it, in ninths."""

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.charts.pitches import ring
from analytics.football import pitch
from analytics.queries.keeping import NINTH_HEIGHT, NINTH_WIDTH

POST, AROUND = pitch.GOAL_WIDTH / 2, 0.7  # The second is the metres shown beyond the frame.


def goal_mouth(
    ninths: pl.DataFrame, shade: pl.Series, texts: list[str], ball: tuple[float, float] | None = None
) -> go.Figure:
    """Each ninth has a `shade` from 0 to 1 and a text. `ball` is a shot's `goal_y` and `goal_z`."""
    lefts, bottoms = POST - (ninths["side"] + 1) * NINTH_WIDTH, ninths["level"] * NINTH_HEIGHT
    fills = theme.shades(theme.SEQUENTIAL[:-1], shade)
    cells = [
        theme.box(x, z, x + NINTH_WIDTH, z + NINTH_HEIGHT, fill) | {"line": {"width": 1, "color": theme.PAPER}}
        for x, z, fill in zip(lefts, bottoms, fills, strict=True)
    ]
    numbers = theme.words(lefts + NINTH_WIDTH / 2, bottoms + NINTH_HEIGHT / 2, texts)
    numbers["textfont"]["color"] = list(map(theme.ink_on, fills))
    traces = [
        theme.line([-POST - AROUND, POST + AROUND], [0, 0], theme.LINE),
        theme.line([-POST, -POST, POST, POST], [0, pitch.GOAL_HEIGHT, pitch.GOAL_HEIGHT, 0], theme.INK, 4),
        numbers,
    ]
    if ball and None not in ball:
        reach = AROUND / 2  # A wild miss is drawn at the edge of the picture.
        across = min(max(pitch.MIDDLE - ball[0], -POST - reach), POST + reach)
        marked = ring(across, min(ball[1], pitch.GOAL_HEIGHT + reach), "This shot", 36)
        marked["marker"]["color"] = theme.ORANGE
        traces.append(marked)
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    return theme.figure(
        traces,
        250,
        xaxis=hidden | {"range": [-POST - AROUND, POST + AROUND]},
        yaxis=hidden | {"range": [-0.3, pitch.GOAL_HEIGHT + AROUND], "scaleanchor": "x"},
        shapes=cells,
        showlegend=False,
    )
