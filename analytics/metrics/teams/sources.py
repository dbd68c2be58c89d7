"""The rows behind the metrics of how a team plays. Most count only in a match that is tagged in full."""

from collections.abc import Callable

import polars as pl

from analytics.football import pitch
from analytics.football.expressions import first_that_holds
from analytics.football.possessions import IS_COMPLETED_PASS, IS_ON_BALL, IS_PASS, changes
from analytics.football.schema import STOPPAGES
from analytics.football.shot_context import RESET_LINE
from analytics.metrics import sources
from analytics.metrics.definition import Sum
from analytics.metrics.players import defending
from analytics.metrics.players.turnovers import TURNOVERS
from analytics.metrics.sources import EVENTS, SHOTS, Source, Tables

FEWEST_PASSES = 50  # By each side. With fewer, only a match's highlights were tagged, or only one team.
TRANSITION_SECONDS = 15  # After winning the ball. A defence is usually back in shape by then.
BEYOND_THE_SPOT = 13.0  # Metres from the goal line: a delivery that lands further out is to the edge of the box.
ATTACK = ["attack_id", "team_id"]
ZONES = ("short", "near post", "centre", "far post", "edge of the box")
_WHO_AND_WHEN = ("match_id", "event_id", "period", "seconds", "clock", "player_id", "opponent_id", "state")


def _of_whole_matches(read: Callable[[Tables], pl.LazyFrame]) -> Source:
    """The rows, each with whether its match is `whole`."""

    def marked(tables: Tables) -> pl.LazyFrame:
        whole = tables.rows(_TAGGED).filter("whole").collect()["match_id"]
        return read(tables).with_columns(whole=pl.col("match_id").is_in(whole.implode()))

    return Source(marked, ("passes",))


def _tagged(tables: Tables) -> pl.LazyFrame:
    passes = tables.rows(EVENTS).group_by("match_id", "team_id").agg(passes=IS_PASS.sum())
    return passes.group_by("match_id").agg(whole=(pl.col("passes") >= FEWEST_PASSES).sum() == 2)


def in_full(
    name: str, source: Source, where: pl.Expr | None = None, of: pl.Expr | None = None, needs: tuple[str, ...] = ()
) -> Sum:
    """A sum over one of the sources here, which is null in a match that is tagged in part."""
    return Sum(name, source, where, of, needs, evidence=pl.col("whole"))


def _attacks(tables: Tables) -> pl.LazyFrame:
    """A row for each attack, which is its first touch, with:

    - `won`: the ball was won in open play. `lost`: the other team won it at the end, at `lost_x` and `lost_y`.
    - `duration` in seconds, `passes` completed, and the `furthest` x that the team had the ball at.
    - `to_final_third`: the seconds that it took to get there, or null.
    - `regained_after`: the seconds from losing the ball until the team won it back without a stoppage, or null.
    - `shots`, `goals` and `xg`, and the `transition_shots` and `transition_xg` soon after the ball was won.
    """
    arrives = IS_COMPLETED_PASS | (pl.col("type") == "carry")
    reach = pl.max_horizontal("x", pl.when(arrives).then("end_x"))
    told = (*ATTACK, *_WHO_AND_WHEN, "x", "y", "restart", "open_play")
    touches = tables.rows(EVENTS).select(*told, reach=reach, completed=IS_COMPLETED_PASS, on_ball=IS_ON_BALL)
    touches = touches.filter("on_ball", pl.col("attack_id").is_not_null())
    touches = touches.filter(pl.col("team_id") == pl.when(changes("attack_id")).then("team_id").forward_fill())
    touches = touches.collect().lazy()
    starts = touches.filter(changes("attack_id")).select(told)
    courses = (
        touches.with_columns(there=pl.when(pl.col("reach") >= pitch.FINAL_THIRD).then("clock"))
        .group_by("attack_id")
        .agg(
            pl.col("there").min(),
            ends=pl.col("clock").max(),
            passes=pl.col("completed").sum(),
            furthest=pl.col("reach").max(),
        )
    )
    turnovers = tables.rows(TURNOVERS)
    wins = turnovers.filter("wins").select("attack_id", won=True)
    losses = turnovers.filter("loses").select("attack_id", lost=True, lost_x="x", lost_y="y", lost_by="player_id")

    soon = (pl.col("clock") - pl.col("starts") <= TRANSITION_SECONDS * 1000) & pl.col("open_play")
    shots = (
        tables.rows(SHOTS)
        .join(starts.select(*ATTACK, starts="clock"), on=ATTACK)
        .group_by("attack_id")
        .agg(
            shots=pl.len(),
            goals=pl.col("goal").sum(),
            xg=pl.col("xg").sum(),
            transition_shots=soon.sum(),
            transition_xg=pl.col("xg").filter(soon).sum(),
        )
    )
    attacks = starts
    for part in (courses, wins, losses, shots):
        attacks = attacks.join(part, on="attack_id", how="left", maintain_order="left")
    won, clock = pl.col("won"), pl.col("clock")
    attacks = attacks.with_columns(
        pl.col("won", "lost").fill_null(False),
        pl.col("shots", "goals", "xg").fill_null(0),
        *(pl.when(won).then(name).fill_null(0).alias(name) for name in ("transition_shots", "transition_xg")),
        duration=(pl.col("ends") - clock) / 1000,
        to_final_third=(pl.col("there") - clock) / 1000,
    )
    back_at_once = pl.col("lost") & won.shift(-1) & won.shift(-2)
    return attacks.with_columns(regained_after=pl.when(back_at_once).then((clock.shift(-2) - clock.shift(-1)) / 1000))


