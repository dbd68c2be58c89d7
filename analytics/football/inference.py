"""Recipients and carries, worked out from the order of events for any source that does not record them."""

from collections.abc import Callable

import polars as pl

from analytics.football import coverage, pitch
from analytics.football.possessions import IS_COMPLETED_PASS, IS_ON_BALL, IS_TAKE_ON, changes
from analytics.football.schema import EVENTS, SHOOT_OUT, STOPPAGES, conform

LONGEST_WAIT = 30.0  # Seconds from a pass to its recipient's first event. A keeper can stand on the ball this long.
SHORTEST_CARRY, LONGEST_CARRY = 3.0, 60.0  # Metres. Less is a tagger's hand, and more is a gap in the events.
CARRY_SECONDS = 15.0  # At most.
SPRINT = 10.0  # Metres a second. A ball that went faster went by itself.

ROW, TYPE, KIND, SECONDS, PLAYER = (pl.col(name) for name in ("row", "type", "kind", "seconds", "player_id"))
IS_DUEL = TYPE == "duel"
READ = (
    *("match_id", "event_id", "period", "seconds", "team_id", "player_id", "recipient_id"),
    *("type", "kind", "restart", "body_part", "success", "x", "y", "end_x", "end_y", "goal", "own_goal"),
)


def with_inferred(events: pl.DataFrame, fixtures: pl.DataFrame) -> pl.DataFrame:
    """The events of whole matches, with the recipients and carries that their sources lack, marked as inferred."""

    def lacking(name: str) -> pl.Series:
        matches = fixtures.filter(coverage.has(name), ~coverage.records(name))["match_id"]
        return events["match_id"].is_in(matches.implode()) & (events["period"] < SHOOT_OUT)

    without_recipients, without_carries = lacking("recipients"), lacking("carries")
    if not (without_recipients.any() or without_carries.any()):
        return events
    play = _in_spells(events)
    found = pl.when(without_recipients, pl.col("recipient_id").is_null()).then(_recipients(play))
    events = events.with_columns(
        recipient_id=pl.coalesce("recipient_id", found), recipient_inferred=found.is_not_null()
    )
    carries = _carries(play.with_columns(events["recipient_id"]), without_carries)
    order = pl.concat([play["row"].cast(pl.Float64), carries["before"] - 0.5]).arg_sort()
    return pl.concat([events, conform(carries, EVENTS)])[order]


def as_recorded(events: pl.LazyFrame) -> pl.LazyFrame:
    """The events as their source gave them."""
    return events.filter(~pl.col("inferred")).with_columns(
        recipient_id=pl.when(~pl.col("recipient_inferred")).then("recipient_id"), recipient_inferred=False
    )


def _recipients(play: pl.DataFrame) -> pl.Series:
    """For each completed pass, the next team-mate to act, unless play stops or the opponents pass first."""
    acts = (IS_ON_BALL | IS_DUEL | TYPE.is_in(["receipt", "foul_won", "keeper_rush"])) & PLAYER.is_not_null()
    ahead = play.select(own=_by_team(_next, acts), theirs=_by_team(_next, IS_COMPLETED_PASS, own=False))
    then = play.select("player_id", "seconds", "spell")[ahead["own"]]
    arrived = (
        IS_COMPLETED_PASS
        & (pl.col("spell") == then["spell"])
        & PLAYER.ne_missing(then["player_id"])
        & (then["seconds"] - SECONDS <= LONGEST_WAIT)
        & (ahead["own"] < ahead["theirs"]).fill_null(True)
    )
    return play.select(pl.when(arrived).then(then["player_id"])).to_series()


def _in_spells(events: pl.DataFrame) -> pl.DataFrame:
    """Number the rows, the spells of unbroken play and the two sides."""
    stops = TYPE.is_in(STOPPAGES) | pl.col("goal") | pl.col("own_goal")
    new_period = changes("match_id", "period")
    begins = new_period | stops.shift(fill_value=False) | pl.col("restart").is_not_null()
    return (
        events.select(READ)
        .with_row_index("row")
        .with_columns(
            spell=begins.cum_sum(),
            clock=new_period.cum_sum() * 1e6 + SECONDS,
            side=pl.col("team_id") == pl.when(new_period).then("team_id").forward_fill(),
        )
    )


def _next(condition: pl.Expr) -> pl.Expr:
    return pl.when(condition).then(ROW).backward_fill().shift(-1)


def _last(condition: pl.Expr) -> pl.Expr:
    return pl.when(condition).then(ROW).forward_fill().shift()


def _by_team(find: Callable[[pl.Expr], pl.Expr], condition: pl.Expr, own: bool = True) -> pl.Expr:
    """The row that `find` gives among those of the same team, or of the other."""
    side = pl.col("side")
    return pl.when(side == own).then(find(condition & side)).otherwise(find(condition & ~side))


def _carries(play: pl.DataFrame, wanted: pl.Series) -> pl.DataFrame:
    """A carry leads from where a player got the ball to where that player next used it, with no touch between.

    `before` is the row that it precedes.
    """
    headed = KIND.eq_missing("head") | pl.col("body_part").eq_missing("head")
    uses_ball = (IS_ON_BALL & (TYPE != "save") & ~headed) | IS_TAKE_ON
    ends = (
        play.with_columns(own=_by_team(_last, IS_ON_BALL | IS_DUEL), theirs=_by_team(_last, IS_ON_BALL, own=False))
        .filter(wanted & uses_ball & (pl.col("own") > pl.col("theirs")).fill_null(True))
        .drop_nulls("own")
    )
    travelled = TYPE.is_in(["pass", "carry"])
    controlled = (TYPE == "touch") & (KIND.is_null() | (KIND == "recovery")) & pl.col("success").fill_null(True)
    keeps_ball = controlled | IS_TAKE_ON | (TYPE.is_in(["duel", "carry"]) & pl.col("success"))
    starts = play[ends["own"]].select(
        holder=pl.when(IS_COMPLETED_PASS).then("recipient_id").when(keeps_ball).then(PLAYER),
        from_x=pl.when(travelled).then("end_x").otherwise("x"),
        from_y=pl.when(travelled).then("end_y").otherwise("y"),
        from_spell="spell",
        since="seconds",
    )
    length = pitch.distance(pl.col("from_x"), pl.col("from_y"), pitch.X, pitch.Y)
    taken = SECONDS - pl.col("since")
    carried = ends.hstack(starts).filter(
        pl.col("holder") == PLAYER,
        pl.col("from_spell") == pl.col("spell"),
        length.is_between(SHORTEST_CARRY, LONGEST_CARRY),
        taken.is_between(length / SPRINT, CARRY_SECONDS),
    )
    # When it began is unknown. Halfway between its two events keeps it clear of the other side of a duel at either.
    halfway = pl.lit(play["clock"].cum_max()).search_sorted(pl.col("clock") - taken / 2)
    return carried.select(
        *("match_id", "period", "team_id", "player_id"),
        event_id=pl.col("event_id") + "-carry",
        before=halfway.clip(pl.col("own") + 1, ROW),
        seconds=(SECONDS - taken / 2).round(3),
        type=pl.lit("carry"),
        x="from_x",
        y="from_y",
        end_x="x",
        end_y="y",
        success=True,
        inferred=True,
        minor=True,
    )
