"""From SHAP values in log-odds to percentage points that add up to the xG shown."""

import polars as pl

from analytics.football.expressions import added
from analytics.models.xg.inputs import BASELINE, FACTORS
from analytics.models.xg.reasons import REASON, reason_column


def probability(logit: pl.Expr) -> pl.Expr:
    return 1 / (1 + (-logit).exp())


def explained_xg(factors: list[str]) -> pl.Expr:
    return probability(added(map(pl.col, [BASELINE, *factors])))


def factors_in(shap: pl.DataFrame) -> list[str]:
    return [factor for factor in FACTORS if factor in shap.columns]


def in_points(shap: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    """One row for each row and factor of `shap`, as a `contribution` to the probability, with its `reason`.

    The rule: the step from the baseline's probability to the shot's is shared among the factors in proportion to
    their log-odds. So signs and ratios are those of the SHAP values.
    """
    factors = factors_in(shap)
    start, total = probability(pl.col(BASELINE)), added(map(pl.col, factors))
    points_per_logit = (
        pl.when(total.abs() > 1e-7).then((explained_xg(factors) - start) / total).otherwise(start * (1 - start))
    )
    points = shap.select(*keys, start, *(pl.col(factor) * points_per_logit for factor in factors))
    points.columns = [*keys, BASELINE, *factors]
    named = {name: reason_column(name) for name in (BASELINE, *factors)}
    reasons = shap.with_columns(
        (pl.col(column) if column in shap.columns else pl.lit(None, REASON)).alias(name)
        for name, column in named.items()
    )
    long = points.unpivot(index=keys, variable_name="factor", value_name="contribution")
    return long.with_columns(reason=reasons.select(*named).unpivot()["value"])
