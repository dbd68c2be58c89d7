"""Do ratings repeat, carry over to tournaments, and agree with FIFA and the market, better than simple counts do?

Every correlation is among outfield players, after taking out what their position explains and, where said, their club.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from analytics.evaluation.players import halved_season, largest_season
from analytics.evaluation.study import Findings, Lacking, Rows
from analytics.football.appearances import PLAYER_MATCH
from analytics.football.calendar import SEASON
from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.metrics.ratings.components import OF_ECOM, OF_VALUE_ADDED
from analytics.metrics.ratings.estimates import Z
from analytics.metrics.totals import per_90, player_totals
from analytics.models.value.parts import CATEGORIES
from analytics.store.dataset import Dataset

# The same criteria for socceraction's VAEP and xT, which `benchmarks/rival_ratings.py` measures on the open data.
RIVALS = Path(__file__).with_name("rivals.csv")
HALF_SEASON, WHOLE_SEASON, TOURNAMENT = 450, 900, 180  # The minutes that a player needs in each.
FEWEST_PLAYERS = 30
MOST_TOURNAMENT_MATCHES = 7  # That any one team plays.

MEASURES = {
    "value_added": "Value added",
    "credit_90": "The ledger's sum, not shrunk",
    "xg_and_xa": "Non-penalty xG + xA",
    "xa_90": "xA",
    "passes_into_box_90": "Passes into the box",
    "ecom": "ECOM by PVA",
    "ecom_shrunk": "ECOM by PVA, shrunk",
}
PARTS = {f"value_added_{name}": name.title() for name in CATEGORIES if name != "goalkeeping"}
_METRICS = [PLAYER_COLUMNS[name] for name in (*MEASURES, *PARTS, "non_penalty_xg_90") if name in PLAYER_COLUMNS]


def net_correlation(players: pl.DataFrame, a: str, b: str, *groups: str) -> float | None:
    """Pearson's r of what is left of two columns once the groups have explained what they can."""
    known = players.drop_nulls([a, b])
    if known.height < FEWEST_PLAYERS:
        return None
    design, values = known.select(groups).to_dummies().to_numpy().astype(float), known.select(a, b).to_numpy()
    left = values - design @ np.linalg.lstsq(design.T @ design, design.T @ values)[0]
    return float(np.corrcoef(left.T)[0, 1]) if (left.std(axis=0) > 1e-9).all() else None


class Samples:
    """The players to correlate, from rows of `player_matches` with `later`. `extra` are more sums, taken per 90."""

    def __init__(self, dataset: Dataset, season: pl.DataFrame, extra: Sequence[str] = ()) -> None:
        self._extra = {name: per_90(name) for name in extra}
        whole = self._rated(season, 0).filter(pl.col("position") != "GK")
        placed = whole.select("player_id", "position", "team_id")
        earlier, later = (self._rated(season.filter(later=half), HALF_SEASON) for half in (False, True))
        self.halves = (
            placed.join(earlier, on="player_id", suffix="_early").join(later, on="player_id").sort("player_id")
        )
        values = dataset.table("player_values").filter(largest_season(dataset).holds)
        values = values.group_by("player_id").agg(log_value=pl.max("market_value").log())
        regulars = whole.filter(pl.col("minutes") >= WHOLE_SEASON)
        for outside in (values, dataset.table("player_ratings").select("player_id", "overall")):
            regulars = regulars.join(outside, on="player_id", how="left", maintain_order="left")
        self.regulars = regulars
        cups = _tournaments(dataset, season).with_columns(pl.lit(None, pl.Float64).alias(name) for name in extra)
        self.capped = regulars.join(self._rated(cups, TOURNAMENT), on="player_id", maintain_order="left")

    def _rated(self, played: pl.DataFrame, least: int) -> pl.DataFrame:
        table = player_totals(played.lazy(), ["player_id"], _METRICS, False, **self._extra)
        xg_and_xa = pl.col("non_penalty_xg_90") + pl.col("xa_90")
        return table.with_columns(xg_and_xa=xg_and_xa).filter(pl.col("minutes") >= least)

    def scores(self, name: str) -> dict[str, float | None]:
        return {
            "repeats": net_correlation(self.halves, name, f"{name}_right", "position"),
            "to_tournament": net_correlation(self.capped, name, f"{name}_right", "position"),
            "with_market": net_correlation(self.regulars, name, "log_value", "position", "team_id"),
            "with_fifa": net_correlation(self.regulars, name, "overall", "position", "team_id"),
            "later_xa": net_correlation(self.halves, name, "xa_90_right", "position", "team_id"),
        }


