"""Stats Perform's MA3 events with their MA1 line-ups, in JSON or XML."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element

from analytics.files.text import as_utf8
from analytics.readers.feeds.documents import Record, parse_json, parse_xml, records
from analytics.readers.feeds.match import Match, day, full_name
from analytics.readers.feeds.opta.events import Event, read_event
from analytics.readers.feeds.opta.formations import BY_DIGITS, LineUp
from analytics.readers.feeds.opta.match import Change, MatchSheet, convert_match
from analytics.readers.feeds.pairing import Identity
from analytics.readers.feeds.reader import Kind
from analytics.readers.roles import role_of

KEYS = ("typeId", "periodId", "timeMin", "timeSec", "contestantId", "playerId")
SIDES = ("home", "away")


def _parts(document: Any, name: str) -> Iterator[tuple[Record, Any]]:
    """Each record of that name, with the element or object in which to look for what it holds."""
    holders = document.iter(name) if isinstance(document, Element) else records(document, name)
    return zip(records(document, name), holders, strict=True)


def _convert(files: dict[str, Any]) -> Match:
    sheet = files["ma1"]
    line_ups = {str(team["contestantId"]): _line_up(team, holder) for team, holder in _parts(sheet, "lineUp")}
    people = {str(player["playerId"]): _person(player) for player in records(sheet, "player")}
    starters = {team_id: list(line_up.places) for team_id, line_up in line_ups.items()}
    events = [_event(event, holder) for event, holder in _parts(files["ma3"], "event")]
    return convert_match(events, MatchSheet(_fixture(sheet), people, starters, line_ups, list(_changes(sheet))))


def _event(event: Record, holder: Any) -> Event:
    qualifiers = ((qualifier["qualifierId"], qualifier.get("value")) for qualifier in records(holder, "qualifier"))
    return read_event(event, KEYS, qualifiers, event.get("timeStamp"))


def _line_up(team: Record, holder: Any) -> LineUp:
    """Lesser feeds give no places, and mark only who is a substitute."""
    players = list(records(holder, "player"))
    starters = [player for player in players if "formationPlace" in player] or [
        player for player in players if player.get("position") != "Substitute"
    ]
    places = {str(player["playerId"]): str(player.get("formationPlace")) for player in starters}
    return LineUp(BY_DIGITS.get(str(team.get("formationUsed"))), places)


def _person(player: Record) -> Record:
    first = player.get("shortFirstName") or player.get("firstName")
    name = full_name(first, player.get("shortLastName") or player.get("lastName"))
    return {
        "player": player.get("matchName") or name,
        "full_name": name,
        "role": role_of(player.get("subPosition") or player.get("position")),
    }


def _fixture(sheet: Any) -> Record:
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


def _changes(sheet: Any) -> Iterator[Change]:
    for change in records(sheet, "substitute"):
        with suppress(KeyError, ValueError, TypeError):  # The events come first, so an incomplete entry is no fault.
            minute, second = str(change.get("timeMinSec") or f"{int(change['timeMin']) - 1}:0").split(":")
            players = change.get("playerOffId", ""), change.get("playerOnId", "")
            yield Change(change["contestantId"], *players, int(change["periodId"]), int(minute) * 60 + int(second))


def _identify(feed: Any) -> Identity:
    return Identity(str(next(records(feed, "matchInfo"))["id"]))


def _parse(content: bytes) -> Any:
    return parse_xml(content) if as_utf8(content).lstrip().startswith(b"<") else parse_json(content)


EVENTS_SIGNATURE = rb'<matchInfo\b.*\btypeId\b|"(typeId|qualifierId)"\s*:'
SHEET_SIGNATURE = rb'<matchInfo\b|"(matchInfo|liveData)"\s*:'
KINDS = {
    "ma3": Kind("Stats Perform MA3 event file", EVENTS_SIGNATURE, _parse, _identify, _convert, "ma1"),
    "ma1": Kind("Stats Perform MA1 line-up file", SHEET_SIGNATURE, _parse, _identify, fixture=_fixture),
}
