"""Opta's F24 with its F7, and Stats Perform's MA3 with its MA1, which hold the same events under other names."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

lazy from kloppy import opta, statsperform

from analytics.files.text import as_utf8
from analytics.readers.clock import period_starts
from analytics.readers.feeds.census import Entry, take_census
from analytics.readers.feeds.conversion import convert_dataset
from analytics.readers.feeds.documents import Record, as_stream, parse_json, parse_xml, records
from analytics.readers.feeds.events import Grid
from analytics.readers.feeds.match import Match, day
from analytics.readers.feeds.pairing import Identity, id_set
from analytics.readers.feeds.reader import FeedReader, Kind
from analytics.readers.markings import Markings
from analytics.readers.roles import role_of
from analytics.wording import listed

# Opta's values at each marking, as in mplsoccer's `opta_dims`. Its y rises to the left, and Wyscout's to the right.
GRID = Grid(Markings((0, 5.8, 11.5, 17, 83, 88.5, 94.2, 100), (100, 78.9, 63.2, 54.8, 45.2, 36.8, 21.1, 0)))


class Fields(NamedTuple):
    """What a feed calls the parts of an event."""

    type: str
    period: str
    minute: str
    second: str
    team: str
    player: str


F24_FIELDS = Fields("type_id", "period_id", "min", "sec", "team_id", "player_id")
MA3_FIELDS = Fields("typeId", "periodId", "timeMin", "timeSec", "contestantId", "playerId")

PASS, OFFSIDE_PASS, SAVE, GOAL, FORMATION_CHANGE, DELETED = 1, 2, 10, 16, 40, 43
SHOTS = (13, 14, 15, GOAL)
OUTFIELD_BLOCK, KEEPERS_THROW, END_X, END_Y = 94, 123, 140, 141  # Qualifiers.
# kloppy loses a substitute who does not directly follow the player replaced. 20 and 21 are leaving, and coming back.
READ_HERE = {18: "off", 19: "on", 20: "off", 21: "on", 30: "whistle"}
NEEDLESS = {32: "period start", 34: "team set-up", 37: "collection end", FORMATION_CHANGE: "formation change"}
NEEDLESS |= {DELETED: "deleted event"}
# Names for the report. Two teams record each foul, corner and ball out, and one record is enough.
OFTEN_UNUSED = {4: "foul won", 5: "ball out", 6: "corner awarded", 17: "yellow card", 24: "conditions"}
OFTEN_UNUSED |= {27: "delay start", 28: "delay end", 30: "period end", 55: "offside provoked"}
OUTSIDE_PLAY = (14, 16)  # The periods after and before the match.
AMENDMENTS: dict[int, Record] = {
    45: {"type": "duel", "kind": "tackle"},  # Dribbled past.
    50: {"type": "duel", "kind": "take_on"},  # Dispossessed.
    59: {"type": "keeper_rush"},
    61: {"type": "touch"},
}
ANY_FORMATION = "442"  # Formations are not used, and kloppy refuses those that it does not know.
STAMP_ERROR = 5.0  # Seconds. A time stamp further than this from the match clock is that of a later correction.
SAME_CHANGE = 180.0  # Seconds between the sheet's and the events' times for one substitution.
SIDES = ("home", "away")


class Change(NamedTuple):
    """A substitution as the sheet gives it."""

    team_id: str
    off: str
    on: str
    period: int
    seconds: int  # Since the first kick-off.


def _f7_fixture(feed: Element) -> Record:
    sheet = next(feed.iter("SoccerDocument"))
    fixture: Record = {
        "match_id": _identify_f7(feed).match_id,
        "competition": sheet.findtext("Competition/Name"),
        "competition_id": next(records(sheet, "Competition"), {}).get("uID", "").lstrip("c"),
        "season_id": sheet.findtext("Competition/Stat[@Type='season_id']"),
        "season": sheet.findtext("Competition/Stat[@Type='season_name']"),
        "date": day(sheet.findtext("MatchData/MatchInfo/Date")),
    }
    names = {team.get("uID"): team.findtext("Name") for team in sheet.iter("Team")}
    for team in records(sheet, "TeamData"):
        side, score = team["Side"].lower(), team.get("Score", "")
        fixture[f"{side}_team_id"] = team["TeamRef"].lstrip("t")
        fixture[f"{side}_team"] = names.get(team["TeamRef"])
        fixture[f"{side}_goals"] = int(score) if score.isdecimal() else None
    return fixture


def _f7_changes(sheet: Element) -> Iterator[Change]:
    for team in sheet.iter("TeamData"):
        for change in records(team, "Substitution"):
            with suppress(KeyError, ValueError):  # The events come first, so an incomplete entry is no fault.
                minute = int(change["Min"]) if "Min" in change else int(change["Time"]) - 1
                players = change.get("SubOff", "").lstrip("p"), change.get("SubOn", "").lstrip("p")
                seconds = minute * 60 + int(change.get("Sec", 0))
                yield Change(team.attrib["TeamRef"].lstrip("t"), *players, int(change["Period"]), seconds)


def _convert_f24(files: dict[str, Any]) -> Match:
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
    fixture = _f7_fixture(files["f7"])
    made_up = "-".join([*sorted(_identify_f7(files["f7"]).teams), str(fixture["date"])])
    fixture["match_id"] = fixture["match_id"] or game.get("id") or made_up

    def load() -> Any:
        return opta.load(as_stream(files["f7"]), as_stream(files["f24"]), coordinates="opta")

    return _convert(list(records(files["f24"], "Event")), F24_FIELDS, load, fixture, people, _f7_changes(sheet))


def _ma1_fixture(sheet: Any) -> Record:
    info, calendar = next(records(sheet, "matchInfo")), next(records(sheet, "tournamentCalendar"), {})
    score, competition = next(records(sheet, "total"), {}), next(records(sheet, "competition"), {})
    fixture = {
        "match_id": str(info["id"]),
        "competition": competition.get("name"),
        "competition_id": competition.get("id"),
        "season_id": calendar.get("id"),
        "season": sheet.findtext(".//tournamentCalendar") if isinstance(sheet, Element) else calendar.get("name"),
        "date": day(info.get("localDate") or info.get("date")),
        **{f"{side}_goals": int(goals) for side, goals in score.items() if side in SIDES},
    }
    for team in records(sheet, "contestant"):
        fixture |= {f"{team['position']}_team_id": str(team["id"]), f"{team['position']}_team": team.get("name")}
    return fixture


def _ma1_changes(sheet: Any) -> Iterator[Change]:
    for change in records(sheet, "substitute"):
        with suppress(KeyError, ValueError, TypeError):  # The events come first, so an incomplete entry is no fault.
            minute, second = str(change.get("timeMinSec") or f"{int(change['timeMin']) - 1}:0").split(":")
            players = change.get("playerOffId", ""), change.get("playerOnId", "")
            yield Change(change["contestantId"], *players, int(change["periodId"]), int(minute) * 60 + int(second))


def _convert_ma3(files: dict[str, Any]) -> Match:
    sheet, events = files["ma1"], list(records(files["ma3"], "event"))
    people = {
        player["playerId"]: {"role": role_of(player.get("subPosition") or player.get("position"))}
        for player in records(sheet, "player")
    }
    for team in records(sheet, "lineUp"):
        team["formationUsed"] = ANY_FORMATION
    if not isinstance(files["ma3"], Element):
        for event in events:
            event.setdefault("qualifier", [])

    def load() -> Any:
        return statsperform.load_event(as_stream(sheet), as_stream(files["ma3"]), coordinates="opta")

    return _convert(events, MA3_FIELDS, load, _ma1_fixture(sheet), people, _ma1_changes(sheet))


def _convert(
    events: list[Record],
    fields: Fields,
    load: Callable[[], Any],
    fixture: Record,
    people: dict[str, Record],
    changes: Iterable[Change],
) -> Match:
    """`load` has kloppy read the feed, once its `events` have been prepared in place."""

    def describe(event: Record) -> Entry:
        code = int(event[fields.type])
        outside_play = int(event[fields.period]) in OUTSIDE_PLAY and code not in SHOTS
        return Entry(
            (NEEDLESS | OFTEN_UNUSED).get(code, f"type {code}"), code == GOAL, code in NEEDLESS or outside_play
        )

    census = take_census(events, "id", describe)
    in_play = (event for event in events if int(event[fields.type]) not in (DELETED, FORMATION_CHANGE))
    starts = period_starts((int(event[fields.period]), int(event[fields.minute])) for event in in_play)
    clock, extra = _take_clock(events, fields, starts)
    missing = _missing_changes(list(changes), extra, starts)
    match = convert_dataset(load(), census, partial(_amend, clock), GRID, fixture, [*extra, *missing], people)
    if missing:
        players = listed(sorted({row["player_id"] for row in missing}))
        match.doubts.append(f"the events lack a substitution, so the sheet's time is used for player {players}")
    return match


def _take_clock(events: list[Record], fields: Fields, starts: dict[int, int]) -> tuple[dict[str, Record], list[Record]]:
    """Each event's time and player by its id, and the rows that are read here.

    kloppy is left one long first half, because it drops any period that the sheet does not list.
    """
    clock, extra = {}, []
    for event in events:
        code, period = int(event[fields.type]), int(event[fields.period])
        as_given = type(event[fields.period])  # Text in XML, and a number in JSON.
        if code in (FORMATION_CHANGE, DELETED) or (period not in starts and code != GOAL):
            event[fields.type] = as_given(DELETED)
            continue
        seconds = (int(event[fields.minute]) - starts.get(period, 0)) * 60 + int(event[fields.second])
        row: Record = {"period": period if period in starts else None, "seconds": seconds, "order": seconds}
        row |= {"player_id": event.get(fields.player), "source": str(event["id"])}
        clock[str(event["id"])] = row
        if code in READ_HERE:
            extra.append(row | {"type": READ_HERE[code], "team_id": event[fields.team]})
        if code in SHOTS and (event.get("x") in (None, "") or event.get("y") in (None, "")):
            event["x"] = event["y"] = as_given(0)  # Opta's "nowhere".
        event[fields.period], event[fields.type] = as_given(1), as_given(DELETED if code in READ_HERE else code)
    return clock, extra


def _missing_changes(changes: list[Change], rows: list[Record], starts: dict[int, int]) -> list[Record]:
    """Rows for the sheet's substitutions, or halves of them, that the events lack."""
    missing = []
    for what in ("off", "on"):
        told = Counter(row["player_id"] for row in rows if row["type"] == what)
        given = Counter(getattr(change, what) for change in changes)
        for change in changes:
            player = getattr(change, what)
            if not player or change.period not in starts or told[player] >= given[player]:
                continue
            seconds = change.seconds - starts[change.period] * 60
            row = {"type": what, "player_id": player, "period": change.period}
            if not any(
                row.items() <= other.items() and abs(other["seconds"] - seconds) <= SAME_CHANGE for other in rows
            ):
                missing.append(row | {"team_id": change.team_id, "seconds": seconds})
    return missing


