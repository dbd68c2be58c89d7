"""What kloppy's names for events, results and qualifiers mean, in a dataset or in the frame that it writes."""

from collections.abc import Collection

from analytics.readers.feeds.documents import Record, first_of

GENERIC = "GENERIC:"  # Before the provider's own name for an event that kloppy has no class for.
BLOCK = {"type": "touch", "kind": "block", "interception": True}
DRIBBLED_PAST = {"type": "duel", "kind": "tackle", "success": False}
EVENTS: dict[str, Record] = {
    "PASS": {"type": "pass"},
    "SHOT": {"type": "shot"},
    "CARRY": {"type": "carry"},
    "CLEARANCE": {"type": "clearance"},
    "BALL_OUT": {"type": "out"},
    "DUEL": {"type": "duel", "kind": "tackle"},
    "TAKE_ON": {"type": "duel", "kind": "dribble"},
    "FOUL_COMMITTED": {"type": "foul"},
    "CARD": {"type": "card"},
    "PRESSURE": {"type": "pressure"},
    "RECOVERY": {"type": "touch", "kind": "recovery"},
    "INTERCEPTION": {"type": "touch", "interception": True},
    "MISCONTROL": {"type": "touch", "kind": "miscontrol"},
    "GOALKEEPER": {"type": "keeper_rush"},
    "SUBSTITUTION": {"type": "off"},
    "PLAYER_OFF": {"type": "off"},
    "PLAYER_ON": {"type": "on"},
}
# By the name that StatsBomb or Opta gives them, in lower case.
GENERIC_EVENTS: dict[str, Record] = {
    "ball receipt*": {"type": "receipt", "success": None},
    "block": BLOCK,
    "blocked pass": BLOCK,
    "dispossessed": {"type": "duel", "kind": "take_on", "success": False},
    "dribbled past": DRIBBLED_PAST,
    "challenge": DRIBBLED_PAST,
    "foul won": {"type": "foul_won"},
    "error": {"type": "other", "error": True, "minor": True},
    "ball touch": {"type": "touch"},
    "keeper sweeper": {"type": "keeper_rush", "kind": "sweep"},
    "offside": {"type": "offside"},
    "half end": {"type": "whistle"},
}
KEEPER_ACTIONS: dict[str, Record] = {
    "SAVE": {"type": "save", "success": True},
    "REFLEX": {"type": "save", "success": True},
    "SAVE_ATTEMPT": {"type": "save", "success": False},
    "CLAIM": {"type": "touch", "kind": "claim", "success": True},
    "PUNCH": {"type": "clearance", "kind": "punch"},
    "PICK_UP": {"type": "touch"},
    "SMOTHER": {"type": "keeper_rush", "kind": "smother"},
}
SHOT_OUTCOMES = {"GOAL": "goal", "SAVED": "saved", "BLOCKED": "blocked", "OFF_TARGET": "off_target", "POST": "post"}

# By qualifier. The first that an event has decides.
CARDS = {"SECOND_YELLOW": "second_yellow", "RED": "red", "FIRST_YELLOW": "yellow"}
RESTARTS = {"PENALTY": "penalty", "CORNER_KICK": "corner", "THROW_IN": "throw_in", "GOAL_KICK": "goal_kick"}
RESTARTS |= {"FREE_KICK": "free_kick"}
PASS_KINDS = {"CROSS": "cross", "HAND_PASS": "hand", "HEAD_PASS": "head", "LAUNCH": "launch", "SMART_PASS": "smart"}
PASS_KINDS |= {"HEAD": "head"}  # Some feeds give a headed pass only as a body part.
DUEL_KINDS = {"AERIAL": "aerial", "LOOSE_BALL": "loose_ball"}
BODY_PARTS = {"HEAD": "head", "OTHER": "head", "HEAD_OTHER": "head", "LEFT_FOOT": "left_foot"}
BODY_PARTS |= {"RIGHT_FOOT": "right_foot"}
IN_THE_AIR = {"HIGH_PASS", "CHIPPED_PASS", "LAUNCH"}
COUNTER_ATTACK, UNDER_PRESSURE = "is_counter_attack", "is_under_pressure"


def meaning(name: str, result: str | None, tags: Collection[str]) -> Record:
    """The columns of a feed's row that follow from an event's type and result, and its qualifiers' values or flags."""
    row: Record = {
        "type": None,
        "kind": None,
        "restart": first_of(RESTARTS, tags),
        "body_part": first_of(BODY_PARTS, tags),
        "success": result in ("COMPLETE", "WON"),
        "goal": result == "GOAL",
        "own_goal": result == "OWN_GOAL",
        "assist": "ASSIST" in tags,
        "through": "THROUGH_BALL" in tags,
        "high": not IN_THE_AIR.isdisjoint(tags),
        "interception": False,
        "counter": COUNTER_ATTACK in tags,
        "pressed": UNDER_PRESSURE in tags or None,
        "card": first_of(CARDS, tags),
    }
    row |= EVENTS.get(name) or GENERIC_EVENTS.get(name.removeprefix(GENERIC).lower(), {})
    match name:
        case "PASS":
            row["kind"] = first_of(PASS_KINDS, tags)
        case "SHOT":
            row["shot_outcome"] = SHOT_OUTCOMES.get(result or "")
        case "DUEL":
            row["kind"] = first_of(DUEL_KINDS, tags) or "tackle"
        case "GOALKEEPER":
            row |= first_of(KEEPER_ACTIONS, tags) or {}
    return row