def _deliveries(tables: Tables) -> pl.LazyFrame:
    """Corners, and free kicks in the attacking end that are played into the box. Each has:

    - `side`, which is left or right as the takers attack, and the `zone` in which it landed.
    - `first_contact`, true if a team-mate got to it first, and that player as `met_by`, of either side.
    - The `shots`, `goals` and `xg` of that set piece's phase.
    """
    restart, lands_in_box = pl.col("restart"), pitch.in_box(pitch.END_X, pitch.END_Y)
    delivered = (restart == "corner") | ((restart == "free_kick") & (pitch.X >= RESET_LINE) & lands_in_box)
    towards_taker = (pitch.END_Y - pitch.MIDDLE) * pl.when(pitch.Y > pitch.MIDDLE).then(1).otherwise(-1)
    rules = (
        towards_taker > pitch.BOX_WIDTH / 2 - 4,  # A ball rolled just inside the box's corner is short too.
        (towards_taker > pitch.GOAL_WIDTH / 2) & (pitch.END_X >= pitch.LENGTH - BEYOND_THE_SPOT),
        (towards_taker.abs() <= pitch.GOAL_WIDTH / 2) & (pitch.END_X >= pitch.LENGTH - BEYOND_THE_SPOT),
        pitch.END_X >= pitch.LENGTH - BEYOND_THE_SPOT,
        pitch.END_X.is_not_null(),
    )
    # Wyscout calls a delivery accurate if a team-mate so much as challenges for it.
    is_contact = IS_ON_BALL | ((pl.col("kind") == "aerial") & pl.col("success")).fill_null(False)
    is_met = (is_contact & ~changes("match_id", "period") & restart.is_null()).shift(-1, fill_value=False)
    shots = (
        tables.rows(SHOTS)
        .filter(pl.col("situation").is_in(["corner", "free_kick"]))
        .group_by(ATTACK)
        .agg(shots=pl.len(), goals=pl.col("goal").sum(), xg=pl.col("xg").sum())
    )
    met = (
        tables.rows(EVENTS)
        .with_row_index("row")
        .filter(is_contact | pl.col("type").is_in(STOPPAGES))
        .with_columns(
            first_contact=is_met & (pl.col("team_id").shift(-1) == pl.col("team_id")).fill_null(False),
            met_by=pl.when(is_met).then(pl.col("player_id").shift(-1)),
        )
        .filter(IS_PASS, delivered)
        .select("row", "first_contact", "met_by")
    )
    return (
        tables.events_of(met)
        .join(shots, on=ATTACK, how="left", maintain_order="left")
        .with_columns(
            pl.col("shots", "goals", "xg").fill_null(0),
            side=pl.when(pitch.Y > pitch.MIDDLE)
            .then(pl.lit("left"))
            .when(pitch.Y <= pitch.MIDDLE)
            .then(pl.lit("right")),
            zone=first_that_holds(dict(zip(ZONES, rules, strict=True))),
        )
    )


_TAGGED = Source(_tagged)
PASSES = _of_whole_matches(lambda tables: tables.rows(sources.PASSES))
DEFENDING = _of_whole_matches(lambda tables: tables.rows(defending.DEFENDING))
ATTACKS = _of_whole_matches(_attacks)
DELIVERIES = Source(_deliveries, ("passes",))
