"""Ratings from any rows of `player_matches`, which carry their own priors: see `basis`."""

from collections.abc import Iterable

import polars as pl

from analytics.football.expressions import added
from analytics.metrics.ratings.components import COMPONENTS, IN_OPEN_PLAY, OF_ECOM, OF_VALUE_ADDED, of_category
from analytics.metrics.totals import total
from analytics.models.value.parts import CATEGORIES

Z = 1.645  # Standard errors to each end of a 90% range.
RATINGS = {"value_added": list(OF_VALUE_ADDED), "ecom": list(OF_ECOM)}
ADJUSTMENTS = ("team", "league")

_MINUTES = pl.col("minutes")


def ratings(played: pl.LazyFrame, keys: list[str], open_play: bool = False) -> pl.DataFrame:
    """A row for each key that has rated minutes. A rating with a range also has `<name>_low` and `<name>_high`."""
    counted = {*IN_OPEN_PLAY, "open_play_pva"} if open_play else set(COMPONENTS)
    value, ecom = ([name for name in names if name in counted] for names in RATINGS.values())
    usual_ecom = added(pl.col(f"usual_{name}") for name in ecom) / _MINUTES * 90
    columns = _ranged("value_added", value) | _ranged("ecom_shrunk", ecom, usual_ecom)
    columns["ecom_shrunk_low"] = columns["ecom_shrunk_low"].clip(0)
    for category in CATEGORIES:
        ranged = _ranged(f"value_added_{category}", [name for name in of_category(category) if name in counted])
        columns |= {name: pl.when(pl.col(f"credit_{category}").is_not_null()).then(e) for name, e in ranged.items()}
    for rating, level in (("value_added", columns["value_added"]), ("ecom", columns["ecom_shrunk"])):
        for kind in ADJUSTMENTS:
            effect = pl.col(f"{kind}_effect_{rating}") / (_MINUTES + pl.col(f"prior_{rating}")) * 90
            columns[f"{rating}_{kind}_adjusted"] = level - effect
    effects = (f"{kind}_effect_{rating}" for kind in ADJUSTMENTS for rating in RATINGS)
    more = (*(f"prior_{rating}" for rating in RATINGS), *(f"spread_{name}" for name in COMPONENTS))
    table = summed(
        played,
        keys,
        *(total(name) for name in (*effects, *(f"credit_{category}" for category in CATEGORIES))),
        pl.col(*(f"usual_{name}" for name in OF_ECOM)).sum(),
        pl.col(*more).last(),
    )
    return table.select(*keys, **columns)


def summed(played: pl.LazyFrame, keys: list[str], *more: pl.Expr) -> pl.DataFrame:
    """What `shrunk` needs, over the rows that are rated."""
    rated = played.filter(pl.col("excess_passes").is_not_null())
    sums = (pl.col(f"excess_{name}").sum() for name in COMPONENTS)
    priors = (pl.col(f"prior_{name}").last() for name in COMPONENTS)
    return rated.group_by(keys).agg(_MINUTES.sum(), *sums, *priors, *more).collect(engine="in-memory")


def shrunk(components: Iterable[str]) -> pl.Expr:
    """Per 90 minutes and above the position's mean, as if the player had also played `prior` average minutes."""
    return added(pl.col(f"excess_{name}") / (_MINUTES + pl.col(f"prior_{name}")) for name in components) * 90


def _ranged(name: str, components: list[str], level: pl.Expr | float = 0.0) -> dict[str, pl.Expr]:
    """The components' errors are taken to be independent."""
    unknown = (pl.col(f"spread_{each}") / (1 + _MINUTES / pl.col(f"prior_{each}")) for each in components)
    estimate, margin = shrunk(components) + level, Z * 90 * added(unknown).sqrt()
    return {name: estimate, f"{name}_low": estimate - margin, f"{name}_high": estimate + margin}
