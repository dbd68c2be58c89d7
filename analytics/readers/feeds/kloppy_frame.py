"""One match from the frame that kloppy's `to_df` writes. It has no names, line-ups or date, nor a word on its pitch."""

from typing import Any, NamedTuple

from analytics.errors import TouchlineError
from analytics.football import pitch
from analytics.football.schema import LINEUPS
from analytics.readers.feeds import kloppy_words, opta
from analytics.readers.feeds.census import Entry, take_census
from analytics.readers.feeds.documents import Record, parse_json
from analytics.readers.feeds.events import Grid, event_table
from analytics.readers.feeds.freeze_frames import with_freeze_frames
from analytics.readers.feeds.match import Match, day, people_table, whole_match
from analytics.readers.feeds.pairing import Identity
from analytics.readers.feeds.reader import FeedReader, Kind
from analytics.readers.markings import YARDS, Markings, linear
from analytics.readers.wyscout.events import MARKINGS as WYSCOUT

COPIED = ("period", "seconds", "team_id", "player_id", "recipient_id", "x", "y", "end_x", "end_y")
OVER_THE_LINE = 0.06  # Of the pitch's size.
MOSTLY = 0.99  # Of the places lie on the pitch.
NO_SHEET = "kloppy's frame has no match sheet, so the first team in it is taken to be at home"


class System(NamedTuple):
    name: str
    markings: Markings
    whole_numbers: bool = False


OWN = System("kloppy's own", linear((0, 1), (0, 1)))
SYSTEMS = (  # The first that the places fit is taken.
    OWN,
    System("metres from the centre spot", linear((-pitch.HALFWAY, pitch.HALFWAY), (pitch.MIDDLE, -pitch.MIDDLE))),
    System("metres from the right corner flag", linear((0, pitch.LENGTH), (pitch.WIDTH, 0))),
    System("StatsBomb's", YARDS),
    System("Wyscout's", WYSCOUT, whole_numbers=True),
    System("Opta's", opta.GRID.markings),
    System("Tracab's", linear((-100 * pitch.HALFWAY, 100 * pitch.HALFWAY), (100 * pitch.MIDDLE, -100 * pitch.MIDDLE))),
)


def _convert(files: dict[str, Any]) -> Match:
    match, events = files["frame"], files["frame"]["events"]
    census = take_census(events, "id", _describe)
    rows = list(map(_row, events))
    system = _system(rows)
    play = event_table(rows, census, match["match_id"], Grid(system.markings, fixed=True))
    teams = list(dict.fromkeys(row["team_id"] for row in rows if row["team_id"]))
    fixture = {"match_id": match["match_id"], "date": day(match["date"]), "known_venue": False}
    for side, team_id in zip(("home", "away"), [*teams, "opponent"], strict=False):
        names = (event.get("team") for event in events if event.get("team_id") == team_id)
        fixture |= {f"{side}_team_id": team_id, f"{side}_team": next(names, None)}
    play.doubts.append(NO_SHEET)
    if system != OWN:
        play.doubts.append(f"its coordinates are not kloppy's own, and are taken to be {system.name}")
    if any(event.get("freeze_frame") == [] for event in events):
        play.doubts.append("its freeze frames were saved without their players, so they are not used")
    people = {event["player_id"]: {"player": event.get("player")} for event in events if event.get("player_id")}
    whole = whole_match(fixture, play, LINEUPS.to_frame(), people_table(people))
    frames = {str(event["id"]): event["freeze_frame"] for event in events if event.get("freeze_frame")}
    return with_freeze_frames(whole, rows, frames, system.markings)


def _describe(event: Record) -> Entry:
    return Entry(event["event_type"], goal=event.get("result") in ("GOAL", "OWN_GOAL"))


def _row(event: Record) -> Record:
    row = kloppy_words.meaning(event["event_type"], event.get("result"), event["tags"])
    row |= {name: event.get(name) for name in COPIED} | dict.fromkeys(("event_id", "source"), str(event["id"]))
    if row["seconds"] is not None and event.get("ends_at"):
        row["duration"] = event["ends_at"] - row["seconds"]
    return row


def _system(rows: list[Record]) -> System:
    places = [(row["x"], row["y"]) for row in rows if row["x"] is not None and row["y"] is not None]
    are_whole = all(float(value).is_integer() for place in places for value in place)
    for system in SYSTEMS:
        on_it = (_within(x, system.markings.along) and _within(y, system.markings.across) for x, y in places)
        if sum(on_it) >= MOSTLY * len(places) and (are_whole or not system.whole_numbers):
            return system
    raise TouchlineError("its coordinates fit no pitch that kloppy writes: load it without `coordinates=`")


def _within(value: float, lines: tuple[float, ...]) -> bool:
    margin = OVER_THE_LINE * (max(lines) - min(lines))
    return min(lines) - margin <= value <= max(lines) + margin


def _identify(match: Record) -> Identity:
    return Identity(match["match_id"])


READER = FeedReader("kloppy", {"frame": Kind("kloppy frame", None, parse_json, _identify, _convert)})