def _tournaments(dataset: Dataset, season: pl.DataFrame) -> pl.DataFrame:
    """The rows of `player_matches` from short competitions outside the season."""
    longest = dataset.table("teams").group_by(SEASON).agg(pl.max("matches"))
    short = longest.filter(pl.col("matches") <= MOST_TOURNAMENT_MATCHES).drop("matches")
    rows = dataset.scan("player_matches").join(short.lazy(), on=short.columns, how="semi", maintain_order="left")
    return (
        rows.filter(~pl.col("match_id").is_in(season["match_id"].unique().implode())).drop_nulls("player_id").collect()
    )


def season_rows(dataset: Dataset) -> pl.DataFrame:
    """The largest season's rated rows of `player_matches`, with `later`."""
    halves = halved_season(dataset).select("match_id", "later").lazy()
    rows = dataset.scan("player_matches").drop_nulls("excess_passes").join(halves, on="match_id")
    return rows.sort("date", *PLAYER_MATCH).collect()


def ratings(dataset: Dataset) -> Findings:
    season = season_rows(dataset)
    samples = Samples(dataset, season)
    if samples.halves.height < FEWEST_PLAYERS:
        raise Lacking(f"It needs {FEWEST_PLAYERS} outfield players with {HALF_SEASON} minutes in each half-season.")
    return {
        "value_ratings": [
            {"measure": label, "players": samples.halves.height, **samples.scores(name)}
            for name, label in MEASURES.items()
        ],
        "value_parts": [{"measure": label, **samples.scores(name)} for name, label in PARTS.items()],
        "value_shrinking": _shrinking(season),
        "open_data_rivals": pl.read_csv(RIVALS, glob=False).to_dicts(),
    }


def _shrinking(season: pl.DataFrame) -> Rows:
    """From a few earlier matches, how near the plain rate and the rating come to the later half-season's plain rate.

    A range holds if that later rate is inside it, once it is widened by the later rate's own noise.
    """
    outfield = season.filter(pl.col("position") != "GK")
    earlier = outfield.filter(~pl.col("later"), pl.int_range(pl.len()).over("player_id") < 4)
    rows = []
    for label, rating, components in (("Value added", "value_added", OF_VALUE_ADDED), ("ECOM", "ecom_shrunk", OF_ECOM)):
        excess = pl.sum_horizontal(pl.sum(f"excess_{name}") for name in components)
        usual = pl.sum_horizontal(pl.sum(f"usual_{name}") for name in components) if components is OF_ECOM else 0
        noise = pl.sum_horizontal(pl.last(f"spread_{name}") * pl.last(f"prior_{name}") for name in components)
        plain = (excess + usual) / pl.sum("minutes") * 90
        before = player_totals(earlier.lazy(), ["player_id"], [PLAYER_COLUMNS[rating]], plain=plain)
        later = outfield.filter("later").group_by("player_id")
        after = later.agg(truth=plain, doubt=noise / pl.sum("minutes") * 90**2, long=pl.sum("minutes") >= WHOLE_SEASON)
        both = before.filter(pl.col("minutes") >= 90).join(after.filter("long"), on="player_id").sort("player_id")
        miss, margin = pl.col(rating) - pl.col("truth"), pl.col(f"{rating}_high") - pl.col(rating)
        rows += both.select(
            measure=pl.lit(label),
            players=pl.len(),
            plain_error=((pl.col("plain") - pl.col("truth")) ** 2).mean().sqrt(),
            shrunk_error=(miss**2).mean().sqrt(),
            range_holds=(miss**2 <= margin**2 + Z**2 * pl.col("doubt")).mean(),
        ).to_dicts()
    return rows
