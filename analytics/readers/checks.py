"""What is doubtful in a match once it is in the common tables: its score, its line-ups and its clock.

Each check gives rows of `match_id` and `doubt`. Readers check the direction of attack, as they turn what is wrong.
"""

from collections.abc import Collection, Iterator

import polars as pl

from analytics.football.appearances import PLAYER_MATCH
from analytics.football.match_clock import HALVES_DIFFER, SHORTEST_HALF
from analytics.football.possessions import IS_ON_BALL, IS_PASS, IS_SHOT
from analytics.football.schema import SHOOT_OUT
from analytics.football.score import score_from_events
from analytics.readers.spells import ELEVEN
from analytics.wording import counted_column

HALF_MINUTES, EXTRA_MINUTES = (40, 75), (10, 30)  # The least and most that a period is expected to last.
STRAY_TOUCHES = 40  # Fewer than one player has in a match. Taggers now and then pick the wrong player.
BUSY_PERIOD = 100  # Events. Someone who tags fewer has left gaps on purpose.
LONGEST_SILENCE = 20  # Minutes between two events. Treating a bad injury can take ten.
# Past any of these, it is no football match. Professional ones have up to some 55 shots and 3,000 stored events.
MOST_SHOTS, MOST_GOALS_A_SIDE, MOST_EVENTS = 150, 40, 20_000

PERIOD = pl.col("period")


def implausible(fixtures: pl.DataFrame, events: pl.DataFrame, shot_lists: Collection[str] = ()) -> dict[str, str]:
    """The matches that cannot be real, each with the cause. `shot_lists` do not claim to be one match."""
    sizes = events.lazy().group_by("match_id").agg(events=pl.len(), shots=(IS_SHOT & (PERIOD < SHOOT_OUT)).sum())
    matches = score_from_events(fixtures, events).join(sizes.collect(engine="streaming"), on="match_id")
    causes = [
        pl.when(pl.col("shots") > MOST_SHOTS).then(
            pl.format("it has {} shots, and the limit is {}", "shots", MOST_SHOTS)
        ),
        *(
            pl.when(pl.max_horizontal(score) > MOST_GOALS_A_SIDE).then(
                pl.format("its score is {}–{}, and the limit is {} goals a side", *score, MOST_GOALS_A_SIDE)
            )
            for score in (("home_scored", "away_scored"), ("home_goals", "away_goals"))
        ),
        pl.when(pl.col("events") > MOST_EVENTS).then(
            pl.format("it has {} events, and the limit is {}", "events", MOST_EVENTS)
        ),
    ]
    found = matches.select("match_id", cause=pl.format("it cannot be one real match: {}", pl.coalesce(causes)))
    return {match_id: cause for match_id, cause in found.drop_nulls().iter_rows() if match_id not in shot_lists}


def doubts(fixtures: pl.DataFrame, events: pl.DataFrame, lineups: pl.DataFrame) -> pl.DataFrame:
    found = [_score(fixtures, events), _placeless_shots(events), *_lineups(fixtures, events, lineups), *_clock(events)]
    return pl.concat(frame.select("match_id", "doubt").drop_nulls().sort(pl.all()) for frame in found)


def _score(fixtures: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    differs = (pl.col("home_scored") != pl.col("home_goals")) | (pl.col("away_scored") != pl.col("away_goals"))
    doubt = pl.format("the events give {}–{}, not the official score", "home_scored", "away_scored")
    return score_from_events(fixtures, events).filter(differs).with_columns(doubt=doubt)


def _placeless_shots(events: pl.DataFrame) -> pl.DataFrame:
    nowhere = pl.col("x").is_null() | pl.col("y").is_null()
    shots = events.lazy().filter(IS_SHOT, nowhere, PERIOD < SHOOT_OUT).group_by("match_id").len().collect()
    return shots.with_columns(
        doubt=pl.format("there is no xG for {} without a place", counted_column(pl.col("len"), "shot"))
    )


def _lineups(fixtures: pl.DataFrame, events: pl.DataFrame, lineups: pl.DataFrame) -> Iterator[pl.DataFrame]:
    listed = fixtures.join(lineups, on="match_id", how="semi")
    yield fixtures.join(listed, on="match_id", how="anti").with_columns(
        doubt=pl.lit("there are no line-ups, so minutes played are unknown")
    )
    sides = pl.concat(
        listed.select("match_id", team_id=f"{venue}_team_id", team=f"{venue}_team") for venue in ("home", "away")
    )
    starters = lineups.group_by("match_id", "team_id").agg(starters=pl.col("started").sum())
    yield (
        sides.join(starters, on=["match_id", "team_id"], how="left")
        .filter(pl.col("starters").ne_missing(ELEVEN))
        .with_columns(
            doubt=pl.format(
                "{} has {}, not {}", "team", counted_column(pl.col("starters").fill_null(0), "starter"), ELEVEN
            )
        )
    )
    acting = events.lazy().filter(IS_ON_BALL).group_by(PLAYER_MATCH).len("touches").collect(engine="streaming")
    yield (
        acting.drop_nulls()
        .join(listed, on="match_id", how="semi")
        .join(lineups, on=PLAYER_MATCH, how="anti")
        .group_by("match_id")
        .agg(
            pl.col("touches").sum(), doubt=pl.format("the line-ups lack {} of the players who touch the ball", pl.len())
        )
        .filter(pl.col("touches") > STRAY_TOUCHES)
    )


def _clock(events: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """A match without passes is a list of shots, which says nothing of how long its halves were."""
    seconds, minutes, silence = pl.col("seconds"), pl.col("minutes"), pl.col("silence")
    goes_on = (PERIOD.shift() == PERIOD) & (pl.col("match_id").shift() == pl.col("match_id"))
    periods = (
        events.lazy()
        .select("match_id", "period", "seconds", passed=IS_PASS, wait=seconds - seconds.shift(fill_value=0) * goes_on)
        .filter(PERIOD < SHOOT_OUT)
        .group_by("match_id", "period")
        .agg(
            minutes=seconds.max() // 60,
            silence=pl.col("wait").max() // 60,
            passed=pl.col("passed").any(),
            events=pl.len(),
        )
        .collect(engine="streaming")
        .cast({"minutes": pl.Int64, "silence": pl.Int64})
        .filter(pl.col("passed").any().over("match_id"))
    )
    halves = periods.group_by("match_id").agg(halves=(PERIOD <= 2).sum()).filter(pl.col("halves") < 2)
    yield halves.with_columns(doubt=pl.lit("the events do not cover both halves"))
    usual = pl.when(PERIOD <= 2).then(minutes.is_between(*HALF_MINUTES)).otherwise(minutes.is_between(*EXTRA_MINUTES))
    half = minutes.filter(PERIOD <= 2)
    alike = (half.len() == 2) & (half.min() >= SHORTEST_HALF) & (half.max() - half.min() <= HALVES_DIFFER)
    usual |= alike.over("match_id") & (PERIOD <= 2) & (minutes < HALF_MINUTES[0])
    lasts = pl.format("period {} lasts {}", PERIOD, counted_column(minutes, "minute"))
    yield periods.filter(~usual).with_columns(doubt=lasts)
    yield periods.filter(usual, pl.col("events") >= BUSY_PERIOD, silence >= LONGEST_SILENCE).with_columns(
        doubt=pl.format("period {} has no event for {} minutes", PERIOD, silence)
    )
