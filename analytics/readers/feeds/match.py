"""One match in the common tables, with what its feed leaves unsaid filled in and noted."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import polars as pl

from analytics.errors import TouchlineError
from analytics.files.inputs import Skipped
from analytics.football import coverage
from analytics.football.possessions import IS_ON_BALL, IS_PASS
from analytics.football.schema import FIXTURES, PEOPLE, SCHEMAS, SHOOT_OUT, UNKNOWN_COMPETITION, UNKNOWN_SEASON, Intake
from analytics.readers.feeds.documents import Record
from analytics.readers.feeds.events import Play
from analytics.readers.feeds.lineups import lineups_from_events
from analytics.readers.report import reported
from analytics.readers.tally import Tally
from analytics.readers.unlisted import NO_SCORE, with_counted_scores

MOST_GOALS = 200  # A larger number is no score, but a mistake in the file.
# What a provider records in some feeds only, so that a match's own rows have to show it.
IN_RICHER_FEEDS = {"recoveries", "cards", "pressures", "pressed", "placement", "technique", "swing"}
IN_RICHER_FEEDS |= {"positions", "formations"}
SCORE = ("home_goals", "away_goals")


@dataclass(frozen=True)
class Match:
    match_id: str
    fixtures: pl.DataFrame
    events: pl.DataFrame
    lineups: pl.DataFrame
    shapes: pl.DataFrame
    people: pl.DataFrame
    doubts: list[str]
    tally: Tally


def whole_match(fixture: Record, play: Play, lineups: pl.DataFrame, people: pl.DataFrame) -> Match:
    """The fixture's `recorded` names what the provider always has."""
    events, doubts = play.events, list(play.doubts)
    teams = {fixture["home_team_id"], fixture["away_team_id"]}
    if events.filter(IS_ON_BALL, pl.col("period") < SHOOT_OUT).is_empty():
        raise TouchlineError("it holds no play")
    if len(teams) != 2 or not teams >= {*events["team_id"], *lineups["team_id"]}:
        raise TouchlineError("its events are not those of one home and one away team")
    if estimated := lineups.is_empty() and events.select(IS_PASS.any()).item():
        lineups = lineups_from_events(events)
        doubts.append("the feed has no line-ups, so starters and minutes are estimated from the events")
    shapes = play.shapes.filter(pl.col("team_id").is_in(teams))
    known = {"estimated_lineups": estimated, "recorded": _recorded(fixture.get("recorded"), events, shapes)}
    fixtures = with_counted_scores(fixture_table(fixture | known), events)
    if not fixtures["official_score"].item():
        doubts.append(NO_SCORE)
    played = pl.concat([lineups["player_id"], events.filter(IS_ON_BALL)["player_id"]]).drop_nulls().unique()
    people = people.filter(pl.col("player_id").is_in(played.implode()))
    return Match(fixture["match_id"], fixtures, events, lineups, shapes, people, doubts, play.tally)


def _recorded(always: str | None, events: pl.DataFrame, shapes: pl.DataFrame) -> str:
    shown = coverage.observed(events, shapes)
    return coverage.declared([*always.split(), *IN_RICHER_FEEDS.intersection(shown.split())]) if always else shown


def joined_intake(
    provider: str,
    matches: Mapping[str, Match],
    files: Mapping[str, str],
    skipped: list[Skipped],
    listed: pl.DataFrame,
    described: pl.DataFrame,
) -> Intake:
    """The matches as one intake. `listed` and `described` are the fixtures and people that lists add to them."""
    fixtures, events, lineups, shapes, people = (
        pl.concat([SCHEMAS[table].to_frame(), *(getattr(matches[key], table) for key in sorted(matches))])
        for table in ("fixtures", "events", "lineups", "shapes", "people")
    )
    people = pl.concat([described, people]).group_by("player_id").agg(pl.all().drop_nulls().last()).sort("player_id")
    doubted = {key: "; ".join(match.doubts) for key, match in matches.items() if match.doubts}
    intake = Intake(provider, fixtures, events, lineups, people, listed=listed, shapes=shapes)
    return reported(intake, files, {}, skipped, doubted, {key: match.tally for key, match in matches.items()})


def fixture_table(fixture: Record) -> pl.DataFrame:
    """One row of `FIXTURES`, in which nothing that a page groups by is left blank."""
    official = all(fixture.get(side) is not None and 0 <= fixture[side] < MOST_GOALS for side in SCORE)
    row = {"known_venue": True} | fixture
    row |= {
        "competition": fixture.get("competition") or UNKNOWN_COMPETITION,
        "competition_id": str(fixture.get("competition_id") or "") or None,
        "season_id": str(fixture.get("season_id") or UNKNOWN_SEASON),
        "season": _season_name(fixture.get("season") or ""),
        "official_score": official,
        **{side: fixture[side] if official else None for side in SCORE},
        **{side: fixture.get(side) or f"Team {fixture[f'{side}_id']}" for side in ("home_team", "away_team")},
    }
    return pl.DataFrame([row], schema=FIXTURES)


def people_table(people: Mapping[str, Record]) -> pl.DataFrame:
    return pl.DataFrame([person | {"player_id": player_id} for player_id, person in people.items()], schema=PEOPLE)


def full_name(first: str | None, last: str | None) -> str | None:
    return " ".join(filter(None, (first, last))) or None


def day(text: object) -> date | None:
    """The date with which 2018-08-20T21:00, 2018-08-20Z or 20180820T21 begins."""
    try:
        return date.fromisoformat(str(text).replace("-", "")[:8])
    except ValueError:
        return None


def _season_name(given: str) -> str | None:
    """Season 2018/2019 becomes 2018/19, and 2025 Apertura stays as it is. A name without a year is none."""
    name = re.sub(r"(\d{4})[/-]\d*(\d\d)", r"\1/\2", given).removeprefix("Season").strip()
    return name if re.search(r"\d{4}", name) else None
