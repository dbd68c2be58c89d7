"""What each row of `player_matches` carries so that any set of rows can be rated against the whole dataset.

| Column | Holds |
|---|---|
| `excess_<component>` | The player's sum, less that of an average player in the position over the same minutes |
| `prior_<component>`, `spread_<component>` | The minutes at which it is half reliable, and the variance of talent |
| `team_effect_<rating>` | What goes with playing for a side with so much of the ball, and so good an xG difference |
| `league_effect_<rating>` | What goes with facing an opponent of that Elo, and not the dataset's average one |
"""

import numpy as np
import polars as pl

from analytics.football.appearances import PLAYER_MATCH
from analytics.football.calendar import SEASON, TEAM_SEASON, team_matches
from analytics.football.expressions import added
from analytics.metrics.ratings.components import COMPONENTS, OF_ECOM
from analytics.metrics.ratings.estimates import RATINGS, shrunk, summed
from analytics.metrics.ratings.priors import PLAYER_SEASON, priors
from analytics.metrics.totals import main_positions

FEWEST_TEAMS = 8  # With fewer, what the team does for a player cannot be told from the player.
CAUTION = 1.0  # A team's effect is fitted as if this many more players had shown none.
ELO_CAUTION = 90 * 200 * 100.0**2  # And Elo's as if 200 matches had, against opponents 100 points from the usual.
FIGURES = 12  # Decimals kept, which hides the order in which sums were added up.

_MINUTES = pl.col("minutes")


def rated_rows(played: pl.DataFrame, player_credits: pl.DataFrame) -> pl.DataFrame:
    """The rows with minutes and a position in matches that the ledger saw whole, with their credits."""
    positions = main_positions(played.lazy(), PLAYER_SEASON).rename({"position": "main_position"}).collect()
    rows = played.filter(_MINUTES > 0, pl.col("match_id").is_in(player_credits["match_id"].unique().implode()))
    rows = rows.select(*PLAYER_MATCH, *SEASON, "minutes").join(positions, on=PLAYER_SEASON, maintain_order="left")
    rows = rows.join(player_credits, on=PLAYER_MATCH, how="left", maintain_order="left")
    return rows.with_columns(pl.col("^raw_.*$").fill_null(0))


def with_basis(
    played: pl.DataFrame, player_credits: pl.DataFrame, matches: pl.DataFrame, team_elo: pl.DataFrame
) -> pl.DataFrame:
    rows = _with_priors(rated_rows(played, player_credits))
    rows = rows.join(
        _contexts(played, matches, team_elo), on=["match_id", "team_id"], how="left", maintain_order="left"
    )
    effects = [
        effect(rows, rating).alias(f"{kind}_effect_{rating}")
        for kind, effect in (("team", _team_effect), ("league", _league_effect))
        for rating in RATINGS
    ]
    basis = rows.select(*PLAYER_MATCH, pl.col("^(excess|usual|prior|spread)_.*$"), *effects).with_columns(
        pl.col("^(excess|usual|.*_effect)_.*$").round(FIGURES), pl.col("^(prior|spread)_.*$").cast(pl.Float32)
    )
    return played.join(basis, on=PLAYER_MATCH, how="left", maintain_order="left")


def _with_priors(rows: pl.DataFrame) -> pl.DataFrame:
    found = priors(rows)
    wide = found.select("position").unique()
    for name in COMPONENTS:
        own = found.filter(component=name).select("position", pl.col("mean", "noise", "spread").name.suffix(f"_{name}"))
        wide = wide.join(own, on="position")

    def prior(names: list[str]) -> pl.Expr:
        return added(pl.col(f"noise_{n}") for n in names) / added(pl.col(f"spread_{n}") for n in names)

    wholes = {name: [name] for name in COMPONENTS} | RATINGS
    wide = wide.with_columns(prior(names).alias(f"prior_{name}") for name, names in wholes.items())
    usual = {name: _MINUTES * pl.col(f"mean_{name}") for name in COMPONENTS}
    return rows.join(wide, left_on="main_position", right_on="position", maintain_order="left").with_columns(
        *((pl.col(f"raw_{name}") - usual[name]).alias(f"excess_{name}") for name in COMPONENTS),
        *(usual[name].alias(f"usual_{name}") for name in OF_ECOM),
    )


def _contexts(played: pl.DataFrame, matches: pl.DataFrame, team_elo: pl.DataFrame) -> pl.DataFrame:
    """For each side in each match: its season's `possession` and `strength`, and the `opponent_elo`."""
    passes = played.group_by("match_id", "team_id").agg(pl.sum("passes"))
    elo = team_elo.select(*SEASON, opponent_id="team_id", opponent_elo=pl.mean_horizontal("elo_start", "elo_end"))
    sides = team_matches(matches).join(passes, on=["match_id", "team_id"], how="left", maintain_order="left")
    sides = sides.with_columns(share=(pl.col("passes") / pl.sum("passes").over("match_id")).fill_nan(None))
    return sides.join(elo, on=["opponent_id", *SEASON], how="left", maintain_order="left").select(
        "match_id",
        "team_id",
        possession=(pl.mean("share").over(TEAM_SEASON).fill_null(0.5) - 0.5) * 10,  # Both are now about 1 in size.
        strength=(pl.col("xg") - pl.col("xg_against")).mean().over(TEAM_SEASON).fill_null(0) * 2,
        opponent_elo=pl.col("opponent_elo") - pl.mean("opponent_elo"),
    )


def _team_effect(rows: pl.DataFrame, rating: str) -> pl.Series:
    """By a regression of the season's ratings in each position on the team's possession and strength."""
    effects = np.full(rows.height, np.nan)
    if rows["team_id"].n_unique() < FEWEST_TEAMS:
        return pl.Series(effects, nan_to_null=True)
    context = ["possession", "strength"]
    shown = ((pl.col(name) * _MINUTES).sum() / (_MINUTES.sum() + pl.last(f"prior_{rating}")) for name in context)
    seasons = summed(rows.lazy(), [*PLAYER_SEASON, "main_position"], *shown).sort(PLAYER_SEASON)
    for (position,), players in seasons.group_by("main_position"):
        design, rates = players.select(context).to_numpy(), players.select(shrunk(RATINGS[rating]) / 90).to_numpy()
        slopes = np.linalg.solve(design.T @ design + CAUTION * np.eye(len(context)), design.T @ rates).ravel()
        own = (rows["main_position"] == position).to_numpy()
        effects[own] = (rows.select(context).to_numpy() @ slopes * rows["minutes"].to_numpy())[own]
    return pl.Series(effects)


def _league_effect(rows: pl.DataFrame, rating: str) -> pl.Series:
    """By how the same player fares against stronger and weaker opponents, over all players in the position."""
    elo, excess = pl.col("opponent_elo"), added(pl.col(f"excess_{name}") for name in RATINGS[rating])
    usual = ((elo * _MINUTES).sum() / _MINUTES.filter(elo.is_not_null()).sum()).over(PLAYER_SEASON)
    harder = pl.col("harder")
    slope = ((excess * harder).sum() / ((_MINUTES * harder**2).sum() + ELO_CAUTION)).over("main_position")
    return rows.with_columns(harder=elo - usual).select(slope * elo * _MINUTES).to_series()
