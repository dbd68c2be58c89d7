"""Where shots went in the goal, what an average keeper does with them, and who stops most."""

import polars as pl

from analytics.football import pitch
from analytics.models.keeping.post_shot import post_shot_xg
from analytics.queries.actions import find
from analytics.queries.scope import player_names
from analytics.store.dataset import Dataset

SIDES, HEIGHTS = ("right", "centre", "left"), ("low", "mid-height", "high")  # As the shooter sees the goal.
NINTH_WIDTH, NINTH_HEIGHT = pitch.GOAL_WIDTH / 3, pitch.GOAL_HEIGHT / 3
NINTHS = pl.DataFrame([(side, level) for side in range(3) for level in range(3)], ["side", "level"], orient="row")

_SIDE = ((pl.col("goal_y") - pitch.MIDDLE) / NINTH_WIDTH + 1.5).floor().clip(0, 2).cast(pl.Int64)
_LEVEL = (pl.col("goal_z") / NINTH_HEIGHT).floor().clip(0, 2).cast(pl.Int64)
_MISSES = {"blocked": "It was blocked", "post": "It hit the frame of the goal", "off_target": "It missed the target"}


def if_placed(dataset: Dataset, key: str) -> pl.DataFrame:
    """For each ninth of the goal, the `post_shot_xg` of this chance had it gone to the middle of that ninth."""
    placed = (
        find(dataset, "attempts", key)
        .join(NINTHS, how="cross")
        .with_columns(
            on_target=True,
            placed=True,
            goal_y=pitch.MIDDLE + (pl.col("side") - 1) * NINTH_WIDTH,
            goal_z=(pl.col("level") + 0.5) * NINTH_HEIGHT,
        )
    )
    return placed.select("side", "level", post_shot_xg(placed, dataset.table("post_shot_models")))


def by_ninth(shots: pl.DataFrame) -> pl.DataFrame:
    """Of rows of `shots`, how many on target went to each ninth, and how many of those were `goals`."""
    placed = shots.filter("on_target").drop_nulls(["goal_y", "goal_z"])
    counts = placed.group_by(side=_SIDE, level=_LEVEL).agg(shots=pl.len(), goals=pl.sum("goal"))
    return NINTHS.join(counts, on=NINTHS.columns, how="left", maintain_order="left").fill_null(0)


def what_became_of(dataset: Dataset, key: str) -> str:
    """A sentence or two, as plain text."""
    found = find(dataset, "shots", key).with_columns(side=_SIDE, level=_LEVEL)
    shot = found.join(player_names(dataset), left_on="keeper_id", right_on="player_id", how="left").row(0, named=True)
    if shot["on_target"] is None:
        return "The data does not say which shots were on target, so the keeper cannot be judged."
    if not shot["on_target"]:
        return f"{_MISSES[shot['shot_outcome']]}, so the keeper had nothing to save."
    where = "It was on target, though the data does not say where."
    if None not in (shot["side"], shot["level"]):
        where = f"It went {HEIGHTS[shot['level']]} and to the {SIDES[shot['side']]}, as the shooter saw it."
    if (chance := shot["post_shot_xg"]) is None:
        return where
    keeper = shot["player"] or "The keeper"
    did = f"was beaten, which counts as {1 - chance:.2f} of a goal let in beyond the average"
    if not shot["goal"]:
        did = f"saved it, which counts as {chance:.2f} of a goal prevented"
    return f"{where} An average keeper lets in {chance:.0%} of such shots. {keeper} {did}."
