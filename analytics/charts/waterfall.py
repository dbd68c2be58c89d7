"""A shot's explanation as a waterfall, in percentage points."""

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.tables.metrics import METRICS
from analytics.xg.inputs import FACTORS

BAR_HEIGHT = 29
ONE_LINE = 44  # Letters. A longer label would squeeze the bars.


def waterfall(steps: pl.DataFrame, totals: dict[str, float], provider_xg: float | None = None) -> go.Figure:
    """`steps` is the baseline and then the factors. `totals` are the closing bars, by label."""
    ours = len(totals)
    totals = totals if provider_xg is None else totals | {METRICS["provider_chance"].label: provider_xg}
    points, chance = (steps["contribution"] * 100).to_list(), METRICS["chance"].text
    ends = (steps["contribution"] * 100).cum_sum().to_list()
    phrases = [text.replace(", ", ",<br>", 1) if len(text) > ONE_LINE else text for text in steps["phrase"]]
    labels = [*phrases, *(f"<b>{theme.literal(label)}</b>" for label in totals)]
    closing = [100 * value for value in totals.values()]
    rows = range(len(labels))
    colours = [theme.GREY, *(theme.BLUE if p > 0 else theme.ORANGE for p in points[1:]), *[theme.INK] * ours]
    colours += [theme.GREY] * (len(totals) - ours)
    hover = ["Where every shot starts", *(FACTORS[name] for name in steps["factor"][1:]), *labels[len(points) :]]
    bars = theme.bars(rows, [*points, *closing], colours, hover, base=[0, *ends[:-1], *[0] * len(totals)])
    right = [ends[0], *map(max, ends, ends[1:], strict=False), *closing]
    texts = [chance(points[0] / 100), *(f"{round(p, 1) + 0:+.1f}".replace("-", "−") for p in points[1:])]
    texts += [f"<b>{chance(value)}</b>" for value in totals.values()]
    values = theme.words(right, rows, [f"\u2002{text}" for text in texts], "middle right")
    x, y = [e for end in ends for e in (end, end, None)], [e for n in range(len(ends)) for e in (n, n + 1, None)]
    return theme.figure(
        [theme.line(x, y, theme.LINE, 1), bars, values],
        BAR_HEIGHT * len(labels) + 55,
        showlegend=False,
        xaxis=theme.axis(
            "Chance of scoring, in percentage points", ticksuffix="%", range=[min(0, *ends), max(right) * 1.3]
        ),
        yaxis=theme.row_axis(labels),
    )
