"""What the xG model says of every place on the pitch (Madrero, figures 11 and 13)."""

import numpy as np
import polars as pl

from analytics.football import pitch
from analytics.store.dataset import Dataset
from analytics.tables.maps import Grid
from analytics.tables.scope import Scope, player_names, within

STEP = 1.5  # Metres between the places that are scored.
FEWEST_SHOTS = 20


def xg_surface(dataset: Dataset, player_id: str | None, difference: bool) -> Grid:
    """For an average player or a given one, or the difference between the two."""
    from analytics.xg.what_if import Scorer  # It loads XGBoost, which the other maps do without.

    rows, columns = round(pitch.WIDTH / STEP), round(pitch.LENGTH / STEP)
    x, y = np.meshgrid(
        (np.arange(columns) + 0.5) * pitch.LENGTH / columns, (np.arange(rows) + 0.5) * pitch.WIDTH / rows
    )
    scorer, shown, values = Scorer(dataset), x > pitch.HALFWAY, np.full(x.shape, np.nan)
    values[shown] = scorer.surface(x[shown], y[shown], player_id)
    who = dict(player_names(dataset).rows())[player_id] if player_id else "an average player"
    if difference:
        values[shown] -= scorer.surface(x[shown], y[shown])
    title = f"{who} against an average shooter" if difference else f"xG surface: {who}"
    unit = f"{'Extra chance' if difference else 'Chance'} of scoring with the better foot, in open play"
    return Grid(values, title, unit, dataset.manifest.source, half=True, percent=True, actions=int(shown.sum()))


def best_shooter(dataset: Dataset, scope: Scope, team_id: str | None) -> str | None:
    """The player whom the model rates highest, among those with twenty shots if there are any."""
    shots = within(dataset, "shots", scope, team_id=team_id).join(player_names(dataset).lazy(), on="player_id")
    odds = {name: pl.col(name) / (1 - pl.col(name)) for name in ("xg", "xg_player")}
    lifts = shots.group_by("player_id").agg(
        regular=pl.len() >= FEWEST_SHOTS, lift=(odds["xg_player"] / odds["xg"]).log().mean()
    )
    return next(iter(lifts.sort("regular", "lift", "player_id", descending=True).collect()["player_id"]), None)
