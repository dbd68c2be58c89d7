"""Each row's period, and its seconds from that period's start. Halves may be shorter than 45 minutes."""

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.match_clock import FULL_EXTRA_HALF, SHORT_EXTRA_HALF, start_minute
from analytics.football.schema import SHOOT_OUT
from analytics.readers.table.answers import LONGEST_HALF, SHORTEST_HALF, Question, Unanswered

FULL_HALF, LONGEST_PERIOD = 60.0 * LONGEST_HALF, 70 * 60
FIVE_MINUTES = 300  # Halves last a multiple of this.
LONGEST_STOPPAGE = 600  # Seconds added to a short half.
STEP_BACK = 30  # Seconds. Rows that are tagged by hand can be a little out of order.
BUSY_HALF = 50  # Rows. With as many, a half's first and last rows are close to its whistles.

AT, PERIOD, HALF = pl.col("at"), pl.col("period"), pl.col("half")
IS_END = pl.col("action") == "period_end"


def extra_half(half: pl.Expr) -> pl.Expr:
    """The seconds in a period of extra time."""
    return pl.when(half < FULL_HALF).then(60.0 * SHORT_EXTRA_HALF).otherwise(60.0 * FULL_EXTRA_HALF)


def _start(period: pl.Expr) -> pl.Expr:
    """Where a period begins on a clock that runs on from the kick-off."""
    return 60 * start_minute(period, HALF / 60)


def in_periods(rows: pl.DataFrame, half_minutes: int | None) -> pl.DataFrame:
    """Rows with `read_clock`'s columns, with `period` filled in, `seconds` from its start, and the `half`'s length."""
    given = not rows["period"].is_null().all()
    if given:  # It may stand only on a period's first row.
        rows = rows.with_columns(PERIOD.forward_fill().over("match_id"))
    stated = pl.lit(half_minutes) if half_minutes else pl.col("half_minutes").max().over("match_id")
    rows = rows.with_columns(half_minutes=stated, half=(60.0 * stated).fill_null(_half_length().over("match_id")))
    rows = rows.with_columns(restarted=False) if given else _with_restarts(rows)
    ended = pl.coalesce(pl.when(pl.col("added_to") == _start(pl.lit(n + 1))).then(n) for n in range(1, SHOOT_OUT))
    # Shots without a clock keep their order, and are spread evenly over the match.
    clockless, share = pl.col("clockless"), (pl.int_range(pl.len()) + 0.5) / pl.len()
    period = pl.when(clockless).then(1 + (share > 0.5).cast(pl.Int8)).otherwise(_period_by_clock())
    rows = rows.with_columns(PERIOD.fill_null(ended))
    rows = rows.with_columns(PERIOD.fill_null(period.over("match_id")).cast(pl.Int8))
    if given:
        _ask_if_halves_are_short(rows.filter(pl.col("half_minutes").is_null()))
    spread = share.over("match_id", "period") * pl.when(PERIOD <= 2).then(HALF).otherwise(extra_half(HALF))
    rows = rows.with_columns(
        seconds=pl.when(clockless)
        .then(spread)
        .when(PERIOD == SHOOT_OUT)
        .then(AT.fill_null(0) - AT.min().over("match_id", "period").fill_null(0))
        .otherwise((AT - (_clock_at_start().over("match_id") if given else _start(PERIOD))).clip(0))
        .round(3)
    )
    for row in rows.filter(pl.col("seconds") > LONGEST_PERIOD).head(1).iter_rows(named=True):
        raise TouchlineError(
            f"line {row['line']} is {row['seconds'] / 60:.0f} minutes into period {row['period']}. Count time from "
            "the start of each period, or on a match clock whose second half starts at 45:00"
        )
    return rows.drop("at", "added_to", "on_match_clock").with_columns(without_period=not given)


def _with_restarts(rows: pl.DataFrame) -> pl.DataFrame:
    """A clock that never gets far into the second half, and once goes a long way back, has `restarted` at the break.

    A list of one team's rows and then the other's goes back too, and so does one by player or by type.
    """
    second = (AT - AT.forward_fill().shift() < -HALF / 3).fill_null(False).cum_sum()

    def sorted_by(name: str) -> pl.Expr:
        values = pl.col(name).filter(AT.is_not_null())
        return (values.n_unique() == 2) & (values.rle_id() == second.filter(AT.is_not_null())).all()

    in_blocks = pl.any_horizontal(sorted_by(name) for name in ("team_id", "player_id", "action"))
    restarted = (second.max() == 1) & (AT.max() <= HALF + LONGEST_STOPPAGE) & ~in_blocks
    rows = rows.with_columns(restarted=restarted.over("match_id").fill_null(False), second=second.over("match_id"))
    return rows.with_columns(
        period=pl.when("restarted").then(1 + pl.col("second")).cast(pl.Int8),
        at=pl.when("restarted").then(AT + pl.col("second") * HALF).otherwise(AT),
    ).drop("second")


