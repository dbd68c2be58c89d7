"""Impect's events as rows. kloppy is not used: it stops at a word that it does not know, and misses penalties."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from analytics.football import pitch
from analytics.football.schema import SHOOT_OUT
from analytics.readers.feeds.census import Entry
from analytics.readers.feeds.documents import Record, first_of
from analytics.readers.spells import Moment

RECORDED = (
    "shots passes recipients receipts carries tackles aerials interceptions recoveries blocks clearances fouls "
    "fouls_won saves claims shot_outcomes"
)
NEEDLESS = ("GOAL", "NO_VIDEO", "OUT", "REFEREE_INTERCEPTION")  # A goal is told by its shot too.
RESTARTS = {"PENALTY_KICK": "penalty", "PENALTY": "penalty", "CORNER": "corner", "FREE_KICK": "free_kick"}
RESTARTS |= {"DIRECT_FREE_KICK": "free_kick", "THROW_IN": "throw_in", "GOAL_KICK": "goal_kick"}
ACTIONS: dict[str, Record] = {
    **{action: {"type": "pass"} for action in ("PASS", "KICK_OFF", "THROW_IN", "FREE_KICK", "GOAL_KICK", "CORNER")},
    "RECEPTION": {"type": "receipt", "success": True},
    "DRIBBLE": {"type": "carry"},
    "LOOSE_BALL_REGAIN": {"type": "touch", "kind": "recovery"},
    "INTERCEPTION": {"type": "touch", "interception": True},
    "BLOCK": {"type": "touch", "kind": "block", "interception": True},
    "CLEARANCE": {"type": "clearance"},
    "GROUND_DUEL": {"type": "duel", "kind": "tackle", "success": True},
    "GK_CATCH": {"type": "touch", "kind": "claim", "success": True},
    "GK_SAVE": {"type": "save", "success": True},
    "OWN_GOAL": {"type": "touch", "own_goal": True},
    "OUT": {"type": "out"},
    "OFFSIDE": {"type": "offside"},
    "FOUL": {"type": "foul"},
    "FINAL_WHISTLE": {"type": "whistle"},
    "YELLOW_CARD": {"type": "card", "card": "yellow"},
    "SECOND_YELLOW_CARD": {"type": "card", "card": "second_yellow"},
    "RED_CARD": {"type": "card", "card": "red"},
}
BODY_PARTS = {"FOOT_LEFT": "left_foot", "FOOT_RIGHT": "right_foot", "HEAD": "head", "BODY": "head"}
PASS_KINDS = {"LOW_CROSS": "cross", "HIGH_CROSS": "cross", "HAND": "hand", "HEAD": "head"}
IN_THE_AIR = {"HIGH_CROSS", "DIAGONAL_PASS", "CHIPPED_PASS", "SHORT_AERIAL_PASS", "FOOT_HIGH"}
GAME_TIME = re.compile(r"\s*(\d+):([\d.]+)\s*(?:\(\+(\d+):([\d.]+)\))?\s*")


class GameTime(NamedTuple):
    """The match clock, as in `45:00.0000 (+01:12.5000)`. It stands still in added time."""

    minute: int
    seconds: float  # Since the first kick-off, added time included.
    added: bool

    @classmethod
    def of(cls, record: Record) -> Self:
        parts = GAME_TIME.fullmatch(record["gameTime"])
        if not parts:
            raise ValueError(f"{record['gameTime']} is no game time")
        minute, second, added_minute, added_second = (float(part or 0) for part in parts.groups())
        return cls(int(minute), (minute + added_minute) * 60 + second + added_second, parts[3] is not None)

    def moment(self, starts: Mapping[int, int]) -> Moment:
        """For the line-ups, which do not give the period."""
        begun = [period for period, start in starts.items() if start <= self.minute - self.added and period < SHOOT_OUT]
        period = max(begun, default=1)
        return period, self.seconds - starts[period] * 60


def describe(event: Record) -> Entry:
    kind = str(event.get("actionType"))
    scores = kind == "OWN_GOAL" or (_is_shot(event) and event.get("result") == "SUCCESS")
    return Entry(kind, goal=scores, needless=kind in NEEDLESS)


def event_rows(events: list[Record], starts: Mapping[int, int], teams: Sequence[str]) -> list[Record]:
    opponents = dict(zip(teams, reversed(teams), strict=True))
    rows: list[Record] = []
    for event, following in zip(events, [*events[1:], {}], strict=True):
        row = _row(event, starts)
        if _is_shot(event):
            row |= _shot(event, following.get("actionType"))
        rows += _with_opponents(row, event, opponents.get(row["team_id"]))
    return rows


def _is_shot(event: Record) -> bool:
    return bool(event.get("shot")) or event.get("actionType") in ("SHOT", "PENALTY_KICK")


def _id(given: object) -> str | None:
    return str(given) if given else None


def _row(event: Record, starts: Mapping[int, int]) -> Record:
    words = [str(event.get(name)) for name in ("actionType", "action", "bodyPartExtended", "bodyPart")]
    period = event["periodId"] if event["periodId"] in starts else None
    start, end = ((event.get(point) or {}).get("adjCoordinates") or {} for point in ("start", "end"))
    receiver = (event.get("pass") or {}).get("receiver") or {}
    row = {
        "event_id": str(event["id"]),
        "source": str(event["id"]),
        "period": period,
        "seconds": GameTime.of(event["gameTime"]).seconds - starts.get(period or 1, 0) * 60,
        "team_id": _id(event["squadId"]),
        "player_id": _id((event.get("player") or {}).get("id")),
        "type": None,
        "restart": first_of(RESTARTS, words),
        "body_part": first_of(BODY_PARTS, words),
        "x": start.get("x"),
        "y": start.get("y"),
        "success": event.get("result") == "SUCCESS",
        "pressed": None if event.get("pressure") is None else event["pressure"] > 0,
    } | ACTIONS.get(words[0], {})
    if row["type"] in ("pass", "carry"):
        row |= {"end_x": end.get("x"), "end_y": end.get("y"), "duration": event.get("duration")}
    if row["type"] == "pass":
        row |= {"kind": first_of(PASS_KINDS, words), "high": not IN_THE_AIR.isdisjoint(words)}
        row["recipient_id"] = _id(receiver.get("playerId")) if receiver.get("type") == "TEAMMATE" else None
    return row


def _shot(event: Record, next_action: str | None) -> Record:
    shot = event.get("shot") or {}
    target = shot.get("targetPoint") or {}
    if event["result"] == "SUCCESS":
        outcome = "goal"
    elif shot.get("woodwork"):
        outcome = "post"
    elif next_action == "BLOCK":
        outcome = "blocked"
    elif target and abs(target["y"]) < pitch.GOAL_WIDTH / 2 and target["z"] < pitch.GOAL_HEIGHT:
        outcome = "saved"
    else:
        outcome = "off_target"
    placement = {"goal_y": target.get("y"), "goal_z": target.get("z")}
    return placement | {"type": "shot", "goal": outcome == "goal", "shot_outcome": outcome}


def _with_opponents(row: Record, event: Record, opponent: str | None) -> Iterator[Record]:
    """A duel is recorded on the winner's action alone, and a foul on the offender."""
    moment = {name: row[name] for name in ("source", "period", "seconds")}
    here = moment | {name: row[name] for name in ("team_id", "player_id", "x", "y")}
    # The centre spot is the origin, so the other team's view of a place is its negative.
    across = moment | {"team_id": opponent} | {axis: row[axis] and -row[axis] for axis in "xy"}
    duel, event_id = event.get("duel"), row["event_id"]
    if duel and row["type"] == "duel":
        yield row
        lost = {"event_id": f"{event_id}-lost", "player_id": _id(duel.get("playerId")), "success": False}
        yield across | lost | {"type": "duel", "kind": "take_on"}
        return
    if duel:
        regained = event["actionType"] == "LOOSE_BALL_REGAIN"
        if duel.get("duelType") == "AERIAL_DUEL":
            winner = loser = "aerial"
        else:
            winner, loser = ("loose_ball", "loose_ball") if regained else ("take_on", "tackle")
        contest = {"type": "duel", "minor": not regained}
        yield here | contest | {"event_id": f"{event_id}-won", "kind": winner, "success": True}
        lost = {"event_id": f"{event_id}-lost", "player_id": _id(duel.get("playerId")), "success": False}
        yield across | contest | lost | {"kind": loser}
    yield row
    if fouled := _id(event.get("fouledPlayerId")):
        yield across | {"event_id": f"{event_id}-won", "type": "foul_won", "player_id": fouled}
    if presser := _id(event.get("pressingPlayerId")):
        yield across | {"event_id": f"{event_id}-pressure", "type": "pressure", "player_id": presser}
