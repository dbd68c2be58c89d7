"""A tagged match as the event table. These very bytes are downloaded, and go through the ordinary import."""

import codecs
import hashlib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import polars as pl

from analytics.football import pitch
from analytics.football.match_clock import start_minutes
from analytics.queries.export import without_formulas
from analytics.readers.table.identities import AT_HOME, as_id
from analytics.store.tags import Details, Tag, TaggedMatch, Team

ASSIST_LEAD = 2.0  # Seconds by which a pass that is tagged with its shot is taken to come before it.
COLUMNS = (
    *("period", "seconds", "team", "player", "type", "outcome", "x", "y", "end_x", "end_y", "body_part", "situation"),
    *("replacement", "event_id", "team_id", "player_id", "replacement_id"),
)
Row = dict[str, Any]


def event_table(match: TaggedMatch) -> bytes:
    """A CSV. It leaves out a substitution or card that names no one."""
    details = match.details
    tagged = [row for key, tag in sorted(match.tags.items()) for row in _rows(key, tag, details)]
    rows = [*_starts(details, tagged), *tagged, *_ends(details, tagged)]
    rows.sort(key=lambda row: (row["period"], row["seconds"], row["type"] != "start"))
    cells = [[None if row.get(name) is None else str(row[name]) for name in COLUMNS] for row in rows]
    table = pl.DataFrame(cells, dict.fromkeys(COLUMNS, pl.String), orient="row")
    home, away = details.teams
    facts = {"match_id": match.id, "date": details.date, "competition": details.competition, "season": details.season}
    facts |= {"home_team": home.name, "away_team": away.name}
    more = {"home_team_id": _team_id(home), "away_team_id": _team_id(away)}
    more |= {"half_minutes": str(details.half_minutes), "pitch": "105x68"}
    whole = table.select(
        *(pl.lit(str(value)).alias(name) for name, value in facts.items() if value),
        *(name for name in COLUMNS if not name.endswith("_id") or table[name].count()),
        *(pl.lit(str(value)).alias(name) for name, value in more.items()),
    )
    return codecs.BOM_UTF8 + without_formulas(whole.lazy()).collect().write_csv().encode()


def checksum(table: bytes) -> str:
    return hashlib.sha256(table).hexdigest()


def _rows(key: str, tag: Tag, details: Details) -> Iterator[Row]:
    when = {"event_id": key, "period": tag.period, "seconds": round(tag.seconds, 1), "type": tag.type}
    row = when | _who(details, tag.side, tag.player)
    place = {"x": tag.x, "y": tag.y}
    if tag.outcome == "own goal" and tag.x is not None and tag.y is not None:
        conceding = {"type": "own goal", "x": round(pitch.LENGTH - tag.x, 1), "y": round(pitch.WIDTH - tag.y, 1)}
        yield when | _who(details, 1 - tag.side, tag.player) | conceding
    elif tag.type == "shot":
        if assist := tag.assist:
            before = {"event_id": f"{key}-pass", "seconds": round(max(tag.seconds - ASSIST_LEAD, 0), 1)}
            path = {"x": assist.x, "y": assist.y, "end_x": tag.x, "end_y": tag.y}
            passer = _who(details, tag.side, assist.player)
            yield when | before | passer | path | {"type": assist.kind, "outcome": "complete"}
        how = {"outcome": tag.outcome or "no goal", "body_part": tag.body_part, "situation": tag.situation}
        yield row | place | how
    elif tag.type == "pass":
        yield row | place | {"type": tag.kind, "outcome": tag.outcome, "end_x": tag.end_x, "end_y": tag.end_y}
    elif tag.type == "substitution" and (tag.player or tag.replacement):
        squad = details.teams[tag.side].squad
        yield row | {"replacement": tag.replacement, "replacement_id": squad.get(tag.replacement or "")}
    elif tag.player:
        yield row


def _who(details: Details, side: int, player: str | None) -> Row:
    team = details.teams[side]
    # A team called "A" or "Home" would be taken for a word on the venue, so its id stands alone.
    name = None if _id_of(team.name) in AT_HOME else team.name
    return {"team": name, "team_id": _team_id(team), "player": player, "player_id": team.squad.get(player or "")}


def _team_id(team: Team) -> str:
    return team.id or _id_of(team.name)


@lru_cache
def _id_of(name: str) -> str:
    return pl.select(as_id(pl.lit(name))).item()


def _periods(details: Details, rows: list[Row]) -> range:
    return range(1, 5 if details.extra_time or any(row["period"] > 2 for row in rows) else 3)


def _starts(details: Details, rows: list[Row]) -> Iterator[Row]:
    """They show that `seconds` count from each period's start, however late its first event comes."""
    for period in _periods(details, rows):
        yield {"event_id": f"start-{period}", "period": period, "seconds": 0.0, "type": "half start"}


def _ends(details: Details, rows: list[Row]) -> Iterator[Row]:
    starts = start_minutes(details.half_minutes)
    for period in _periods(details, rows):
        planned = 60.0 * (starts[period + 1] - starts[period])
        last = max([planned, *(row["seconds"] for row in rows if row["period"] == period)])
        whistle = {"event_id": f"end-{period}", "period": period, "seconds": last, "type": "period end"}
        yield whistle | _who(details, 0, None)
