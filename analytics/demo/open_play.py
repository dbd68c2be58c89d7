"""What a player does with the ball: shoot, run, cross, thread it through or, mostly, pass."""

from bisect import bisect
from math import exp, hypot

from analytics.demo import tags
from analytics.demo.shooting import FROM_A_CROSS, THROUGH_BALL, goal_opening, shoot
from analytics.demo.state import Match, Phase, Spot, in_play
from analytics.demo.tactics import CROWDING, ON_THE_BREAK, ZONE_CENTRES, ZONE_LENGTH, ZONE_WIDTH, pass_map, zone
from analytics.demo.turnovers import CONTESTED, challenge, cut_out, duel, in_box, misplace
from analytics.football.pitch import BOX_DEPTH, BOX_WIDTH, FINAL_THIRD, HALFWAY, LENGTH, MIDDLE, PENALTY_SPOT

# Each time a player has the ball.
CHALLENGED, CARRIES, CARRIES_ON_THE_BREAK = 0.05, 0.03, 0.25
CLOSED_DOWN = 0.17
GOOD_DRIBBLER_RUNS = 0.18  # In the opposing half, besides the carries that anyone makes.
CUTS_BACK = 0.4  # Beside the goal.
SHOOTS_FROM_RANGE = 0.42

# The chance of misplacing a pass is the sum of these.
RISK, RISK_PER_SQUARE_METRE, RISK_PER_METRE_GAINED, RISK_IN_A_CROWD = 0.068, 0.00008, 0.0045, 0.5
MOST_RISK = 0.8
GOOD_PASSER_RISK = 0.42  # Scales it.
GOOD_PASSER_THROUGH_BALLS = 2.5  # Scales how often one is tried.
GOOD_DEFENDER_READS = 0.2  # Of the passes that would arrive beside one.
CROSS_RISK, CUT_BACK_RISK, THROUGH_BALL_RISK = 0.72, 0.58, 0.6
FLAGGED_OFFSIDE = {"through": 0.2, "long": 0.05}

LOFTED_FROM, LAUNCHED_FROM = 30.0, 45.0  # Metres.
CROSSING_DEPTH = 78.0
CUTS_INSIDE = 0.35  # The share of the way to the middle of the pitch that a good dribbler gains.
RUNNING_SPEED = 6.5  # Metres a second.
HEADS_AT_GOAL, VOLLEYS = 0.38, 0.3  # Of the crosses that arrive.
SHOOTS_WHEN_THROUGH = 0.75


def on_ball(match: Match) -> Phase:
    random, x, y = match.random, match.x, match.y
    breaking = match.seconds < match.break_ends
    style = match.attack.style
    if x > FINAL_THIRD and random() < _urge_to_shoot(x, y):
        match.seconds += 0.4 + random()
        return shoot(match)
    match.seconds += (ON_THE_BREAK if breaking else style).tempo * (0.4 + 1.2 * random())
    pressure = match.defence.style.pressing if x < HALFWAY else match.defence.style.low_block
    if match.aside() < CLOSED_DOWN * pressure:
        match.record_defence(match.opponent(match.aside), tags.PRESSURE)
        match.pressed = True
    roll = random()
    if x > BOX_DEPTH:
        if roll < CHALLENGED * pressure:
            return challenge(match)
        if roll > 1 - (CARRIES_ON_THE_BREAK if breaking else CARRIES) and x < LENGTH - BOX_DEPTH:
            return _carry(match)
    if match.holder.good_dribbler and HALFWAY < x < LENGTH - BOX_DEPTH and random() < GOOD_DRIBBLER_RUNS:
        return _carry(match, inwards=CUTS_INSIDE)
    if x > HALFWAY and (phase := _final_ball(match)):
        return phase
    good_passer = match.holder.good_passer
    chances = pass_map(ON_THE_BREAK, good_passer) if breaking else match.attack.pass_maps[good_passer]
    return pass_on(match, chances, pressure=pressure)


def pass_on(match: Match, chances: list[list[float]], restart: int = 0, pressure: float = 1.0) -> Phase:
    """An ordinary pass, drawn from a pass map."""
    random = match.random
    target = bisect(chances[zone(match.x, match.y)], random())
    x, y = ZONE_CENTRES[target]
    x += (random() - 0.5) * 0.99 * ZONE_LENGTH
    y += (random() - 0.5) * 0.99 * ZONE_WIDTH
    gain = x - match.x
    length = hypot(gain, y - match.y)
    risk = RISK + RISK_PER_SQUARE_METRE * length * length + (RISK_PER_METRE_GAINED * gain if gain > 0 else 0)
    risk = risk * match.attack.style.risk * pressure + RISK_IN_A_CROWD * CROWDING[target]
    if length < LOFTED_FROM:
        return play_ball(match, restart or tags.SIMPLE, (x, y), risk) or "on_ball"
    labels = (restart or (tags.LOFTED if length < LAUNCHED_FROM else tags.LAUNCH)) | tags.HIGH
    if x > FINAL_THIRD and gain > LOFTED_FROM and random() < FLAGGED_OFFSIDE["long"]:
        return _offside(match, labels, (x, y))
    return play_ball(match, labels, (x, y), risk) or "on_ball"


