"""A season in two halves, with every stage fitted on the first alone and nothing borrowed from the shipped models."""

from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from analytics.evaluation.expected_goals import learned_afresh
from analytics.evaluation.players import LABELS, OUTFIELD, halved_season, measure_sums, pooled
from analytics.evaluation.study import Findings, Lacking
from analytics.football.appearances import PLAYER_MATCH
from analytics.football.calendar import team_matches
from analytics.football.folds import FOLDS
from analytics.models.passing.neighbour_values import search
from analytics.models.passing.plays import plays
from analytics.models.passing.values import passes
from analytics.models.passing.zpv import zone_values
from analytics.models.value import worth
from analytics.models.value.ledger import pass_worth
from analytics.models.value.sharing import shares, with_changes
from analytics.models.value.touches import touches
from analytics.queries.rankings import REGULAR_MINUTES
from analytics.store.dataset import Dataset, in_matches
from analytics.store.draft import batches

FEWEST_MATCHES = 50  # In each half.
FEWEST_PLAYERS = 30


@dataclass(frozen=True)
class Halves:
    matches: pl.DataFrame  # With `later`.
    # A row for each player in each match: `later`, minutes, xg, the sum of each of `LABELS`, and for the earlier
    # matches the ledger's `credit`.
    played: pl.DataFrame


@lru_cache(maxsize=1)
def refitted(dataset: Dataset) -> Halves:
    matches = halved_season(dataset)
    if matches["later"].sum() < FEWEST_MATCHES:
        raise Lacking(f"It needs a season of {2 * FEWEST_MATCHES} dated matches, and the largest has {matches.height}.")
    earlier = pl.col("match_id").is_in(matches.filter(~pl.col("later"))["match_id"].implode())
    ids, actions = matches["match_id"].sort().to_list(), dataset.scan("actions")
    shot_xg = _expected_goals(in_matches(dataset.scan("chances"), ids).collect(), earlier)
    season = pl.concat(plays(in_matches(actions, batch).collect(), shot_xg) for batch in batches(ids))
    if season.filter(earlier, "completed")["match_id"].n_unique() < FEWEST_MATCHES:
        raise Lacking("It needs passes, and these matches have too few.")
    events, people = dataset.scan("events"), dataset.table("people")
    chain = pl.concat(touches(in_matches(events, batch), shot_xg, people) for batch in batches(ids))
    ledger = with_changes(chain, worth.worth(chain, worth.learn(chain.lazy().filter(earlier))))
    opponents = team_matches(matches).select("match_id", "team_id", "opponent_id")
    credits = shares(ledger.filter(earlier).join(opponents, on=["match_id", "team_id"], maintain_order="left"))
    valued = passes(
        season,
        search(season.lazy().with_columns(cut=pl.col("cut") | ~earlier), pl.lit(True)),  # A cut move is no neighbour.
        zone_values(actions.filter(earlier)),
        pass_worth(ledger),
    )
    played = in_matches(dataset.scan("appearances"), ids).select(*PLAYER_MATCH, "started", "minutes").collect()
    for sums in (valued.group_by(PLAYER_MATCH).agg(measure_sums()), shot_xg.group_by(PLAYER_MATCH).agg(pl.sum("xg"))):
        played = played.join(sums, on=PLAYER_MATCH, how="full", coalesce=True)
    played = played.join(credits.group_by(PLAYER_MATCH).agg(credit=pl.sum("value")), on=PLAYER_MATCH, how="left")
    played = played.with_columns(pl.col(pl.Float64).fill_null(0).round(9), later=~earlier)
    return Halves(matches, played.sort(PLAYER_MATCH))


def _expected_goals(chances: pl.DataFrame, earlier: pl.Expr) -> pl.DataFrame:
    if chances.filter(earlier)["fold"].n_unique() < FOLDS:
        raise Lacking("It needs shots, and these matches have too few.")
    xg = learned_afresh(chances, taught_by=chances.filter(earlier))
    return chances.select(*PLAYER_MATCH, "event_id", "sequence_id", xg=xg)


def reliability(dataset: Dataset) -> Findings:
    outfield = dataset.table("players").filter(OUTFIELD)["player_id"]
    totals = refitted(dataset).played.group_by("player_id", "later").agg(pl.col("minutes", *LABELS).sum())
    rates = totals.filter(pl.col("minutes") >= REGULAR_MINUTES, pl.col("player_id").is_in(outfield.implode()))
    rates = rates.with_columns(pl.col(*LABELS) / pl.col("minutes")).sort("player_id")
    both = rates.filter(later=False).join(rates.filter("later"), on="player_id", maintain_order="left")
    if both.height < FEWEST_PLAYERS:
        raise Lacking(f"It needs {FEWEST_PLAYERS} outfield players with {REGULAR_MINUTES} minutes in each half-season.")
    return {
        "reliability": [
            {"method": label, "players": both.height, "halves": pooled(both, name, f"{name}_right")}
            for name, label in LABELS.items()
        ]
    }
