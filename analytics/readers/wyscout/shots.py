"""What became of a shot, and where it went. Wyscout names a zone, whose middle stands for the spot."""

import polars as pl

from analytics.football import pitch
from analytics.football.possessions import IS_SHOT
from analytics.football.schema import SHOT_OUTCOME

SIDE, POST, WIDE = pitch.GOAL_WIDTH / 3, pitch.GOAL_WIDTH / 2, 6.0  # Metres to the shooter's left.
LOW, HALF, HIGH, BAR, OVER = 0.41, 1.22, 2.03, pitch.GOAL_HEIGHT, 3.5  # Metres up.
# Tag → the outcome of a shot that does not score, metres to the left, and metres up.
ZONES = {
    1201: ("saved", 0.0, LOW),
    1202: ("saved", -SIDE, LOW),
    1203: ("saved", 0.0, HALF),
    1204: ("saved", SIDE, HALF),
    1205: ("saved", SIDE, LOW),
    1206: ("saved", -SIDE, HALF),
    1207: ("saved", 0.0, HIGH),
    1208: ("saved", SIDE, HIGH),
    1209: ("saved", -SIDE, HIGH),
    1210: ("off_target", -WIDE, LOW),
    1211: ("off_target", WIDE, HALF),
    1212: ("off_target", WIDE, LOW),
    1213: ("off_target", -WIDE, HALF),
    1214: ("off_target", 0.0, OVER),
    1215: ("off_target", WIDE, OVER),
    1216: ("off_target", -WIDE, OVER),
    1217: ("post", -POST, LOW),
    1218: ("post", POST, HALF),
    1219: ("post", POST, LOW),
    1220: ("post", -POST, HALF),
    1221: ("post", 0.0, BAR),
    1222: ("post", POST, BAR),
    1223: ("post", -POST, BAR),
}


def shot_details() -> dict[str, pl.Expr]:
    """`shot_outcome`, `goal_y` and `goal_z`, from a row's `zone` and its tags."""
    zone = pl.when(IS_SHOT).then("zone")

    def of_zone(values: list[str] | list[float], dtype: pl.DataType) -> pl.Expr:
        return zone.replace_strict(list(ZONES), values, default=None, return_dtype=dtype)

    outcomes, lefts, heights = map(list, zip(*ZONES.values(), strict=True))
    outcome = (
        pl.when("goal")
        .then(pl.lit("goal", SHOT_OUTCOME))
        .when("blocked")
        .then(pl.lit("blocked", SHOT_OUTCOME))
        .otherwise(of_zone(outcomes, SHOT_OUTCOME))
    )
    return {
        "shot_outcome": pl.when(IS_SHOT).then(outcome),
        "goal_y": of_zone([round(pitch.MIDDLE + left, 2) for left in lefts], pl.Float64()),
        "goal_z": of_zone(heights, pl.Float64()),
    }
