"""Where the shots on target that a keeper faced were placed, and what came of them."""

import polars as pl

from analytics.football import pitch
from analytics.queries.scope import Scope, within
from analytics.queries.shots import labelled
from analytics.store.dataset import Dataset

HEIGHTS, SIDES = ("Low", "Half-high", "High"), ("left", "centre", "right")  # As the shooter sees them.
NINTHS = {
    f"{row}{column}": f"{height} {side}" for row, height in enumerate(HEIGHTS) for column, side in enumerate(SIDES)
}
NOTE = (
    "Shots on target without penalties, as the shooter sees the goal. Each ninth gives the goals let in and the shots "
    "faced. Blue is fewer goals than an average keeper lets in from those shots, and orange more."
)


def shots_faced(dataset: Dataset, scope: Scope, player_id: str) -> pl.DataFrame:
    """On target and without penalties, hardest first. Where the placement is known, each has its `ninth`."""
    shots = within(dataset, "shots", scope.for_team(None), keeper_id=player_id)
    faced = shots.filter("on_target", pl.col("situation").ne_missing("penalty")).collect()
    from_left_post = pitch.MIDDLE + pitch.GOAL_WIDTH / 2 - pl.col("goal_y")
    shares = (pl.col("goal_z") / pitch.GOAL_HEIGHT, from_left_post / pitch.GOAL_WIDTH)
    ninth = pl.concat_str((3 * share).floor().clip(0, 2).cast(pl.Int8) for share in shares)
    # A source that places only the goals would make every ninth look unguarded.
    saves_placed = (~pl.col("goal") & pl.col("goal_y").is_not_null()).any() | pl.col("goal").all()
    placed = labelled(dataset, faced).with_columns(ninth=pl.when(saves_placed).then(ninth))
    return placed.sort("post_shot_xg", "key", descending=True, nulls_last=True)


def by_ninth(faced: pl.DataFrame) -> pl.DataFrame:
    """A row for each `ninth`, with its `shots`, `goals` and `goals_prevented`. No row if no shot is placed."""
    prevented = pl.col("post_shot_xg") - pl.col("goal")
    counts = faced.group_by("ninth").agg(shots=pl.len(), goals=pl.sum("goal"), goals_prevented=prevented.sum())
    every = pl.DataFrame({"ninth": list(NINTHS)}).join(counts, on="ninth", how="left", maintain_order="left")
    return every.fill_null(0) if faced["ninth"].count() else every.clear()
