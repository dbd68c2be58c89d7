"""Impect's events with their line-ups and, where they are there, the lists that name its squads and players."""

from typing import Any

lazy from kloppy import impect
lazy from kloppy.infra.serializers.event.impect.helpers import parse_timestamp
lazy from kloppy.infra.serializers.event.impect.specification import EVENT_TYPE

from analytics.football import pitch
from analytics.readers.feeds.census import Entry, take_census
from analytics.readers.feeds.conversion import convert_dataset
from analytics.readers.feeds.documents import Record, as_stream, parse_json
from analytics.readers.feeds.events import Grid
from analytics.readers.feeds.match import Match, day
from analytics.readers.feeds.pairing import Identity, id_set
from analytics.readers.feeds.reader import FeedReader, Kind
from analytics.readers.markings import linear

GRID = Grid(linear((-pitch.HALFWAY, pitch.HALFWAY), (pitch.MIDDLE, -pitch.MIDDLE)))
SQUADS = {"home": "squadHome", "away": "squadAway"}
NEEDLESS = ("RECEPTION", "GOAL", "NO_VIDEO", "OUT", "REFEREE_INTERCEPTION")  # A goal is told by its shot too.
BENCH = "BANK"
TYPES = {"BLOCK": "touch", "OFFSIDE": "offside", "FINAL_WHISTLE": "whistle"}
SHOT_RESTARTS = {"PENALTY_KICK": "penalty", "PENALTY": "penalty", "CORNER": "corner"}
SHOT_RESTARTS |= {"FREE_KICK": "free_kick", "DIRECT_FREE_KICK": "free_kick"}
BODY_PARTS = {"FOOT_LEFT": "left_foot", "FOOT_RIGHT": "right_foot", "HEAD": "head", "BODY": "head"}
PASS_KINDS = {"LOW_CROSS": "cross", "HIGH_CROSS": "cross", "HAND": "hand", "HEAD": "head"}
IN_THE_AIR = {"HIGH_CROSS", "DIAGONAL_PASS", "CHIPPED_PASS", "SHORT_AERIAL_PASS", "FOOT_HIGH"}
FEET = {"LEFT": "left", "RIGHT": "right", "BOTH": "both"}


def _convert(files: dict[str, Any]) -> Match:
    sheet = files["lineups"]
    fixture = _fixture(sheet)
    changes: list[Record] = []
    people: dict[str, Record] = {}
    for side, key in SQUADS.items():
        squad = sheet[key]
        fixture[f"{side}_team"] = files.get("squads", {}).get(str(squad["id"]), {}).get("name")
        listed = id_set(player["id"] for player in squad["players"]) & files.get("players", {}).keys()
        people |= {player: _person(files["players"][player]) for player in sorted(listed)}
        changes += _changes(squad)
        squad |= {"substitutions": [], "startingFormation": ""}
    census = take_census(files["events"], "id", _describe)
    _prepare(files["events"])
    dataset = impect.load(as_stream(files["events"]), as_stream(sheet), coordinates="impect")
    return convert_dataset(dataset, census, _amend, GRID, fixture, changes, people)


def _fixture(sheet: Record) -> Record:
    teams = {f"{side}_team_id": str(sheet[key]["id"]) for side, key in SQUADS.items()}
    return teams | {
        "match_id": str(sheet["id"]),
        "season_id": sheet.get("iterationId"),
        "date": day(sheet.get("dateTime")),
    }


def _describe(event: Record) -> Entry:
    kind = str(event.get("actionType"))
    scores = kind == "OWN_GOAL" or (bool(event.get("shot")) and event.get("result") == "SUCCESS")
    return Entry(kind, goal=scores, needless=kind in NEEDLESS)


def _person(listed: Record) -> Record:
    full_name = " ".join(filter(None, (listed.get("firstname"), listed.get("lastname"))))
    return {
        "player": listed.get("commonname") or full_name or None,
        "full_name": full_name or None,
        "birth_date": day(listed.get("birthdate")),
        "foot": FEET.get(listed.get("leg", "")),
    }


def _changes(squad: Record) -> list[Record]:
    """Moves to and from the bench. kloppy loses a substitute who does not come on as another goes off."""
    rows = []
    for move in squad["substitutions"]:
        if BENCH in (move["fromPosition"], move["toPosition"]):
            time, period = parse_timestamp(move["gameTime"]["gameTime"])
            who = {"team_id": str(squad["id"]), "player_id": str(move["playerId"])}
            change = "off" if move["toPosition"] == BENCH else "on"
            rows.append(who | {"type": change, "period": period, "seconds": time.total_seconds()})
    return rows


def _prepare(events: list[Record]) -> None:
    """kloppy stops at a word that it does not know, and misses penalties, so the words are put by for `_amend`."""
    for event in events:
        words = [str(event.get(name)) for name in ("actionType", "action", "bodyPartExtended", "bodyPart")]
        event |= {"words": words, "action": None, "bodyPartExtended": "FOOT"}
        if event.get("shot") or words[0] == "PENALTY_KICK":
            result = "SUCCESS" if event["result"] == "SUCCESS" else "FAIL"
            event |= {"actionType": "SHOT", "shot": {"targetPoint": None}, "result": result}
        elif words[0] not in EVENT_TYPE.__members__:
            event["actionType"] = "NO_VIDEO"


def _amend(row: Record, event: Any) -> list[Record]:
    raw = event.raw_event
    words = raw["words"]

    def meaning(names: dict[str, str]) -> str | None:
        return next((names[word] for word in words if word in names), None)

    row |= {"type": TYPES.get(words[0], row["type"]), "body_part": meaning(BODY_PARTS), "assist": False}
    row["source"] = str(raw["id"])
    row["interception"] |= words[0] == "BLOCK"
    if raw["actionType"] == "SHOT":
        row |= {"goal": raw["result"] == "SUCCESS", "restart": meaning(SHOT_RESTARTS)}
    elif row["type"] == "pass":
        row |= {"kind": meaning(PASS_KINDS), "high": not IN_THE_AIR.isdisjoint(words)}
    elif row["type"] == "duel" and not row["success"] and row["x"] is not None:  # kloppy gives the winner's view.
        row |= {"x": -row["x"], "y": -row["y"], "kind": "take_on" if row["kind"] == "tackle" else row["kind"]}
    return [row]


def _identify_events(events: list[Record]) -> Identity:
    players = id_set(event["player"]["id"] for event in events if event.get("player"))
    return Identity(None, id_set(event.get("squadId") for event in events), players)


def _identify_lineups(sheet: Record) -> Identity:
    squads = [sheet[key] for key in SQUADS.values()]
    played = (entry["playerId"] for squad in squads for entry in squad["startingPositions"] + squad["substitutions"])
    return Identity(str(sheet["id"]), id_set(squad["id"] for squad in squads), id_set(played))


READER = FeedReader(
    "impect",
    {
        "lineups": Kind("Impect line-up file", rb'"squadHome"\s*:', parse_json, _identify_lineups, fixture=_fixture),
        "events": Kind(
            "Impect event file", rb'"adjCoordinates"\s*:', parse_json, _identify_events, _convert, "lineups"
        ),
        "players": Kind("Impect player list", rb'"commonname"\s*:', parse_json, person=_person),
        "squads": Kind("Impect squad list", rb'"type"\s*:\s*"(CLUB|NATIONAL_TEAM)".*"access"\s*:', parse_json),
    },
)
