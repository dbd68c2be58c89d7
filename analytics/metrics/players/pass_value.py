"""What a player's passes are worth, by each method (Bransen 6.1)."""

from dataclasses import replace

import polars as pl

from analytics.metrics.definition import MINUTES, Metric, Sum, group, share, total_of
from analytics.metrics.players.passing import COMPLETED, passes
from analytics.metrics.sources import PASSES
from analytics.models.passing.methods import DEFAULT_METHOD, METHODS

EXCELLENT_SHARE = 0.1  # Of a dataset's passes. Bransen's appendices state no threshold.


def _is_valued(method: str) -> pl.Expr:
    return pl.col(method).is_not_null() & COMPLETED


def excellent_from(passes: pl.LazyFrame) -> pl.DataFrame:
    """For each method, the value at which a pass is excellent. Null if it valued none."""

    def least(method: str) -> float | None:
        quantile = pl.col(method).quantile(1 - EXCELLENT_SHARE, "higher")
        return passes.select(pl.when(_is_valued(method).any()).then(quantile)).collect().item()

    return pl.DataFrame([{method: least(method) for method in METHODS}], dict.fromkeys(METHODS, pl.Float64))


def is_excellent(value: pl.Expr, least: pl.Expr) -> pl.Expr:
    return COMPLETED & (value > 0) & (value >= least)


VALUE = {
    method: Sum(f"value_{method}", PASSES, of=pl.col(method).fill_null(0), evidence=_is_valued(method))
    for method in METHODS
}
EXCELLENT = {
    method: Sum(
        f"excellent_{method}",
        PASSES,
        is_excellent(pl.col(method), pl.col(f"excellent_from_{method}")),
        evidence=_is_valued(method) & pl.col(f"excellent_from_{method}").is_not_null(),
    )
    for method in METHODS
}


def by_method(method: str) -> list[Metric]:
    """The metrics that change with the method, under the same names for each."""
    value, excellent = VALUE[method], EXCELLENT[method]
    return group(
        "Pass value",
        Metric(
            "ecom",
            "ECOM",
            "The total value of a player's passes per 90 minutes.",
            value,
            MINUTES,
            90,
            unit="goals per 90",
            digits=3,
        ),
        total_of(
            value, "Total value", "The value of all these passes together.", name="summed_value", unit="goals", digits=2
        ),
        Metric(
            "value_100",
            "Value/100 passes",
            "What a hundred passes are worth, failed ones included.",
            value,
            passes,
            100,
            unit="goals",
            digits=2,
        ),
        total_of(excellent, "Excellent", "Passes in the dataset's most valuable tenth.", name="excellent"),
        share(
            "excellent_share", "Excellent share", "The share of passes in the most valuable tenth.", excellent, passes
        ),
    )


def ecom_by(method: str, ecom: Metric) -> Metric:
    """`ecom_<method>`, from that method's plain `ecom`."""
    label = METHODS[method].label
    return replace(ecom, name=f"ecom_{method}", label=f"ECOM by {label}", help=f"{ecom.help} Valued by {label}.")


METRICS = [*by_method(DEFAULT_METHOD), *(ecom_by(method, by_method(method)[0]) for method in METHODS)]
