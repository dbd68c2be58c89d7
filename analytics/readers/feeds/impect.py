"""Impect's events with their line-ups and, where they are there, the lists that name its squads and players."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from analytics.football import pitch
from analytics.readers.clock import period_starts
from analytics.readers.feeds.census import take_census
from analytics.readers.feeds.documents import Record, parse_json
from analytics.readers.feeds.events import Grid, event_table
from analytics.readers.feeds.impect_events import RECORDED, GameTime, describe, event_rows
from analytics.readers.feeds.lineups import lineups_from_changes
from analytics.readers.feeds.match import Match, day, full_name, people_table, whole_match
from analytics.readers.feeds.pairing import Identity, id_set
from analytics.readers.feeds.reader import FeedReader, Kind
from analytics.readers.markings import linear
from analytics.readers.roles import role_of
from analytics.readers.spells import KICK_OFF, Moment

GRID = Grid(linear((-pitch.HALFWAY, pitch.HALFWAY), (pitch.MIDDLE, -pitch.MIDDLE)))
SQUADS = {"home": "squadHome", "away": "squadAway"}
BENCH = "BANK"
FEET = {"LEFT": "left", "RIGHT": "right", "BOTH": "both"}
# Each position's slots on the left, in the centre and on the right.
SLOTS = {
    "GOALKEEPER": "GK GK GK",
    "LEFT_WINGBACK_DEFENDER": "LB LB LB",
    "RIGHT_WINGBACK_DEFENDER": "RB RB RB",
    "CENTRAL_DEFENDER": "LCB CB RCB",
    "DEFENSE_MIDFIELD": "LDM CDM RDM",
    "CENTRAL_MIDFIELD": "LCM CM RCM",
    "ATTACKING_MIDFIELD": "LAM CAM RAM",
    "LEFT_WINGER": "LW LW LW",
    "RIGHT_WINGER": "RW RW RW",
    "CENTER_FORWARD": "LCF ST RCF",
}


def _convert(files: dict[str, Any]) -> Match:
    sheet, events = files["lineups"], files["events"]
    fixture = _fixture(sheet) | {"recorded": RECORDED}
    census = take_census(events, "id", describe)
    starts = period_starts((event["periodId"], GameTime.of(event["gameTime"]).minute) for event in events)
    rows = event_rows(events, starts, [str(sheet[key]["id"]) for key in SQUADS.values()])
    starters = []
    people: dict[str, Record] = {}
    for side, key in SQUADS.items():
        squad = sheet[key]
        team_id = str(squad["id"])
        fixture[f"{side}_team"] = files.get("squads", {}).get(team_id, {}).get("name")
        roles = {str(entry["playerId"]): role_of(entry["position"].title()) for entry in squad["startingPositions"]}
        for player_id in sorted(id_set(player["id"] for player in squad["players"])):
            people[player_id] = _person(files.get("players", {}).get(player_id, {})) | {"role": roles.get(player_id)}
        starters += [(fixture["match_id"], team_id, player_id) for player_id in sorted(roles)]
        rows += (row | {"team_id": team_id} for row in (*_changes(squad, starts), *_shapes(squad, starts)))
    play = event_table(rows, census, fixture["match_id"], GRID)
    lineups = lineups_from_changes(sorted(starters), play.changes, play.events)
    return whole_match(fixture, play, lineups, people_table(people))


def _fixture(sheet: Record) -> Record:
    teams = {f"{side}_team_id": str(sheet[key]["id"]) for side, key in SQUADS.items()}
    return teams | {
        "match_id": str(sheet["id"]),
        "season_id": sheet.get("iterationId"),
        "date": day(sheet.get("dateTime")),
    }


def _person(listed: Record) -> Record:
    name = full_name(listed.get("firstname"), listed.get("lastname"))
    return {
        "player": listed.get("commonname") or name,
        "full_name": name,
        "birth_date": day(listed.get("birthdate")),
        "foot": FEET.get(listed.get("leg", "")),
    }


def _changes(squad: Record, starts: Mapping[int, int]) -> Iterator[Record]:
    """Moves to and from the bench."""
    for move in squad["substitutions"]:
        if BENCH in (move["fromPosition"], move["toPosition"]):
            period, seconds = GameTime.of(move["gameTime"]).moment(starts)
            change = "off" if move["toPosition"] == BENCH else "on"
            yield {"type": change, "player_id": str(move["playerId"]), "period": period, "seconds": seconds}


def _shapes(squad: Record, starts: Mapping[int, int]) -> Iterator[Record]:
    """The team's shape at the kick-off, and whenever a player moves or the formation changes."""
    slots = {str(entry["playerId"]): _slot(entry["position"], entry) for entry in squad["startingPositions"]}
    formation = squad.get("startingFormation")
    changes: list[tuple[Moment, Record]] = [(KICK_OFF, {})]
    changes += [(GameTime.of(move["gameTime"]).moment(starts), move) for move in squad["substitutions"]]
    changes += [(GameTime.of(change).moment(starts), change) for change in squad.get("formations") or ()]
    changes.sort(key=lambda change: change[0])
    for (period, seconds), together in groupby(changes, key=lambda change: change[0]):
        for _, change in together:
            formation = change.get("formation", formation)
            if "toPosition" in change:
                slots[str(change["playerId"])] = _slot(change["toPosition"], change)
        shape = {"type": "shape", "period": period, "seconds": seconds, "formation": formation}
        yield from (shape | {"player_id": player_id, "slot": slot} for player_id, slot in slots.items() if slot)


def _slot(position: str, entry: Record) -> str | None:
    if position not in SLOTS:
        return None
    left, centre, right = SLOTS[position].split()
    return {"LEFT": left, "RIGHT": right}.get(str(entry.get("positionSide")).removeprefix("CENTRE_"), centre)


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
