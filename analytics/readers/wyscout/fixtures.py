"""Fixtures and people, from Wyscout's match sheets and lists."""

import re
from datetime import date

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import PEOPLE, conform
from analytics.readers.wyscout.records import Match, Named, Player, Side, proper_name

# The public files give these as ids only.
COMPETITIONS = {364: "Premier League", 412: "Ligue 1", 426: "Bundesliga", 524: "Serie A", 795: "La Liga"}
COMPETITIONS |= {28: "World Cup", 102: "European Championship"}
SEASONS = dict.fromkeys((181137, 181144, 181150, 181189, 181248), "2017/18") | {9291: "2016", 10078: "2018"}
UNFINISHED = ("Fixture", "Playing", "Postponed", "Cancelled")
ROLES = {"GK": "goalkeeper", "DF": "defender", "MD": "midfielder", "FW": "forward"}


def convert_fixture(match: Match, teams: dict[int, Named], competitions: dict[int, Named]) -> dict[str, object]:
    sides: dict[str, Side] = {side.side: side for side in match.teams_data.values()}
    if len({side.team_id for side in sides.values()}) != 2:
        raise TouchlineError("its sheet does not have one home and one away team")
    try:
        day = date.fromisoformat(match.dateutc[:10])
    except ValueError as error:
        raise TouchlineError(f"its dateutc, {match.dateutc!r}, is not a date such as 2018-05-13") from error
    played = match.status not in UNFINISHED and all(side.score is not None for side in sides.values())
    listed = competitions.get(match.competition_id)
    row: dict[str, object] = {
        "match_id": str(match.wy_id),
        "competition": COMPETITIONS.get(match.competition_id)
        or proper_name(listed.name if listed else None)
        or f"Competition {match.competition_id}",
        "season_id": str(match.season_id),
        "season": SEASONS.get(match.season_id),
        "date": day,
        "competition_id": str(match.competition_id),
        "official_score": played,
        "known_venue": True,
    }
    labelled = re.split(" [-–] ", proper_name(match.label).rpartition(",")[0])
    for place, venue in enumerate(("home", "away")):
        side = sides[venue]
        name = teams[side.team_id].name if side.team_id in teams else None
        name = name or (labelled[place] if len(labelled) == 2 else None)
        row[f"{venue}_team_id"] = str(side.team_id)
        row[f"{venue}_team"] = proper_name(name) or f"Team {side.team_id}"
        row[f"{venue}_goals"] = max(side.score or 0, side.score_et or 0) if played else None
    return row


def convert_people(players: list[Player]) -> pl.DataFrame:
    rows = [
        (
            str(player.wy_id),
            proper_name(player.short_name or player.last_name) or None,
            proper_name(f"{player.first_name or ''} {player.last_name or ''}") or None,
            player.birth_date,
            ROLES.get(player.role.code2 or "") if player.role else None,
            player.foot if player.foot in ("right", "left", "both") else None,
            player.height or None,
        )
        for player in players
    ]
    people = pl.DataFrame(rows, schema={**PEOPLE, "birth_date": pl.String}, orient="row")
    return conform(people.with_columns(pl.col("birth_date").str.to_date("%Y-%m-%d", strict=False)), PEOPLE)
