"""Wyscout's version 3 events as rows. kloppy is not used: it repeats the event before an infraction that is no foul."""

from analytics.football.schema import PERIOD_START_MINUTE
from analytics.readers.feeds.conversion import first_of
from analytics.readers.feeds.documents import Record
from analytics.readers.wyscout.columns import PERIODS

V3_PERIODS = PERIODS | {"1E": 3, "2E": 4}
TYPES = {"duel": "duel", "clearance": "clearance", "acceleration": "carry", "offside": "offside"}
TYPES |= {"goalkeeper_exit": "keeper_rush", "infraction": "foul", "shot_against": "save"}
TYPES |= dict.fromkeys(("touch", "interception", "fairplay", "own_goal"), "touch")
RESTARTS = ("corner", "free_kick", "throw_in", "goal_kick", "penalty")
DUEL_KINDS = {"aerial_duel": "aerial", "offensive_duel": "take_on", "defensive_duel": "tackle"}
DUEL_WON = ("firstTouch", "keptPossession", "recoveredPossession")
PASS_KINDS = {"cross": "cross", "free_kick_cross": "cross", "hand_pass": "hand", "head_pass": "head"}
PASS_KINDS |= {"smart_pass": "smart"}
BODY_PARTS = {"head_or_other": "head", "left_foot": "left_foot", "right_foot": "right_foot"}


def event_rows(events: list[Record]) -> list[Record]:
    once = {event["id"]: event for event in events}.values()
    return [_row(event) for event in once if event["matchPeriod"] in V3_PERIODS]


def _row(event: Record) -> Record:
    primary, tags = event["type"]["primary"], set(event["type"].get("secondary") or ())
    period, player_id = V3_PERIODS[event["matchPeriod"]], (event.get("player") or {}).get("id")
    played, shot = event.get("pass") or {}, event.get("shot")
    fraction = float("0." + str(event.get("matchTimestamp")).partition(".")[2])
    end = (played or (primary != "duel" and event.get("carry")) or {}).get("endLocation")
    row = {
        "event_id": str(event["id"]),
        "period": period,
        "seconds": (event["minute"] - PERIOD_START_MINUTE[period]) * 60 + event["second"] + fraction,
        "team_id": str(event["team"]["id"]),
        "player_id": str(player_id) if player_id else None,
        "type": "out" if "ball_out" in tags else TYPES.get(primary),
        "restart": primary if primary in RESTARTS else None,
        **{axis: (event.get("location") or {}).get(axis) for axis in "xy"},
        **{f"end_{axis}": (end or {}).get(axis) for axis in "xy"},
        "success": played.get("accurate", primary == "acceleration"),
        "own_goal": primary == "own_goal",
        "assist": "assist" in tags,
        "sent_off": bool((event.get("infraction") or {}).get("redCard")) or "red_card" in tags,
        "through": "through_pass" in tags,
        "high": played.get("height") == "high",
        "interception": primary == "interception" or "interception" in tags,
        "counter": "counterattack" in ((event.get("possession") or {}).get("types") or ()),
    }
    if primary == "duel":
        contest = event.get("aerialDuel") or event.get("groundDuel") or {}
        row |= {"kind": first_of(DUEL_KINDS, tags) or "loose_ball", "success": any(map(contest.get, DUEL_WON))}
    elif shot:
        row |= {"type": "shot", "goal": shot["isGoal"], "body_part": BODY_PARTS.get(shot.get("bodyPart"))}
        row["provider_xg"] = shot.get("xg")
    elif played and primary != "clearance":  # An interception can be a pass too.
        row |= {"type": "pass", "kind": first_of(PASS_KINDS, tags)}
    return row
