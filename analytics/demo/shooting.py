"""Shots: the true chance of scoring, which the xG model has to find, and what follows a miss."""

from math import atan2, exp, hypot, log

from analytics.demo import tags
from analytics.demo.state import Match, Phase, Spot, in_play
from analytics.demo.turnovers import clear, goes_out, keeper_gathers
from analytics.football.pitch import GOAL_HEIGHT, GOAL_WIDTH, LENGTH, MIDDLE

# Log-odds of scoring.
BASE, PER_METRE, PER_RADIAN = -1.27, -0.105, 1.3  # The radians are those between the posts.
HEADER, WEAK_FOOT, FROM_A_CROSS = -0.85, -0.35, -0.25
THROUGH_BALL, COUNTER_ATTACK, REBOUND, DEAD_BALL = 0.65, 0.4, 0.45, 0.8
PENALTY_SCORED = 1.15
GOOD_FINISHER = log(2.1)
GOOD_KEEPER_STOPS = 0.4  # Of the shots that would beat another.

USES_WEAK_FOOT = 0.22
BLOCKED, SAVED = 0.25, 0.28  # Of the shots that do not score.
TIPPED_BEHIND, PARRIED = 0.27, 0.25  # Of saves.
DEFLECTED_BEHIND = 0.3  # Of blocks.
FOLLOWED_UP = 0.45  # Of parries and blocks that stay in play.
GOALS_TO_THE_CORNERS, SAVES_TO_THE_CORNERS = 1.8, 0.7
SHOT_SPEED = 24.0  # Metres a second.


def goal_opening(x: float, y: float) -> float:
    """The angle between the posts, in radians."""
    depth = LENGTH - x
    return atan2(GOAL_WIDTH * depth, depth**2 + (y - MIDDLE) ** 2 - (GOAL_WIDTH / 2) ** 2)


def shoot(match: Match, *, edge: float = 0.0, header: bool = False, restart: int = 0) -> Phase:
    """The holder shoots. `edge` is what the build-up adds to the log-odds."""
    shooter = match.holder
    other_foot = not (header or restart) and match.random() < USES_WEAK_FOOT
    foot = tags.LEFT_FOOT if (shooter.foot == "left") != other_foot else tags.RIGHT_FOOT
    if restart == tags.PENALTY:
        log_odds = PENALTY_SCORED
    else:
        log_odds = BASE + PER_METRE * hypot(LENGTH - match.x, match.y - MIDDLE) + edge
        log_odds += PER_RADIAN * goal_opening(match.x, match.y) + HEADER * header
        log_odds += WEAK_FOOT * (other_foot and shooter.foot != "both")
        log_odds += COUNTER_ATTACK * (match.seconds < match.break_ends)
    scored = match.random() < 1 / (1 + exp(-log_odds - GOOD_FINISHER * shooter.good_finisher))
    labels = tags.SHOT | restart | (tags.HEAD if header else foot)
    if scored and match.defence.keeper.good_keeper and match.random() < GOOD_KEEPER_STOPS:
        match.last_pass = 0
        match.record(labels | tags.SAVED, placement=_on_target(match, GOALS_TO_THE_CORNERS))
        return _save(match)
    if scored:
        match.record(labels | tags.GOAL, placement=_on_target(match, GOALS_TO_THE_CORNERS))
        return _goal(match)
    match.last_pass = 0
    roll = match.random()
    if roll < BLOCKED and restart != tags.PENALTY:
        match.record(labels | tags.BLOCKED)
        return _block(match)
    if roll < BLOCKED + SAVED:
        match.record(labels | tags.SAVED, placement=_on_target(match, SAVES_TO_THE_CORNERS))
        return _save(match)
    across = match.about(MIDDLE, 12)
    over_the_bar = GOAL_HEIGHT * (abs(across - MIDDLE) <= GOAL_WIDTH / 2)
    match.record(labels | tags.OFF_TARGET, placement=(across, over_the_bar + 0.1 + GOAL_HEIGHT * match.aside()))
    return goes_out(match, (LENGTH, across))


def _on_target(match: Match, to_the_corners: float) -> Spot:
    """Across and up the goal mouth. At 1, `to_the_corners` spreads shots evenly from post to post."""
    side = 1 if match.aside() < 0.5 else -1
    return MIDDLE + side * GOAL_WIDTH / 2 * match.aside() ** (1 / to_the_corners), GOAL_HEIGHT * match.aside() ** 2


def _goal(match: Match) -> Phase:
    if match.last_pass:
        match.labels[match.last_pass - 1] |= tags.ASSIST
    match.record_keeper(tags.SAVE | tags.FAILURE | tags.MINOR)
    match.attack.goals += 1
    match.turn_over(match.defence.keeper)
    return "kick_off"


def _block(match: Match) -> Phase:
    share = match.between(0.1, 0.35)
    match.send_ball((match.x + share * (LENGTH - match.x), match.y + share * (MIDDLE - match.y)), SHOT_SPEED)
    match.record_defence(match.opponent(), tags.TOUCH | tags.BLOCK | tags.INTERCEPTION)
    if match.random() < DEFLECTED_BEHIND:
        return _behind_for_a_corner(match)
    match.send_ball(in_play(match.x - match.between(1, 10), match.about(match.y, 12)))
    if match.random() < FOLLOWED_UP:
        match.pick_up()
        return "on_ball"
    return clear(match, match.opponent())


def _save(match: Match) -> Phase:
    match.send_ball((LENGTH - 1, MIDDLE), SHOT_SPEED)
    match.record_keeper(tags.SAVE | tags.SUCCESS)
    roll = match.random()
    if roll < TIPPED_BEHIND:
        return _behind_for_a_corner(match)
    if roll > TIPPED_BEHIND + PARRIED:
        return keeper_gathers(match)
    match.send_ball((LENGTH - match.between(3, 13), match.about(MIDDLE, 13)), speed=7)
    if match.random() < FOLLOWED_UP:
        match.pick_up()
        return shoot(match, edge=REBOUND)
    return clear(match, match.opponent())


def _behind_for_a_corner(match: Match) -> Phase:
    match.turn_over(match.defence.keeper)
    return goes_out(match, (0.0, MIDDLE + match.between(5, 15) * (1 if match.random() < 0.5 else -1)))
