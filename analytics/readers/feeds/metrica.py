"""Metrica Sports' JSON events with their EPTS metadata. Neither names the match, nor says who started."""

import re
from collections import Counter
from typing import Any
from xml.etree.ElementTree import Element

lazy from kloppy import metrica

from analytics.readers.feeds.census import Entry, take_census
from analytics.readers.feeds.conversion import by_opponent, convert_dataset
from analytics.readers.feeds.documents import Record, as_stream, first_of, parse_json, parse_xml, records
from analytics.readers.feeds.events import Grid
from analytics.readers.feeds.match import Match, day
from analytics.readers.feeds.pairing import Identity, id_set
from analytics.readers.feeds.reader import FeedReader, Kind
from analytics.readers.markings import linear

GRID = Grid(linear((0, 1), (0, 1)), fixed=True)
SCORES = {"home_goals": ".//LocalTeamScore", "away_goals": ".//VisitingTeamScore"}
ANY_OUTCOME = {"id": 29}  # kloppy stops at a shot whose outcome it does not know.
DUEL_KINDS = {"AERIAL": "aerial", "DRIBBLE": "dribble", "TACKLE": "tackle"}
PASS_KINDS = {"CROSS": "cross", "HEAD": "head"}
SHOT_OUTCOMES = {"GOAL": "goal", "BLOCKED": "blocked", "WOODWORK": "post", "SAVED": "saved"}
CARDS = {"SECOND YELLOW": "second_yellow", "RED": "red", "YELLOW": "yellow"}
RECORDED = (
    "shots passes recipients carries tackles aerials interceptions recoveries blocks clearances fouls fouls_won cards "
    "saves shot_outcomes"
)
# kloppy takes every lost ball for a pass.
NOT_PASSES = {"CLEARANCE": "clearance", "HAND BALL": "foul", "THEFT": "touch", "FORCED": "touch", "END HALF": "touch"}


def _convert(files: dict[str, Any]) -> Match:
    sheet, events = files["metadata"], files["events"]["data"]
    fixture: Record = {"match_id": _identify_metadata(sheet).match_id, "date": day(sheet.findtext(".//Session/Start"))}
    for name, path in SCORES.items():
        fixture[name] = int(goals) if (goals := sheet.findtext(path, "").strip()).isdecimal() else None
    census = take_census(events, "index", _describe)
    _prepare(events)
    dataset = metrica.load_event(as_stream(files["events"]), as_stream(sheet), coordinates="metrica")
    for team in dataset.metadata.teams:
        team.players = []  # kloppy has them all start.
    people = {str(event["from"]["id"]): {"player": event["from"].get("name")} for event in events}
    return convert_dataset(dataset, census, _amend, GRID, fixture | {"recorded": RECORDED}, [], people)


def _subtypes(event: Record) -> list[Record]:
    return list(records(event, "subtypes")) if event["subtypes"] else []


def _describe(event: Record) -> Entry:
    kind = event["type"]["name"]
    scores = kind == "SHOT" and any(subtype["name"] == "GOAL" for subtype in _subtypes(event))
    return Entry(str(kind), goal=scores, needless=kind == "SET PIECE")  # The next event is marked with it.


def _prepare(events: list[Record]) -> None:
    """Time each period from its first event. kloppy is left one long half, as the metadata may cover just a clip."""
    kick_offs: dict[int, float] = {}
    yellow_cards: Counter[str] = Counter()
    for event in events:
        subtypes = _subtypes(event)
        tags = [event["type"]["name"], *(subtype["name"] for subtype in subtypes)]
        yellow_cards[event["from"]["id"]] += "YELLOW" in tags
        if "YELLOW" in tags and yellow_cards[event["from"]["id"]] == 2:
            tags.append("SECOND YELLOW")
        seconds = event["start"]["time"] - kick_offs.setdefault(event["period"], event["start"]["time"])
        event |= {"tags": tags, "clock": {"period": event["period"], "seconds": seconds}, "period": 1}
        if "SHOT" in tags:
            event["subtypes"] = [*subtypes, ANY_OUTCOME]


def _amend(row: Record, event: Any) -> list[Record]:
    raw = event.raw_event
    tags = set(raw["tags"])
    row |= raw["clock"] | {"player_id": str(raw["from"]["id"]), "interception": {"RECOVERY", "INTERCEPTION"} <= tags}
    row["source"] = str(raw["index"])
    if row["type"] == "out":
        row |= {"player_id": None, "seconds": row["seconds"] + raw["end"]["time"] - raw["start"]["time"]}
    elif row["type"] == "pass":
        row |= {
            "type": first_of(NOT_PASSES, tags) or "pass",
            "kind": first_of(PASS_KINDS, tags),
            "through": "THROUGH BALL" in tags,
            "own_goal": "GOAL" in tags,
            "recipient_id": str(raw["to"]["id"]) if "PASS" in tags and raw.get("to") else None,
            **{f"end_{axis}": raw["end"][axis] for axis in "xy"},
        }
    elif row["type"] == "shot":
        row |= {"goal": "GOAL" in tags, "shot_outcome": first_of(SHOT_OUTCOMES, tags) or "off_target"}
    elif row["type"] == "foul":  # The record is that of the player who was fouled.
        foul = by_opponent(row, event, "foul", None) | {"event_id": row["event_id"]}
        return [foul, row | {"type": "foul_won"}]
    elif "CHALLENGE" in tags:
        row |= {"type": "duel", "kind": first_of(DUEL_KINDS, tags) or "loose_ball", "success": "WON" in tags}
    elif "SAVED" in tags:
        row |= {"type": "save", "kind": None, "success": True}
    elif "BLOCKED" in tags:
        row["kind"] = "block"
    elif row["interception"]:
        row["kind"] = None
    elif card := first_of(CARDS, tags):
        row |= {"type": "card", "card": card}
    return [row]


def _identify_events(feed: Record) -> Identity:
    return Identity(None, id_set(event["team"]["id"] for event in feed["data"]))


def _identify_metadata(sheet: Element) -> Identity:
    teams = [team["id"] for team in records(sheet, "Team")]
    start = re.sub(r"\D", "", sheet.findtext(".//Session/Start", ""))[:12]  # To the minute.
    return Identity("-".join([*teams, start]), id_set(teams))


READER = FeedReader(
    "metrica",
    {
        "metadata": Kind("Metrica EPTS metadata file", rb"<ProviderName>\s*Metrica", parse_xml, _identify_metadata),
        "events": Kind(
            "Metrica event file", rb'"subtypes"\s*:.*"frame"\s*:', parse_json, _identify_events, _convert, "metadata"
        ),
    },
)
