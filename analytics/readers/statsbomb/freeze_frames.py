"""Where the keeper and the defenders stood as a shot was struck."""

import polars as pl

from analytics.football import pitch
from analytics.readers.markings import YARDS, Markings, in_metres

SHOT = ["match_id", "event_id"]
AT_X, AT_Y, KEEPER = pl.col("at_x"), pl.col("at_y"), pl.col("keeper")

AIMS = [pitch.MIDDLE + step * 0.8 for step in range(-4, 5)]  # Points across the goal mouth.
STOPPED = 0.85  # Of the shots that come straight at a player.
# Metres to either side at which a player still stops six in ten of those, and how that grows with each metre of flight.
KEEPER_REACH, DEFENDER_REACH = (0.8, 0.08), (0.5, 0.03)


def with_defenders(events: pl.DataFrame, opponents: pl.DataFrame, markings: Markings = YARDS) -> pl.DataFrame:
    """Add the keeper's place, the defenders' and what each covers. They are null for a shot without a freeze frame."""
    lets_by = {f"by_{n}": _lets_by(aim) for n, aim in enumerate(AIMS)}

    def cover(who: pl.Expr) -> pl.Expr:
        return (1 - pl.mean_horizontal(pl.col(name).filter(who).product() for name in lets_by)).round(3)

    frames = (
        in_metres(opponents, markings, ("at_",))
        .join(events.select(*SHOT, "x", "y").drop_nulls(), on=SHOT, maintain_order="left")
        .with_columns(in_the_way=_in_the_way(), away=pitch.distance(pitch.X, pitch.Y, AT_X, AT_Y).round(2), **lets_by)
        .group_by(SHOT)
        .agg(
            keeper_x=AT_X.filter(KEEPER).first(),
            keeper_y=AT_Y.filter(KEEPER).first(),
            blockers=(pl.col("in_the_way") & ~KEEPER).sum().clip(0, 10),
            nearest_defender=pl.col("away").filter(~KEEPER).min(),
            keeper_cover=cover(KEEPER),
            defender_cover=cover(~KEEPER),
        )
    )
    return events.join(frames, on=SHOT, how="left", maintain_order="left")


def _lets_by(aim: float) -> pl.Expr:
    """The chance that a player does not stop a shot at that point of the goal line."""
    length = pitch.distance(pitch.X, pitch.Y, pitch.LENGTH, aim).clip(0.01)
    forward, across = (pitch.LENGTH - pitch.X) / length, (aim - pitch.Y) / length
    flight = ((AT_X - pitch.X) * forward + (AT_Y - pitch.Y) * across).clip(
        0, length
    )  # To where it is nearest the player.
    gap = pitch.distance(AT_X, AT_Y, pitch.X + flight * forward, pitch.Y + flight * across)
    keeper, defender = (still + growth * flight for still, growth in (KEEPER_REACH, DEFENDER_REACH))
    return 1 - STOPPED * (-((gap / pl.when(KEEPER).then(keeper).otherwise(defender)) ** 2) / 2).exp()


def _in_the_way() -> pl.Expr:
    """Inside the triangle between the ball and the two posts."""
    share = (AT_X - pitch.X) / (pitch.LENGTH - pitch.X)  # Of the way to the goal line.
    centre = pitch.Y + share * (pitch.MIDDLE - pitch.Y)
    return (AT_X > pitch.X) & ((AT_Y - centre).abs() <= share * pitch.GOAL_WIDTH / 2)
