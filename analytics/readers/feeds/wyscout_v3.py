"""Wyscout's version 3 events as rows. kloppy is not used: it repeats the event before an infraction that is no foul."""

from analytics.readers.clock import period_starts
from analytics.readers.feeds.census import Entry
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


def describe(event: Record) -> Entry:
    primary = event["type"]["primary"]
    return Entry(str(primary), goal=primary == "own_goal" or bool((event.get("shot") or {}).get("isGoal")))


def event_rows(events: list[Record]) -> list[Record]:
    starts = period_starts((V3_PERIODS.get(event["matchPeriod"], 0), event["minute"]) for event in events)
    return [_row(event, starts) for event in events]


def _place(given: Record | None, *, real_corner: bool = False) -> tuple[float | None, float | None]:
    """As in version 2, (0, 0) and (100, 100) stand for "not recorded": a blocked cross ends there."""
    x, y = ((given or {}).get(axis) for axis in "xy")
    return (None, None) if x == y and x in (0, 100) and not real_corner else (x, y)


def _row(event: Record, starts: dict[int, int]) -> Record:
    primary, tags = event["type"]["primary"], set(event["type"].get("secondary") or ())
    period, player_id = V3_PERIODS.get(event["matchPeriod"]), (event.get("player") or {}).get("id")
    played, shot = event.get("pass") or {}, event.get("shot")
    fraction = float("0." + str(event.get("matchTimestamp")).partition(".")[2])
    end = (played or (primary != "duel" and event.get("carry")) or {}).get("endLocation")
    row = {
        "event_id": str(event["id"]),
        "source": str(event["id"]),
        "period": period,
        "seconds": (event["minute"] - starts.get(period or 1, 0)) * 60 + event["second"] + fraction,
        "team_id": str(event["team"]["id"]),
        "player_id": str(player_id) if player_id else None,
        "type": "out" if "ball_out" in tags else TYPES.get(primary),
        "restart": primary if primary in RESTARTS else None,
        **dict(zip(("x", "y"), _place(event.get("location"), real_corner=primary == "corner"), strict=True)),
        **dict(zip(("end_x", "end_y"), _place(end), strict=True)),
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
