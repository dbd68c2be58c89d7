"""WhoScored's match centre data: Opta's events, each code given as a name and a number, or as a name alone."""

import re
from collections.abc import Iterator
from typing import Any

from analytics.readers.feeds.documents import Record, parse_json
from analytics.readers.feeds.match import Match, day
from analytics.readers.feeds.opta.codes import Period, Qualifier, Type, number_of
from analytics.readers.feeds.opta.events import Event, read_event
from analytics.readers.feeds.opta.formations import BY_NUMBER, LineUp
from analytics.readers.feeds.opta.match import MatchSheet, convert_match
from analytics.readers.feeds.pairing import Identity
from analytics.readers.feeds.reader import Kind

KEYS = ("type", "period", "minute", "second", "teamId", "playerId")
SIDES = ("home", "away")
ROLES = {"GK": "goalkeeper", "D[CLR]": "defender", "[AD]?M[CLR]": "midfielder", "FW[LR]?": "forward"}
# Fields that repeat a qualifier. A table made from the file may have kept only these.
FIELDS = {"endX": Qualifier.PASS_END_X, "endY": Qualifier.PASS_END_Y}
FIELDS |= {"goalMouthY": Qualifier.GOAL_MOUTH_Y, "goalMouthZ": Qualifier.GOAL_MOUTH_Z}
# The page's address, as in /Matches/1005916/Live/Italy-Serie-A-2015-2016-Empoli-Chievo.
ADDRESS = re.compile(
    r"/matches/(?P<match_id>\d+)(/\w+/(?P<competition>.+?)-(?P<season>\d{4}(-\d{4})?)-)?", re.IGNORECASE
)


def _convert(files: dict[str, Any]) -> Match:
    feed = files["match"]
    teams = {str(feed[side]["teamId"]): feed[side] for side in SIDES}
    people = {player_id: {"player": name} for player_id, name in (feed.get("playerIdNameDictionary") or {}).items()}
    starters = {}
    for team_id, team in teams.items():
        players = team.get("players") or ()
        people |= {str(player["playerId"]): _person(player) for player in players}
        starters[team_id] = [str(player["playerId"]) for player in players if player.get("isFirstEleven")]
    line_ups = {team_id: _line_up(team["formations"][0]) for team_id, team in teams.items() if team.get("formations")}
    return convert_match(list(_events(feed["events"])), MatchSheet(_fixture(feed), people, starters, line_ups))


def _code(codes: type[Type | Qualifier | Period], given: Record) -> int:
    return number_of(codes, given["displayName"]) if given.get("value") is None else given["value"]


def _events(records: list[Record]) -> Iterator[Event]:
    """An event without its second takes that of the one before, in the same minute."""
    seconds: dict[tuple[int, int], int] = {}
    for place, record in enumerate(records, start=1):
        period, outcome = _code(Period, record["period"]), record.get("outcomeType") or {}
        if record.get("second") is not None:
            seconds[period, record["minute"]] = record["second"]
        plain = record | {
            "id": place if record.get("id") is None else record["id"],
            "type": _code(Type, record["type"]),
            "period": period,
            "second": seconds.get((period, record["minute"]), 0),
            "outcome": outcome.get("value") == 1 or outcome.get("displayName") == "Successful",
        }
        yield read_event(plain, KEYS, _qualifiers(record), stamp=None)


def _qualifiers(record: Record) -> Iterator[tuple[int, object]]:
    yield from ((qualifier, record[key]) for key, qualifier in FIELDS.items() if record.get(key) is not None)
    if record.get("isOwnGoal"):
        yield Qualifier.OWN_GOAL, None
    if record.get("cardType"):
        yield _code(Qualifier, record["cardType"]), None
    for qualifier in record.get("qualifiers") or ():
        yield _code(Qualifier, qualifier["type"]), qualifier.get("value")


def _person(player: Record) -> Record:
    role = next((role for codes, role in ROLES.items() if re.fullmatch(codes, str(player.get("position")))), None)
    height = player.get("height")
    return {"player": player.get("name"), "role": role, "height": height if height in range(100, 250) else None}


def _line_up(formation: Record) -> LineUp:
    places = zip(map(str, formation["playerIds"]), map(str, formation["formationSlots"]), strict=False)
    return LineUp(BY_NUMBER.get(str(formation.get("formationId"))), dict(places))


def _fixture(feed: Record) -> Record:
    """The data does not name its match or competition. Whoever saved it may have, or have kept the page's address."""
    address = ADDRESS.search(feed.get("url") or "")
    named = address.groupdict() if address else {}
    date = day(feed.get("startDate") or feed.get("startTime"))
    fixture: Record = {
        "competition": feed.get("league") or (named.get("competition") or "").replace("-", " "),
        "competition_id": feed.get("competition_id"),
        "season_id": feed.get("season_id") or feed.get("season") or named.get("season"),
        "season": named.get("season") or str(feed.get("season") or ""),
        "date": date,
        "known_venue": feed.get("knownVenue", True),
    }
    for side in SIDES:
        fixture |= {f"{side}_team_id": str(feed[side]["teamId"]), f"{side}_team": feed[side].get("name")}
    if score := re.fullmatch(r"\*?(\d+) ?: ?(\d+)\*?", feed.get("score") or ""):  # A star marks a shoot-out's winner.
        fixture |= {"home_goals": int(score[1]), "away_goals": int(score[2])}
    made_up = f"{fixture['home_team_id']}-{fixture['away_team_id']}-{date or feed['events'][0].get('id')}"
    return fixture | {"match_id": str(feed.get("matchId") or feed.get("game_id") or named.get("match_id") or made_up)}


def _parse(content: bytes) -> Record:
    """The page holds the data under `matchCentreData`, beside the match's id."""
    feed = parse_json(content)
    return feed | feed.get("matchCentreData", {})


def _identify(feed: Record) -> Identity:
    return Identity(_fixture(feed)["match_id"])


SIGNATURE = (
    rb'"(matchCentreData|playerIdNameDictionary|periodMinuteLimits|formationSlots|satisfiedEventsTypes)"\s*:'
    rb'|"outcomeType"\s*:\s*\{'
)
KINDS = {"match": Kind("WhoScored match file", SIGNATURE, _parse, _identify, _convert)}
