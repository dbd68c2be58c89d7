"""A shot's explanation as a waterfall, in percentage points."""

import plotly.graph_objects as go
import polars as pl

from analytics.charts import theme
from analytics.metrics.labels import LABELS
from analytics.models.xg.inputs import BASELINE, FACTORS

ROW_HEIGHT, PHONE_ROW_HEIGHT = 29, 38
SLIGHT = 0.002  # Factors that move the chance by less than this share one bar.
HOVER = FACTORS | {BASELINE: "Where every shot starts", "rest": "The factors with the least effect"}


def waterfall(
    steps: pl.DataFrame, totals: dict[str, float], provider_xg: float | None = None, narrow: bool = False
) -> go.Figure:
    """`steps` is the baseline and then the factors. `totals` are the closing bars, by label.

    If the chart is `narrow`, each label stands above its bar, and the bars get the whole width.
    """
    steps, ours = _with_slight_ones_merged(steps), len(totals)
    totals = totals if provider_xg is None else totals | {LABELS["provider_chance"].label: provider_xg}
    points, chance = (steps["contribution"] * 100).to_list(), LABELS["chance"].text
    ends = (steps["contribution"] * 100).cum_sum().to_list()
    labels = [*steps["phrase"], *(f"<b>{theme.literal(label)}</b>" for label in totals)]
    closing = [100 * value for value in totals.values()]
    rows = range(len(labels))
    colours = [theme.GREY, *(theme.BLUE if p > 0 else theme.ORANGE for p in points[1:]), *[theme.INK] * ours]
    colours += [theme.GREY] * (len(totals) - ours)
    hover = [*(HOVER[name] for name in steps["factor"]), *labels[len(points) :]]
    bars = theme.bars(rows, [*points, *closing], colours, hover, base=[0, *ends[:-1], *[0] * len(totals)])
    right = [ends[0], *map(max, ends, ends[1:], strict=False), *closing]
    texts = [chance(points[0] / 100), *(f"{p:+.1f}".replace("-", "−") if round(p, 1) else "0.0" for p in points[1:])]
    texts += [f"<b>{chance(value)}</b>" for value in totals.values()]
    values = theme.words(right, rows, [f"\u2002{text}" for text in texts], "middle right")
    left = min(0, *ends)
    across = theme.axis("Chance of scoring, in percentage points", ticksuffix="%", range=[left, max(right) * 1.25])
    if narrow:
        names = theme.words([left] * len(labels), [row - 0.44 for row in rows], labels, "middle right")
        traces = [bars | {"width": 0.36}, values, names]
        across |= {"showgrid": False, "zeroline": False}
        down = {"visible": False, "fixedrange": True, "range": [len(labels) - 0.6, -0.75]}
    else:
        x = [place for end in ends for place in (end, end, None)]
        y = [place for row in range(len(ends)) for place in (row, row + 1, None)]
        traces = [theme.line(x, y, theme.LINE, 1), bars, values]
        down = theme.row_axis(labels)
    height = (PHONE_ROW_HEIGHT if narrow else ROW_HEIGHT) * len(labels) + 75
    return theme.figure(traces, height, showlegend=False, xaxis=across, yaxis=down)


def _with_slight_ones_merged(steps: pl.DataFrame) -> pl.DataFrame:
    is_slight = (pl.col("contribution").abs() < SLIGHT) & (pl.int_range(pl.len()) > 2)
    slight = steps.filter(is_slight)
    if slight.height < 2:
        return steps
    rest = slight.select(pl.sum("contribution"), factor=pl.lit("rest"), phrase=pl.lit("Everything else"))
    return pl.concat([steps.filter(~is_slight), rest], how="diagonal")
