"""The zone-oriented pass value: what the destination's zone is worth, less the origin's (Bransen 5.1)."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from analytics.football import pitch
from analytics.football.folds import FOLDS, fold_of
from analytics.football.possessions import IS_PASS, IS_SHOT
from analytics.models.passing.borrowing import FEWEST_TO_SEARCH, completed_passes, shipped
from analytics.models.passing.plays import VALUED, on_completed

GOAL_WITHIN = 15  # Seconds (5.1.3.1).
TOO_FEW_SHOTS = 10  # A zone with no more shots than this has a grid xG of 0 (3.3).
_SCORED = pl.col("goal") | pl.col("own_goal")


@dataclass(frozen=True)
class Grid:
    """Equal zones, numbered from bottom to top and then from left to right (3.1)."""

    length: int
    width: int

    @property
    def shape(self) -> tuple[int, int]:
        return int(np.ceil(pitch.LENGTH / self.length)), int(np.ceil(pitch.WIDTH / self.width))

    def zone(self, x: np.ndarray | pl.Series, y: np.ndarray | pl.Series) -> np.ndarray:
        place = (np.asarray(x) // self.length).astype(int), (np.asarray(y) // self.width).astype(int)
        return np.ravel_multi_index(place, self.shape, mode="clip")

    def means(self, actions: pl.DataFrame, fewest: int = 1) -> np.ndarray:
        """The mean `value` by fold and zone, over the other folds' actions. NaN where they are fewer than `fewest`."""
        zones = int(np.prod(self.shape))
        cell = actions["fold"].to_numpy().astype(int) * zones + self.zone(actions["x"], actions["y"])
        total, count = (np.bincount(cell, w, FOLDS * zones).reshape(FOLDS, zones) for w in (actions["value"], None))
        total, count = total.sum(axis=0) - total, count.sum(axis=0) - count
        return total / np.where(count >= fewest, count, np.nan)


COARSE, FINE = Grid(5, 4), Grid(1, 1)  # 5.1.2
GRIDS = {"zpv_15s": COARSE, "zpv_15s_fine": FINE, "zpv_xg": COARSE, "zpv_xg_fine": FINE}


def zones(plays: pl.LazyFrame, actions: pl.LazyFrame) -> pl.DataFrame:
    return zone_values(actions) if completed_passes(plays) >= FEWEST_TO_SEARCH else shipped("zones")


def zone_values(actions: pl.LazyFrame) -> pl.DataFrame:
    """A row for each fold, holding a list of zone values for each method."""
    acted = actions.filter(IS_PASS | IS_SHOT | _SCORED).with_columns(value=_scores_soon()).filter(IS_PASS | IS_SHOT)
    located = acted.drop_nulls(["x", "y"]).select("match_id", "x", "y", "value", "goal", "type", "restart").collect()
    located = located.with_columns(fold_of(located["match_id"]))
    shots = located.filter(IS_SHOT, pl.col("restart").ne_missing("penalty")).with_columns(value="goal")
    coarse, fine = np.nan_to_num(COARSE.means(located)), FINE.means(located)
    # Providers round positions, which leaves some square metres empty. Those take their larger zone's value.
    around = coarse[:, COARSE.zone(*np.indices(FINE.shape).reshape(2, -1))]
    values = [coarse, np.where(np.isnan(fine), around, fine)]
    values += [np.nan_to_num(grid.means(shots, TOO_FEW_SHOTS + 1)) for grid in (COARSE, FINE)]
    return pl.DataFrame({name: zones.round(6).tolist() for name, zones in zip(GRIDS, values, strict=True)})


def _scores_soon() -> pl.Expr:
    """Whether the acting team gets the next goal, an opponent's own goal included, within 15 seconds."""
    clock, team, own = (pl.when(_SCORED).then(name).backward_fill() for name in ("clock", "team_id", "own_goal"))
    return ((clock - pl.col("clock") <= GOAL_WITHIN * 1000) & ((team == pl.col("team_id")) != own)).fill_null(False)


def zpv(plays: pl.DataFrame, zones: pl.DataFrame) -> pl.DataFrame:
    valued = plays.select("fold", "x", "y", "end_x", "end_y", "completed").filter(VALUED)
    fold, columns = valued["fold"].to_numpy(), {}
    for name, grid in GRIDS.items():
        worth = np.array(zones[name].to_list())
        gain = (
            worth[fold, grid.zone(valued["end_x"], valued["end_y"])] - worth[fold, grid.zone(valued["x"], valued["y"])]
        )
        columns[name] = on_completed(plays, gain)
    return pl.DataFrame(columns)
