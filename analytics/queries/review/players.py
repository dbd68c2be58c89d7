"""What each player added in one match: their credits in the ledger, as they are, in goals."""

import polars as pl

from analytics.metrics.totals import total
from analytics.models.value.parts import CATEGORIES, PARTS
from analytics.queries.actions import CLOCK, KEY
from analytics.queries.review.play import Play
from analytics.queries.scope import of_match, player_names
from analytics.store.dataset import Dataset

BY_CATEGORY = {category: f"match_{category}" for category in CATEGORIES}
ABOUT = (
    "Goals that each player's actions added to the team's side of the score, or took from it. Finishing is how much "
    "better the shots were struck than their xG, and goalkeeping how many goals were kept out beyond the expected. "
    "One match is a record of what happened, and no rating of a player."
)


def values(dataset: Dataset, play: Play) -> pl.DataFrame:
    """Everyone who played, best first, with `match_value` and each category, which is null without any credit."""
    who = ["team_id", "player_id"]
    credits = play.credits.drop_nulls("player_id")
    credits = credits.with_columns(
        pl.when(category=category).then("value").alias(column) for category, column in BY_CATEGORY.items()
    )
    sums = credits.group_by(who).agg(
        *(total(column).alias(column) for column in BY_CATEGORY.values()), match_value=pl.sum("value")
    )
    played = of_match(dataset, "appearances", play.events["match_id"][0]).drop_nulls("player_id")
    sides = play.events.drop_nulls("team_id").select("team_id", "team", "home").unique("team_id")
    return (
        played.select(*who, "position", "minutes")
        .join(sums, on=who, how="full", coalesce=True)
        .with_columns(pl.col("match_value").fill_null(0))
        .join(sides, on="team_id")
        .join(player_names(dataset), on="player_id", how="left")
        .with_columns(pl.col("player").fill_null("Unknown player"))
        .sort("match_value", "player_id", descending=True)
    )


def value_columns(players: pl.DataFrame) -> list[str]:
    """What a table of `values` shows after the names. A column that is unknown for everyone is left out."""
    wanted = ["position", "minutes", "match_value", *BY_CATEGORY.values()]
    return [name for name in wanted if players[name].count()]


def credited_actions(play: Play) -> pl.DataFrame:
    """A row for each player's part in each action, with its `action_value`: the largest gains and losses first."""
    labels = {name: part.label for name, part in PARTS.items()}
    named = pl.col("part").cast(pl.String).replace_strict(labels, return_dtype=pl.String)
    facts = ("match_id", "team", "player", "match", "date", "half_minutes", "period", "seconds", "type")
    return (
        play.credits.drop_nulls("player_id")
        .group_by("event_id", "player_id", maintain_order=True)
        .agg(pl.first(*facts), action=named.unique(maintain_order=True).str.join(", "), action_value=pl.sum("value"))
        .with_columns(key=KEY, clock=CLOCK)
        .sort(pl.col("action_value").abs(), descending=True, maintain_order=True)
    )
