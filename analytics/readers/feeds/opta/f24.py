"""Opta's F24 events with their F7 match results, in XML."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element

from analytics.readers.feeds.documents import Record, parse_xml, records
from analytics.readers.feeds.match import Match, day, full_name
from analytics.readers.feeds.opta.codes import Period, number_of
from analytics.readers.feeds.opta.events import Event, read_event
from analytics.readers.feeds.opta.formations import BY_DIGITS, LineUp
from analytics.readers.feeds.opta.match import Change, MatchSheet, convert_match
from analytics.readers.feeds.pairing import Identity, id_set
from analytics.readers.feeds.reader import Kind
from analytics.readers.roles import role_of

KEYS = ("type_id", "period_id", "min", "sec", "team_id", "player_id")


def convert_f24(files: dict[str, Any]) -> Match:
    game, results = next(files["f24"].iter("Game")), next(files["f7"].iter("SoccerDocument"))
    fixture = f7_fixture(files["f7"])
    made_up = "-".join([*sorted(identify_f7(files["f7"]).teams), str(fixture["date"])])
    fixture["match_id"] = fixture["match_id"] or game.get("id") or made_up
    teams = {team.attrib["TeamRef"].lstrip("t"): team for team in results.iter("TeamData")}
    sheet = MatchSheet(
        fixture,
        people=_people(results),
        starters={team_id: _starters(team) for team_id, team in teams.items()},
        line_ups={team_id: _line_up(team) for team_id, team in teams.items()},
        changes=[change for team_id, team in teams.items() for change in _changes(team_id, team)],
    )
    return convert_match([_event(event) for event in game.iter("Event")], sheet)


def _event(event: Element) -> Event:
    qualifiers = ((qualifier["qualifier_id"], qualifier.get("value")) for qualifier in records(event, "Q"))
    # Milliseconds come without their leading zeros: 23.56 is 56 ms past the second.
    stamp = re.sub(r"(?<=\.)\d+$", lambda digits: digits[0].zfill(3), event.get("timestamp", ""))
    return read_event(event.attrib, KEYS, qualifiers, stamp)


def f7_fixture(feed: Element) -> Record:
    results = next(feed.iter("SoccerDocument"))
    fixture: Record = {
        "match_id": identify_f7(feed).match_id,
        "competition": results.findtext("Competition/Name"),
        "competition_id": next(records(results, "Competition"), {}).get("uID", "").lstrip("c"),
        "season_id": results.findtext("Competition/Stat[@Type='season_id']"),
        "season": results.findtext("Competition/Stat[@Type='season_name']"),
        "date": day(results.findtext("MatchData/MatchInfo/Date")),
    }
    return fixture | sides(results, team_names(results))


def team_names(document: Element) -> dict[str | None, str | None]:
    return {team.get("uID"): team.findtext("Name") for team in document.iter("Team")}


def sides(match: Element, names: dict[str | None, str | None]) -> Record:
    """A fixture's teams and score."""
    fixture: Record = {}
    for team in records(match, "TeamData"):
        side, score = team["Side"].lower(), team.get("Score", "")
        fixture[f"{side}_team_id"] = team["TeamRef"].lstrip("t")
        fixture[f"{side}_team"] = names.get(team["TeamRef"])
        fixture[f"{side}_goals"] = int(score) if score.isdecimal() else None
    return fixture


def _player_id(player: Record) -> str:
    return player["PlayerRef"].lstrip("p")


def _people(results: Element) -> dict[str, Record]:
    people: dict[str, Record] = {
        _player_id(player): {"role": role_of(player.get("SubPosition")) or role_of(player.get("Position"))}
        for player in records(results, "MatchPlayer")
    }
    for player in results.iter("Player"):
        name = full_name(player.findtext("PersonName/First"), player.findtext("PersonName/Last"))
        names = {"player": player.findtext("PersonName/Known") or name, "full_name": name}
        people.setdefault(player.attrib["uID"].lstrip("p"), {}).update(names)
    return people


def _starters(team: Element) -> list[str]:
    return [_player_id(player) for player in records(team, "MatchPlayer") if player.get("Status") == "Start"]


def _line_up(team: Element) -> LineUp:
    places = {_player_id(player): player.get("Formation_Place", "") for player in records(team, "MatchPlayer")}
    return LineUp(BY_DIGITS.get(team.get("Formation", "")), places)


def _changes(team_id: str, team: Element) -> Iterator[Change]:
    for change in records(team, "Substitution"):
        with suppress(KeyError, ValueError):  # The events come first, so an incomplete entry is no fault.
            minute = int(change["Min"]) if "Min" in change else int(change["Time"]) - 1
            players = change.get("SubOff", "").lstrip("p"), change.get("SubOn", "").lstrip("p")
            period = number_of(Period, change["Period"]) or int(change["Period"])
            yield Change(team_id, *players, period, minute * 60 + int(change.get("Sec", 0)))


def identify_f24(feed: Element) -> Identity:
    events = list(records(feed, "Event"))
    teams, players = (id_set(event.get(key) for event in events) for key in KEYS[-2:])
    return Identity(next(records(feed, "Game")).get("id"), teams, players)


def identify_f7(feed: Element) -> Identity:
    results = next(feed.iter("SoccerDocument"))  # A second leg's file goes on to repeat the first leg.
    return Identity(
        results.get("uID", "").lstrip("fg") or None,
        id_set(team["TeamRef"].lstrip("t") for team in records(results, "TeamData")),
        id_set(map(_player_id, records(results, "MatchPlayer"))),
    )


KINDS = {
    "f24": Kind("Opta F24 event file", rb"<Games\b.*<Game\b", parse_xml, identify_f24, convert_f24, "f7"),
    "f7": Kind("Opta F7 match results file", rb"<SoccerFeed\b", parse_xml, identify_f7, fixture=f7_fixture),
}