def _half_length() -> pl.Expr:
    """As stoppage time such as 30+2 shows it, or a clock that runs on through the break, or the first whistle."""
    in_first = PERIOD.fill_null(1) == 1
    whistle = AT.filter(IS_END & in_first).min()
    restart = AT.filter(PERIOD == 2).min()
    nominal_restart = (restart / FIVE_MINUTES).round() * FIVE_MINUTES
    busy = (in_first.sum() >= BUSY_HALF) & ((PERIOD == 2).sum() >= BUSY_HALF) & ((restart - nominal_restart).abs() < 60)
    runs_on = busy & (AT.filter(in_first).max() - nominal_restart).is_between(-120, LONGEST_STOPPAGE)
    shown = pl.coalesce(
        pl.col("added_to").min().clip(0, FULL_HALF),
        pl.when(runs_on).then(nominal_restart),
        (whistle + 60) // FIVE_MINUTES * FIVE_MINUTES,
    )
    return pl.when(shown.is_between(60 * SHORTEST_HALF, FULL_HALF)).then(shown).otherwise(FULL_HALF)


def _ask_if_halves_are_short(rows: pl.DataFrame) -> None:
    """A second half from 33:00 to 58:00 fits neither a clock that restarts at 0:00 nor one that does at 45:00."""
    second = AT.filter(PERIOD == 2)
    odd = (HALF == FULL_HALF) & second.min().is_between(15 * 60, FULL_HALF - 61) & (second.max() > 55 * 60)
    for line, at in rows.filter(odd.over("match_id"), PERIOD == 2).sort("at").select("line", "at").head(1).iter_rows():
        text = (
            f"line {line} is in the second half at minute {at // 60:.0f}, on a clock that runs on. How long is a half?"
        )
        raise Unanswered(Question("half", text, "--half and its minutes, such as --half 30"))


def _clock_at_start() -> pl.Expr:
    """What the table's clock showed as each row's period began: 0:00, or the time played so far, or 45:00."""
    later = PERIOD.is_between(2, SHOOT_OUT - 1)

    def fits(start: pl.Expr) -> pl.Expr:
        # The 45th minute can open the second half, as the 0th can open the first.
        return (start - 60 <= AT).filter(later).all()

    telling = (
        pl.col("on_match_clock").any() | (AT.filter(later) > LONGEST_PERIOD).any() | (AT.filter(later).count() > 3)
    )
    short, second_half = HALF < FULL_HALF, AT.filter(PERIOD == 2)
    # Some taggers set the clock to 45:00 at the break, however short the first half was.
    from_45 = short & (second_half.min() >= FULL_HALF - 60) & (second_half.max() > 2 * HALF + LONGEST_STOPPAGE)
    # A whistle at 30:00 alone closes a half that began at 0:00.
    restarted = short & (AT.filter(IS_END & (PERIOD == 2)).max() < 2 * HALF - FIVE_MINUTES).fill_null(False)
    return (
        pl.when(from_45 & (PERIOD == 2))
        .then(FULL_HALF)
        .when(fits(_start(PERIOD)) & (telling | short) & ~restarted)
        .then(_start(PERIOD))
        .otherwise(0)
    )


def _period_by_clock() -> pl.Expr:
    """Past 45:00 is the second half, unless the clock later steps back to about there: then it was stoppage time."""
    has_extra_time = (AT.filter(PERIOD.is_null()) > (_start(pl.lit(4)) + 60).first()).any()
    steps_back = AT.diff() < -STEP_BACK
    in_order = (steps_back.sum() < SHOOT_OUT) & ~(AT.diff() < -HALF / 3).any()
    period = pl.lit(1)
    for later in (2, 3, 4):
        start = _start(pl.lit(later))
        restarts = steps_back & AT.is_between(start, start + FIVE_MINUTES) & in_order
        yet_to_restart = restarts.cum_sum() < restarts.sum().clip(0, 1)
        # A whistle belongs to the period that it ends.
        closes = IS_END & (start + LONGEST_STOPPAGE >= AT)
        begun = (start <= AT) & ~yet_to_restart & ~closes & (has_extra_time | (later == 2))
        period = period + begun.fill_null(False).cast(pl.Int8)
    return period
