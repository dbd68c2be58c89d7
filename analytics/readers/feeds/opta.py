"""Opta's F24 with its F7, and Stats Perform's MA3 with its MA1, which hold the same events under other names."""

from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from analytics.football.schema import PERIOD_START_MINUTE
from analytics.readers.feeds.conversion import convert_dataset
from analytics.readers.feeds.documents import Record, as_stream, parse_json, parse_xml, records
from analytics.readers.feeds.events import Grid
from analytics.readers.feeds.match import Match, day
from analytics.readers.feeds.pairing import Identity, id_set
from analytics.readers.feeds.reader import FeedReader, Kind
from analytics.readers.markings import Markings
from analytics.readers.roles import role_of
from analytics.readers.text import as_utf8

# Opta's values at each marking, as in mplsoccer's `opta_dims`. Its y rises to the left, and Wyscout's to the right.
GRID = Grid(Markings((0, 5.8, 11.5, 17, 83, 88.5, 94.2, 100), (100, 78.9, 63.2, 54.8, 45.2, 36.8, 21.1, 0)))
F24_FIELDS = ("type_id", "period_id", "min", "sec", "team_id", "player_id")
MA3_FIELDS = ("typeId", "periodId", "timeMin", "timeSec", "contestantId", "playerId")

OFFSIDE_PASS, SAVE, FORMATION_CHANGE, DELETED = 2, 10, 40, 43
OUTFIELD_BLOCK = 94  # A qualifier of a save.
READ_HERE = {18: "off", 19: "on", 30: "whistle"}  # kloppy loses a substitute unless he directly follows his man.
AMENDMENTS: dict[int, Record] = {
    45: {"type": "duel", "kind": "tackle"},  # Dribbled past.
    50: {"type": "duel", "kind": "take_on"},  # Dispossessed.
    59: {"type": "keeper_rush"},
    61: {"type": "touch"},
}
ANY_FORMATION = "442"  # Formations are not used, and kloppy refuses those that it does not know.
STAMP_ERROR = 5.0  # Seconds. A time stamp further than this from the match clock is that of a later correction.


def _convert_f24(files: dict[str, Any]) -> Match:
    from kloppy import opta

    sheet, game = files["f7"].find("SoccerDocument"), next(records(files["f24"], "Game"))
    people: dict[str, Record] = {
        player["PlayerRef"].lstrip("p"): {"role": role_of(player.get("SubPosition") or player.get("Position"))}
        for player in records(sheet, "MatchPlayer")
    }
    for player in sheet.iter("Player"):
        people.setdefault(player.attrib["uID"].lstrip("p"), {})["player"] = player.findtext("PersonName/Known")
    for team in records(sheet, "TeamData"):
        team["Formation"] = ANY_FORMATION
    for player in records(sheet, "MatchPlayer"):
        player |= {"Formation_Place": "0", "ShirtNumber": "0"}  # kloppy needs both, and lesser feeds lack them.
    date, identity = day(sheet.findtext("MatchData/MatchInfo/Date")), _identify_f7(files["f7"])
    fixture = {
        "match_id": identity.match_id or game.get("id") or "-".join([*sorted(identity.teams), str(date)]),
        "competition": sheet.findtext("Competition/Name"),
        "season_id": sheet.findtext("Competition/Stat[@Type='season_id']"),
        "season": sheet.findtext("Competition/Stat[@Type='season_name']"),
        "date": date,
    }
    clock, extra = _take_clock(list(records(files["f24"], "Event")), F24_FIELDS)
    dataset = opta.load(as_stream(files["f7"]), as_stream(files["f24"]), coordinates="opta")
    return convert_dataset(dataset, partial(_amend, clock), GRID, fixture, extra, people)


def _convert_ma3(files: dict[str, Any]) -> Match:
    from kloppy import statsperform

    sheet, events = files["ma1"], list(records(files["ma3"], "event"))
    info, calendar = next(records(sheet, "matchInfo")), next(records(sheet, "tournamentCalendar"), {})
    score = next(records(sheet, "total"), {})
    fixture = {
        "match_id": str(info["id"]),
        "competition": next(records(sheet, "competition"), {}).get("name"),
        "season_id": calendar.get("id"),
        "season": sheet.findtext(".//tournamentCalendar") if isinstance(sheet, Element) else calendar.get("name"),
        "date": day(info.get("localDate") or info.get("date")),
        **{f"{side}_goals": int(goals) for side, goals in score.items() if side in ("home", "away")},
    }
    people = {
        player["playerId"]: {"role": role_of(player.get("subPosition") or player.get("position"))}
        for player in records(sheet, "player")
    }
    for team in records(sheet, "lineUp"):
        team["formationUsed"] = ANY_FORMATION
    if not isinstance(files["ma3"], Element):
        for event in events:
            event.setdefault("qualifier", [])
    clock, extra = _take_clock(events, MA3_FIELDS)
    dataset = statsperform.load_event(as_stream(sheet), as_stream(files["ma3"]), coordinates="opta")
    return convert_dataset(dataset, partial(_amend, clock), GRID, fixture, extra, people)


