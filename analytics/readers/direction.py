"""Which way each team attacks, judged from where it acts, and turning those that attack the wrong way."""

from itertools import product

import polars as pl

from analytics.football import pitch
from analytics.football.schema import SHOOT_OUT
from analytics.readers.report import joined

TEAM_PERIOD = ["match_id", "period", "team_id"]

# Evidence is counted in votes for "towards x = 105". An event near either goal casts a whole one.
WHOLE_VOTE_METRES = 25.0  # From the halfway line.
MOST_VOTES = 4.0  # A busy period must not drown the rest of the match.
FREAK = 1.5  # More than any one event can cast, and less than two.
CLEARLY_FORWARD = 0.75
DIVIDED = 0.25  # With this share of many votes against the rest, the direction changed within the period.

# The ways to record a match. Among those that fit equally well the first wins: a fixed pitch is the commonest.
CONVENTIONS = pl.DataFrame(
    product((True, False), (True, False), (False, True), (False, True)),
    schema=["opposite_ends", "change_ends", "first_backwards", "swap_for_extra_time"],
    orient="row",
).with_row_index("convention")


def _votes(events: pl.DataFrame) -> pl.DataFrame:
    """Each team's `votes` in each period. One that is `divided` has none: turning it whole would mend only a part."""
    ahead, behind = pl.col("ahead"), pl.col("behind")
    fewer = pl.min_horizontal(ahead, behind)
    return (
        events.select(*TEAM_PERIOD, vote=_vote())
        .with_columns(ahead=pl.col("vote").clip(0), behind=(-pl.col("vote")).clip(0))
        .group_by(TEAM_PERIOD)
        .agg(ahead.sum(), behind.sum())
        .drop_nulls(TEAM_PERIOD)
        .filter(pl.col("period") < SHOOT_OUT)  # Both teams shoot at one goal.
        .with_columns(divided=(fewer >= MOST_VOTES) & (fewer >= DIVIDED * (ahead + behind)))
        .with_columns(votes=pl.when("divided").then(0).otherwise(ahead - behind).clip(-MOST_VOTES, MOST_VOTES))
    )


def _facing_backwards(periods: pl.DataFrame) -> pl.DataFrame:
    """The match_id, period and team_id of each team that attacks towards x = 0.

    A team's own events decide where they are clear. Elsewhere the convention that best fits the whole match does.
    """
    votes, backwards = pl.col("votes"), pl.col("backwards")
    second_team = pl.col("team_id") != pl.col("team_id").min().over("match_id")
    as_recorded = ~pl.any_horizontal(CONVENTIONS.columns[1:])
    fit = pl.when(backwards).then(-votes).otherwise(0).sum().over("match_id", "convention") + as_recorded * FREAK
    best = pl.col("convention").filter(pl.col("fit") == pl.col("fit").max()).min().over("match_id")
    return (
        periods.join(CONVENTIONS, how="cross")
        .with_columns(
            backwards=pl.col("first_backwards")
            ^ (pl.col("opposite_ends") & second_team)
            ^ (pl.col("change_ends") & (pl.col("period") % 2 == 0))
            ^ (pl.col("swap_for_extra_time") & (pl.col("period") > 2))
        )
        .with_columns(fit=fit.round(6))  # So that the order of a sum cannot break a tie.
        .filter(pl.col("convention") == best)
        .filter(votes < pl.when(backwards).then(CLEARLY_FORWARD).otherwise(-FREAK))
        .select(TEAM_PERIOD)
        .sort(TEAM_PERIOD)
    )


def face_forward(events: pl.DataFrame, *, fixed_pitch: bool = False) -> tuple[pl.DataFrame, dict[str, str]]:
    """The events with every team attacking towards x = 105, and a note for each match in which that was in doubt.

    On a fixed pitch one team always plays the other way, and turning it needs no note.
    """
    periods = _votes(events)
    backwards = _facing_backwards(periods)
    notes = joined(
        {} if fixed_pitch else _notes(backwards, "play towards the wrong goal was turned round in"),
        _notes(periods.filter("divided"), "a team plays towards the wrong goal for part of"),
    )
    if backwards.is_empty():
        return events, notes
    marked = events.join(backwards.with_columns(turn=True), on=TEAM_PERIOD, how="left", maintain_order="left")
    turned = marked.with_columns(
        pitch.turned(pl.col(f"{point}{axis}"), extent, pl.col("turn")).alias(f"{point}{axis}")
        for point in ("", "end_", "keeper_", "goal_")
        for axis, extent in (("x", pitch.LENGTH), ("y", pitch.WIDTH))
        if point + axis in events.columns
    )
    return turned.drop("turn"), notes


def _notes(teams: pl.DataFrame, doubt: str) -> dict[str, str]:
    periods = teams.group_by("match_id").agg(pl.col("period").unique().sort().cast(pl.String)).iter_rows()
    return {str(match): f"{doubt} period{'s' if len(found) > 1 else ''} {', '.join(found)}" for match, found in periods}


def _vote() -> pl.Expr:
    restart = pl.col("restart")
    attacking = (pl.col("type") == "shot") | (restart == "corner") | (pl.col("kind") == "cross")
    defending = pl.col("type").is_in(["save", "clearance"]) | (restart == "goal_kick")
    upfield = ((pitch.X - pitch.HALFWAY) / WHOLE_VOTE_METRES).clip(-1, 1).fill_nan(None)
    return pl.when(pl.col("own_goal") | defending).then(-upfield).when(attacking).then(upfield)
