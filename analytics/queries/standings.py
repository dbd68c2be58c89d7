"""Teams' results beside their chances, with how large a gap is usual (Madrero 4.3, Bransen 7.3)."""

from typing import Any

import polars as pl

from analytics.football.calendar import team_matches
from analytics.football.results import EXPECTED_POINTS, POINTS, POINTS_VARIANCE
from analytics.metrics.labels import LABELS
from analytics.metrics.teams import pass_value, results
from analytics.metrics.totals import DIGITS, per_90
from analytics.queries.actions import OWN_SCORE, VENUE
from analytics.queries.measures import team_metrics
from analytics.queries.rankings import value_column
from analytics.queries.scope import Scope, matches_in, within
from analytics.queries.usual_gaps import with_usual_gap
from analytics.store.dataset import Dataset
from analytics.wording import counted

# The standard deviation of quality that xG misses, in the open data's English, French and German leagues, and the
# size of a season there: points a match over 38 matches, and goals for each xG over 34 xG.
POINTS_QUALITY = (0.137, 38)
FINISHING_QUALITY = (0.118, 34)


def standings(dataset: Dataset, scope: Scope, method: str) -> pl.DataFrame:
    """A row for each team, over all the scope's competitions. The most expected points a match come first."""
    sides = team_matches(matches_in(dataset, scope))
    season = _points_gaps(team_matches(matches_in(dataset, Scope(scope.season))))
    gaps = with_usual_gap(_points_gaps(sides), season, *POINTS_QUALITY)
    gaps = gaps.select("team_id", "competition", points_noise="usual_gap")
    metrics = [*results.METRICS, *(metric.per_match for metric in results.METRICS), *pass_value.by_method(method)]
    table = team_metrics(dataset, scope, metrics, keys=["team_id", "season"]).join(gaps, on="team_id")
    table = table.rename({"ecom": "team_ecom"}).with_columns(above_points=pl.col("points") - pl.col("expected_points"))
    table = table.with_columns(pl.col(pl.Float64).round(DIGITS))
    return table.sort("expected_points_per_match", "team_id", descending=True)


def _points_gaps(sides: pl.DataFrame) -> pl.DataFrame:
    """A match without a score has no gap."""
    return sides.group_by("team_id").agg(
        pl.col("competition").unique().sort().str.join(", "),
        gap=(POINTS - EXPECTED_POINTS).sum(),
        variance=POINTS_VARIANCE.filter(POINTS.is_not_null()).sum(),
        size=POINTS.count(),
    )


def gap_in_words(team: dict[str, Any]) -> str:
    if team["above_points"] is None:
        return "no score is recorded, so the results cannot be judged"
    expected, gap, usual = (LABELS[n].text(team[n]) for n in ("expected_points", "above_points", "points_noise"))
    size = "unusual" if abs(team["above_points"]) > team["points_noise"] else "not unusual"
    return (
        f"{counted(team['points'], 'point')} from chances worth {expected}. A gap of {gap} is {size}: "
        f"nine teams in ten end within ±{usual}"
    )


def finishing(dataset: Dataset, scope: Scope, open_play: bool) -> pl.DataFrame:
    """Each team's shots at both ends, those furthest above their xG first. Own goals are no shots, so they are out."""
    sides = team_matches(matches_in(dataset, scope)).select("match_id", "team_id", "team", "opponent_id")
    stored = within(dataset, "shots", Scope(scope.season), situation="open_play" if open_play else None)
    season = stored.select("match_id", "team_id", "goal", "xg", "xg_player").drop_nulls("xg").collect()
    shots = season.join(sides, on=["match_id", "team_id"])
    xg, goals = pl.col("xg"), pl.col("goal").sum().cast(pl.Int64)
    gaps = {"gap": goals - xg.sum(), "variance": (xg * (1 - xg)).sum(), "size": xg.sum()}
    taken = shots.group_by("team_id").agg(pl.col("xg", "xg_player").sum(), shots=pl.len(), goals=goals, **gaps)
    taken = with_usual_gap(taken, season.group_by("team_id").agg(**gaps), *FINISHING_QUALITY)
    taken = taken.rename({"gap": "above_xg", "usual_gap": "goals_noise"}).drop("variance", "size")
    faced = shots.group_by(team_id="opponent_id").agg(
        shots_against=pl.len(), xg_against=xg.sum(), conceded=goals, above_xg_against=goals - xg.sum()
    )
    table = sides.group_by("team_id").agg(pl.col("team").last())
    table = table.join(taken, on="team_id", how="left").join(faced, on="team_id", how="left").fill_null(0)
    return table.with_columns(pl.col(pl.Float64).round(DIGITS)).sort("above_xg", "team_id", descending=True)


def match_by_match(dataset: Dataset, scope: Scope, team_id: str, method: str) -> pl.DataFrame:
    """In order of date, with the points beyond expected points so far."""
    value = value_column(method, False)
    passing = (
        within(dataset, "player_matches", scope, team_id=team_id).group_by("match_id").agg(team_ecom=per_90(value))
    )
    sides = team_matches(matches_in(dataset, scope)).filter(team_id=team_id)
    table = sides.select(
        *("match_id", "date", "competition", "opponent"),
        venue=VENUE,
        score=OWN_SCORE,
        match_xg="xg",
        match_xg_against="xg_against",
        points=POINTS,
        expected_points=EXPECTED_POINTS,
    )
    table = table.with_columns(points_so_far=(pl.col("points") - pl.col("expected_points")).cum_sum())
    table = table.join(passing.collect(), on="match_id", how="left", maintain_order="left")
    return table.with_columns(pl.col(pl.Float64).round(DIGITS))
