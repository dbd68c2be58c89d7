"""An event's labels as the bits of one integer, such as `PASS | CROSS | SUCCESS`.

An event is then a few plain numbers, which is what lets two seasons be played in seconds.
"""

from itertools import count

import polars as pl

from analytics.football.schema import EVENTS

_bits = (1 << place for place in count())
_labels: dict[int, tuple[str, str | bool]] = {}  # Tag → the column that it fills, and with what.


def _tags(column: str, *values: str | bool) -> list[int]:
    tags = {next(_bits): (column, value) for value in values}
    _labels.update(tags)
    return list(tags)


PASS, SHOT, CARRY, TOUCH, CLEARANCE, SAVE = _tags("type", "pass", "shot", "carry", "touch", "clearance", "save")
DUEL, FOUL, OFFSIDE, OUT, WHISTLE = _tags("type", "duel", "foul", "offside", "out", "whistle")
SIMPLE, LOFTED, LAUNCH, HEADED, CROSS, SMART = _tags("kind", "simple", "high", "launch", "head", "cross", "smart")
AERIAL, TAKE_ON, TACKLE, LOOSE_BALL = _tags("kind", "aerial", "take_on", "tackle", "loose_ball")
CORNER, FREE_KICK, PENALTY = _tags("restart", "corner", "free_kick", "penalty")
THROW_IN, GOAL_KICK = _tags("restart", "throw_in", "goal_kick")
RIGHT_FOOT, LEFT_FOOT, HEAD = _tags("body_part", "right_foot", "left_foot", "head")
SUCCESS, FAILURE = _tags("success", True, False)
GOAL, OWN_GOAL, ASSIST, SENT_OFF = (_tags(flag, True)[0] for flag in ("goal", "own_goal", "assist", "sent_off"))
THROUGH, HIGH, INTERCEPTION, COUNTER = (_tags(flag, True)[0] for flag in ("through", "high", "interception", "counter"))
PRESSURE, FOUL_WON = _tags("type", "pressure", "foul_won")
DRIBBLE, RECOVERY, BLOCK, CLAIM = _tags("kind", "dribble", "recovery", "block", "claim")
SAVED, BLOCKED, OFF_TARGET = _tags("shot_outcome", "saved", "blocked", "off_target")
INSWINGER, OUTSWINGER = _tags("swing", "in", "out")
YELLOW_CARD, RED_CARD = _tags("card", "yellow", "red")
MINOR, PRESSED = (_tags(flag, True)[0] for flag in ("minor", "pressed"))
AWAY = next(_bits)  # The away side acted.


def spelled_out(tags: pl.Series) -> pl.DataFrame:
    """The columns of the events table that the tags stand for, one row for each event."""
    distinct = tags.unique().sort()
    rows = [dict(label for tag, label in _labels.items() if combined & tag) for combined in distinct]
    schema = {column: EVENTS[column] for column, _ in _labels.values()}
    return pl.DataFrame(rows, schema=schema)[distinct.search_sorted(tags)]
