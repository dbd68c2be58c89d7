"""Played matches, written out as the common tables."""

from dataclasses import asdict, dataclass
from datetime import date

import numpy as np
import polars as pl

from analytics.demo import tags
from analytics.demo.clubs import Player
from analytics.demo.match import Result
from analytics.demo.state import LOG_COLUMNS, NOBODY
from analytics.demo.tactics import SHAPE, SLOT_OF_POST
from analytics.football.positions import POSITION_OF_SLOT
from analytics.football.schema import EVENTS, FIXTURES, IMPORTS, LINEUPS, PEOPLE, SHAPES, SHOT_OUTCOME, Intake, conform
from analytics.store.manifest import SIMULATED

COMPETITION = "Simulated League"
SOURCE = "simulated league"


@dataclass(frozen=True)
class Fixture:
    match_id: str
    season: str
    date: date
    result: Result


def deliver(played: list[Fixture], players: list[Player]) -> Intake:
    fixtures, people = _fixtures(played), _people(players)
    imports = fixtures.select(
        "match_id",
        file=pl.lit(SOURCE),
        status=pl.lit("ok"),
        detail=pl.format("{} {}–{} {}", "home_team", "home_goals", "away_goals", "away_team"),
    )
    events = _events(played, fixtures, people)
    return Intake(
        SIMULATED, fixtures, events, _lineups(played), people, conform(imports, IMPORTS), shapes=_shapes(played)
    )


def _fixtures(played: list[Fixture]) -> pl.DataFrame:
    rows = [
        {
            "match_id": fixture.match_id,
            "competition": COMPETITION,
            "season_id": f"sim-s{fixture.season[:4]}",
            "season": fixture.season,
            "date": fixture.date,
            "home_team_id": fixture.result.home.club.team_id,
            "away_team_id": fixture.result.away.club.team_id,
            "home_team": fixture.result.home.club.name,
            "away_team": fixture.result.away.club.name,
            "home_goals": fixture.result.home.goals,
            "away_goals": fixture.result.away.goals,
        }
        for fixture in played
    ]
    return conform(pl.DataFrame(rows), FIXTURES)


def _people(players: list[Player]) -> pl.DataFrame:
    """In the order of the register, so that a player's number is their row."""
    rows = [
        asdict(player) | {"player_id": player.player_id, "player": player.name, "full_name": player.name}
        for player in sorted(players, key=lambda player: player.number)
    ]
    return conform(pl.DataFrame(rows), PEOPLE)


def _lineups(played: list[Fixture]) -> pl.DataFrame:
    rows = [
        vars(stint) | {"match_id": fixture.match_id, "team_id": side.club.team_id}
        for fixture in played
        for side in (fixture.result.home, fixture.result.away)
        for stint in side.stints.values()
    ]
    return pl.DataFrame(rows, schema=LINEUPS).with_columns(pl.col("on_seconds", "off_seconds").round(2))


def _shapes(played: list[Fixture]) -> pl.DataFrame:
    """After a red card one player holds two posts, and is listed at the first."""
    rows = [
        (fixture.match_id, side.club.team_id, period, seconds, SHAPE, player.player_id, POSITION_OF_SLOT[slot], slot)
        for fixture in played
        for side in (fixture.result.home, fixture.result.away)
        for period, seconds, players in side.shapes
        for player, slot in zip(players, SLOT_OF_POST.values(), strict=True)
    ]
    shapes = pl.DataFrame(rows, schema=SHAPES, orient="row").with_columns(pl.col("seconds").round(2))
    moment = ["match_id", "team_id", "period", "seconds"]
    latest = pl.int_range(pl.len()).reverse().over(moment) < len(SLOT_OF_POST)  # Of changes made together.
    return shapes.filter(latest).unique([*moment, "player_id"], keep="first", maintain_order=True)


def _events(played: list[Fixture], fixtures: pl.DataFrame, people: pl.DataFrame) -> pl.DataFrame:
    halves = [half for fixture in played for half in fixture.result.halves]
    match_row, half = np.divmod(np.repeat(np.arange(len(halves)), [len(half.log) for half in halves]), 2)
    log = pl.DataFrame(
        np.concatenate([half.log for half in halves]), schema=LOG_COLUMNS, orient="row", nan_to_null=True
    )
    log = log.cast({"player": pl.Int64, "recipient": pl.Int64})
    log = log.with_columns(tags=np.concatenate([half.labels for half in halves]))
    labelled = log.hstack(tags.spelled_out(log["tags"])).hstack(
        fixtures.select("match_id", "home_team_id", "away_team_id")[match_row]
    )
    events = labelled.with_columns(
        pl.col("seconds", "x", "y", "end_x", "end_y", "goal_y", "goal_z").round(2),
        event_id=pl.format("sim-e{}", pl.int_range(1, pl.len() + 1).cast(pl.String).str.zfill(7)),
        period=pl.Series(half + 1),
        team_id=pl.when(pl.col("tags") & tags.AWAY != 0).then("away_team_id").otherwise("home_team_id"),
        **{
            f"{who}_id": pl.lit(people["player_id"]).gather(pl.when(pl.col(who) != NOBODY).then(who))
            for who in ("player", "recipient")
        },
        shot_outcome=pl.when("goal").then(pl.lit("goal", SHOT_OUTCOME)).otherwise("shot_outcome"),
        # Shooting is not closed down here, so it says nothing of a shot.
        pressed=pl.when(pl.col("type") != "shot").then(pl.col("pressed").fill_null(False)),
    )
    return conform(events, EVENTS)
