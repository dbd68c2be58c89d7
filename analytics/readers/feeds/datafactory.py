"""DataFactory's match files."""

from functools import partial
from typing import Any

lazy from kloppy import datafactory

from analytics.football.schema import PERIOD_START_MINUTE, SHOOT_OUT
from analytics.readers.clock import period_starts
from analytics.readers.feeds.census import Census, Entry
from analytics.readers.feeds.conversion import by_opponent, convert_dataset
from analytics.readers.feeds.documents import Record, as_stream, parse_json
from analytics.readers.feeds.events import Grid
from analytics.readers.feeds.match import Match, day
from analytics.readers.feeds.pairing import Identity
from analytics.readers.feeds.reader import FeedReader, Kind
from analytics.readers.markings import linear

GRID = Grid(linear((-1, 1), (-1, 1)), fixed=True)
TYPES = {"clearances": "clearance", "offsides": "offside", "goalkick": "out"}  # A goal kick has no place.
ROLES = {1: "goalkeeper", 2: "defender", 3: "midfielder", 4: "forward"}
COACH = 5  # A coach is listed among the starters.

RECORDED = "shots passes recipients recoveries clearances fouls fouls_won cards shot_outcomes"

YELLOW_CARD, SECOND_YELLOW, RED_CARD, GOAL, OWN_GOAL, MISS, SHOOT_OUT_GOAL = 3, 4, 5, 9, 10, 33, 55
PERIOD_ENDS = {2, 17, 49, 51, 53}
# Only a goal is ever marked as a header (11) or a free kick (12), so either mark would give the outcome away.
SHOTS = {11: GOAL, 12: GOAL} | {code: code for code in (GOAL, OWN_GOAL, 13, 34, 35, 43, 44, 45)}


def _convert(files: dict[str, Any]) -> Match:
    feed = files["match"]
    match, incidents = feed["match"], feed["incidences"]
    fixture = {
        "match_id": _identify(feed).match_id,
        "competition": match.get("competition"),
        "season_id": match.get("competitionId"),
        "date": day(match["date"]),
        "recorded": RECORDED,
    }
    census = _census(incidents)
    times = (incident["t"] for group in incidents.values() for incident in (group or {}).values())
    starts = period_starts((time["half"], time["m"]) for time in times)
    extra = [_kick(key, kick) for key, kick in (incidents.pop("penaltyShootout", None) or {}).items()]
    # kloppy takes the periods in the file's order.
    statuses = sorted(incidents["status"].items(), key=lambda found: (found[1]["t"]["half"], _clock(found[1]["t"])))
    incidents["status"] = dict(statuses)
    extra += _whistles(list(incidents["status"].values()), starts)
    # kloppy stops at a shot or card whose type it does not know.
    for shot in incidents.get("shots", {}).values():
        shot["type"] = SHOTS.get(shot["type"], MISS)
    for group, code in (("yellowCards", YELLOW_CARD), ("redCards", RED_CARD)):
        for card in incidents.get(group, {}).values():
            card["type"] = SECOND_YELLOW if card["type"] == SECOND_YELLOW else code
    feed["players"] = {key: player for key, player in feed["players"].items() if player.get("posnId") != COACH}
    people = {key: {"role": ROLES.get(player.get("posnId"))} for key, player in feed["players"].items()}
    dataset = datafactory.load(as_stream(feed), coordinates="datafactory")
    return convert_dataset(dataset, census, partial(_amend, starts), GRID, fixture, extra, people)


def _census(incidents: Record) -> Census:
    """Goals are listed a second time, under the ids that they have among the shots. Other ids become distinct."""
    census: Census = {}
    for name, group in sorted(incidents.items(), key=lambda found: found[0] == "goals"):
        for key in list(group or {}):
            own = f"{key}-{name}" if key in census else key
            if name == "goals":
                lone = key not in incidents.get("shots", {}) and key not in (incidents.get("penaltyShootout") or {})
                if lone:
                    incidents.setdefault("shots", {})[own] = group[key]
                census[own] = Entry("goal listed again", goal=lone, needless=not lone)
            else:
                group[own] = group.pop(key)
                scores = name == "shots" and SHOTS.get(group[own].get("type")) in (GOAL, OWN_GOAL)
                census[own] = Entry(name, goal=scores, needless=name == "status")
    return census


def _clock(time: Record) -> float:
    return time["m"] * 60 + (time["s"] or 0)


def _kick(event_id: str, kick: Record) -> Record:
    return {
        "event_id": event_id,
        "source": event_id,
        "period": SHOOT_OUT,
        "seconds": _clock(kick["t"]),
        "team_id": str(kick["team"]),
        "player_id": str(kick["plyrId"]),
        "type": "shot",
        "goal": kick["type"] == SHOOT_OUT_GOAL,
    }


def _whistles(statuses: list[Record], starts: dict[int, int]) -> list[Record]:
    """The first end of each period: the end of the match may be given again after a shoot-out."""
    ends: dict[int, float] = {}
    for time in sorted((status["t"] for status in statuses if status["type"] in PERIOD_ENDS), key=_clock):
        ends.setdefault(time["half"], _clock(time) - starts.get(time["half"], 0) * 60)
    return [{"type": "whistle", "period": half, "seconds": end} for half, end in ends.items() if half != SHOOT_OUT]


def _amend(starts: dict[int, int], row: Record, event: Any) -> list[Record]:
    row["seconds"] += (PERIOD_START_MINUTE[row["period"]] - starts[row["period"]]) * 60  # After a short half.
    row["own_goal"] = row["type"] == "shot" and event.raw_event["type"] == OWN_GOAL
    if row["type"] == "out":  # kloppy puts it on the restart.
        return []
    if event.event_name == "nutmegs":
        return [row | {"type": "duel", "kind": "take_on", "success": True, "minor": True}]
    if row["type"] == "foul" and event.raw_event.get("recvId"):
        return [row, by_opponent(row, event, "foul_won", event.raw_event["recvId"])]
    return [row | {"type": TYPES.get(event.event_name, row["type"])}]


def _identify(feed: Record) -> Identity:
    return Identity(str(feed["match"]["matchId"]))


SIGNATURE = rb'"stadiumGMT"\s*:|"incidences"\s*:'
READER = FeedReader(
    "datafactory", {"match": Kind("DataFactory match file", SIGNATURE, parse_json, _identify, _convert)}
)
