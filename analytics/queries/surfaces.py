"""What the models say of every place on the pitch: xG (Madrero, figures 11 and 13), and zone values (Bransen 5.1)."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
import polars as pl

from analytics.models.passing.zpv import GRIDS
from analytics.queries.maps import SHAPE, ZONE, Grid
from analytics.queries.scope import Scope, player_names, within
from analytics.queries.what_if import scorer_of
from analytics.store.dataset import Dataset

SCORED = (34, 52)  # Rows and columns of the places that are scored, about two metres apart.
SURFACE_FROM = 62.0  # Metres up the pitch. The maps show no more than this.
CONTOURS = (0.05, 0.1, 0.2)
CLEAR_LIFT = 0.05  # A smaller difference in xG does not get the deepest colour.
FEWEST_SHOTS = 20
ZONE_RULES = {
    "zpv_15s": ("The 15-second rule", "How often a goal follows within 15 seconds of a pass or shot from the zone"),
    "zpv_xg": ("Grid xG", "How often a shot from the zone goes in; 0 with ten shots or fewer"),
}


def xg_surfaces(dataset: Dataset, player_id: str | None) -> dict[str, Grid]:
    """For an `average` player and, if one is named, for that `shooter`, with the `difference` between them."""
    unit, values = "Chance of scoring with the better foot, in open play", _surface(dataset, None)
    average = Grid(values, "An average shooter", unit, ZONE["shots"], True, True, steep=True, top=1, levels=CONTOURS)
    if not player_id:
        return {"average": average}
    theirs = _surface(dataset, player_id)
    name = player_names(dataset).filter(player_id=player_id)["player"].item()
    gap = f"{name} less an average shooter"
    return {
        "average": average,
        "shooter": replace(average, values=theirs, title=name),
        "difference": Grid(theirs - values, "The difference", gap, ZONE["shots"], True, True, top=CLEAR_LIFT),
    }


@lru_cache(maxsize=16)
def _surface(dataset: Dataset, player_id: str | None) -> np.ndarray:
    y, x = ((place + 0.5) * size / n for place, size, n in zip(np.indices(SCORED), SHAPE, SCORED, strict=True))
    values, shown = np.full(SCORED, np.nan), x > SURFACE_FROM
    values[shown] = scorer_of(dataset).surface(x[shown], y[shown], player_id)
    return values


def best_shooter(dataset: Dataset, scope: Scope, team_id: str | None) -> str | None:
    """The player whom the model rates highest, among those with twenty shots if there are any."""
    shots = within(dataset, "shots", scope, team_id=team_id).join(player_names(dataset).lazy(), on="player_id")
    shots = shots.drop_nulls("xg")
    odds = {name: pl.col(name) / (1 - pl.col(name)) for name in ("xg", "xg_player")}
    lifts = shots.group_by("player_id").agg(
        regular=pl.len() >= FEWEST_SHOTS, lift=(odds["xg_player"] / odds["xg"]).log().mean().round(9)
    )
    return next(iter(lifts.sort("regular", "lift", "player_id", descending=True).collect()["player_id"]), None)


def zone_values(dataset: Dataset, fine: bool) -> dict[str, Grid]:
    """By ZPV method, what each zone is worth. A pass is valued by its own fold's zones, and this is their mean."""
    stored, found = dataset.table("zones"), {}
    for rule, (title, unit) in ZONE_RULES.items():
        method = rule + ("_fine" if fine else "")
        grid = GRIDS[method]
        values = np.mean(stored[method].to_list(), axis=0).reshape(grid.shape).T
        found[method] = Grid(values, title, unit, ZONE["shots"], percent=True, steep=True, smooth=False)
    return found
