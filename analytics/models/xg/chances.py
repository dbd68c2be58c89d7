"""The table that the xG models learn from and score: one row a shot."""

import polars as pl

from analytics.football.build_up import build_ups
from analytics.football.folds import fold_of
from analytics.football.possessions import IS_PASS, IS_SHOT
from analytics.football.shot_context import with_context
from analytics.models.xg.inputs import build_up_inputs

SHOT_COLUMNS = (
    *("match_id", "event_id", "team_id", "player_id", "period", "seconds", "x", "y"),
    *("body_part", "situation", "context", "goal"),
)
FULLY_TAGGED = 100  # Passes in a match. With fewer, only some of the play was recorded.
_BUILD_UP_UNRECORDED = (pl.col("match_passes") < pl.col("match_shots")) | (
    (pl.col("match_passes") < FULLY_TAGGED) & (pl.col("creation") == "no_previous_pass")
)


def chances(actions: pl.DataFrame, fixtures: pl.DataFrame, people: pl.DataFrame) -> pl.DataFrame:
    recorded = actions.group_by("match_id").agg(match_passes=IS_PASS.sum(), match_shots=IS_SHOT.sum())
    shots = (
        with_context(build_ups(actions))
        .join(fixtures.select("match_id", "home_team_id"), on="match_id", how="left", maintain_order="left")
        .join(recorded, on="match_id", how="left", maintain_order="left")
        .join(people.select("player_id", "foot"), on="player_id", how="left", maintain_order="left")
    )
    shots = shots.with_columns(
        pl.col("body_part", "foot").cast(pl.String),
        fold_of(shots["match_id"]),
        shots_alone=_BUILD_UP_UNRECORDED,
        home=pl.col("team_id") == pl.col("home_team_id"),
        **{name: actions[name].gather(shots["row"]) for name in ("goal", "provider_xg")},  # Never inputs.
    )
    return shots.select(*SHOT_COLUMNS, "provider_xg", "sequence_id", "attack_id", "fold", "creation", "foot").hstack(
        build_up_inputs(shots)
    )
