"""How far a rate per 90 minutes may be from its true level, judging by how much it differs from match to match."""

import polars as pl
lazy from scipy import special

from analytics.metrics.totals import DIGITS, per_90

UPPER = 0.95  # The upper end of a 90% range.


def errors(played: pl.LazyFrame, key: str, value: str) -> pl.LazyFrame:
    """For each `key`: its `rate`, that rate's `variance`, and the degrees of `freedom`. One match gives no variance.

    `played` has a row for each key and match, with `minutes`. The variance is the HC2 estimate for a ratio, and the
    freedom follows Kish's effective sample size: a whole match and a few minutes of another are hardly more than one.
    """
    minutes = pl.col("minutes")
    share = minutes / minutes.sum()
    squares = (pl.col(value) - share * pl.col(value).sum()) ** 2 / (1 - share)
    return played.group_by(key).agg(
        minutes.sum(),
        rate=per_90(value),
        variance=pl.when((minutes > 0).sum() > 1).then(squares.sum() * (90 / minutes.sum()) ** 2),
        freedom=(1 / (share**2).sum() - 1).clip(1),
    )


def margin(table: pl.DataFrame) -> pl.Series:
    """Half of the 90% range of each row's `variance` and `freedom`, by Student's t."""
    variance, freedom = (table[name].cast(pl.Float64).to_numpy() for name in ("variance", "freedom"))
    return pl.Series(special.stdtrit(freedom, UPPER) * variance**0.5).fill_nan(None)


def rates(played: pl.DataFrame, key: str, value: str) -> pl.DataFrame:
    """For each `key`, its `rate` and the 90% `margin` around it.

    Pass values are skewed: a run of matches that lacks a big one looks both lower and steadier than it should. So the
    variance is taken one part in `freedom` larger, as by the HC3 estimate. In a change, the two skews cancel.
    """
    table = errors(played.lazy(), key, value).collect()
    cautious = table.with_columns(pl.col("variance") * (1 + 1 / pl.col("freedom")))
    return table.select(key, "rate", margin=margin(cautious))


def intervals(played: pl.DataFrame, value: str, only: str | None = None) -> pl.DataFrame:
    """Each player's 90% range of ECOM. One match gives none.

    It stays above 0 if no one's value was ever below. `only` is the id of a player, to spare the work for the rest.
    """
    rows = played.select("player_id", "minutes", value).drop_nulls()
    lowest = 0 if (rows[value] >= 0).all() else None
    rows = rows.filter(player_id=only) if only else rows
    rate, reach = pl.col("rate"), pl.col("margin")
    table = rates(rows, "player_id", value).drop_nulls("margin")
    ends = table.select("player_id", ecom_low=(rate - reach).clip(lowest), ecom_high=rate + reach)
    return ends.with_columns(pl.col(pl.Float64).round(DIGITS))
