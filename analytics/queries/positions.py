"""Minutes and ECOM in each position that a player has played (Bransen 2.1.2), and the best XI (7.2)."""

import polars as pl

from analytics.metrics.ranges import intervals
from analytics.metrics.totals import DIGITS, per_90, total
from analytics.queries.rankings import WHO, squad
from analytics.queries.scope import Scope, within
from analytics.store.dataset import Dataset

# A 4-3-3: each place's position, where it is drawn, and who may fill it if no one has played there enough.
PLACES = (
    ("GK", 6, 34, ()),
    ("LB", 31, 60, ("RB", "CB")),
    ("CB", 23, 44, ("LB", "RB", "DM")),
    ("CB", 23, 24, ("LB", "RB", "DM")),
    ("RB", 31, 8, ("LB", "CB")),
    ("DM", 43, 34, ("CM", "AM")),
    ("CM", 58, 49, ("DM", "AM")),
    ("AM", 67, 22, ("CM", "DM", "ST")),
    ("LW", 82, 59, ("RW", "AM", "ST")),
    ("ST", 92, 34, ("LW", "RW", "AM")),
    ("RW", 82, 9, ("LW", "AM", "ST")),
)


def by_position(dataset: Dataset, scope: Scope, value: str) -> pl.DataFrame:
    """A row for each player and position, best first. `minutes` and `ecom` are from their matches there alone."""
    keys = ["player_id", "position"]
    stored = within(dataset, "player_matches", scope).select(*keys, "match_id", "minutes", value)
    played = stored.drop_nulls(keys).with_columns(spell=pl.concat_str(keys)).collect()
    table = played.group_by("spell", *keys).agg(total("minutes").round(DIGITS), ecom=per_90(value).round(DIGITS))
    ranges = intervals(played.with_columns(player_id="spell"), value).rename({"player_id": "spell"})
    people = squad(dataset, scope).select(*WHO, "team_ids").drop("position", "minutes")
    return (
        people.join(table.join(ranges, on="spell", how="left").drop("spell"), on="player_id")
        .with_columns(minutes_share=(pl.col("minutes") / pl.col("minutes").sum().over("player_id")).fill_nan(None))
        .sort("ecom", "player_id", "position", descending=True, nulls_last=True)
    )


def best_eleven(candidates: pl.DataFrame, by: str = "ecom") -> pl.DataFrame:
    """From players sorted `by` a rating, each place's best player, with its `x` and `y`. No one plays twice.

    The best go first, each to their own position. A place left empty then takes a player of a neighbouring position.
    """
    rated = candidates.drop_nulls(by)
    filled: dict[int, int] = {}
    picked = set()
    for neighbouring in (False, True):
        for row, (player_id, position) in enumerate(rated.select("player_id", "position").iter_rows()):
            for place, (own, _, _, others) in enumerate(PLACES):
                fits = position in others if neighbouring else position == own
                if fits and place not in filled and player_id not in picked:
                    filled[place] = row
                    picked.add(player_id)
    order = sorted(filled)
    spots = pl.DataFrame([PLACES[place][:3] for place in order], {"place": str, "x": int, "y": int}, orient="row")
    return rated[[filled[place] for place in order]].hstack(spots)
