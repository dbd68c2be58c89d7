"""The routes into the final third that an opponent takes more often than its league does."""

from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from analytics.football import pitch
from analytics.football.expressions import added, first_that_holds
from analytics.models.passing.plays import ENDS, EVENT, VALUED
from analytics.models.styles.profile import LEAST_GAIN
from analytics.queries.actions import KEY, with_names
from analytics.queries.opponents import Dossier
from analytics.queries.scope import of_matches
from analytics.store.dataset import Dataset

SHOWN = 3
FEWEST = 2  # A move that was played once is not typical.
LENGTHS = {"1–2": 2, "3–5": 5, "6–9": 9, "10+": float("inf")}  # The most passes in a move of each length.
COLUMNS = ["route", "times_played", "against_usual", "shots", "match_xg"]
ABOUT = "The routes into the final third that they take more than the league does, each drawn from a real example."
NONE = "No route into the final third stands out. It takes several matches with passes, and a league to compare with."

_KEPT = ("team_id", "player_id", "period", "seconds", "outcome", "sequence_id")
_PLACES = ("x", "y", "middle_x", "middle_y", "end_x", "end_y")


@dataclass(frozen=True, eq=False)
class Routes:
    """A move is known by its last completed pass."""

    typical: pl.DataFrame  # The COLUMNS, and the most central example: its `key`, and its path as lists `x` and `y`.
    moves: pl.DataFrame  # Their moves by those routes, the ones that led to the best chances first.


def routes(dataset: Dataset, found: Dossier) -> Routes | None:
    theirs = of_matches(dataset, "plays", found.match_ids).filter(VALUED, team_id=found.team_id)
    played = theirs.select(*EVENT, *ENDS, *_KEPT).collect()
    moves = _moves(played.lazy()).collect().join(played.drop(ENDS).unique("sequence_id", keep="last"), on="sequence_id")
    moves = moves.with_columns(key=KEY).sort("outcome", "key", descending=True)

    outcome, share = pl.col("outcome"), pl.col("times_played") / moves.height
    off_centre = added((pl.col(name) - pl.mean(name)) ** 2 for name in _PLACES)
    typical = (
        moves.drop_nulls("route")
        .group_by("route")
        .agg(
            pl.col("key", "sequence_id", "passes").get(off_centre.arg_min()),
            times_played=pl.len(),
            shots=(outcome > 0).sum(),
            match_xg=outcome.sum(),
        )
        .join(_usual(dataset, found.league), on="route")
        # An excess counts by how unlikely it is to be chance.
        .with_columns(against_usual=share / pl.col("usual"), excess=(share - pl.col("usual")) / pl.col("usual").sqrt())
        .filter(pl.col("times_played") >= FEWEST, pl.col("excess") > 1e-9)
        .top_k(SHOWN, by=["excess", "route"])
    )
    if typical.is_empty():
        return None
    paths = played.group_by("sequence_id").agg(
        pl.concat_list(axis, f"end_{axis}").list.explode(empty_as_null=False).alias(axis) for axis in "xy"
    )
    typical = typical.join(paths, on="sequence_id").sort("match_xg", "route", descending=True)
    taken = with_names(dataset, moves.filter(pl.col("route").is_in(typical["route"].implode())))
    return Routes(
        typical.select(*COLUMNS, "key", "passes", "x", "y"),
        taken.drop(*_PLACES, "sequence_id").with_columns(led_to_chance=pl.when(outcome > 0).then(outcome)),
    )


@lru_cache(maxsize=16)
def _usual(dataset: Dataset, league: tuple[str, ...]) -> pl.DataFrame:
    """Each route's share of a league's moves. It serves every opponent of that league."""
    moves = _moves(of_matches(dataset, "plays", league).filter(VALUED))
    return moves.group_by("route").len().with_columns(usual=pl.col("len") / pl.sum("len")).collect()


def _moves(passes: pl.LazyFrame) -> pl.LazyFrame:
    """A row for each sequence whose last completed pass ends in the final third, with its `route` in words."""
    route = pl.format(
        "{} to the {}, {} passes",
        pitch.third(pitch.X).replace_strict({0: "Own third", 1: "Midfield", 2: "Final third"}),
        pitch.flank(pitch.END_Y).replace_strict({1: "left", 0: "centre", -1: "right"}),
        first_that_holds({span: pl.col("passes") <= most for span, most in LENGTHS.items()}),
    )
    return (
        passes.group_by("sequence_id")
        .agg(
            pl.col("x", "y").first(),
            pl.col("x", "y").mean().name.prefix("middle_"),
            pl.col("end_x", "end_y").last(),
            passes=pl.len(),
        )
        .filter(pitch.END_X >= pitch.FINAL_THIRD)
        .with_columns(route=pl.when(pitch.END_X - pitch.X >= LEAST_GAIN).then(route))
    )
