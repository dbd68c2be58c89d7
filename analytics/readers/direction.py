"""Which way each team attacks, judged from where it acts, and turning those that attack the wrong way."""

from itertools import product

import polars as pl

from analytics.football import pitch

TEAM_PERIOD = ["match_id", "period", "team_id"]

# Evidence is counted in votes for "towards x = 105". An event near either goal casts a whole one.
WHOLE_VOTE_METRES = 25.0  # From the halfway line.
MOST_VOTES = 4.0  # A busy period must not drown the rest of the match.
FREAK = 1.5  # More than any one event can cast, and less than two.
CLEARLY_FORWARD = 0.75

# The ways to record a match. Among those that fit equally well the first wins: a fixed pitch is the commonest.
CONVENTIONS = pl.DataFrame(
    product((True, False), (True, False), (False, True), (False, True)),
    schema=["opposite_ends", "change_ends", "first_backwards", "swap_for_extra_time"],
    orient="row",
).with_row_index("convention")


def facing_backwards(events: pl.DataFrame) -> pl.DataFrame:
    """The match_id, period and team_id of each team that attacks towards x = 0.

    A team's own events decide where they are clear. Elsewhere the convention that best fits the whole match does.
    """
    votes, backwards = pl.col("votes"), pl.col("backwards")
    second_team = pl.col("team_id") != pl.col("team_id").min().over("match_id")
    as_recorded = ~pl.any_horizontal(CONVENTIONS.columns[1:])
    fit = pl.when(backwards).then(-votes).otherwise(0).sum().over("match_id", "convention") + as_recorded * FREAK
    best = pl.col("convention").filter(pl.col("fit") == pl.col("fit").max()).min().over("match_id")
    return (
        events.drop_nulls(TEAM_PERIOD)
        .group_by(TEAM_PERIOD)
        .agg(votes=_vote().sum().clip(-MOST_VOTES, MOST_VOTES))
        .join(CONVENTIONS, how="cross")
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


def face_forward(events: pl.DataFrame) -> tuple[pl.DataFrame, dict[str, str]]:
    """The events with every team attacking towards x = 105, and a note for each match in which any were turned."""
    backwards = facing_backwards(events)
    marked = events.join(backwards.with_columns(turn=True), on=TEAM_PERIOD, how="left", maintain_order="left")
    turned = marked.with_columns(
        pitch.turned(pl.col(f"{point}{axis}"), extent, pl.col("turn")).alias(f"{point}{axis}")
        for point in ("", "end_", "keeper_")
        for axis, extent in (("x", pitch.LENGTH), ("y", pitch.WIDTH))
    )
    periods = backwards.group_by("match_id", maintain_order=True).agg(pl.col("period").unique().sort().cast(pl.String))
    notes = {
        match_id: f"play towards the wrong goal was turned round in period{'s' * (len(found) > 1)} {', '.join(found)}"
        for match_id, found in periods.iter_rows()
    }
    return turned.drop("turn"), notes


def _vote() -> pl.Expr:
    restart = pl.col("restart")
    attacking = (pl.col("type") == "shot") | (restart == "corner") | (pl.col("kind") == "cross")
    defending = pl.col("type").is_in(["save", "clearance"]) | (restart == "goal_kick")
    upfield = ((pitch.X - pitch.HALFWAY) / WHOLE_VOTE_METRES).clip(-1, 1).fill_nan(None)
    return pl.when(pl.col("own_goal") | defending).then(-upfield).when(attacking).then(upfield)
