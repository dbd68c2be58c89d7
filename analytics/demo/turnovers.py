"""How the ball is lost: duels, fouls, interceptions, clearances and balls out of play."""

from analytics.demo import tags
from analytics.demo.clubs import Player
from analytics.demo.state import Match, Phase, Spot, in_play
from analytics.demo.tactics import KEEPER
from analytics.football.pitch import BOX_DEPTH, BOX_WIDTH, FINAL_THIRD, HALFWAY, LENGTH, MIDDLE, SIX_YARD_DEPTH, WIDTH

BREAK_SECONDS = 13.0
FOULED, BEATS_HIS_MAN = 0.48, 0.4  # Of challenges.
GOOD_DRIBBLER_BEATS = 0.85  # Instead.
DRIBBLES = 0.6  # Of challenges, in which the holder tries to go past.
YELLOW_CARD, RED_CARD = 0.16, 0.0055  # Of fouls.
TEN_MEN = 0.75  # Scales the strength of a side that loses a player.
NEAR_TOUCHLINE = 14.0  # Metres.
RUNS_OUT, INTERCEPTED = 0.55, 0.35  # Of misplaced passes: the first near a touchline, the second anywhere.
RUNS_BEHIND, KEEPER_CLAIMS, CLEARED = 0.14, 0.2, 0.62  # Of misplaced passes near goal.
CONTESTED = 0.35  # Of high and loose balls.
OWN_GOAL, CLEARED_BEHIND, CLEARED_INTO_TOUCH, SECOND_BALL = 0.004, 0.24, 0.2, 0.45  # Of clearances.


def in_box(x: float, y: float) -> bool:
    return x >= LENGTH - BOX_DEPTH and abs(y - MIDDLE) <= BOX_WIDTH / 2


def duel(match: Match, opponent: Player, ours: int, theirs: int, *, won: bool) -> None:
    match.record(tags.DUEL | ours | (tags.SUCCESS if won else tags.FAILURE))
    match.record_defence(opponent, tags.DUEL | theirs | (tags.FAILURE if won else tags.SUCCESS))


def challenge(match: Match) -> Phase:
    """An opponent closes the holder down, and fouls, is beaten or takes the ball."""
    opponent = match.opponent()
    fouled = match.random() < FOULED
    won = fouled or match.random() < (GOOD_DRIBBLER_BEATS if match.holder.good_dribbler else BEATS_HIS_MAN)
    duel(match, opponent, tags.DRIBBLE if match.aside() < DRIBBLES else tags.TAKE_ON, tags.TACKLE, won=won)
    if fouled:
        return _foul(match, opponent)
    if won:
        match.send_ball(in_play(match.x + match.between(1, 5), match.about(match.y, 4)))
        return "on_ball"
    return win_ball(match, opponent)


def win_ball(match: Match, winner: Player) -> Phase:
    match.turn_over(winner)
    if match.x < HALFWAY and match.random() < match.attack.style.countering:
        match.break_ends = match.seconds + BREAK_SECONDS
    return "on_ball"


def misplace(match: Match, labels: int, target: Spot) -> Phase:
    """A pass that does not arrive. It ends where it left the pitch or was cut out."""
    x, y = target
    labels |= tags.FAILURE
    if MIDDLE - abs(y - MIDDLE) < NEAR_TOUCHLINE and match.random() < RUNS_OUT:
        return _put_out(match, labels, (x, WIDTH if y > MIDDLE else 0.0))
    if x > LENGTH - BOX_DEPTH and match.random() < RUNS_BEHIND:
        return _put_out(match, labels, (LENGTH, _wide_of_goal(match, y)))
    share = match.between(0.9, 1) if labels & tags.HIGH else match.between(0.55, 1)
    end = match.x + share * (x - match.x), match.y + share * (y - match.y)
    match.record(labels, end)
    match.send_ball(end)
    if in_box(*end) and match.random() < KEEPER_CLAIMS:
        match.record_defence(match.defence.keeper, tags.TOUCH | tags.CLAIM | tags.SUCCESS | tags.MINOR)
        return keeper_gathers(match)
    opponent = match.opponent()
    if labels & tags.HIGH and match.random() < CONTESTED:
        match.pick_up()
        duel(match, opponent, tags.AERIAL, tags.AERIAL, won=False)
    if match.x > FINAL_THIRD + 10 and match.random() < CLEARED:
        return clear(match, opponent)
    if match.random() < INTERCEPTED:
        match.record_defence(opponent, tags.TOUCH | tags.INTERCEPTION)
    else:
        match.record_defence(opponent, tags.TOUCH | tags.RECOVERY | tags.SUCCESS | tags.MINOR)
    return win_ball(match, opponent)


