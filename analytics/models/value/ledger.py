"""The table `credits`: every action's value in goals, and who got it."""

import polars as pl

from analytics.football import pitch
from analytics.football.possessions import IS_COMPLETED_PASS, IS_PASS, IS_SHOT
from analytics.models.value.parts import PARTS
from analytics.models.value.sharing import SHARES, shares, with_changes
from analytics.models.value.states import CIRCUMSTANCES
from analytics.models.value.worth import worth

DIGITS = 6
_CATEGORY = pl.col("part").replace_strict({name: part.category for name, part in PARTS.items()}, return_dtype=pl.String)
_OPPONENT = pl.when(pl.col("team_id") == pl.col("home_team_id")).then("away_team_id").otherwise("home_team_id")


def credits(
    touches: pl.DataFrame, worth_models: pl.DataFrame, shots: pl.DataFrame, fixtures: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The credits, and what each pass created or lost."""
    valued = with_changes(touches.drop(*CIRCUMSTANCES), worth(touches, worth_models))
    valued = _with_opponents(valued, fixtures)
    undecided = fixtures.filter(has_outcomes=False)["match_id"].implode()
    decided = _with_opponents(shots.filter(~pl.col("match_id").is_in(undecided)), fixtures)
    table = pl.concat([shares(valued), _goal_shares(decided, valued)])
    table = table.select(
        *("match_id", "event_id", "team_id", "player_id"),
        _CATEGORY.alias("category"),
        pl.col("value").round(DIGITS),
        *("part", "set_piece", pl.col("x", "y").round(1)),
    )
    return table, pass_worth(valued)


def pass_worth(valued: pl.DataFrame) -> pl.DataFrame:
    """`pva` is what a completed pass gained, and `cost` what a lost one gave up. Neither is ever below 0."""
    change = pl.col("change")
    return valued.filter(IS_PASS).select(
        "match_id",
        "event_id",
        pva=pl.when(~IS_COMPLETED_PASS).then(0).when("leads_on").then(change.clip(0)).round(DIGITS),
        cost=pl.when(IS_COMPLETED_PASS).then(0).otherwise((-change).clip(0)).round(DIGITS),
    )


def _with_opponents(rows: pl.DataFrame, fixtures: pl.DataFrame) -> pl.DataFrame:
    sides = fixtures.select("match_id", "home_team_id", "away_team_id")
    return rows.join(sides, on="match_id", how="left", maintain_order="left").with_columns(opponent_id=_OPPONENT)


def _goal_shares(shots: pl.DataFrame, valued: pl.DataFrame) -> pl.DataFrame:
    """From xG to goals. Where post-shot xG is unknown the keeper gets nothing, and the finish is all the difference."""
    goal, xg = pl.col("goal").cast(pl.Float64), pl.col("xg")
    struck = pl.coalesce("post_shot_xg", goal)
    shots = shots.join(
        valued.filter(IS_SHOT).select("match_id", "event_id", "set_piece"),
        on=["match_id", "event_id"],
        how="left",
        maintain_order="left",
    ).with_columns(pl.col("set_piece").fill_null(pl.col("situation") != "open_play"))
    finishes = shots.with_columns(
        pl.when(xg.is_not_null()).then("player_id"), part=pl.lit("finishes"), value=struck - xg.fill_null(0)
    )
    saves = shots.with_columns(
        team_id="opponent_id",
        player_id="keeper_id",
        part=pl.lit("saves"),
        value=struck - goal,
        x=pitch.LENGTH - pitch.X,
        y=pitch.WIDTH - pitch.Y,
    )
    flukes = valued.filter("goal", ~IS_SHOT).with_columns(part=pl.lit("finishes"), value=1.0)  # A cross that goes in.
    return pl.concat(rows.select(*SHARES).cast(SHARES) for rows in (finishes, saves, flukes)).filter(
        pl.col("value") != 0
    )
