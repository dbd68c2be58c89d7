"""Sportec Solutions' events with their match information, as the German leagues deliver them."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from xml.etree.ElementTree import Element

lazy from kloppy import sportec

from analytics.football import pitch
from analytics.football.schema import SHOOT_OUT
from analytics.readers.feeds.census import Census, Entry, take_census
from analytics.readers.feeds.conversion import by_opponent, convert_dataset, starting_shape
from analytics.readers.feeds.documents import Record, as_stream, parse_xml, records
from analytics.readers.feeds.events import Grid
from analytics.readers.feeds.match import Match, day
from analytics.readers.feeds.pairing import Identity
from analytics.readers.feeds.reader import FeedReader, Kind
from analytics.readers.markings import linear

# Events lie on 105 × 68 even where the match information gives the ground's own size.
GRID = Grid(linear((0, pitch.LENGTH), (pitch.WIDTH, 0)), fixed=True)
TYPES = {"OtherBallAction": "touch", "Offside": "offside"}
NEEDLESS = ("KickOff", "FinalWhistle", "Delete")
CARD_COLOURS = ("yellow", "yellowRed", "red")
GROUND_DUELS = {"withBallControl": "take_on", "withoutBallControl": "tackle"}
HEIGHTS = {"flat": "ground", "high": "high"}
SWINGS = {"towardsGoal": "in", "awayFromGoal": "out"}
RECORDED = (
    "shots passes recipients dribbles tackles aerials interceptions recoveries blocks fouls fouls_won cards "
    "shot_outcomes height"
)


def _fixture(information: Element) -> Record:
    general = next(records(information, "General"))
    return {
        "match_id": general["MatchId"],
        "competition": general.get("CompetitionName"),
        "competition_id": general.get("CompetitionId"),
        "season_id": general.get("SeasonId"),
        "season": general.get("Season"),
        "date": day(general.get("KickoffTime")),
    }


def _fixture_alone(information: Element) -> Record:
    """With the teams and the score, which otherwise come through kloppy."""
    fixture = _fixture(information)
    for team in records(information, "Team"):
        side = {"home": "home", "guest": "away"}[team["Role"]]
        fixture |= {f"{side}_team_id": team["TeamId"], f"{side}_team": team.get("TeamName")}
    if score := re.fullmatch(r"(\d+):(\d+)", next(records(information, "General")).get("Result", "")):
        fixture |= {"home_goals": int(score[1]), "away_goals": int(score[2])}
    return fixture


def _census(feed: Element) -> Census:
    entries = {}
    for event in feed.findall("Event"):
        tags = [part.tag for part in event.iter()][1:] or ["empty"]
        scores = not {"SuccessfulShot", "OwnGoal"}.isdisjoint(tags) and "Delete" not in tags
        entries[id(event.attrib)] = Entry(tags[0], goal=scores, needless=tags[0] in NEEDLESS)
    return take_census((event.attrib for event in feed.findall("Event")), "EventId", lambda found: entries[id(found)])


def _convert(files: dict[str, Any]) -> Match:
    fixture, census = _fixture(files["information"]), _census(files["events"])
    _prepare(files["events"])
    dataset = sportec.load_event(as_stream(files["events"]), as_stream(files["information"]), coordinates="sportec")
    whistles = [
        {"type": "whistle", "period": period.id, "seconds": period.duration.total_seconds()}
        for period in dataset.metadata.periods
        if period.end_timestamp
    ]
    formations = {team["TeamId"]: team.get("LineUp") for team in records(files["information"], "Team")}
    shapes = [row for team in dataset.metadata.teams for row in starting_shape(team, formations[team.team_id])]
    return convert_dataset(dataset, census, _amend, GRID, fixture | {"recorded": RECORDED}, whistles + shapes, {})


def _prepare(feed: Element) -> None:
    """kloppy counts periods by the order of the file, stops at an unknown card, and does not mark crosses."""

    def wanted(event: Element) -> bool:
        cards = (card.get("CardColor") in CARD_COLOURS for card in records(event, "Caution"))
        sections = ("Half" in whistle.get("GameSection", "Half") for whistle in records(event, "FinalWhistle"))
        return all(cards) and all(sections)

    events = filter(wanted, feed.findall("Event"))
    feed[:] = sorted(events, key=lambda event: datetime.fromisoformat(event.attrib["EventTime"]))
    for event in feed:
        for action in event:
            action.attrib.setdefault("DecisionTimestamp", event.attrib["EventTime"])
    for cross in records(feed, "Cross"):
        cross["Kind"] = "cross"
    for block in records(feed, "BlockedShot"):  # kloppy keeps only the shooter under this name.
        block["Blocker"] = block.get("Player", "")


def _amend(row: Record, event: Any) -> list[Record]:
    raw, period = event.raw_event, event.period
    intercepted = raw.get("Type") == "InterceptedBall"
    row |= {
        "type": TYPES.get(event.event_name, row["type"]),
        "kind": None if intercepted else raw.get("Kind", row["kind"]),
        "height": HEIGHTS.get(raw.get("Height")),
        "swing": SWINGS.get(raw.get("Rotation")),
        "high": raw.get("Height") == "high",
        "through": raw.get("Direction") == "throughBall" and raw.get("Distance") != "long" and not row["restart"],
        "interception": intercepted,
        "counter": raw.get("CounterAttack") == "true",
        "provider_xg": float(raw["xG"]) if raw.get("xG") else None,
        "body_part": row["body_part"] or ("head" if raw.get("TypeOfShot") == "upperBody" else None),
    }
    if row["restart"] == "penalty" and period.end_timestamp and event.timestamp > period.duration:
        row["period"] = SHOOT_OUT
    if event.event_name == "TacklingGame":
        return [row | _duel(raw, side) for side in ("Loser", "Winner")]
    return [row, *_answers(row, event)]


def _duel(raw: Record, side: str) -> Record:
    kind = "aerial" if raw.get("Type") == "air" else GROUND_DUELS.get(raw.get(f"{side}Role", ""), "loose_ball")
    return {
        "type": "duel",
        "kind": "dribble" if kind == "take_on" and raw.get("DribbleEvaluation") else kind,
        "team_id": raw.get(f"{side}Team"),
        "player_id": raw.get(side),
        "success": side == "Winner",
    }


def _answers(row: Record, event: Any) -> Iterator[Record]:
    """What the record says of an opponent. Where the opponent stood, it does not say."""
    raw = event.raw_event
    unplaced = {"x": None, "y": None, "minor": True}
    if raw.get("Fouled"):
        yield by_opponent(row, event, "foul_won", raw["Fouled"])
    if raw.get("Blocker"):
        yield by_opponent(row, event, "touch", raw["Blocker"]) | unplaced | {"kind": "block"}
    if raw.get("GoalKeeper") and row.get("shot_outcome") == "saved":
        yield by_opponent(row, event, "save", raw["GoalKeeper"]) | unplaced | {"success": True}
    if raw.get("GoalKeeperInterference") == "caught":
        yield by_opponent(row, event, "touch", raw.get("GoalKeeper")) | unplaced | {"kind": "claim", "success": True}


def _identify(feed: Element) -> Identity:
    return Identity(next(element.attrib["MatchId"] for element in feed.iter() if "MatchId" in element.attrib))


READER = FeedReader(
    "sportec",
    {
        "information": Kind(
            "Sportec match information file",
            rb"<PutDataRequest\b.*<MatchInformation\b",
            parse_xml,
            _identify,
            fixture=_fixture_alone,
        ),
        "events": Kind(
            "Sportec event file", rb"<PutDataRequest\b.*<Event\b", parse_xml, _identify, _convert, "information"
        ),
    },
)
