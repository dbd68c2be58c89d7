"""One match: the team sheets, two halves and the substitutions."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from analytics.demo import restarts, tags
from analytics.demo.clubs import Club
from analytics.demo.open_play import on_ball
from analytics.demo.state import LOG_COLUMNS, Match, Phase, Shape, Side, Stint

HALF = 45 * 60.0  # Seconds.
STOPPAGE_TIME = {1: (30.0, 180.0), 2: (120.0, 330.0)}
HOME_ADVANTAGE = 1.07  # Scales the home side's strength.
RESTED, KEY_PLAYER_RESTED = 0.2, 0.07  # A regular's chance of not starting. Keepers and the talents are key players.
SUBSTITUTIONS = 3
SUBSTITUTION_WINDOW = (8 * 60.0, 40 * 60.0)  # Seconds into the second half.
SUBSTITUTED = {"defender": 1, "midfielder": 3, "forward": 4}  # Relative chances.

# Each restart, and the mean seconds for which the ball is dead before it.
RESTARTS: dict[Phase, tuple[Callable[[Match], Phase], float]] = {
    "kick_off": (restarts.kick_off, 60),
    "throw_in": (restarts.throw_in, 16),
    "goal_kick": (restarts.goal_kick, 28),
    "corner": (restarts.corner, 32),
    "free_kick": (restarts.free_kick, 30),
    "penalty": (restarts.penalty, 80),
}


@dataclass(frozen=True)
class Half:
    log: NDArray[np.float64]  # A row of LOG_COLUMNS for each event.
    labels: NDArray[np.int64]


@dataclass(frozen=True)
class Result:
    home: Side
    away: Side
    halves: list[Half]


def play_match(rng: Random, home_club: Club, away_club: Club) -> Result:
    home = _pick_side(rng, home_club, home_club.strength * HOME_ADVANTAGE, 0)
    away = _pick_side(rng, away_club, away_club.strength, tags.AWAY)
    aside = Random(hash(rng.getstate()[1]))
    halves = [
        _play_half(rng, Match(rng.random, aside.random, first, second, first.keeper, period=period))
        for period, (first, second) in enumerate([(home, away), (away, home)], start=1)
    ]
    return Result(home, away, halves)


def _pick_side(rng: Random, club: Club, strength: float, tag: int) -> Side:
    starters = []
    for regular, understudy in zip(club.regulars, club.understudies, strict=True):
        key_player = regular.good_passer or regular.good_finisher or regular.role == "goalkeeper"
        starters.append(understudy if rng.random() < (KEY_PLAYER_RESTED if key_player else RESTED) else regular)
    side = Side(club, starters, strength, tag)
    side.substitutions = sorted((rng.uniform(*SUBSTITUTION_WINDOW) for _ in range(SUBSTITUTIONS)), reverse=True)
    return side


def _play_half(rng: Random, match: Match) -> Half:
    whistle = HALF + rng.uniform(*STOPPAGE_TIME[match.period])
    phase = restarts.kick_off(match)
    while match.seconds < whistle or phase == "penalty":
        if phase == "on_ball":
            phase = on_ball(match)
            continue
        restart, wait = RESTARTS[phase]
        match.break_ends, match.last_pass = 0.0, 0
        match.seconds += match.between(0.25, 0.75) * wait
        if match.period == 2:
            _substitute(rng, match, match.attack)
            _substitute(rng, match, match.defence)
        match.seconds += wait / 2
        phase = restart(match)
    match.seconds += 1
    match.record_stoppage(tags.WHISTLE)
    log = np.fromiter(match.log, np.float64, len(match.log)).reshape(-1, len(LOG_COLUMNS))
    return Half(log, np.array(match.labels, np.int64))


def _substitute(rng: Random, match: Match, side: Side) -> None:
    """Make the changes that are due. A starter gives way to the club's other player for that post."""
    while side.substitutions and side.substitutions[-1] <= match.seconds:
        side.substitutions.pop()
        changes = [
            (player, understudy if player is regular else regular)
            for player, regular, understudy in zip(
                side.on_pitch, side.club.regulars, side.club.understudies, strict=True
            )
            if player is not side.keeper
            and (player is regular or player is understudy)
            and side.stints[player.number].started
        ]
        leaving, coming = rng.choices(changes, [SUBSTITUTED[player.role] for player, _ in changes])[0]
        match.take_off(side, leaving)
        side.swap(leaving, coming)
        side.shapes.append(Shape(match.period, match.seconds, side.on_pitch))
        side.stints[coming.number] = Stint(coming.player_id, False, match.period, match.seconds)
