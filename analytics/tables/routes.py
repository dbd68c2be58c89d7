"""The routes into the final third that an opponent takes more often than its league does."""

from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from analytics.football import pitch
from analytics.football.possessions import changes
from analytics.passing.plays import ENDS, EVENT, VALUED
from analytics.store.dataset import Dataset
from analytics.tables.actions import KEY, with_names
from analytics.tables.opponents import Dossier

WHOLE_PATH = 200  # Points: more than any move has.
FEWEST = 2  # A move that was played once is not typical.
COLUMNS = ["route", "times_played", "against_usual", "shots", "match_xg"]
ABOUT = "The routes into the final third that they take more than the league does, each drawn from a real example."
NONE = "No route into the final third stands out. It takes several matches with passes."


@dataclass(frozen=True, eq=False)
class Routes:
    """A move is known by its last completed pass, and a route by the `kind` of its moves."""

    typical: pl.DataFrame  # The COLUMNS, and the most central example: its `key`, and its path as lists `x` and `y`.
    moves: pl.DataFrame  # Every move of theirs into the final third, those that led to the best chances first.


def routes(dataset: Dataset, found: Dossier) -> Routes | None:
    # These load Numba, which the rest of the page does without.
    from analytics.passing.moves import move_paths
    from analytics.styles.typical_moves import LENGTHS, move_kinds, typical_moves

    kept = (*EVENT, "team_id", "player_id", "period", "seconds", "outcome")
    passes = dataset.scan("plays").filter(pl.col("match_id").is_in(found.league), VALUED)
    played = passes.select(*kept, *ENDS, "sequence_id", "cut").collect()
    arrives = changes("sequence_id").shift(-1, fill_value=True) & (pitch.END_X >= pitch.FINAL_THIRD)
    last = played.select(arrives).to_series().to_numpy()
    moves = played.select(*kept, passes=pl.len().over("sequence_id")).filter(last)
    theirs = ((moves["team_id"] == found.team_id) & moves["match_id"].is_in(found.match_ids)).to_numpy()
    if not theirs.any():
        return None
    paths = move_paths(played, WHOLE_PATH)[last]
    kinds = move_kinds(paths, moves["passes"].to_numpy())
    if not (examples := typical_moves(moves, paths, kinds, theirs)):
        return None
    outcome = pl.col("outcome")
    moves = with_names(dataset, moves.with_columns(kind=kinds).filter(theirs))
    moves = moves.with_columns(key=KEY, led_to_chance=pl.when(outcome > 0).then(outcome))
    totals = moves.group_by("kind").agg(times_played=pl.len(), shots=(outcome > 0).sum(), match_xg=outcome.sum())
    typical = (
        pl.DataFrame(examples)
        .join(moves.select(*EVENT, "kind", "key"), on=EVENT, maintain_order="left")
        .join(totals.filter(pl.col("times_played") >= FEWEST), on="kind", maintain_order="left")
        .with_columns(route=_in_words(LENGTHS), against_usual=pl.col("share") / pl.col("usual"))
        .sort("match_xg", "kind", descending=True)
    )
    return Routes(typical, moves.sort("outcome", "key", descending=True)) if typical.height else None


def _in_words(lengths: tuple[int, ...]) -> pl.Expr:
    start, end = pitch.X.list.first(), pitch.Y.list.last()
    third = (start // (pitch.LENGTH / 3)).clip(0, 2).cast(pl.Int8)
    lane = ((end - pitch.MIDDLE).sign() * (pitch.off_centre(end) >= pitch.BOX_WIDTH / 3)).cast(pl.Int8)
    spans = [*(f"{least}–{beyond - 1}" for least, beyond in pairwise((1, *lengths))), f"{lengths[-1]}+"]
    span = pl.sum_horizontal(pl.col("passes") >= least for least in lengths)
    return pl.format(
        "{} to the {}, {} passes",
        third.replace_strict({0: "Own third", 1: "Midfield", 2: "Final third"}, return_dtype=pl.String),
        lane.replace_strict({1: "left", 0: "centre", -1: "right"}, return_dtype=pl.String),
        span.replace_strict(dict(enumerate(spans)), return_dtype=pl.String),
    )
