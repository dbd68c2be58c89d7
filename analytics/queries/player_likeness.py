"""Players who play like one another."""

from functools import lru_cache

import numpy as np
import polars as pl

from analytics.metrics.totals import DIGITS, per_90, ratio
from analytics.queries import rankings
from analytics.queries.scope import Scope, within
from analytics.store.dataset import Dataset


def _habits(method: str) -> dict[tuple[str, str], pl.Expr]:
    """What is compared, under the words for more and for less of it. Roots keep a few busy players from dominating."""

    def often(column: str) -> pl.Expr:
        return per_90(column).sign() * per_90(column).abs().sqrt()

    def each_pass(column: str) -> pl.Expr:
        return ratio(column, "open_play_passes")

    return {
        ("Passes more", "Passes less"): often("open_play_passes"),
        ("Completes more", "Completes fewer"): each_pass("open_play_completed_passes"),
        ("More pass value", "Less pass value"): often(rankings.value_column(method, False)),
        ("More value a pass", "Less value a pass"): each_pass(rankings.value_column(method, True)),
        ("More key passes", "Fewer key passes"): often("key_passes"),
        ("More progressive passes", "Fewer progressive passes"): often("progressive_passes"),
        ("More passes into the box", "Fewer passes into the box"): often("passes_into_box"),
        ("More long passes", "Fewer long passes"): each_pass("long_passes"),
        ("Crosses more", "Crosses less"): each_pass("crosses").sqrt(),
        ("Plays higher", "Plays deeper"): each_pass("pass_depth"),
        ("Plays wider", "Plays more centrally"): each_pass("pass_width"),
        ("Shoots more", "Shoots less"): often("shots"),
        ("More xG", "Less xG"): often("non_penalty_xg"),
        ("More take-ons", "Fewer take-ons"): often("take_ons"),
        ("More aerial duels", "Fewer aerial duels"): often("aerials"),
        ("Defends more", "Defends less"): often("challenges"),
    }


@lru_cache(maxsize=4)
def habits(dataset: Dataset, scope: Scope, method: str) -> pl.DataFrame:
    """`player_id`, and a column for each habit."""
    measures = {more: measure for (more, _), measure in _habits(method).items()}
    return within(dataset, "player_matches", scope).group_by("player_id").agg(**measures).collect()


def similar_players(dataset: Dataset, scope: Scope, player_id: str, method: str) -> pl.DataFrame:
    """The others, most alike first, as `rankings.passers` gives them, with `likeness` and how each `differs` most.

    Habits are measured in standard deviations among regulars: goalkeepers for a goalkeeper, else outfield players.
    A likeness of 0 is the median regular's distance from the player. A habit that the data lacks is left out.
    """
    everyone = rankings.passers(dataset, scope, method, False).filter(pl.col("passes_90") > 0)
    is_subject, in_goal = pl.col("player_id") == player_id, pl.col("position").eq_missing("GK")
    group = everyone.filter(in_goal == in_goal.filter(is_subject).any())
    regular = group.select(rankings.is_regular(rankings.regular_minutes(dataset, scope))).to_series()
    measured = group.select("player_id").join(habits(dataset, scope, method), on="player_id", maintain_order="left")
    spreads = measured.drop("player_id").filter(regular).std().row(0, named=True)
    words = [(more, less) for more, less in _habits(method) if (spreads[more] or 0) > 1e-9]
    if player_id not in group["player_id"] or not words:
        return group.clear().with_columns(likeness=pl.lit(None, pl.Float64), differs=pl.lit(None, pl.String))
    gaps = measured.select(
        (pl.col(more) - pl.col(more).filter(is_subject).first()) / spreads[more] for more, _ in words
    )
    apart = gaps.fill_null(0).to_numpy()
    distance, widest = np.linalg.norm(apart, axis=1), np.abs(apart).argmax(axis=1)
    lower = apart[np.arange(len(apart)), widest] < 0
    return (
        group.with_columns(
            likeness=(1 - distance / (np.median(distance[regular.to_numpy()]) or np.inf)).round(DIGITS),
            differs=np.array(words)[widest, lower.astype(int)],
        )
        .filter(~is_subject)
        .sort("likeness", "player_id", descending=True)
        .with_columns(pl.col("likeness").clip(0))
    )
