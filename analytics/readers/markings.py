"""Coordinates that follow the pitch's markings, not a linear scale, turned into metres."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from analytics.football import pitch

_DEPTHS = (0, pitch.SIX_YARD_DEPTH, pitch.PENALTY_SPOT, pitch.BOX_DEPTH)
_OFFSETS = (pitch.MIDDLE, pitch.BOX_WIDTH / 2, pitch.SIX_YARD_WIDTH / 2, pitch.GOAL_WIDTH / 2)
METRES_ALONG = (*_DEPTHS, *(pitch.LENGTH - x for x in reversed(_DEPTHS)))
METRES_ACROSS = (*(pitch.MIDDLE + y for y in _OFFSETS), *(pitch.MIDDLE - y for y in reversed(_OFFSETS)))


@dataclass(frozen=True)
class Markings:
    """A provider's values at each line of the pitch."""

    along: tuple[float, ...]  # Goal line, six-yard box, penalty spot and box, then the same to the far goal line.
    across: tuple[float, ...]  # Left touchline, box, six-yard box and post, then the same to the right touchline.


def linear(goal_lines: tuple[float, float], touchlines: tuple[float, float]) -> Markings:
    """The markings on an even scale, from its values at the near and far goal lines, and the left and right sides."""
    along = np.interp(METRES_ALONG, (0, pitch.LENGTH), goal_lines)
    return Markings(tuple(along), tuple(np.interp(METRES_ACROSS, (0, pitch.WIDTH), touchlines[::-1])))


YARDS = Markings((0, 6, 12, 18, 102, 108, 114, 120), (0, 18, 30, 36, 44, 50, 62, 80))  # StatsBomb's 120 × 80.


def in_metres(frame: pl.DataFrame, markings: Markings, points: tuple[str, ...] = ("", "end_")) -> pl.DataFrame:
    """Convert the x and y with each of these prefixes. A place beyond a line is put on it."""
    lines = {"x": (markings.along, METRES_ALONG), "y": (markings.across, METRES_ACROSS)}
    scales = {axis: np.array(sorted(zip(*values, strict=True))).T for axis, values in lines.items()}
    return frame.with_columns(
        pl.Series(point + axis, np.interp(frame[point + axis].to_numpy(), *scale).round(2), nan_to_null=True)
        for point in points
        for axis, scale in scales.items()
    )
