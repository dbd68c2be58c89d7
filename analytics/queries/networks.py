"""Who passed to whom, and what those passes were worth."""

from dataclasses import dataclass

import polars as pl

from analytics.football.possessions import IS_ON_BALL
from analytics.queries.actions import KEY, with_names
from analytics.queries.scope import of_matches, player_names
from analytics.store.dataset import Dataset

SIDE = 11
LINKS = 16  # More lines than this hide the ones that matter.
OFTEN = 8  # Passes between two players.
LISTED = 30
BEST_PASSES = ["player", "receiver", "team", "minute", "pass_value", "led_to_chance"]


def valued_passes(dataset: Dataset, match_ids: tuple[str, ...], method: str) -> pl.DataFrame:
    """The matches' passes, each with its `pass_value` and its receiver: the next team-mate to touch the ball or to
    duel for it."""
    following = pl.col("player_id").shift(-1).over("sequence_id", "team_id")
    receivers = (
        of_matches(dataset, "actions", match_ids)
        .filter(IS_ON_BALL | (pl.col("type") == "duel"))
        .select("match_id", "event_id", "restart", receiver_id=pl.when("success").then(following))
    )
    passes = of_matches(dataset, "passes", match_ids)
    passes = passes.join(receivers, on=["match_id", "event_id"], maintain_order="left")
    return passes.with_columns(
        pass_value=method, receiver_id=pl.when(pl.col("receiver_id") != pl.col("player_id")).then("receiver_id")
    ).collect()


def most_valuable(dataset: Dataset, passes: pl.DataFrame, count: int = LISTED) -> pl.DataFrame:
    """The best of the completed open-play passes, named for a list."""
    order = ["pass_value", "match_id", "event_id"]
    best = passes.filter("completed", ~pl.col("set_piece")).drop_nulls("pass_value").sort(order, descending=True)
    receivers = player_names(dataset).select(receiver_id="player_id", receiver="player")
    named = with_names(dataset, best.head(count)).join(receivers, on="receiver_id", how="left", maintain_order="left")
    return named.with_columns(key=KEY, led_to_chance=pl.when(pl.col("outcome") > 0).then("outcome"))


@dataclass(frozen=True, eq=False)
class Network:
    players: pl.DataFrame  # Each with a mean place on the ball, their `passes` and those passes' `total_value`.
    links: pl.DataFrame  # Pairs of them, both directions together, with the same and the places of both ends.
    habits: pl.DataFrame  # The other pairs that passed often, for less value.


def network(dataset: Dataset, passes: pl.DataFrame) -> Network:
    """One team's open play in one match, among its starters or, without line-ups, its eleven busiest passers."""
    passes = passes.filter(~pl.col("set_piece")).drop_nulls(["player_id", "x", "y"])
    totals = {"passes": pl.len(), "total_value": pl.col("pass_value").sum()}
    on_ball = pl.concat(
        [passes.select("player_id", "x", "y"), passes.select(player_id="receiver_id", x="end_x", y="end_y")]
    )
    starters = of_matches(dataset, "appearances", passes["match_id"]).filter("started").collect()
    players = (
        passes.group_by("player_id")
        .agg(**totals)
        .join(on_ball.group_by("player_id").mean(), on="player_id")
        .join(player_names(dataset), on="player_id", how="left")
        .with_columns(pl.col("player").fill_null("Unknown player"))
        .sort(pl.col("player_id").is_in(starters["player_id"].implode()), "passes", "player_id", descending=True)
        .head(SIDE)
    )
    ends = players.select(other_id="player_id", other="player", end_x="x", end_y="y")
    pair = ("player_id", "receiver_id")
    links = (
        passes.drop_nulls("receiver_id")
        .group_by(player_id=pl.min_horizontal(*pair), other_id=pl.max_horizontal(*pair))
        .agg(**totals)
        .join(players.select("player_id", "player", "x", "y"), on="player_id")
        .join(ends, on="other_id")
        .sort("total_value", "player_id", "other_id", descending=True)
    )
    valuable = (pl.col("total_value") > 0) & (pl.int_range(pl.len()) < LINKS)
    return Network(players, links.filter(valuable), links.filter(~valuable, pl.col("passes") >= OFTEN))