def play_ball(match: Match, labels: int, end: Spot, risk: float) -> Phase | None:
    """The holder passes. Gives what follows if it is misplaced, and None if a team-mate now has the ball."""
    risk *= match.defence.strength / match.attack.strength
    if match.holder.good_passer:
        risk *= GOOD_PASSER_RISK
    roll = match.random()
    if roll < risk and roll < MOST_RISK:
        return misplace(match, tags.PASS | labels, end)
    marker = match.opponent(match.aside, near=end)
    if marker.good_defender and match.random() < GOOD_DEFENDER_READS:
        return cut_out(match, tags.PASS | labels, end, marker)
    recipient = match.team_mate(zone(*end))
    match.record(tags.PASS | tags.SUCCESS | labels, end, recipient.number)
    match.last_pass = len(match.labels)
    match.send_ball(end)
    match.holder = recipient
    return None


def cross(match: Match, restart: int = 0, risk: float = CROSS_RISK) -> Phase:
    end = match.about(LENGTH - PENALTY_SPOT + 1.8, 7.5), match.about(MIDDLE, 12)
    if phase := play_ball(match, tags.CROSS | tags.HIGH | restart, end, risk):
        return phase
    roll = match.random()
    if roll < HEADS_AT_GOAL:
        if match.random() < CONTESTED:
            duel(match, match.opponent(), tags.AERIAL, tags.AERIAL, won=True)
        match.seconds += 0.2
        return shoot(match, edge=FROM_A_CROSS, header=True)
    if roll < HEADS_AT_GOAL + VOLLEYS:
        return shoot(match, edge=FROM_A_CROSS)
    knock_down = in_play(match.about(match.x - 4, 7), match.about(match.y, 9))
    return play_ball(match, tags.HEADED | tags.HEAD, knock_down, CUT_BACK_RISK) or "on_ball"


def _urge_to_shoot(x: float, y: float) -> float:
    if in_box(x, y):
        return min(0.9, 1.3 * goal_opening(x, y) - 0.1)
    # Being wide puts a player off more than being far out does.
    distance = hypot(LENGTH - x, 1.45 * (y - MIDDLE))
    return SHOOTS_FROM_RANGE * exp(-((distance / 28) ** 5))


def _final_ball(match: Match) -> Phase | None:
    """A cut-back, cross or through ball, if the holder is placed for one and tries it."""
    x, off_centre, roll, style = match.x, abs(match.y - MIDDLE), match.random(), match.attack.style
    if x > LENGTH - 9 and 7 < off_centre <= BOX_WIDTH / 2:
        return _cut_back(match) if roll < CUTS_BACK else None
    if x > CROSSING_DEPTH and off_centre > 17:
        return cross(match) if roll < style.crossing else None
    tries = style.through_balls * (GOOD_PASSER_THROUGH_BALLS if match.holder.good_passer else 1)
    return _through_ball(match) if 60 < x < 86 and roll < tries else None


def _cut_back(match: Match) -> Phase:
    end = match.x - match.between(3.5, 11), match.about(MIDDLE, 9)
    return play_ball(match, tags.SIMPLE, end, CUT_BACK_RISK) or shoot(match)


def _through_ball(match: Match) -> Phase:
    labels = tags.SMART | tags.THROUGH
    end = match.between(max(match.x + 8, 84), 97), match.about((match.y + MIDDLE) / 2, 16)
    if match.random() < FLAGGED_OFFSIDE["through"]:
        return _offside(match, labels, end)
    if phase := play_ball(match, labels, end, THROUGH_BALL_RISK):
        return phase
    if match.random() > SHOOTS_WHEN_THROUGH:
        return "on_ball"
    stride = match.between(0.05, 0.3)
    match.send_ball((match.x + stride * (LENGTH - match.x), match.y + stride * (MIDDLE - match.y)), RUNNING_SPEED)
    return shoot(match, edge=THROUGH_BALL)


def _carry(match: Match, inwards: float = 0.0) -> Phase:
    end = in_play(match.x + match.between(5, 15), match.about(match.y + inwards * (MIDDLE - match.y), 7))
    match.record(tags.CARRY | tags.SUCCESS, end)
    match.send_ball(end, RUNNING_SPEED)
    return "on_ball"


def _offside(match: Match, labels: int, end: Spot) -> Phase:
    match.record(tags.PASS | tags.FAILURE | labels, end)
    match.send_ball(end)
    match.holder = match.team_mate(zone(*end))
    match.record(tags.OFFSIDE)
    match.turn_over(match.defence.keeper)
    return "free_kick"
