"""The two versions of a match that an import must choose between: the stored one and the offered one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from analytics.build.comparing import Contents, Fixture, Shots, contents_by_match, shots_by_match
from analytics.football.inference import as_recorded
from analytics.football.schema import FIXTURES, Intake
from analytics.football.score import score_from_events
from analytics.store.dataset import Dataset, in_matches
from analytics.store.supplied import MATCH_TABLES

type Tables = Mapping[str, pl.LazyFrame]


@dataclass(frozen=True)
class Version:
    fixture: Fixture
    lineups_digest: int | None
    starters: int
    players: int
    shapes_digest: int | None
    placed: int  # Rows of shapes.
    contents: Contents | None  # These two are None where both versions have the same events.
    shots: Shots | None


def stored_and_offered(dataset: Dataset, intake: Intake, matches: Sequence[str]) -> Iterator[tuple[Version, Version]]:
    stored = {table: dataset.scan(table) for table in MATCH_TABLES}
    stored["events"] = as_recorded(stored["events"])
    offered = {table: getattr(intake, table).lazy() for table in MATCH_TABLES}
    before, after = _digests(stored["events"], matches), _digests(offered["events"], matches)
    differing = [match_id for match_id in matches if before.get(match_id) != after.get(match_id)]
    return zip(_versions(stored, matches, differing), _versions(offered, matches, differing), strict=True)


def _versions(tables: Tables, matches: Sequence[str], differing: Sequence[str]) -> Iterator[Version]:
    lineups = in_matches(tables["lineups"], matches)
    sizes = lineups.group_by("match_id").agg(pl.col("started").sum(), pl.col("player_id").n_unique()).collect()
    squads = sizes.rows_by_key("match_id", unique=True)
    digests = _digests(lineups, matches)
    shapes = _digests(tables["shapes"], matches)
    placed = dict(in_matches(tables["shapes"], matches).group_by("match_id").len().collect().iter_rows())
    contents = contents_by_match(tables["events"], differing)
    shots = shots_by_match(tables["events"], differing)
    for fixture in _fixtures(tables, matches).sort("match_id").iter_rows(named=True):
        match_id = fixture["match_id"]
        starters, players = squads.get(match_id, (0, 0))
        lined_up = digests.get(match_id), starters, players
        shaped = shapes.get(match_id), placed.get(match_id, 0)
        yield Version(fixture, *lined_up, *shaped, contents.get(match_id), shots.get(match_id))


def _fixtures(tables: Tables, matches: Sequence[str]) -> pl.DataFrame:
    """Format 1 did not say whether a score was official. It surely was if the events give another."""
    fixtures = in_matches(tables["fixtures"], matches).collect()
    if not fixtures["official_score"].has_nulls():
        return fixtures
    goals = in_matches(tables["events"], matches).filter(pl.col("goal") | pl.col("own_goal")).collect()
    differs = (pl.col("home_goals") != pl.col("home_scored")) | (pl.col("away_goals") != pl.col("away_scored"))
    counted = score_from_events(fixtures, goals)
    return counted.with_columns(pl.col("official_score").fill_null(differs)).select(FIXTURES.names())


def _digests(rows: pl.LazyFrame, matches: Sequence[str]) -> dict[str, int]:
    """A number for each match that any change to its rows, or to their order, would change."""
    by_row = in_matches(rows, matches).select("match_id", digest=pl.struct(pl.all()).hash())
    return dict(by_row.group_by("match_id").agg("digest").with_columns(pl.col("digest").hash()).collect().iter_rows())
