"""An opponent's chances by context, on paper."""

import polars as pl
from matplotlib.axes import Axes

from analytics.charts import theme
from analytics.charts.opponents import ENDS, context_texts, longest_context
from analytics.charts.printed.canvas import legend_above


def context_bars(axes: Axes, contexts: pl.DataFrame, theirs: bool) -> None:
    suffix, colour = ENDS[theirs]
    rows, top = pl.int_range(contexts.height, eager=True), longest_context(contexts)
    axes.barh(rows, contexts[f"match_xg{suffix}"], 0.62, color=colour, label="xG created" if theirs else "xG conceded")
    if contexts["league_xg"].count():
        axes.vlines(contexts["league_xg"], rows - 0.42, rows + 0.42, theme.INK, lw=1.2, label="League average")
    for row, text in enumerate(context_texts(contexts, theirs)):
        axes.text(top * 1.04, row, text, va="center")
    axes.set_yticks(rows, contexts["how"])
    axes.set(xlim=(0, top * 1.9), ylim=(contexts.height - 0.5, -0.5), xticks=[])
    legend_above(axes)