def cut_out(match: Match, labels: int, target: Spot, defender: Player) -> Phase:
    """A good pass that a defender has read."""
    match.record(labels | tags.FAILURE, target)
    match.send_ball(target)
    match.record_defence(defender, tags.TOUCH | tags.INTERCEPTION)
    return win_ball(match, defender)


def keeper_gathers(match: Match) -> Phase:
    match.seconds += match.between(4, 10)
    match.turn_over(match.defence.keeper)
    match.x, match.y = match.between(SIX_YARD_DEPTH, BOX_DEPTH - 1), match.about(MIDDLE, 10)
    return "on_ball"


def clear(match: Match, defender: Player) -> Phase:
    match.turn_over(defender)
    if in_box(LENGTH - match.x, match.y) and match.random() < OWN_GOAL:
        match.record(tags.TOUCH | tags.OWN_GOAL)
        match.defence.goals += 1
        return "kick_off"
    roll = match.random()
    if roll < CLEARED_BEHIND:
        return _put_out(match, tags.CLEARANCE, (0.0, _wide_of_goal(match, match.y)))
    x = match.x + match.between(8, 32)
    if roll < CLEARED_BEHIND + CLEARED_INTO_TOUCH:
        return _put_out(match, tags.CLEARANCE, (x, WIDTH if match.y > MIDDLE else 0.0))
    end = in_play(x, match.about(match.y, 22))
    match.record(tags.CLEARANCE, end)
    match.send_ball(end)
    match.pick_up()
    opponent, lost = match.opponent(), match.random() < SECOND_BALL
    if match.random() < CONTESTED:
        duel(match, opponent, tags.LOOSE_BALL, tags.LOOSE_BALL, won=not lost)
    return win_ball(match, opponent) if lost else "on_ball"


def goes_out(match: Match, end: Spot) -> Phase:
    """The ball crosses a line, last touched by the side in possession."""
    match.send_ball(end)
    match.record_stoppage(tags.OUT)
    match.turn_over(match.defence.keeper)
    return "goal_kick" if end[0] == LENGTH else "corner" if end[0] == 0 else "throw_in"


def _put_out(match: Match, labels: int, end: Spot) -> Phase:
    match.record(labels, end)
    return goes_out(match, end)


def _wide_of_goal(match: Match, y: float) -> float:
    return MIDDLE + match.between(5, 20) * (1 if y > MIDDLE else -1)


def _foul(match: Match, offender: Player) -> Phase:
    side = match.defence
    sent_off = match.random() < RED_CARD
    match.seconds += 0.5
    card = tags.RED_CARD | tags.SENT_OFF if sent_off else 0
    if not sent_off and offender not in side.booked and match.aside() < YELLOW_CARD:
        card = tags.YELLOW_CARD
        side.booked.add(offender)
    match.record_defence(offender, tags.FOUL | card)
    match.record(tags.FOUL_WON)
    if sent_off:
        match.take_off(side, offender, sent_off=True)
        post = side.on_pitch.index(offender)
        others = [other for other in range(KEEPER + 1, len(side.on_pitch)) if side.on_pitch[other] is not offender]
        side.swap(offender, side.on_pitch[min(others, key=lambda other: abs(other - post))])
        side.strength *= TEN_MEN
    return "penalty" if in_box(match.x, match.y) else "free_kick"
