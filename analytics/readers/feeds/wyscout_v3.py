"""Wyscout's version 3 events as rows. kloppy is not used: it repeats the event before an infraction that is no foul."""

from collections.abc import Iterator, Mapping

import numpy as np

from analytics.football import pitch
from analytics.football.positions import SLOTS
from analytics.readers.clock import period_starts
from analytics.readers.feeds.census import Entry
from analytics.readers.feeds.documents import Record, first_of
from analytics.readers.markings import METRES_ACROSS
from analytics.readers.wyscout.columns import PERIODS
from analytics.readers.wyscout.events import MARKINGS
from analytics.readers.wyscout.shots import ZONES

V3_PERIODS = PERIODS | {"1E": 3, "2E": 4}
TYPES = {"duel": "duel", "clearance": "clearance", "acceleration": "carry", "offside": "offside"}
TYPES |= {"goalkeeper_exit": "keeper_rush", "infraction": "foul", "shot_against": "save"}
TYPES |= dict.fromkeys(("touch", "interception", "fairplay", "own_goal"), "touch")
RESTARTS = ("corner", "free_kick", "throw_in", "goal_kick", "penalty")
DUEL_KINDS = {"aerial_duel": "aerial", "dribble": "dribble", "offensive_duel": "take_on", "defensive_duel": "tackle"}
DUEL_WON = ("firstTouch", "keptPossession", "recoveredPossession")
PASS_KINDS = {"cross": "cross", "free_kick_cross": "cross", "hand_pass": "hand", "head_pass": "head"}
PASS_KINDS |= {"smart_pass": "smart"}
BODY_PARTS = {"head_or_other": "head", "left_foot": "left_foot", "right_foot": "right_foot"}
# The zones in and around the goal, in the order of version 2's tags for them.
ZONE_CODES = "gb gbr gc gl glb gr gt gtl gtr obr ol olb or ot otl otr pbr pl plb pr pt ptl ptr"
GOAL_ZONES = dict(zip(ZONE_CODES.split(), ZONES.values(), strict=True))
BLOCKED = "bc"
# By position, less the 3 or 5 that tells how many stand in its line.
SLOT_OF_POSITION = {slot.lower(): slot for slot in SLOTS} | {"cf": "ST", "amf": "CAM", "dmf": "CDM"}
SLOT_OF_POSITION |= {"ldmf": "LDM", "rdmf": "RDM", "lcmf": "LCM", "rcmf": "RCM"}
SLOT_OF_POSITION |= {"lamf": "LW", "ramf": "RW", "lwf": "LW", "rwf": "RW"}
RECORDED = (
    "shots passes recipients dribbles tackles aerials interceptions blocks clearances fouls fouls_won cards saves "
    "sweeps shot_outcomes"
)


def describe(event: Record) -> Entry:
    primary = event["type"]["primary"]
    return Entry(str(primary), goal=primary == "own_goal" or bool((event.get("shot") or {}).get("isGoal")))


def event_rows(events: list[Record]) -> list[Record]:
    starts = period_starts((V3_PERIODS.get(event["matchPeriod"], 0), event["minute"]) for event in events)
    return [row for event in events for row in _rows(event, starts)]


def shape_rows(formations: Record) -> Iterator[Record]:
    """They are listed by team, period, second and scheme."""
    for team_id, periods in formations.items():
        for period, moments in (periods or {}).items():
            for seconds, schemes in moments.items():
                moment = {"team_id": team_id, "period": V3_PERIODS.get(period), "seconds": float(seconds)}
                yield from (moment | row for scheme in schemes.values() for row in _shape(scheme))


def _shape(scheme: Record) -> Iterator[Record]:
    for player in (player for entry in scheme["players"] for player in entry.values()):
        if slot := SLOT_OF_POSITION.get(str(player["position"]).rstrip("35")):
            yield {"type": "shape", "formation": scheme["scheme"], "player_id": _id(player["playerId"]), "slot": slot}


def _id(given: object) -> str | None:
    return str(given) if given else None