def _take_clock(events: list[Record], fields: tuple[str, ...]) -> tuple[dict[str, Record], list[Record]]:
    """Each event's time and player by its id, and the rows that are read here.

    kloppy is left one long first half, because it drops any period that the sheet does not list.
    """
    type_id, period_id, minute, second, team, player = fields
    clock, extra = {}, []
    for event in events:
        code, period = int(event[type_id]), int(event[period_id])
        if period not in PERIOD_START_MINUTE or code == FORMATION_CHANGE:
            event[type_id] = str(DELETED) if isinstance(event[type_id], str) else DELETED
            continue
        seconds = (int(event[minute]) - PERIOD_START_MINUTE[period]) * 60 + int(event[second])
        row = {"period": period, "seconds": seconds, "order": seconds, "player_id": event.get(player)}
        clock[str(event["id"])] = row
        if code in READ_HERE:
            extra.append(row | {"type": READ_HERE[code], "team_id": event[team]})
        as_given = type(event[period_id])  # Text in XML, and a number in JSON.
        event[period_id], event[type_id] = as_given(1), as_given(DELETED if code in READ_HERE else code)
    return clock, extra


def _amend(clock: dict[str, Record], row: Record, event: Any) -> list[Record]:
    raw, stamped = event.raw_event, row["seconds"]
    row = row | clock[row["event_id"]] | AMENDMENTS.get(raw.type_id, {})
    if abs(stamped - row["seconds"]) <= STAMP_ERROR:
        row["seconds"] = stamped
    if row["own_goal"]:  # kloppy moves it to the other end, and leaves it with the team that conceded.
        row |= {"x": raw.x, "y": raw.y}
    if raw.type_id == SAVE and OUTFIELD_BLOCK in raw.qualifiers:
        row |= {"type": "touch", "interception": True}
    if raw.type_id == OFFSIDE_PASS:
        flagged = {name: row[name] for name in ("event_id", "period", "seconds", "order", "team_id")}
        return [row, flagged | {"type": "offside", "x": row["end_x"], "y": row["end_y"]}]
    return [row]


def _identify_f24(feed: Element) -> Identity:
    events = list(records(feed, "Event"))
    teams, players = (id_set(event.get(name) for event in events) for name in F24_FIELDS[-2:])
    return Identity(next(records(feed, "Game")).get("id"), teams, players)


def _identify_f7(feed: Element) -> Identity:
    sheet = next(feed.iter("SoccerDocument"))  # A second leg's file goes on to repeat the first leg.
    return Identity(
        sheet.get("uID", "").lstrip("f") or None,
        id_set(team["TeamRef"].lstrip("t") for team in records(sheet, "TeamData")),
        id_set(player["PlayerRef"].lstrip("p") for player in records(sheet, "MatchPlayer")),
    )


def _identify_ma(feed: Any) -> Identity:
    return Identity(str(next(records(feed, "matchInfo"))["id"]))


def _parse_ma(content: bytes) -> Any:
    return parse_xml(content) if as_utf8(content).lstrip().startswith(b"<") else parse_json(content)


READER = FeedReader(
    "opta",
    {
        "f24": Kind("Opta F24 event file", rb"<Games\b.*<Game\b", parse_xml, _identify_f24, _convert_f24, "f7"),
        "f7": Kind("Opta F7 match results file", rb"<SoccerFeed\b", parse_xml, _identify_f7),
        "ma3": Kind(
            "Stats Perform MA3 event file",
            rb'<matchInfo\b.*\btypeId\b|"(typeId|qualifierId)"\s*:',
            _parse_ma,
            _identify_ma,
            _convert_ma3,
            "ma1",
        ),
        "ma1": Kind(
            "Stats Perform MA1 line-up file", rb'<matchInfo\b|"(matchInfo|liveData)"\s*:', _parse_ma, _identify_ma
        ),
    },
)
