"""A shot's situation and context (Madrero 3.2.2). The thesis gives no thresholds, so these are ours."""

import polars as pl

from analytics.football import pitch
from analytics.football.expressions import first_that_holds

SITUATIONS = {
    "open_play": "Open play",
    "corner": "Corner",
    "free_kick": "Free kick",
    "direct_free_kick": "Direct free kick",
    "throw_in": "Throw-in",
    "penalty": "Penalty",
}
CONTEXTS = {
    "corner": "Corner",
    "direct_free_kick": "Direct free kick",
    "indirect_free_kick": "Indirect free kick",
    "outside_box": "From outside the box",
    "no_previous_pass": "Won the ball",
    "rebound": "Rebound",
    "second_play": "Second ball",
    "cross": "Cross",
    "through_ball": "Through ball",
    "back_pass": "Cut-back",
    "pass_from_box": "Pass inside the box",
    "pass_to_box": "Pass into the box",
    "drive_to_box": "Ran into the box",
    "penalty": "Penalty",
}
BODY_PARTS = {"right_foot": "Right foot", "left_foot": "Left foot", "head": "Head or body"}

# A set piece turns into regular play after this many seconds or completed passes, its own included,
# or once the attackers play the ball from behind RESET_LINE.
SET_PIECE_PHASE = {"corner": (20, 4), "free_kick": (12, 3), "throw_in": (8, 2)}
RESET_LINE = 65.0
REBOUND_SECONDS = 5.0
CUT_BACK_DEPTH = 9.0  # Metres from the goal line, at most.
CUT_BACK_PULL = 3.0  # Metres away from it, at least.
# The situation of a shot that is itself the restart, and otherwise null.
DEAD_BALL = first_that_holds(
    {"penalty": pl.col("restart") == "penalty", "direct_free_kick": pl.col("restart") == "free_kick"}
)


def with_context(shots: pl.DataFrame) -> pl.DataFrame:
    """Add `situation`, `creation` and `context` to the rows of `build_ups`.

    `creation` says how the ball reached the shooter wherever that was. `context` is the thesis's single label, in
    which a set piece comes first and a shot from outside the box second.
    """
    situation, creation = pl.col("situation"), pl.col("creation")
    carried_in = creation.is_in(["pass_from_box", "pass_to_box"]) & ~pitch.in_box(
        pl.col("pass_end_x"), pl.col("pass_end_y")
    )
    return shots.with_columns(situation=_situation(), creation=_creation()).with_columns(
        context=pl.when(situation == "free_kick")
        .then(pl.lit("indirect_free_kick"))
        .when(situation.is_in(["corner", "direct_free_kick", "penalty"]))
        .then(situation)
        .when(~pitch.in_box())
        .then(pl.lit("outside_box"))
        .when(carried_in)
        .then(pl.lit("drive_to_box"))
        .otherwise(creation)
    )


def _situation() -> pl.Expr:
    stayed_forward = pl.col("deepest_x").fill_null(pitch.LENGTH) >= RESET_LINE
    phases = {
        restart: (pl.col("start_restart") == restart)
        & pl.col("start_own")
        & (pl.col("start_ago") <= seconds)
        & (pl.col("passes") <= passes)
        & stayed_forward
        for restart, (seconds, passes) in SET_PIECE_PHASE.items()
    }
    return pl.coalesce(DEAD_BALL, first_that_holds(phases), pl.lit("open_play"))


def _creation() -> pl.Expr:
    x, y, end_x, end_y = (pl.col(f"pass_{name}") for name in ("x", "y", "end_x", "end_y"))
    into_the_middle = pitch.in_box(end_x, end_y) & (pitch.off_centre(end_y) <= pitch.SIX_YARD_WIDTH / 2 + 3)
    from_the_wing = (x >= pitch.FINAL_THIRD) & (pitch.off_centre(y) > pitch.BOX_WIDTH / 2)
    cut_back = (
        (x >= pitch.LENGTH - CUT_BACK_DEPTH)
        & (x - end_x >= CUT_BACK_PULL)
        & (pitch.off_centre(end_y) < pitch.off_centre(y))
        & ~from_the_wing
        & ~pl.col("pass_high")
    )
    rules = {
        "rebound": pl.col("shot_ago") <= REBOUND_SECONDS,
        "no_previous_pass": pl.col("pass_type").is_null(),
        "second_play": ~pl.col("pass_same_sequence") | ~pl.col("pass_success") | pl.col("pass_by_shooter"),
        "back_pass": cut_back,
        "cross": (pl.col("pass_kind") == "cross") | (from_the_wing & into_the_middle),  # Providers miss some.
        "through_ball": pl.col("pass_through"),
        "pass_from_box": pitch.in_box(x, y),
    }
    return first_that_holds(rules).fill_null("pass_to_box")