def _amend(clock: dict[str, Record], row: Record, event: Any) -> list[Record]:
    raw, stamped = event.raw_event, row["seconds"]
    row = row | clock[row["event_id"]] | AMENDMENTS.get(raw.type_id, {})
    row["stamp"] = raw.timestamp.timestamp()
    if abs(stamped - row["seconds"]) <= STAMP_ERROR:
        row["seconds"] = stamped
    if row["own_goal"]:  # kloppy moves it to the other end, and leaves it with the team that conceded.
        row |= {"x": raw.x, "y": raw.y}
    if raw.type_id in SHOTS and raw.x == raw.y == 0:
        row |= {"x": None, "y": None}
    if raw.type_id == PASS:  # kloppy completes a deflected pass, and moves its end.
        end_x, end_y = (float(raw.qualifiers[key]) if raw.qualifiers.get(key) else None for key in (END_X, END_Y))
        row |= {"success": bool(raw.outcome), "end_x": end_x, "end_y": end_y}
        if KEEPERS_THROW in raw.qualifiers:
            row["kind"] = "hand"
    if raw.type_id == SAVE and OUTFIELD_BLOCK in raw.qualifiers:
        row |= {"type": "touch", "interception": True}
    if raw.type_id == OFFSIDE_PASS:
        flagged = {name: row[name] for name in ("event_id", "period", "seconds", "order", "stamp", "team_id", "source")}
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
        "f7": Kind("Opta F7 match results file", rb"<SoccerFeed\b", parse_xml, _identify_f7, fixture=_f7_fixture),
        "ma3": Kind(
            "Stats Perform MA3 event file",
            rb'<matchInfo\b.*\btypeId\b|"(typeId|qualifierId)"\s*:',
            _parse_ma,
            _identify_ma,
            _convert_ma3,
            "ma1",
        ),
        "ma1": Kind(
            "Stats Perform MA1 line-up file",
            rb'<matchInfo\b|"(matchInfo|liveData)"\s*:',
            _parse_ma,
            _identify_ma,
            fixture=_ma1_fixture,
        ),
    },
)
