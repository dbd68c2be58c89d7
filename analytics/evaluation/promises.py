"""Every probability that a page states, against what happens in matches that it was not worked out from.

Each check calls what the page calls. A check with too few cases is left out.
"""

import math
from collections.abc import Iterator

import numpy as np
import polars as pl

from analytics.evaluation.players import halved_season, largest_season
from analytics.evaluation.study import Findings, Lacking, Rows
from analytics.football.calendar import TEAM_SEASON, team_matches
from analytics.football.results import MARGIN
from analytics.metrics import ranges
from analytics.models.passing.methods import DEFAULT_METHOD
from analytics.models.styles.clusters import keeps_cluster
from analytics.models.styles.members import clustered, default_clusters
from analytics.models.styles.teams import team_styles
from analytics.queries import finishing, growth, opponents, rankings, standings
from analytics.queries.scope import Scope, matches_in, of_matches, within
from analytics.store.dataset import Dataset

FEWEST_CASES = 10
FEWEST_SHOTS = 10  # For a player's finishing to be checked.
SHUFFLES = 10
NINE_TENTHS = 0.9
FALSE_ALARMS = 0.01  # The share of players who may be called a clear riser or faller when nobody has changed.
FIFTHS = ("lowest", "second", "middle", "fourth", "highest")
VALUE = rankings.value_column(DEFAULT_METHOD, open_play=False)


def promises(dataset: Dataset) -> Findings:
    scope = largest_season(dataset)
    checks = {
        "ranges": [*_team_gaps(dataset, scope), *_form(dataset, scope), *_ecom_ranges(dataset, scope)],
        "winning": list(_winning(dataset)),
        "firmness": list(_firmness(dataset)),
    }
    found: Findings = {name: [row for rows in parts for row in rows] for name, parts in checks.items()}
    if not any(found.values()):
        raise Lacking(f"It needs {FEWEST_CASES} teams or players with several matches each. Import more matches.")
    return {name: rows for name, rows in found.items() if rows}


def checked(promise: str, promised: float, held: pl.Series, cases: int | None = None, at_most: bool = False) -> Rows:
    """One row, or none if there are too few `cases`. Those are the independent ones, if `held` repeats some.

    `leeway` is two standard errors: how far a true promise may be from what is observed.
    """
    held = held.drop_nulls()
    cases = len(held) if cases is None else cases
    if cases < FEWEST_CASES:
        return []
    observed, leeway = int(held.sum()) / len(held), 2 * math.sqrt(promised * (1 - promised) / cases)
    miss = observed - promised if at_most else abs(observed - promised)
    figures = {"promised": promised, "observed": observed, "leeway": leeway, "cases": cases}
    return [{"promise": promise, **figures, "holds": "Yes" if miss <= leeway else "No"}]


def _inside(table: pl.DataFrame, gap: str, margin: str) -> pl.Series:
    return table[gap].abs() <= table[margin]


def _team_gaps(dataset: Dataset, scope: Scope) -> Iterator[Rows]:
    """xG and the chances of a result never saw their own match, nor a team's usual gap its own results."""
    teams = standings.standings(dataset, scope, DEFAULT_METHOD)
    yield checked("Teams: points end within the usual gap", NINE_TENTHS, _inside(teams, "above_points", "points_noise"))
    shooting = standings.finishing(dataset, scope, open_play=True).filter(pl.col("shots") > 0)
    yield checked("Teams: goals end within the usual gap", NINE_TENTHS, _inside(shooting, "above_xg", "goals_noise"))
    shooters = finishing.finishers(dataset, scope, open_play=True).filter(pl.col("shots") >= FEWEST_SHOTS)
    yield checked("Players: goals end within luck of xG", NINE_TENTHS, _inside(shooters, "above_xg", "noise"))


def _form(dataset: Dataset, scope: Scope) -> Iterator[Rows]:
    """Each run of a team's matches against the mean of its others, which has a small error of its own."""
    sides, run = team_matches(matches_in(dataset, scope)), opponents.LAST
    swings = {name: opponents.xg_swing(league) for (name,), league in sides.group_by("competition")}
    sides = sides.with_columns(
        run=pl.int_range(pl.len()).over(TEAM_SEASON) // run,
        swing=pl.col("competition").replace_strict(swings, return_dtype=pl.Float64),
        others=pl.len().over(TEAM_SEASON).cast(pl.Int64) - run,
        total=pl.sum("xg").over(TEAM_SEASON),
    )
    runs = sides.group_by(*TEAM_SEASON, "run", "swing", "others", "total").agg(pl.sum("xg"), pl.len())
    runs = runs.filter(pl.col("len") == run, pl.col("others") >= run).select(
        gap=pl.col("xg") / run - (pl.col("total") - pl.col("xg")) / pl.col("others"),
        margin=rankings.NINE_IN_TEN * pl.col("swing") * (1 / run + 1 / pl.col("others")).sqrt(),
    )
    yield checked("Opponent: recent xG is this near the usual level", NINE_TENTHS, _inside(runs, "gap", "margin"))