def _rows(event: Record, starts: Mapping[int, int]) -> Iterator[Record]:
    """The event, then the carry that it began, or the foul as its victim saw it."""
    row = _row(event, starts)
    yield row
    same = {name: row[name] for name in ("source", "period", "seconds", "team_id", "player_id", "x", "y")}
    if event.get("carry") and row["type"] in ("touch", "duel"):
        end_x, end_y = _place(event["carry"].get("endLocation"))
        carry = {"event_id": f"{row['event_id']}-carry", "type": "carry", "success": True, "minor": True}
        yield same | carry | {"end_x": end_x, "end_y": end_y}
    fouled = (event.get("infraction") or {}).get("opponent") or {}
    if fouled.get("id") and event.get("opponentTeam"):
        who = {"team_id": str(event["opponentTeam"]["id"]), "player_id": str(fouled["id"])}
        across = {axis: 100 - row[axis] for axis in "xy" if row[axis] is not None}
        yield same | who | across | {"event_id": f"{row['event_id']}-won", "type": "foul_won"}


def _card(infraction: Record, tags: set[str]) -> str | None:
    yellow = infraction.get("yellowCard") or "yellow_card" in tags
    if infraction.get("redCard") or "red_card" in tags:
        return "second_yellow" if yellow else "red"
    return "yellow" if yellow else None


def _shot(shot: Record) -> Record:
    zone = shot.get("goalZone")
    row = {"type": "shot", "goal": shot["isGoal"], "body_part": BODY_PARTS.get(shot.get("bodyPart", ""))}
    row |= {"provider_xg": shot.get("xg"), "shot_outcome": "blocked" if zone == BLOCKED else None}
    if zone in GOAL_ZONES:
        outcome, to_the_left, height = GOAL_ZONES[zone]
        across = np.interp(pitch.MIDDLE + to_the_left, METRES_ACROSS[::-1], MARKINGS.across[::-1])
        row |= {"shot_outcome": outcome, "goal_y": float(across), "goal_z": height}
    return row | {"shot_outcome": "goal"} if shot["isGoal"] else row


def _place(given: Record | None, *, real_corner: bool = False) -> tuple[float | None, float | None]:
    """As in version 2, (0, 0) and (100, 100) stand for "not recorded": a blocked cross ends there."""
    x, y = ((given or {}).get(axis) for axis in "xy")
    return (None, None) if x == y and x in (0, 100) and not real_corner else (x, y)


def _row(event: Record, starts: Mapping[int, int]) -> Record:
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
        "player_id": _id(player_id),
        "type": "out" if "ball_out" in tags else TYPES.get(primary),
        "restart": primary if primary in RESTARTS else None,
        **dict(zip(("x", "y"), _place(event.get("location"), real_corner=primary == "corner"), strict=True)),
        **dict(zip(("end_x", "end_y"), _place(end), strict=True)),
        "success": played.get("accurate", primary == "acceleration"),
        "own_goal": primary == "own_goal",
        "assist": "assist" in tags,
        "card": _card(event.get("infraction") or {}, tags),
        "pressed": "under_pressure" in tags or None,
        "through": "through_pass" in tags,
        "high": played.get("height") == "high",
        "interception": primary == "interception" or "interception" in tags,
        "counter": "counterattack" in ((event.get("possession") or {}).get("types") or ()),
    }
    if primary == "duel":
        contest = event.get("aerialDuel") or event.get("groundDuel") or {}
        row |= {"kind": first_of(DUEL_KINDS, tags) or "loose_ball", "success": any(map(contest.get, DUEL_WON))}
    elif shot:
        row |= _shot(shot)
    elif played and primary != "clearance":  # An interception can be a pass too.
        row |= {"type": "pass", "kind": first_of(PASS_KINDS, tags)}
        row["recipient_id"] = _id((played.get("recipient") or {}).get("id")) if row["success"] else None
    elif primary == "shot_against":
        row["success"] = "conceded_goal" not in tags
    elif primary == "goalkeeper_exit":
        row["kind"] = "sweep"
    elif "shot_block" in tags:
        row["kind"] = "block"
    return row
