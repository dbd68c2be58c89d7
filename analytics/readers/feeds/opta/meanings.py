"""What Opta's types and qualifiers mean in the common vocabulary, whichever dialect they come in."""

from collections.abc import Mapping

from analytics.football import pitch
from analytics.readers.feeds.documents import Record, first_of
from analytics.readers.feeds.opta.codes import Qualifier, Type

type Qualifiers = Mapping[int, str | None]

CROSSBAR = 38.0  # On Opta's scale of height.

SHOT_OUTCOMES: dict[int, str] = {
    Type.MISSED_SHOTS: "off_target",
    Type.SHOT_ON_POST: "post",
    Type.SAVED_SHOT: "saved",
    Type.GOAL: "goal",
}
BLOCK = {"type": "touch", "kind": "block", "interception": True}
# Unless it is given here, `success` is Opta's outcome.
PLAIN: dict[int, Record] = {
    Type.TAKE_ON: {"type": "duel", "kind": "dribble"},
    Type.TACKLE: {"type": "duel", "kind": "tackle"},
    Type.CHALLENGE: {"type": "duel", "kind": "tackle", "success": False},
    Type.DISPOSSESSED: {"type": "duel", "kind": "take_on", "success": False},
    Type.AERIAL: {"type": "duel", "kind": "aerial"},
    Type.FIFTY_FIFTY: {"type": "duel", "kind": "loose_ball"},
    Type.INTERCEPTION: {"type": "touch", "interception": True},
    Type.BLOCKED_PASS: BLOCK,
    Type.BALL_RECOVERY: {"type": "touch", "kind": "recovery"},
    Type.CLEARANCE: {"type": "clearance"},
    Type.CLAIM: {"type": "touch", "kind": "claim"},
    Type.CROSS_NOT_CLAIMED: {"type": "touch", "kind": "claim", "success": False, "minor": True},
    Type.PUNCH: {"type": "clearance", "kind": "punch"},
    Type.KEEPER_PICKUP: {"type": "touch"},
    Type.SMOTHER: {"type": "keeper_rush", "kind": "smother"},
    Type.KEEPER_SWEEPER: {"type": "keeper_rush", "kind": "sweep"},
    Type.ERROR: {"type": "other", "error": True, "minor": True},
    Type.FOUL_THROW_IN: {"type": "other", "minor": True},
    Type.OUT: {"type": "out"},
    Type.CORNER_AWARDED: {"type": "out"},
    Type.SUBSTITUTION_OFF: {"type": "off"},
    Type.SUBSTITUTION_ON: {"type": "on"},
    Type.PLAYER_RETIRED: {"type": "off"},
    Type.PLAYER_RETURNS: {"type": "on"},
    Type.END: {"type": "whistle"},
}

# By qualifier. The first that an event has decides.
RESTARTS: dict[int, str] = {
    Qualifier.CORNER_TAKEN: "corner",
    Qualifier.DIRECT_CORNER: "corner",
    Qualifier.FREEKICK_TAKEN: "free_kick",
    Qualifier.DIRECT_FREEKICK: "free_kick",
    Qualifier.PENALTY: "penalty",
    Qualifier.THROW_IN: "throw_in",
    Qualifier.GOAL_KICK: "goal_kick",
}
PASS_KINDS: dict[int, str] = {
    Qualifier.KEEPER_THROW: "hand",
    Qualifier.CROSS: "cross",
    Qualifier.LAUNCH: "launch",
    Qualifier.HEAD_PASS: "head",
    Qualifier.HEAD: "head",
}
BODY_PARTS: dict[int, str] = {
    Qualifier.HEAD: "head",
    Qualifier.HEAD_PASS: "head",
    Qualifier.OTHER_BODY_PART: "head",
    Qualifier.LEFT_FOOT: "left_foot",
    Qualifier.RIGHT_FOOT: "right_foot",
}
TECHNIQUES: dict[int, str] = {
    Qualifier.OVERHEAD: "overhead_kick",
    Qualifier.DIVING_HEADER: "diving_header",
    Qualifier.BACK_HEEL: "backheel",
    Qualifier.LOB: "lob",
    Qualifier.HALF_VOLLEY: "half_volley",
    Qualifier.VOLLEY: "volley",
}
SWINGS: dict[int, str] = {Qualifier.INSWINGER: "in", Qualifier.OUTSWINGER: "out", Qualifier.STRAIGHT: "straight"}
CARDS: dict[int, str] = {Qualifier.SECOND_YELLOW: "second_yellow", Qualifier.RED: "red", Qualifier.YELLOW: "yellow"}


