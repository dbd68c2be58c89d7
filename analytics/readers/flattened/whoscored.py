"""Tables made from WhoScored's match centre data, soccerdata's among them, put back into that JSON.

A code such as an event's type may be its name, the whole dict, or two columns such as `type.value` and
`type.displayName`. Without `qualifiers` a table lacks too much, and is read by its words instead.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from analytics.errors import TouchlineError
from analytics.files.cells import read_dates
from analytics.files.inputs import in_memory
from analytics.files.spreadsheet import Sheet, header_key
from analytics.readers.feeds import opta
from analytics.readers.flattened.restored import (
    Flattened,
    Restored,
    Row,
    Table,
    converted,
    filled_rows,
    nested,
    number,
    truth,
    whole,
)

type Record = dict[str, Any]

NO_CARD = ("false", "0")  # Some scrapers fill the gaps with these.
MATCH_ID, DATE = ("gameid", "matchid", "game"), ("startdate", "starttime", "date", "matchdate")
TEAM, PLAYER = ("team", "teamname"), ("player", "playername", "shortname", "name")
DATED_GAME = re.compile(r"(\d{4}-\d\d-\d\d) (.+)")  # soccerdata's "2015-08-23 Empoli-Chievo".


def _code(text: str) -> Record | None:
    if text.startswith("{"):
        return dict(nested(text))
    if text.casefold() in NO_CARD:
        return None
    return {"value": whole(text)} if text[0].isdigit() else {"displayName": text}


def _id(text: str) -> int | float:
    """A few of WhoScored's ids have a decimal."""
    return number(text) if re.fullmatch(r"\d+[.,][1-9]", text) else whole(text)


def _qualifiers(text: str) -> list[Record]:
    return [part | {"type": _code(part["type"])} if isinstance(part["type"], str) else part for part in nested(text)]


_READ: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("eventId", "minute", "second", "teamId", "playerId", "relatedPlayerId"), whole),
    **dict.fromkeys(("x", "y", "endX", "endY", "goalMouthY", "goalMouthZ"), number),
    **dict.fromkeys(("type", "period", "outcomeType", "cardType"), _code),
    "id": _id,
    "isOwnGoal": truth,
    "qualifiers": _qualifiers,
}
FIELDS = {header_key(name): name for name in _READ}
FIELDS |= {f"{key}displayname": name for key, name in FIELDS.items() if _READ[name] is _code}
NEEDED = ("type", "period", "minute", "teamId")


def _event(sheet: Sheet, line: int, row: Row) -> Record:
    event = {
        FIELDS[key]: converted(sheet, line, key, text, _READ[FIELDS[key]]) for key, text in row.items() if key in FIELDS
    }
    if missing := [name for name in NEEDED if event.get(name) is None]:
        raise TouchlineError(f"line {line} has no {missing[0]}")
    return event


def _first(row: Row, keys: tuple[str, ...]) -> str | None:
    return next((row[key] for key in keys if key in row), None)


def _feed(rows: list[tuple[Row, Record]], day: object) -> Record:
    """One match. Its home team is the one marked `h`, or named first in `game`, or else the first in the table."""
    names = {event["teamId"]: _first(row, TEAM) for row, event in rows}
    if len(names) != 2:
        raise TouchlineError(f"a match has two teams, and its events name {len(names)}")
    about = rows[0][0]
    game = DATED_GAME.fullmatch(about.get("game", ""))
    hosts = {event["teamId"] for row, event in rows if row.get("ha") in ("h", "home")}
    hosts |= {team for team, name in names.items() if game and game[2].startswith(f"{name}-")}
    home, away = sorted(names, key=lambda team: team not in hosts)
    match_id = _first(about, MATCH_ID)
    return {
        "matchId": match_id and re.sub(r"\.0$", "", match_id),
        "startDate": day or (game and game[1]),
        "knownVenue": len(hosts) == 1,
        **{key: about.get(key) for key in ("league", "season", "score")},
        "home": {"teamId": home, "name": names[home]},
        "away": {"teamId": away, "name": names[away]},
        "playerIdNameDictionary": {
            str(event["playerId"]): name for row, event in rows if "playerId" in event and (name := _first(row, PLAYER))
        },
        "events": [event for _, event in rows],
    }


def _restore(parts: Mapping[str, list[Table]]) -> Restored:
    done = Restored()
    for table in parts["events"]:
        with done.trying(table):
            sheet, matches = table.sheet, defaultdict(list)
            days: dict[str | None, object] = {}
            wanted = FIELDS | dict.fromkeys((*MATCH_ID, *TEAM, *PLAYER, "ha", "league", "season", "score"), "")
            for (line, row), day in zip(filled_rows(sheet, wanted), read_dates(sheet, DATE), strict=True):
                matches[key := _first(row, MATCH_ID)].append((row, _event(sheet, line, row)))
                days.setdefault(key, day)
            feeds = [_feed(rows, days[key]) for key, rows in matches.items()]
            done.files += [("match", in_memory(table.file, msgspec.json.encode(feed))) for feed in feeds]
    return done


def _is_whole(sheet: Sheet) -> bool:
    types = sheet.column(("typedisplayname", "type")).drop_nulls().unique()
    has_play = all(types.str.contains(f"(?i)\\b{name}\\b").any() for name in ("Pass", "(Start|End|Foul)"))
    return has_play and sheet.column("teamid").n_unique() > 1


WHOSCORED = Flattened(
    next(reader for reader in opta.READERS if reader.PROVIDER == "whoscored"),
    [
        ("events", "type outcometype period minute teamid x y qualifiers"),
        ("events", "typedisplayname outcometypedisplayname perioddisplayname minute teamid x y qualifiers"),
    ],
    _restore,
    _is_whole,
)
