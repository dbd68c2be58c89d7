"""A match in progress: who is on the pitch, where the ball is, and what has happened so far."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass, field
from math import hypot
from typing import Literal, NamedTuple

from analytics.demo import tags
from analytics.demo.clubs import Club, Player
from analytics.demo.tactics import DRAWS, KEEPER, POSTS_BY_ZONE, pass_map, zone
from analytics.football.pitch import LENGTH, WIDTH

# What happens next. Each step of play returns one of these.
Phase = Literal["on_ball", "kick_off", "throw_in", "goal_kick", "corner", "free_kick", "penalty"]
Spot = tuple[float, float]

NOWHERE = (float("nan"), float("nan"))
NOBODY = -1
LOG_COLUMNS = ("seconds", "player", "x", "y", "end_x", "end_y", "recipient", "goal_y", "goal_z")
MARGIN = 0.3  # Metres inside the lines that a ball in play keeps.
BALL_SPEED = 14.0  # Metres a second.


@dataclass
class Stint:
    """One player's time on the pitch, in the columns of the line-ups table."""

    player_id: str
    started: bool
    on_period: int = 1
    on_seconds: float = 0.0
    off_period: int | None = None
    off_seconds: float | None = None
    sent_off: bool = False


class Shape(NamedTuple):
    """Who holds each post from that moment on."""

    period: int
    seconds: float
    players: list[Player]


class Side:
    """One team on the day. After a red card, a team-mate stands in `on_pitch` twice and covers the empty post."""

    def __init__(self, club: Club, starters: list[Player], strength: float, tag: int) -> None:
        self.club, self.style, self.strength, self.tag = club, club.style, strength, tag
        self.on_pitch = starters
        self.stints = {player.number: Stint(player.player_id, started=True) for player in starters}
        self.pass_maps = pass_map(club.style, False), pass_map(club.style, True)
        self.substitutions: list[float] = []  # Seconds of the second half at which they are due, the next one last.
        self.goals = 0
        self.booked: set[Player] = set()
        self.shapes = [Shape(1, 0.0, starters)]

    @property
    def keeper(self) -> Player:
        return self.on_pitch[KEEPER]

    def swap(self, leaving: Player, coming: Player) -> None:
        self.on_pitch = [coming if player is leaving else player for player in self.on_pitch]


@dataclass(slots=True)
class Match:
    """`attack` has the ball, at (`x`, `y`) in its own frame, and `holder` is the player on it."""

    random: Callable[[], float]
    aside: Callable[[], float]  # For details that do not alter the course of play.
    attack: Side
    defence: Side
    holder: Player
    x: float = 0.0
    y: float = 0.0
    period: int = 1
    seconds: float = 0.0
    break_ends: float = 0.0  # Until then, the attack is a counter-attack.
    last_pass: int = 0  # The place in `labels`, from 1, of the pass that found the holder, or 0 if none did.
    pressed: bool = False  # The holder's next action is made under pressure.
    log: list[float] = field(default_factory=list)  # This half's events, end to end, each as LOG_COLUMNS.
    labels: list[int] = field(default_factory=list)  # The tags of each.

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def about(self, middle: float, reach: float) -> float:
        """Most often near the middle, and never further from it than `reach`."""
        return middle + reach * (self.random() - self.random())

    def record(self, labels: int, end: Spot = NOWHERE, recipient: int = NOBODY, placement: Spot = NOWHERE) -> None:
        """An action by the holder, where the ball is."""
        if self.seconds < self.break_ends:
            labels |= tags.COUNTER
        if self.pressed:
            labels, self.pressed = labels | tags.PRESSED, False
        self.log += (self.seconds, self.holder.number, self.x, self.y, *end, recipient, *placement)
        self.labels.append(labels | self.attack.tag)

    def record_defence(self, player: Player, labels: int) -> None:
        """An action by an opponent, in their own team's frame."""
        self._record(player.number, (LENGTH - self.x, WIDTH - self.y), labels | self.defence.tag)

    def record_keeper(self, labels: int) -> None:
        self._record(self.defence.keeper.number, NOWHERE, labels | self.defence.tag)

    def record_stoppage(self, labels: int) -> None:
        self._record(NOBODY, (self.x, self.y), labels | self.attack.tag)

    def _record(self, player: int, spot: Spot, labels: int) -> None:
        self.log += (self.seconds, player, *spot, *NOWHERE, NOBODY, *NOWHERE)
        self.labels.append(labels)

    def send_ball(self, end: Spot, speed: float = BALL_SPEED) -> None:
        self.seconds += hypot(end[0] - self.x, end[1] - self.y) / speed
        self.x, self.y = end

    def team_mate(self, target: int) -> Player:
        """Someone other than the holder to take the ball in a zone."""
        players, posts = self.attack.on_pitch, POSTS_BY_ZONE[target]
        for _ in range(DRAWS):
            player = players[posts[int(self.random() * DRAWS)]]
            if player is not self.holder:
                return player
        return next(player for player in players[KEEPER + 1 :] if player is not self.holder)

    def opponent(self, random: Callable[[], float] | None = None, near: Spot | None = None) -> Player:
        """An outfield opponent near the ball, or near another spot."""
        x, y = near or (self.x, self.y)
        posts = POSTS_BY_ZONE[zone(*in_play(LENGTH - x, WIDTH - y))]
        first_outfield = bisect(posts, KEEPER)
        return self.defence.on_pitch[posts[int(first_outfield + (DRAWS - first_outfield) * (random or self.random)())]]

    def pick_up(self) -> None:
        """A player near the ball takes it, without a pass."""
        self.holder = self.attack.on_pitch[POSTS_BY_ZONE[zone(self.x, self.y)][int(self.random() * DRAWS)]]
        self.last_pass = 0

    def turn_over(self, winner: Player) -> None:
        self.attack, self.defence, self.holder = self.defence, self.attack, winner
        self.x, self.y = LENGTH - self.x, WIDTH - self.y
        self.break_ends, self.last_pass = 0.0, 0

    def take_off(self, side: Side, player: Player, *, sent_off: bool = False) -> None:
        stint = side.stints[player.number]
        stint.off_period, stint.off_seconds, stint.sent_off = self.period, self.seconds, sent_off


def in_play(x: float, y: float) -> Spot:
    """The spot itself, or its mirror image inside the lines: clipping would pile events up along them."""
    if x > LENGTH - MARGIN:
        x = 2 * (LENGTH - MARGIN) - x
    elif x < MARGIN:
        x = 2 * MARGIN - x
    if y > WIDTH - MARGIN:
        y = 2 * (WIDTH - MARGIN) - y
    elif y < MARGIN:
        y = 2 * MARGIN - y
    return x, y
