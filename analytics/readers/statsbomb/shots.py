"""How a shot was struck, what became of it and where it was heading."""

import polars as pl

from analytics.football import pitch
from analytics.football.possessions import IS_SHOT

TECHNIQUES = {"Normal": "normal", "Volley": "volley", "Half Volley": "half_volley", "Lob": "lob"}
TECHNIQUES |= {"Backheel": "backheel", "Overhead Kick": "overhead_kick", "Diving Header": "diving_header"}
OUTCOMES = {"Goal": "goal", "Blocked": "blocked", "Post": "post"}
OUTCOMES |= dict.fromkeys(("Saved", "Saved to Post", "Saved To Post"), "saved")
OUTCOMES |= dict.fromkeys(("Off T", "Wayward", "Saved Off Target", "Saved Off T"), "off_target")
YARD = 0.9144  # Metres.
SHORTEST_FLIGHT = 1.0  # Metres towards the goal line. Less gives no direction.


def with_placement(events: pl.DataFrame) -> pl.DataFrame:
    """A shot's end becomes its placement. A saved shot ends at the keeper, so its line is drawn on to the goal.

    StatsBomb gives a height only to shots that came near the goal: the others have no placement.
    """
    flight = pitch.END_X - pitch.X
    onward = pitch.Y + (pitch.END_Y - pitch.Y) * (pitch.LENGTH - pitch.X) / flight
    across = pl.when(flight >= SHORTEST_FLIGHT).then(onward).otherwise(pitch.END_Y)
    on_target = pl.col("shot_outcome").is_in(["goal", "saved"])
    reach = pl.when(on_target).then(pitch.GOAL_WIDTH / 2).otherwise(pitch.MIDDLE)
    placed = IS_SHOT & pl.col("end_z").is_finite()
    return events.with_columns(
        *(pl.when(~IS_SHOT).then(name) for name in ("end_x", "end_y")),
        goal_y=pl.when(placed).then(across.clip(pitch.MIDDLE - reach, pitch.MIDDLE + reach).round(2)),
        goal_z=pl.when(placed).then((pl.col("end_z").clip(0) * YARD).round(2)),
    )
