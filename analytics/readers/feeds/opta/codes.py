"""Opta's numbers for types of event and their qualifiers, under the names that WhoScored gives them."""

from enum import IntEnum


class Type(IntEnum):
    PASS = 1
    OFFSIDE_PASS = 2
    TAKE_ON = 3
    FOUL = 4
    OUT = 5
    CORNER_AWARDED = 6
    TACKLE = 7
    INTERCEPTION = 8
    SAVE = 10
    CLAIM = 11
    CLEARANCE = 12
    MISSED_SHOTS = 13
    SHOT_ON_POST = 14
    SAVED_SHOT = 15
    GOAL = 16
    CARD = 17
    SUBSTITUTION_OFF = 18
    SUBSTITUTION_ON = 19
    PLAYER_RETIRED = 20
    PLAYER_RETURNS = 21
    CONDITIONS = 24
    DELAY_START = 27
    DELAY_END = 28
    END = 30
    START = 32
    FORMATION_SET = 34
    COLLECTION_END = 37
    FORMATION_CHANGE = 40
    PUNCH = 41
    GOOD_SKILL = 42
    DELETED_EVENT = 43
    AERIAL = 44
    CHALLENGE = 45  # Dribbled past.
    BALL_RECOVERY = 49
    DISPOSSESSED = 50
    ERROR = 51
    KEEPER_PICKUP = 52
    CROSS_NOT_CLAIMED = 53
    SMOTHER = 54
    OFFSIDE_PROVOKED = 55
    SHIELD_BALL_OPP = 56
    FOUL_THROW_IN = 57
    PENALTY_FACED = 58
    KEEPER_SWEEPER = 59
    CHANCE_MISSED = 60
    BALL_TOUCH = 61
    CONTENTIOUS_DECISION = 65
    FIFTY_FIFTY = 67
    DROP_BALL = 68
    INJURY_TIME = 70
    BLOCKED_PASS = 74
    OFFSIDE_GIVEN = 10000  # WhoScored's own, beside the offside pass.


class Qualifier(IntEnum):
    CROSS = 2
    HEAD_PASS = 3
    THROUGHBALL = 4
    FREEKICK_TAKEN = 5
    CORNER_TAKEN = 6
    PLAYER_CAUGHT_OFFSIDE = 7
    PENALTY = 9
    HEAD = 15
    RIGHT_FOOT = 20
    OTHER_BODY_PART = 21
    FAST_BREAK = 23
    DIRECT_FREEKICK = 26
    OWN_GOAL = 28
    INVOLVED_PLAYERS = 30
    YELLOW = 31
    SECOND_YELLOW = 32
    RED = 33
    LEFT_FOOT = 72
    BLOCKED = 82
    OUTFIELDER_BLOCK = 94
    GOAL_MOUTH_Y = 102
    GOAL_MOUTH_Z = 103
    THROW_IN = 107
    VOLLEY = 108
    OVERHEAD = 109
    HALF_VOLLEY = 110
    DIVING_HEADER = 111
    LOB = 117
    KEEPER_THROW = 123
    GOAL_KICK = 124
    TEAM_FORMATION = 130
    TEAM_PLAYER_FORMATION = 131
    PASS_END_X = 140
    PASS_END_Y = 141
    CHIPPED = 155
    LAUNCH = 157
    SHOT_ASSIST = 210  # In newer feeds its value is the shot's type.
    INSWINGER = 223
    OUTSWINGER = 224
    STRAIGHT = 225
    BACK_HEEL = 262
    DIRECT_CORNER = 263
    EXPECTED_GOALS = 321
    FIRST_TOUCH = 328
    INTENTIONAL_GOAL_ASSIST = 11111  # WhoScored's own.


class Period(IntEnum):
    FIRST_HALF = 1
    SECOND_HALF = 2
    FIRST_PERIOD_OF_EXTRA_TIME = 3
    SECOND_PERIOD_OF_EXTRA_TIME = 4
    PENALTY_SHOOTOUT = 5
    POST_GAME = 14
    PRE_MATCH = 16


UNKNOWN = 0
_NUMBERS = {codes: {code.name.replace("_", ""): code.value for code in codes} for codes in (Type, Qualifier, Period)}


def number_of(codes: type[Type | Qualifier | Period], name: str) -> int:
    """The number for a name such as `SavedShot`, or `UNKNOWN`."""
    return _NUMBERS[codes].get(name.upper(), UNKNOWN)


def type_name(number: int) -> str:
    """What the import report calls a type of event."""
    return Type(number).name.lower().replace("_", " ") if number in Type else f"type {number}"
