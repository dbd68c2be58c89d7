"""Whether likeness finds a player again: the later half of the season, given the earlier."""

import numpy as np
import polars as pl

from analytics.evaluation.players import OUTFIELD, halved_season
from analytics.evaluation.study import Findings, Lacking, Rows
from analytics.models.likeness import space
from analytics.queries.rankings import REGULAR_MINUTES, SIDES
from analytics.store.dataset import Dataset, in_matches

FEWEST_PLAYERS = 30
NEAREST = 8
LIMITS = (
    "Finding a player again shows that likeness sees what is steady. It does not show that one player can replace "
    "another.",
    "A team's style and a player's duties there are steady too, so they help to find the player. Neither need survive "
    "a transfer.",
    "Its form was chosen among 42 that were tried on the open data's English, French and German leagues.",
)


def finding_again(dataset: Dataset) -> Findings:
    """The axes are learned from the earlier matches alone, so they cannot know which halves belong together."""
    matches = halved_season(dataset).select("match_id", "competition", "season", "later")
    ids = matches["match_id"].to_list()
    played = in_matches(dataset.scan("appearances"), ids).collect().join(matches, on="match_id")
    outfield = dataset.table("players").filter(OUTFIELD, pl.col("position").ne_missing("GK"))
    played = played.join(outfield, on=["player_id", "competition", "season"], how="semi")
    footprints = in_matches(dataset.scan("footprints"), ids).collect()
    regular = played.filter(pl.col("minutes").sum().over("player_id", "later") >= REGULAR_MINUTES)
    both = regular.filter(pl.col("later").n_unique().over("player_id") == 2)
    if both["player_id"].n_unique() < FEWEST_PLAYERS:
        raise Lacking(f"It needs {FEWEST_PLAYERS} outfield players with {REGULAR_MINUTES} minutes in each half-season.")

    earlier = regular.filter(~pl.col("later"))
    learned = space.stored_space(space.likeness_spaces(footprints, earlier.drop("season"), matches), keepers=False)
    assert learned
    rows = both.join(footprints, on=["match_id", "player_id"])
    rows = rows.filter(pl.col("later").n_unique().over("player_id") == 2)
    (who, first), (_, second) = (space.by_player(rows.filter(later=later), ["player_id"]) for later in (False, True))
    ones, others = (learned.directions(*half.totals()) for half in (first, second))
    everyone = np.ones(len(ones), bool)
    alike = space.likeness(ones, others, space.crowding(ones, everyone), space.crowding(others, everyone))
    latest = outfield.filter(season=matches["season"][0]).sort("minutes").unique("player_id", keep="last")
    who = who.join(latest, on="player_id", maintain_order="left")
    return {"likeness": _ranks(alike, who), "likeness_nearest": _nearest(alike, who)}


def _ranks(alike: np.ndarray, who: pl.DataFrame) -> Rows:
    """Each competition's players are looked for among everyone."""
    ranked = who.select("competition", rank=(alike >= alike.diagonal()[:, None]).sum(axis=1))
    rank = pl.col("rank")
    scores = {"players": pl.len(), "reciprocal_rank": (1 / rank).mean()}
    scores |= {"found_first": (rank == 1).mean(), "found_in_ten": (rank <= 10).mean()}
    each = ranked.group_by("competition").agg(**scores).sort("competition").to_dicts()
    return ranked.select(competition=pl.lit("All"), **scores).to_dicts() + (each if len(each) > 1 else [])


def _nearest(alike: np.ndarray, who: pl.DataFrame) -> Rows:
    """Who else is near, before any filter."""
    nearest = np.argsort(-np.where(np.eye(len(alike), dtype=bool), -np.inf, alike), axis=1)[:, :NEAREST]
    flank = pl.when(SIDES["left"]).then(1).when(SIDES["right"]).then(-1).otherwise(0)
    position, team, side = (column.to_numpy() for column in who.select("position", "team", flank))
    return [
        {
            "same_position": float((position[nearest] == position[:, None]).mean()),
            "other_flank": float((side[nearest] * side[:, None] < 0).mean()),
            "team_mates": float((team[nearest] == team[:, None]).mean()),
        }
    ]


def verdict(found: dict[str, pl.DataFrame]) -> str:
    overall, near = (found[name].row(0, named=True) for name in ("likeness", "likeness_nearest"))
    how = "well" if overall["reciprocal_rank"] >= 0.6 else "only in part"
    return (
        f"**Likeness tells players apart {how}.** Given a player's earlier matches, it picks out the later ones among "
        f"{overall['players']:,} players at the first try for {overall['found_first']:.0%}, and within ten for "
        f"{overall['found_in_ten']:.0%}. Of the {NEAREST} nearest others, {near['same_position']:.0%} play in the same "
        f"position and {near['other_flank']:.1%} on the other flank."
    )