def _ecom_ranges(dataset: Dataset, scope: Scope) -> Iterator[Rows]:
    """The season's matches are dealt at random into two halves, so that nobody truly differs between them."""
    played = within(dataset, "player_matches", scope).select("player_id", "match_id", "minutes", VALUE).collect()
    played = played.drop_nulls().sort("player_id", "match_id")
    matches, random = played["match_id"].unique().sort().to_numpy(), np.random.default_rng(0)
    if len(matches) < 2:
        return
    dealt = (random.permutation(matches)[::2].tolist() for _ in range(SHUFFLES))
    results = pl.concat(_against_the_other_half(played, pl.col("match_id").is_in(half)) for half in dealt)
    cases = results.height // SHUFFLES
    yield checked("Players: ECOM's range holds", NINE_TENTHS, results["in_range"], cases)
    yield checked("Players: chance changes stay within the noise", NINE_TENTHS, results["in_noise"], cases)
    yield checked("Players: called a clear change by chance", FALSE_ALARMS, results["clear"], cases, at_most=True)


def _against_the_other_half(played: pl.DataFrame, first: pl.Expr) -> pl.DataFrame:
    """For each player who is a regular in both halves, whether what the first half says holds in the second."""
    halves = played.filter(first), played.filter(~first)
    known, held_out = (half.group_by("player_id").agg(pl.sum("minutes")) for half in halves)
    table = (
        known.join(held_out, on="player_id", suffix="_held_out")
        .join(ranges.intervals(halves[0], VALUE), on="player_id")
        .join(growth.changes(halves[0].lazy(), halves[1].lazy(), "player_id", VALUE), on="player_id")
        .filter(pl.col("fewer_minutes") >= rankings.REGULAR_MINUTES)
    )
    # A range is about a player's true level. The held-out ECOM strays from that level too, which the gap allows for.
    gap = pl.col("change") / (1 + pl.col("minutes") / pl.col("minutes_held_out")).sqrt()
    return table.select(
        in_range=(pl.col("before") + gap).is_between("ecom_low", "ecom_high"),
        in_noise=pl.col("change").abs() <= pl.col("change_noise"),
        clear=pl.col("verdict") != growth.UNCLEAR,
    )


def _winning(dataset: Dataset) -> Iterator[Rows]:
    """Both sides of every match, in five equal groups by their chance of winning."""
    sides = team_matches(dataset.table("matches")).filter(MARGIN.is_not_null(), pl.col("xg") + pl.col("xg_against") > 0)
    sides = sides.sort("win", maintain_order=True).with_columns(fifth=pl.int_range(pl.len()) * len(FIFTHS) // pl.len())
    for (fifth,), group in sides.group_by("fifth", maintain_order=True):
        won = group.select(MARGIN > 0).to_series()
        yield checked(f"Wins, {FIFTHS[fifth]} fifth", group.select(pl.mean("win")).item(), won)
    draws = sides.filter("home").select(chance=1 - pl.col("win") - pl.col("win_against"), drawn=MARGIN == 0)
    yield checked("Draws", draws.select(pl.mean("chance")).item(), draws["drawn"])


def _firmness(dataset: Dataset) -> Iterator[Rows]:
    """Styles are worked out afresh for each half of the season. The earlier half's firmness is the promise."""
    halves = halved_season(dataset).partition_by("later")
    if len(halves) < 2:
        return
    earlier, later = (team_styles(of_matches(dataset, "plays", half["match_id"]), half) for half in halves)
    usual = default_clusters(earlier[1])
    for k in sorted({2, (2 + usual) // 2, usual} & set(earlier[1]["clusters"]) & set(later[1]["clusters"])):
        before, after = (clustered(*half, k).filter("fitted") for half in (earlier, later))
        both = before.join(after, on=TEAM_SEASON, maintain_order="left")
        if both.height < FEWEST_CASES:
            continue
        kept = keeps_cluster(both["cluster"].to_numpy(), both["cluster_right"].to_numpy(), np.ones(both.height, bool))
        both = both.with_columns(kept=kept).sort("firmness", maintain_order=True)
        groups = {"all teams": both}
        if k == usual:
            groups |= {"the less firm half": both[: both.height // 2], "the firmer half": both[both.height // 2 :]}
        for name, teams in groups.items():
            yield checked(f"{k} clusters, {name}", teams.select(pl.mean("firmness")).item(), teams["kept"])
