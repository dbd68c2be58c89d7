"""Putting a dead ball back into play."""

from math import hypot

from analytics.demo import tags
from analytics.demo.open_play import cross, pass_on, play_ball
from analytics.demo.shooting import DEAD_BALL, shoot
from analytics.demo.state import MARGIN, Match, Phase, in_play
from analytics.demo.tactics import POSTS, STRIKER
from analytics.football.pitch import FINAL_THIRD, HALFWAY, LENGTH, MIDDLE, PENALTY_SPOT, SIX_YARD_DEPTH, WIDTH

SAFE_BALL, THROW_RISK, LONG_KICK_RISK, SET_PIECE_CROSS_RISK = 0.02, 0.13, 0.52, 0.62  # Chances of misplacing it.
SHORT_CORNERS = 0.12
FREE_KICK_RANGE, SHOOTS_FREE_KICK = 32.0, 0.85  # Metres from goal, and the chance of a shot within them.


def kick_off(match: Match) -> Phase:
    match.x, match.y, match.holder = HALFWAY, MIDDLE, match.attack.on_pitch[STRIKER]
    end = HALFWAY - match.between(5, 15), match.about(MIDDLE, 12)
    return play_ball(match, tags.SIMPLE, end, risk=0) or "on_ball"


def throw_in(match: Match) -> Phase:
    left = match.y > MIDDLE
    match.holder = match.attack.on_pitch[POSTS["LB" if left else "RB"]]
    infield = match.between(3, 15)
    end = in_play(match.about(match.x + 4, 20), WIDTH - infield if left else infield)
    return play_ball(match, tags.THROW_IN, end, THROW_RISK) or "on_ball"


def goal_kick(match: Match) -> Phase:
    match.x, match.y, match.holder = SIX_YARD_DEPTH, match.about(MIDDLE, 9), match.attack.keeper
    # Even a passing side kicks long now and then.
    if match.random() < 5 * match.attack.style.long_balls + 0.15:
        end = match.about(60, 15), match.about(MIDDLE, 30)
        return play_ball(match, tags.GOAL_KICK | tags.HIGH, end, LONG_KICK_RISK) or "on_ball"
    end = match.between(11, 26), MIDDLE + match.between(9, 26) * (1 if match.random() < 0.5 else -1)
    return play_ball(match, tags.GOAL_KICK, end, SAFE_BALL) or "on_ball"


def corner(match: Match) -> Phase:
    left = match.y > MIDDLE
    match.x, match.y = LENGTH - MARGIN, WIDTH - MARGIN if left else MARGIN
    match.holder = match.attack.on_pitch[POSTS["LW" if left else "RW"]]
    if match.random() > SHORT_CORNERS:
        swing = tags.INSWINGER if left != (match.holder.foot == "left") else tags.OUTSWINGER
        return cross(match, tags.CORNER | swing, SET_PIECE_CROSS_RISK)
    end = in_play(LENGTH - match.between(3, 11), match.about(match.y, 9))
    return play_ball(match, tags.CORNER, end, SAFE_BALL) or "on_ball"


def free_kick(match: Match) -> Phase:
    match.x, match.y = in_play(match.x, match.y)
    if match.x < FINAL_THIRD:
        match.pick_up()
        return pass_on(match, match.attack.pass_maps[match.holder.good_passer], tags.FREE_KICK)
    match.holder = match.attack.on_pitch[POSTS["AM"]]
    in_range = hypot(LENGTH - match.x, match.y - MIDDLE) < FREE_KICK_RANGE and abs(match.y - MIDDLE) < LENGTH - match.x
    if in_range and match.random() < SHOOTS_FREE_KICK:
        return shoot(match, edge=DEAD_BALL, restart=tags.FREE_KICK)
    return cross(match, tags.FREE_KICK, SET_PIECE_CROSS_RISK)


def penalty(match: Match) -> Phase:
    match.x, match.y, match.holder = LENGTH - PENALTY_SPOT, MIDDLE, match.attack.on_pitch[STRIKER]
    return shoot(match, restart=tags.PENALTY)
