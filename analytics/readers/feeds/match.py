"""One match in the common tables, with what its feed leaves unsaid filled in and noted."""

import re
from dataclasses import dataclass
from datetime import date

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.possessions import IS_ON_BALL
from analytics.football.schema import FIXTURES, SHOOT_OUT
from analytics.football.score import score_from_events
from analytics.readers.feeds.documents import Record
from analytics.readers.feeds.lineups import lineups_from_events
from analytics.readers.unlisted import UNKNOWN_COMPETITION, UNKNOWN_SEASON

MOST_GOALS = 200


@dataclass(frozen=True)
class Match:
    match_id: str
    fixtures: pl.DataFrame
    events: pl.DataFrame
    lineups: pl.DataFrame
    people: pl.DataFrame
    doubts: list[str]


def whole_match(
    fixture: Record, events: pl.DataFrame, lineups: pl.DataFrame, people: pl.DataFrame, doubts: list[str]
) -> Match:
    teams = {fixture["home_team_id"], fixture["away_team_id"]}
    if events.filter(IS_ON_BALL, pl.col("period") < SHOOT_OUT).is_empty():
        raise TouchlineError("it holds no play")
    if len(teams) != 2 or not teams >= set(events["team_id"]):
        raise TouchlineError("its events are not those of one home and one away team")
    doubts = list(doubts)
    if lineups.is_empty():
        lineups = lineups_from_events(events)
        doubts.append("the feed has no line-ups, so starters and minutes are estimated from the events")
    acting = events.filter(IS_ON_BALL).select("player_id").drop_nulls().unique()
    fixtures = pl.DataFrame([_named(fixture)], schema=FIXTURES)
    if not all(goals is not None and 0 <= goals < MOST_GOALS for goals in fixtures.select("^.*_goals$").row(0)):
        counted = score_from_events(fixtures, events)
        fixtures = fixtures.with_columns(home_goals=counted["home_scored"], away_goals=counted["away_scored"])
        doubts.append("the feed has no official score, so it is counted from the events")
    played = pl.concat([lineups["player_id"], acting["player_id"]]).implode()
    people = people.filter(pl.col("player_id").is_in(played))
    return Match(fixture["match_id"], fixtures.cast(FIXTURES), events, lineups, people, doubts)


def day(text: object) -> date | None:
    """The date with which 2018-08-20T21:00, 2018-08-20Z or 20180820T21 begins."""
    try:
        return date.fromisoformat(str(text).replace("-", "")[:8])
    except ValueError:
        return None


def _named(fixture: Record) -> Record:
    """Seasons are spelt as 2018/19 or 2018, and nothing that a page groups by is left blank."""
    years = re.search(r"(\d{4})(?:[/-]\d*(\d\d))?", fixture.get("season") or "")
    return fixture | {
        "competition": fixture.get("competition") or UNKNOWN_COMPETITION,
        "season_id": str(fixture.get("season_id") or UNKNOWN_SEASON),
        "season": "/".join(filter(None, years.groups())) if years else None,
        **{side: fixture.get(side) or f"Team {fixture[f'{side}_id']}" for side in ("home_team", "away_team")},
    }
