"""Where each shot went, and who was in goal. None of this may feed xG."""

import polars as pl

from analytics.football.folds import fold_of
from analytics.football.possessions import IS_SHOT
from analytics.football.schema import SHOOT_OUT

SHOT = ["match_id", "event_id"]
SAVE_SECONDS = 5.0  # A save this soon after a shot is of that shot.
UNSETTLING = ("pass_swing", "touch_swing", "gain_2s", "keeper_rushed")  # Inputs of xG that say if the keeper was set.

_OUTCOME = pl.col("shot_outcome")


def attempts(
    events: pl.LazyFrame, shot_xg: pl.DataFrame, chances: pl.LazyFrame, lineups: pl.DataFrame, appearances: pl.DataFrame
) -> pl.DataFrame:
    """One row a shot. A shot is `on_target` if it went in or the keeper saved it."""
    known = ("team_id", "player_id", "period", "seconds", "type", "restart", "body_part", "x", "y", "goal")
    rows = events.filter(pl.col("type").is_in(["shot", "save"]), pl.col("period") < SHOOT_OUT)
    shots = (
        rows.select(*SHOT, *known, "shot_outcome", "goal_y", "goal_z")
        .with_columns(saver_id=_saver())
        .filter(IS_SHOT)
        .collect()
    )
    # Where a source says this of goals alone, it would give the outcome away.
    has_outcomes = (_OUTCOME != "goal").any().over("match_id")
    saved = _OUTCOME == "saved"
    has_placement = (~saved.any() | (saved & pl.col("goal_y").is_not_null()).any()).over("match_id")
    return (
        shots.join(shot_xg.select(*SHOT, "xg"), on=SHOT, how="left", maintain_order="left")
        .join(chances.select(*SHOT, *UNSETTLING).collect(), on=SHOT, how="left", maintain_order="left")
        .join(_keepers_on_the_pitch(shots, lineups, appearances), on=SHOT, how="left", maintain_order="left")
        .select(
            *(*SHOT, "restart", "body_part", "x", "y", "goal", "xg", "goal_y", "goal_z", *UNSETTLING),
            _OUTCOME.cast(pl.String),
            fold_of(shots["match_id"]),
            on_target=pl.when(has_outcomes).then(pl.col("goal") | saved),
            placed=has_placement & pl.col("goal_y").is_not_null() & pl.col("goal_z").is_not_null(),
            keeper_id=pl.coalesce("keeper_id", "saver_id"),
        )
    )


def _saver() -> pl.Expr:
    """Who made the save that follows a shot. Without a keeper in the line-up, that is who was in goal."""

    def following(name: str) -> pl.Expr:
        return pl.col(name).shift(-1)

    return pl.when(
        following("type") == "save",
        following("match_id") == pl.col("match_id"),
        following("team_id") != pl.col("team_id"),
        (following("seconds") - pl.col("seconds")).is_between(0, SAVE_SECONDS),
    ).then(following("player_id"))


def _keepers_on_the_pitch(shots: pl.DataFrame, lineups: pl.DataFrame, appearances: pl.DataFrame) -> pl.DataFrame:
    def moment(prefix: str) -> pl.Expr:
        return pl.col(f"{prefix}period").cast(pl.Float64) * 10**6 + pl.col(f"{prefix}seconds")

    keepers = appearances.filter(position="GK").select("match_id", "team_id", "player_id")
    spells = lineups.join(keepers, on=keepers.columns, maintain_order="left").select(
        "match_id", keepers_team="team_id", keeper_id="player_id", on=moment("on_"), off=moment("off_")
    )
    on_the_pitch = moment("").is_between(pl.col("on").fill_null(0), pl.col("off").fill_null(float("inf")))
    facing = shots.join(spells, on="match_id", maintain_order="left_right").filter(
        pl.col("keepers_team") != pl.col("team_id"), on_the_pitch
    )
    return facing.sort("on", maintain_order=True).group_by(SHOT).agg(pl.col("keeper_id").last())