def meaning(type_id: int, won: bool, qualifiers: Qualifiers) -> Record:
    """The columns of a feed's row that follow from an event's type, outcome and qualifiers. Places stay Opta's."""
    return {
        "success": won,
        "restart": first_of(RESTARTS, qualifiers),
        "body_part": first_of(BODY_PARTS, qualifiers),
        "counter": Qualifier.FAST_BREAK in qualifiers,
        "assist": Qualifier.INTENTIONAL_GOAL_ASSIST in qualifiers
        or qualifiers.get(Qualifier.SHOT_ASSIST) == str(Type.GOAL),
    } | _by_type(type_id, won, qualifiers)


def _by_type(type_id: int, won: bool, qualifiers: Qualifiers) -> Record:
    if type_id in SHOT_OUTCOMES:
        return _shot(type_id, qualifiers)
    match type_id:
        case Type.PASS:
            return _pass(qualifiers)
        case Type.OFFSIDE_PASS:
            flagged = qualifiers.get(Qualifier.PLAYER_CAUGHT_OFFSIDE)
            return _pass(qualifiers) | {"success": False, "recipient_id": flagged}
        case Type.FOUL:
            return {"type": "foul_won" if won else "foul"}
        case Type.SAVE:
            return BLOCK if Qualifier.OUTFIELDER_BLOCK in qualifiers else {"type": "save", "success": True}
        case Type.BALL_TOUCH:  # With a good outcome, the ball just hit the player.
            return {"type": "touch", "kind": None if won else "miscontrol"}
        case Type.CARD if card := first_of(CARDS, qualifiers):
            return {"type": "card", "card": card}
    return PLAIN.get(type_id, {"type": None})


def _pass(qualifiers: Qualifiers) -> Record:
    return {
        "type": "pass",
        "kind": first_of(PASS_KINDS, qualifiers),
        "end_x": _number(qualifiers, Qualifier.PASS_END_X),
        "end_y": _number(qualifiers, Qualifier.PASS_END_Y),
        "through": Qualifier.THROUGHBALL in qualifiers,
        "high": Qualifier.CHIPPED in qualifiers or Qualifier.LAUNCH in qualifiers,
        "swing": first_of(SWINGS, qualifiers),
    }


def _shot(type_id: int, qualifiers: Qualifiers) -> Record:
    """The keeper's place is left out: Opta gives it only for shots that were not saved, which tells the outcome."""
    scored = type_id == Type.GOAL
    height = _number(qualifiers, Qualifier.GOAL_MOUTH_Z)
    return {
        "type": "shot",
        "goal": scored,
        "own_goal": scored and Qualifier.OWN_GOAL in qualifiers,
        "shot_outcome": "blocked" if Qualifier.BLOCKED in qualifiers and not scored else SHOT_OUTCOMES[type_id],
        "goal_y": _number(qualifiers, Qualifier.GOAL_MOUTH_Y),
        "goal_z": height and height / CROSSBAR * pitch.GOAL_HEIGHT,
        "technique": first_of(TECHNIQUES, qualifiers),
        "first_time": Qualifier.FIRST_TOUCH in qualifiers or None,
        "provider_xg": _number(qualifiers, Qualifier.EXPECTED_GOALS),
    }


def _number(qualifiers: Qualifiers, qualifier: Qualifier) -> float | None:
    value = qualifiers.get(qualifier)
    return float(value) if value else None
