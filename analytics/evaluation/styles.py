"""Whether a style is a team's own: its earlier matches should pick out its later ones among all the teams'."""

import numpy as np
import polars as pl

from analytics.evaluation.players import halved_season
from analytics.evaluation.study import Findings, Lacking
from analytics.football.calendar import TEAM_SEASON
from analytics.metrics.catalogue import TEAM_COLUMNS
from analytics.metrics.totals import team_totals
from analytics.models.styles import whole_game
from analytics.models.styles.members import PLACES
from analytics.models.styles.teams import team_styles
from analytics.queries.scope import of_matches
from analytics.store.dataset import Dataset

FEWEST_TEAMS = 8
HALVES = ("earlier", "later")
TEAM = ["team_id", "competition"]
WHOLE_GAME, FACETS, MOVES = "The whole game: every metric", "The whole game: four facets", "Shapes of moves (Bransen)"


def recognition(dataset: Dataset) -> Findings:
    """Each half of the season stands in as a season of its own, so that both lie on one map."""
    matches = halved_season(dataset)
    matches = matches.with_columns(season=pl.when("later").then(pl.lit(HALVES[1])).otherwise(pl.lit(HALVES[0])))
    sides = dataset.scan("team_matches").drop("season").join(matches.lazy().select("match_id", "season"), on="match_id")
    game = whole_game.with_facets(team_totals(sides, TEAM_SEASON, [TEAM_COLUMNS[name] for name in whole_game.METRICS]))
    game = game.filter("fitted").filter(pl.len().over(TEAM) == len(HALVES))
    if game.height < len(HALVES) * FEWEST_TEAMS:
        raise Lacking(f"It needs {FEWEST_TEAMS} teams with dated matches, and their passes, in each half of a season.")
    moves, _ = team_styles(of_matches(dataset, "plays", matches["match_id"]), matches)
    both = game.join(moves.select(*TEAM_SEASON, *PLACES), on=TEAM_SEASON).sort(TEAM)
    earlier, later = (both.filter(season=half) for half in HALVES)

    def apart(*columns: str) -> np.ndarray:
        ours, theirs = (half.select(columns).fill_null(0).to_numpy() for half in (earlier, later))
        return np.linalg.norm(ours[:, None] - theirs, axis=2)

    gaps = {WHOLE_GAME: whole_game.gaps(earlier, later), FACETS: apart(*whole_game.FACETS), MOVES: apart(*PLACES)}
    return {"style_halves": [{"described_by": name} | _found(found) for name, found in gaps.items()]}


def _found(gaps: np.ndarray) -> dict[str, float]:
    ranks = (gaps <= np.diag(gaps)[:, None]).sum(axis=1)
    return {
        "teams": len(ranks),
        "found_first": float((ranks == 1).mean()),
        "found_in_five": float((ranks <= 5).mean()),
        "reciprocal_rank": float((1 / ranks).mean()),
    }
