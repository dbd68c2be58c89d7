"""Opta's JSON feed: F24 events, F9 match results and the F1 list of fixtures.

Each is the XML feed written out as JSON, so it is turned back into elements and read as that is.
"""

from typing import Any
from xml.etree.ElementTree import Element

from analytics.errors import TouchlineError
from analytics.readers.feeds.documents import Record, parse_json, records
from analytics.readers.feeds.match import Match, day
from analytics.readers.feeds.opta import f24
from analytics.readers.feeds.pairing import Identity
from analytics.readers.feeds.reader import Kind

ATTRIBUTES, TEXT = "@attributes", "@value"
TAGS = {"OptaDocument": "SoccerDocument"}
PLAYED = "FullTime"


def _element(tag: str, content: Any) -> Element:
    element = Element(TAGS.get(tag, tag))
    if not isinstance(content, dict):
        content = {TEXT: content}
    for key, value in content.items():
        if key == ATTRIBUTES:
            element.attrib = {name: str(given) for name, given in value.items() if isinstance(given, str | int | float)}
        elif key == TEXT:
            element.text = None if value is None else str(value)
        else:
            element.extend(_element(key, child) for child in (value if isinstance(value, list) else [value]))
    return element


def _parse(content: bytes) -> Element:
    """A file holds one feed, or a list of them, each perhaps wrapped with the address that it came from."""
    feeds = parse_json(content)
    for game in records(feeds, "Game"):
        for event in game["Event"]:  # The plain `timestamp` has the month in place of the minute.
            event[ATTRIBUTES]["timestamp"] = (event[ATTRIBUTES].get("TimeStamp") or {}).get("utc")
    return _element("Feeds", {"Feed": feeds})


def _which(feed: Element) -> str:
    has_events, has_results = (feed.find(f".//{tag}") is not None for tag in ("Game", "PlayerLineUp"))
    if not has_events and not has_results:
        raise TouchlineError("it is one of Opta's JSON feeds, but not F24's events, F9's line-ups or F1's fixtures")
    if has_events and has_results:
        return "f24-f9-json"
    return "f24-json" if has_events else "f9-json"


def _convert(files: dict[str, Any]) -> Match:
    """Only the list of fixtures names the competition."""
    events = files["f24-json" if "f24-json" in files else "f24-f9-json"]
    results = files.get("f9-json", events)
    competition = next(results.iter("Competition"), Element("Competition"))
    names = {fixture["competition_id"]: fixture["competition"] for fixture in files.get("f1-json", {}).values()}
    competition.append(_element("Name", names.get(competition.get("uID", "").lstrip("c"))))
    return f24.convert_f24({"f24": events, "f7": results})


def _identify_both(feed: Element) -> Identity:
    events, results = f24.identify_f24(feed), f24.identify_f7(feed)
    if events.match_id != results.match_id:
        raise TouchlineError(f"its events are from match {events.match_id}, and its line-ups from {results.match_id}")
    return events


def _fixtures(content: bytes) -> list[Record]:
    season = next(_parse(content).iter("SoccerDocument"))
    names = f24.team_names(season)
    fixtures = []
    for match in season.iter("MatchData"):
        match_id = match.attrib["uID"].lstrip("g")
        fixture = f24.sides(match, names) | {
            "id": match_id,
            "match_id": match_id,
            "competition": season.get("competition_name"),
            "competition_id": season.get("competition_id"),
            "season_id": season.get("season_id"),
            "date": day(match.findtext("MatchInfo/Date")),
        }
        if next(records(match, "MatchInfo")).get("Period") != PLAYED:
            fixture |= {"home_goals": None, "away_goals": None}
        fixtures.append(fixture)
    return fixtures


SIGNATURE = rb'"(OptaFeed|OptaDocument)"\s*:|"Games?"\s*:.*"@attributes"\s*:'
KINDS = {
    "f1-json": Kind("Opta F1 fixture list", rb'feed_type=f1[_&]|"fixture_count"\s*:', _fixtures, fixture=dict),
    "f24-f9-json": Kind("Opta JSON match file", SIGNATURE, _parse, _identify_both, _convert, which=_which),
    "f24-json": Kind("Opta F24 event file in JSON", None, _parse, f24.identify_f24, _convert, "f9-json"),
    "f9-json": Kind("Opta F9 match results file in JSON", None, _parse, f24.identify_f7),
}
