"""What a credit can be for. Each part belongs to one category, and has a reliability of its own."""

from dataclasses import dataclass

import polars as pl

CATEGORIES = ("passing", "receiving", "carrying", "shooting", "defending", "finishing", "goalkeeping")
CHANCE_CATEGORIES = CATEGORIES[:5]  # These add up to a match's xG difference.


@dataclass(frozen=True)
class Part:
    category: str
    label: str


PARTS = {
    "passes": Part("passing", "Completed pass"),
    "lost_passes": Part("passing", "Lost pass"),
    "unseen": Part("passing", "Start or end of recorded play"),  # It goes to no player.
    "receptions": Part("receiving", "Received"),
    "loose_balls": Part("receiving", "Loose ball"),
    "carries": Part("carrying", "Carry or dribble"),
    "lost_balls": Part("carrying", "Lost the ball"),
    "fouls_won": Part("carrying", "Foul won"),
    "shots": Part("shooting", "Shot"),
    "balls_won": Part("defending", "Won the ball"),
    "clearances": Part("defending", "Clearance or block"),
    "challenges": Part("defending", "Challenged without winning the ball"),
    "faults": Part("defending", "Foul or error"),
    "finishes": Part("finishing", "Finish"),
    "saves": Part("goalkeeping", "Shot faced"),
}
PART = pl.Enum(list(PARTS))
