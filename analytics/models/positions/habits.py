"""Where and how each player acted in a match, set against the rest of the side."""

import polars as pl

from analytics.football import pitch
from analytics.football.appearances import PLAYER_MATCH

SIDE = ["match_id", "team_id"]
# Sides change shape and wingers change flanks as a match goes on, so early actions say most of how it lined up.
LATER_PERIODS = 0.4
OPENING_SECONDS, OPENING = 1200, 2.0  # For the flank alone.
DEEP = 55.0  # Metres from the own goal line.
FEW = 2.0  # A mean over some of a player's actions starts from this many at the mean of all.
USUAL = 12.0  # A player's other matches count as this many actions,
USUAL_FLANK = 3.0  # but as fewer for the flank, which changes from match to match.

FLANKS = ("left", "left_when_deep", "throw_ins")  # These change sign from one side of the pitch to the other.
HABITS = ("ahead", "defends_ahead", *FLANKS, "wide", "in_box", "passing", "in_the_air")
TYPE, KIND, WEIGHT = pl.col("type"), pl.col("kind"), pl.col("weight")


def player_habits(actions: pl.LazyFrame) -> pl.DataFrame:
    """A row for each player in each match, from open play and throw-ins. `weight` is the actions behind it."""
    left = pitch.Y - pitch.MIDDLE
    acts = TYPE.is_in(["pass", "shot", "carry", "touch", "clearance", "duel", "foul"]) & pl.col("restart").is_null()
    first_half = pl.col("period") == 1
    weight = acts * pl.when(first_half).then(1.0).otherwise(LATER_PERIODS)
    early = weight * pl.when(first_half, pl.col("seconds") < OPENING_SECONDS).then(OPENING).otherwise(1)
    defends = KIND.is_in(["tackle", "loose_ball"]).fill_null(False) | pl.col("interception") | (TYPE == "foul")
    deep = defends | (pitch.X < DEEP)
    throws = pl.col("restart").eq_missing("throw_in")
    terms = {
        "weight": weight,
        "early": early,
        "defending": weight * defends,
        "deep": early * deep,
        "x": weight * pitch.X,
        "defending_x": weight * defends * pitch.X,
        "left": early * left,
        "left_when_deep": early * deep * left,
        "wide": weight * left.abs(),
        "in_box": weight * (pitch.in_box() | (TYPE == "shot")),
        "passing": weight * (TYPE == "pass"),
        "in_the_air": weight * (KIND.is_in(["aerial", "head"]).fill_null(False) & (pitch.X > pitch.HALFWAY - 7.5)),
        "throws": throws.cast(pl.Float64),
        "throw_ins": throws * left.sign(),
    }
    rows = actions.drop_nulls(["player_id", "x", "y"]).select(*PLAYER_MATCH, **terms)
    sums = rows.group_by(PLAYER_MATCH).agg(pl.all().sum().round(6)).filter(WEIGHT > 0)
    x, flank = pitch.X / WEIGHT, pl.col("left") / pl.col("early")
    habits = sums.select(
        *PLAYER_MATCH,
        "weight",
        pl.col("x", "wide", "in_box", "passing", "in_the_air") / WEIGHT,
        defending_x=(pl.col("defending_x") + FEW * x) / (pl.col("defending") + FEW),
        left=flank,
        left_when_deep=(pl.col("left_when_deep") + FEW * flank) / (pl.col("deep") + FEW),
        throw_ins=pl.col("throw_ins") / (pl.col("throws").sum().over(SIDE) + 1),
    )
    return habits.sort(PLAYER_MATCH).collect(engine="in-memory")


def against_the_side(players: pl.DataFrame, reference: pl.Expr) -> pl.DataFrame:
    """Give rows of `player_habits` their `HABITS`, measured from those of the side for whom `reference` holds.

    Each is then drawn towards the player's usual one with that team, by more the fewer the actions.
    """

    def above(name: str) -> pl.Expr:
        return pl.col(name) - pl.when(reference).then(name).mean().over(SIDE)

    def standard(name: str) -> pl.Expr:
        spread = pl.when(reference).then(name).std().over(SIDE)
        return pl.when(spread > 0).then(above(name) / spread)

    def steadied(name: str) -> pl.Expr:
        habit = pl.col(name)
        own, others = WEIGHT.fill_null(0) * habit.is_not_null(), USUAL_FLANK if name in FLANKS else USUAL
        usual = ((habit * own).sum() / own.sum()).over("player_id", "team_id")
        return ((habit.fill_null(0) * own + others * usual) / (own + others)).fill_nan(None).round(6).alias(name)

    return players.with_columns(
        *map(above, ("in_box", "passing", "in_the_air")), ahead=standard("x"), defends_ahead=standard("defending_x")
    ).with_columns(map(steadied, HABITS))
