"""Do the values make football sense? The mean value of kinds of pass that any coach could rank."""

import polars as pl

from analytics.evaluation.players import largest_season
from analytics.evaluation.study import Findings, Lacking
from analytics.football import pitch
from analytics.football.pitch import END_X, END_Y, X
from analytics.models.passing.methods import METHODS
from analytics.queries.scope import within
from analytics.store.dataset import Dataset

_ARRIVED, _ENDS_IN_BOX = pl.col("completed"), pitch.in_box(END_X, END_Y)
KINDS = {
    "lost": ~_ARRIVED,
    "own_half": _ARRIVED & (END_X < pitch.HALFWAY),
    "backward": _ARRIVED & (X >= pitch.FINAL_THIRD) & (END_X < X) & ~pitch.in_box() & ~_ENDS_IN_BOX,
    "into_box": _ARRIVED & ~pitch.in_box() & _ENDS_IN_BOX,
    "key": pl.col("key_pass"),
}


def sense(dataset: Dataset) -> Findings:
    passes = within(dataset, "passes", largest_season(dataset))
    means = pl.collect_all(passes.filter(kind).select(pl.col(*METHODS, "cost").mean()) for kind in KINDS.values())
    rows = [
        {
            "method": method.label,
            **{f"mean_{kind}": found[name].item() for kind, found in zip(KINDS, means, strict=True)},
        }
        for name, method in METHODS.items()
    ]
    rows[list(METHODS).index("pva")]["mean_cost"] = means[list(KINDS).index("lost")]["cost"].item()
    if not all(row["mean_into_box"] and row["mean_backward"] is not None for row in rows):
        raise Lacking("It needs completed passes in the final third.")
    return {"sense": [row | {"backward_share": row["mean_backward"] / row["mean_into_box"]} for row in rows]}
