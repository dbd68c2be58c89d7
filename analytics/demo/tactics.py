"""The formation, the six styles of play, and where each style sends the ball."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from analytics.football.pitch import LENGTH, MIDDLE, WIDTH


@dataclass(frozen=True, slots=True)
class Post:
    """A place in the formation: the middle of the area in which its player acts, and that area's spread in metres."""

    role: str
    shirt: int
    x: float
    y: float
    depth: float
    breadth: float


FORMATION = {
    "GK": Post("goalkeeper", 1, 2, 34, 5.5, 11),
    "RB": Post("defender", 2, 42, 3, 22, 8),
    "LB": Post("defender", 3, 42, 65, 22, 8),
    "RCB": Post("defender", 4, 26, 24, 15, 10),
    "LCB": Post("defender", 5, 26, 44, 15, 10),
    "DM": Post("midfielder", 6, 43, 34, 14, 13),
    "RW": Post("forward", 7, 80, 7, 21, 12),
    "CM": Post("midfielder", 8, 56, 34, 15, 14),
    "ST": Post("forward", 9, 88, 34, 15, 9),
    "AM": Post("midfielder", 10, 70, 34, 14, 14),
    "LW": Post("forward", 11, 80, 61, 21, 12),
}
SHAPE = "4-3-3"
SLOT_OF_POST = {post: post for post in FORMATION} | {"DM": "CDM", "AM": "CAM"}
POSTS = {name: number for number, name in enumerate(FORMATION)}
KEEPER, STRIKER = POSTS["GK"], POSTS["ST"]


@dataclass(frozen=True, slots=True)
class Style:
    name: str
    reach: float = 16.0  # Metres that a usual pass travels.
    directness: float = 0.5  # Pull towards goal: 0 passes back as often as forward.
    width: float = 0.5  # Pull towards the touchlines, or away from them if negative.
    long_balls: float = 0.07  # Share of the passes from deep.
    tempo: float = 2.45  # Mean seconds on the ball before each action.
    risk: float = 1.0  # Scales the chance of misplacing a pass.
    crossing: float = 0.22  # Chance of crossing, each time a player has the ball wide and high up.
    through_balls: float = 0.025  # Likewise, in front of the back line.
    countering: float = 0.08  # Chance of breaking, on winning the ball in its own half.
    pressing: float = 1.0  # Scales the opponents' mistakes in their own half.
    low_block: float = 1.0  # Scales their mistakes in the other half.


STYLES = (
    Style("Patient possession", reach=12, directness=0.45, long_balls=0.01, risk=0.7, crossing=0.12, countering=0.02),
    Style("Long ball", reach=20, directness=0.7, long_balls=0.5, tempo=2.6),
    Style("Wing play", directness=0.6, width=2.6, crossing=0.33, through_balls=0.01),
    Style("Counter-attack", reach=19, directness=0.4, tempo=2.3, countering=0.6, pressing=0.4, low_block=1.4),
    Style("High press", reach=13.5, directness=0.5, tempo=2.1, risk=1.15, countering=0.02, pressing=2.6, low_block=0.8),
    Style("Narrow and vertical", directness=0.7, width=-2.2, long_balls=0.03, crossing=0.1, through_balls=0.04),
)
ON_THE_BREAK = Style("On the break", reach=23, directness=2.4, width=0.0, tempo=1.1)

# Passes are aimed at the zones of a grid, numbered along each row.
COLUMNS, ROWS = 21, 14
ZONE_LENGTH, ZONE_WIDTH = LENGTH / COLUMNS, WIDTH / ROWS
_X = np.tile((np.arange(COLUMNS) + 0.5) * ZONE_LENGTH, ROWS)
_Y = np.repeat((np.arange(ROWS) + 0.5) * ZONE_WIDTH, COLUMNS)
ZONE_CENTRES: list[tuple[float, float]] = list(zip(_X.tolist(), _Y.tolist(), strict=True))

LONG_BALL = 46.0  # Metres, usually.
VISION = 1.6  # What a good passer adds to the team's directness.
JOINS_THE_ATTACK = {"LW": 0.42, "RW": 0.42, "AM": 0.12, "CM": 0.2, "DM": 0.08, "LCB": 0.08, "RCB": 0.08}  # Striker: 1.
DRAWS = 256  # Entries in a zone's list of the players who may be found there.


def zone(x: float, y: float) -> int:
    return int(y / ZONE_WIDTH) * COLUMNS + int(x / ZONE_LENGTH)


def _bell(x: float, y: float, depth: float, breadth: float) -> NDArray[np.float64]:
    return np.exp(-(((_X - x) / depth) ** 2 + ((_Y - y) / breadth) ** 2) / 2)


_CROWDING = _bell(LENGTH, MIDDLE, 17, 19)
CROWDING: list[float] = _CROWDING.tolist()  # How well each zone is defended, up to 1 in front of goal.


@cache
def pass_map(style: Style, good_passer: bool) -> list[list[float]]:
    """For each zone, the cumulative chances of passing to every zone."""
    gain, sideways = _X - _X[:, None], _Y - _Y[:, None]
    length = np.hypot(gain, sideways).clip(1)
    heading = gain / length
    by_the_goal_lines = (_X < ZONE_LENGTH) | (_X > LENGTH - ZONE_LENGTH)
    space = np.exp(style.width * np.abs(_Y - MIDDLE) / MIDDLE - 1.5 * by_the_goal_lines) * np.exp(-3.3 * _CROWDING)

    def around(usual: float, spread: float) -> NDArray[np.float64]:
        """Log-normal lengths, shared among the zones at each distance."""
        return np.exp(-((np.log(length / usual) / spread) ** 2) / 2) / length**2

    def shares(weights: NDArray[np.float64]) -> NDArray[np.float64]:
        return weights / weights.sum(axis=1, keepdims=True)

    # Near its own goal every team plays forward.
    directness = style.directness + VISION * good_passer + 1.2 * np.exp(-_X[:, None] / 18)
    short = shares(around(style.reach, 0.42) * np.exp(directness * heading) * space)
    long = shares(around(LONG_BALL, 0.18) * np.exp(4 * heading) * space)
    long_share = style.long_balls * np.interp(_X, (40, 65), (1, 0))[:, None]
    cumulative = ((1 - long_share) * short + long_share * long).cumsum(axis=1)
    return (cumulative / cumulative[:, -1:]).tolist()


def _posts_by_zone() -> list[list[int]]:
    """For each zone, the posts in order, each repeated as often as their players are found there."""
    presence = np.array([_bell(post.x, post.y, post.depth, post.breadth) for post in FORMATION.values()])
    presence[KEEPER] *= 4
    # Anyone may turn up in the middle: defenders come forward for set pieces, and forwards track back.
    presence[KEEPER + 1 :] += 0.025 * (np.abs(_Y - MIDDLE) < 15) + 0.002
    presence += np.outer([JOINS_THE_ATTACK.get(name, 0) for name in FORMATION], _CROWDING)
    cumulative = (presence / presence.sum(axis=0)).cumsum(axis=0).T
    return [np.searchsorted(shares, (np.arange(DRAWS) + 0.5) / DRAWS).tolist() for shares in cumulative]


POSTS_BY_ZONE = _posts_by_zone()
