"""What stands in when a match comes with nothing but its events, or files hold no match at all."""

import polars as pl

from analytics.files.inputs import Skipped
from analytics.football.schema import (
    EVENTS,
    FIXTURES,
    LINEUPS,
    PEOPLE,
    Intake,
    conform,
)
from analytics.football.score import score_from_events
from analytics.readers.report import import_report

NO_SCORE = "there is no official score, so it is counted from the events"


def with_counted_scores(fixtures: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """The fixtures, with the events' score wherever no official one is given."""
    counted = score_from_events(fixtures, events).with_columns(
        *(pl.col(f"{venue}_goals").fill_null(pl.col(f"{venue}_scored")) for venue in ("home", "away")),
        official_score=pl.col("home_goals").is_not_null() & pl.col("away_goals").is_not_null(),
    )
    return conform(counted, FIXTURES)


def with_lineup_source(fixtures: pl.DataFrame, lineups: pl.DataFrame) -> pl.DataFrame:
    """For a provider whose line-ups are never estimates."""
    lined_up = pl.col("match_id").is_in(lineups["match_id"].unique().implode())
    return fixtures.with_columns(estimated_lineups=pl.when(lined_up).then(False))


def empty_intake(provider: str, skipped: list[Skipped]) -> Intake:
    fixtures, events, lineups, people = (table.to_frame() for table in (FIXTURES, EVENTS, LINEUPS, PEOPLE))
    imports = import_report(fixtures, events, lineups, {}, {}, skipped)
    return Intake(provider, fixtures, events, lineups, people, imports)
