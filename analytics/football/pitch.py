"""Pitch geometry in metres, from the Laws of the Game, on the standard pitch of Bransen 2.1.1.1."""

import polars as pl

LENGTH = 105.0
WIDTH = 68.0
MIDDLE = WIDTH / 2
HALFWAY = LENGTH / 2
FINAL_THIRD = LENGTH * 2 / 3
GOAL_WIDTH = 7.32
GOAL_HEIGHT = 2.44
SIX_YARD_DEPTH = 5.5
SIX_YARD_WIDTH = GOAL_WIDTH + 2 * SIX_YARD_DEPTH
BOX_DEPTH = 16.5
BOX_WIDTH = GOAL_WIDTH + 2 * BOX_DEPTH
PENALTY_SPOT = 11.0
CIRCLE_RADIUS = 9.15
CENTRE_WIDTH = BOX_WIDTH * 2 / 3  # Ours: the strip of the pitch that is neither flank.

X, Y, END_X, END_Y = pl.col("x"), pl.col("y"), pl.col("end_x"), pl.col("end_y")


def distance(x: pl.Expr, y: pl.Expr, to_x: pl.Expr | float, to_y: pl.Expr | float) -> pl.Expr:
    return ((x - to_x) ** 2 + (y - to_y) ** 2).sqrt()


def goal_distance(x: pl.Expr = X, y: pl.Expr = Y) -> pl.Expr:
    """Metres to the centre of the goal under attack."""
    return distance(x, y, LENGTH, MIDDLE)


def off_centre(y: pl.Expr = Y) -> pl.Expr:
    """Metres from the line that joins the two goals."""
    return (y - MIDDLE).abs()


def goal_opening(x: pl.Expr = X, y: pl.Expr = Y) -> pl.Expr:
    """The angle between the two posts as seen from the ball, in degrees."""
    return pl.arctan2(GOAL_WIDTH * (LENGTH - x), goal_distance(x, y) ** 2 - (GOAL_WIDTH / 2) ** 2).degrees()


def goal_bearing(x: pl.Expr = X, y: pl.Expr = Y) -> pl.Expr:
    """Degrees away from straight in front of goal: 0 on the penalty spot, 90 on the goal line."""
    return pl.arctan2(off_centre(y), LENGTH - x).degrees()


def in_box(x: pl.Expr = X, y: pl.Expr = Y) -> pl.Expr:
    """Inside the penalty area under attack. Its lines belong to it."""
    return (x >= LENGTH - BOX_DEPTH) & (off_centre(y) <= BOX_WIDTH / 2 + 1e-6)


def turned(coordinate: pl.Expr, extent: float, when: pl.Expr) -> pl.Expr:
    """A coordinate as the other team sees it, on the rows where `when` holds."""
    return pl.when(when).then(extent - coordinate).otherwise(coordinate)


def third(x: pl.Expr) -> pl.Expr:
    """0 for a team's own third, 1 for midfield and 2 for the final third."""
    return (x // (LENGTH / 3)).clip(0, 2).cast(pl.Int8)


def flank(y: pl.Expr) -> pl.Expr:
    """1 on the left, −1 on the right, and 0 in between."""
    return ((y - MIDDLE).sign() * (off_centre(y) >= CENTRE_WIDTH / 2)).cast(pl.Int8)
