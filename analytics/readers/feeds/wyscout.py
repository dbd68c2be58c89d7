"""One match from Wyscout's API, in version 2 or 3, with or without its sheet, teams and players."""

from typing import Any

import msgspec
import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import LINEUPS, SHAPES
from analytics.readers.feeds.census import take_census
from analytics.readers.feeds.documents import Record, parse_json, records
from analytics.readers.feeds.events import ROWS, Grid, Play, event_table
from analytics.readers.feeds.match import Match, whole_match
from analytics.readers.feeds.pairing import Identity, id_set
from analytics.readers.feeds.reader import FeedReader, Kind
from analytics.readers.feeds.wyscout_v3 import RECORDED, describe, event_rows, shape_rows
from analytics.readers.wyscout import records as v2
from analytics.readers.wyscout.columns import as_columns
from analytics.readers.wyscout.events import MARKINGS, convert_events
from analytics.readers.wyscout.fixtures import convert_fixture, convert_people
from analytics.readers.wyscout.lineups import convert_lineups
from analytics.readers.wyscout.reader import RECORDED as V2_RECORDED


def _convert(files: dict[str, Any]) -> Match:
    feed = files["match"]
    match_id, first = str(_identify(feed).match_id), feed["events"][0]
    is_version_2 = "eventSec" in first
    play = _version_2(feed["events"]) if is_version_2 else _version_3(feed, match_id)
    coverage = {"recorded": V2_RECORDED if is_version_2 else RECORDED}
    listed = msgspec.convert(list(records(feed.get("teams"), "team")), list[v2.Named], strict=False)
    acting = (event["team"] for event in feed["events"] if event.get("team"))
    teams = listed or list({team["id"]: v2.Named(team["id"], team.get("name")) for team in acting}.values())
    people = _people(feed)
    if feed.get("match"):
        sheet = msgspec.convert(feed["match"], v2.Match, strict=False)
        if str(sheet.wy_id) != match_id:
            raise TouchlineError(f"its events are from match {match_id}, and its sheet is of match {sheet.wy_id}")
        fixture = convert_fixture(sheet, {team.wy_id: team for team in teams}, {})
        lineups, assumed = convert_lineups([sheet], play.events)
        play.doubts.extend(assumed.values())
        return whole_match(fixture | coverage, play, lineups, people)

    names = {str(team.wy_id): v2.proper_name(team.name) for team in teams}
    fixture = {"match_id": match_id, "known_venue": False}
    for side, team_id in zip(("home", "away"), {**names, **dict.fromkeys(play.events["team_id"])}, strict=True):
        fixture |= {f"{side}_team_id": team_id, f"{side}_team": names.get(team_id)}
    play.doubts.append(
        "the file has no match sheet, so the date is unknown and the first team named is taken to be at home"
    )
    return whole_match(fixture | coverage, play, LINEUPS.to_frame(), people)


def _version_2(events: list[Record]) -> Play:
    """These are the events of the public files, in which kloppy misses own goals, so they go the same way as those."""
    # Some exports give the numbers of the types in place of their names.
    typed = [{"eventId": event.get("eventName"), "subEventId": event.get("subEventName")} | event for event in events]
    table, mended, tallies = convert_events(as_columns([msgspec.convert(typed, list[v2.Event], strict=False)]))
    (tally,) = tallies.values()
    return Play(table, ROWS.to_frame(), SHAPES.to_frame(), list(mended.values()), tally)


def _version_3(feed: Record, match_id: str) -> Play:
    census = take_census(feed["events"], "id", describe)
    rows = [*event_rows(feed["events"]), *shape_rows(feed.get("formations") or {})]
    return event_table(rows, census, match_id, Grid(MARKINGS, ends_given=True))


def _people(feed: Record) -> pl.DataFrame:
    """Those in the file's list of players, and anyone else whom an event names."""
    acting = (event["player"] for event in feed["events"] if event.get("player"))
    named = {player["id"]: v2.Player(player["id"], player["name"]) for player in acting if player.get("name")}
    listed = msgspec.convert(list(records(feed.get("players"), "player")), list[v2.Player], strict=False)
    return convert_people(list((named | {player.wy_id: player for player in listed}).values()))


def _identify(feed: Record) -> Identity:
    matches = id_set(event["matchId"] for event in feed["events"])
    if len(matches) != 1:
        raise TouchlineError(f"it holds the events of {len(matches)} matches, not of one")
    return Identity(min(matches))


def _parse(content: bytes) -> Record:
    feed = parse_json(content)
    return {"events": feed} if isinstance(feed, list) else feed


# An object as the API sends it, or a bare list of version 3's events.
SIGNATURE = rb'\A\s*\{.*"(matchPeriod|wyId)"\s*:|"matchPeriod"\s*:.*"primary"\s*:'
READER = FeedReader("wyscout-api", {"match": Kind("Wyscout match file", SIGNATURE, _parse, _identify, _convert)})
