"""The rows that metrics add up. A row counts for its `player_id` and `team_id`.

Every source has the columns of `game`, which is the events with their `sequence_id`, `attack_id` and `clock`, and:

- `opponent_id`, and `opponent_share`, the opponent's share of the match's passes.
- `state`: `winning`, `level` or `losing`, as the team stood before the event.
- `open_play`: false for a restart, and for a shot that comes of a set piece.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from analytics.football.possessions import IS_PASS, IS_SHOT
from analytics.models.passing.completion import with_expected
from analytics.models.passing.methods import METHODS
from analytics.models.passing.plays import EVENT

STATE = pl.Enum(["winning", "level", "losing"])
OTHER_STATE = pl.col("state").replace({"winning": "losing", "losing": "winning"})
# Gives a row to the other side.
TURNED = {
    "team_id": pl.col("opponent_id"),
    "opponent_id": pl.col("team_id"),
    "state": OTHER_STATE,
    "opponent_share": 1 - pl.col("opponent_share"),
}
# What an action without the ball counts for, had the opponent had half of it. The limits tame a partly tagged match.
POSSESSION_ADJUSTED = 0.5 / pl.col("opponent_share").clip(0.15, 0.85)
_FOR_XG_ALONE = ("keeper_x", "keeper_y", "blockers", "nearest_defender", "keeper_cover", "defender_cover")


@dataclass(frozen=True)
class Source:
    read: Callable[[Tables], pl.LazyFrame]
    needs: tuple[str, ...] = ()  # Of `coverage.RECORDABLE`.
    has_set_pieces: bool = False  # Whether the open-play filter takes rows out of it.


@dataclass(frozen=True, eq=False)
class Tables:
    """The stored tables of some matches, under their own names."""

    fixtures: pl.LazyFrame
    game: pl.LazyFrame
    shots: pl.LazyFrame
    passes: pl.LazyFrame
    credits: pl.LazyFrame
    excellent_from: pl.LazyFrame
    completion_rates: pl.LazyFrame
    _read: dict[Source, pl.DataFrame] = field(default_factory=dict, init=False)

    def rows(self, source: Source) -> pl.LazyFrame:
        """Each source is worked out once, however many sums and other sources read it."""
        if source not in self._read:
            self._read[source] = source.read(self).collect(engine="in-memory")
        return self._read[source].lazy()

    def events_of(self, found: pl.LazyFrame) -> pl.LazyFrame:
        """The `EVENTS` that `found` numbers in its column `row`, with its other columns.

        So a search for a few events need not carry every column of them all.
        """
        rows = found.collect(engine="in-memory")
        return self.rows(EVENTS).collect(engine="in-memory")[rows["row"]].hstack(rows.drop("row")).lazy()

    @cached_property
    def sides(self) -> pl.LazyFrame:
        """`match_id`, `team_id`, `opponent_id` and `home`: two rows a match."""
        return pl.concat(
            self.fixtures.select("match_id", team_id=f"{us}_team_id", opponent_id=f"{them}_team_id", home=us == "home")
            for us, them in (("home", "away"), ("away", "home"))
        )


def _events(tables: Tables) -> pl.LazyFrame:
    played = tables.game.drop(_FOR_XG_ALONE).collect().rechunk().lazy()
    passes = played.group_by("match_id", "team_id").agg(passes=IS_PASS.sum())
    shares = passes.select(
        "match_id", "team_id", opponent_share=(1 - pl.col("passes") / pl.sum("passes").over("match_id")).fill_nan(None)
    )
    sides = tables.sides.join(shares, on=["match_id", "team_id"])
    towards_home = pl.when("home").then(1).otherwise(-1)
    scored = towards_home * (pl.col("goal").cast(pl.Int32) - pl.col("own_goal").cast(pl.Int32))
    margin = towards_home * (scored.cum_sum().over("match_id") - scored)
    return played.join(sides, on=["match_id", "team_id"], how="left", maintain_order="left").with_columns(
        state=margin.sign().replace_strict({1: "winning", 0: "level", -1: "losing"}, return_dtype=STATE),
        open_play=pl.col("restart").is_null(),
    )


def _shots(tables: Tables) -> pl.LazyFrame:
    """With every column of the table `shots`."""
    taken = tables.rows(EVENTS).filter(IS_SHOT)
    more = tables.shots.drop(set(taken.collect_schema()) - set(EVENT), strict=False)
    shots = taken.join(more, on=EVENT, maintain_order="left")
    return shots.with_columns(open_play=pl.col("situation").fill_null("open_play") == "open_play")


def _goals(tables: Tables) -> pl.LazyFrame:
    """Whatever scored, be it a shot or a cross. An own goal is the other side's, and no player's."""
    situations = tables.rows(SHOTS).select(*EVENT, "situation", "xg", shot_in_open_play="open_play")
    scoring = tables.rows(EVENTS).filter(pl.col("goal") | pl.col("own_goal")).join(situations, on=EVENT, how="left")
    scoring = scoring.with_columns(open_play=pl.coalesce("shot_in_open_play", "open_play"))
    own_goals = scoring.filter("own_goal").with_columns(**TURNED, player_id=pl.lit(None, pl.String))
    return pl.concat([scoring.filter("goal"), own_goals])


def _passes(tables: Tables) -> pl.LazyFrame:
    """With every column of the table `passes`, `expected_completion` and `excellent_from_<method>`."""
    played = tables.rows(EVENTS).filter(IS_PASS)
    more = tables.passes.drop(set(played.collect_schema()) - set(EVENT), strict=False)
    least = tables.excellent_from.collect().row(0, named=True)
    played = with_expected(played, tables.completion_rates, tables.fixtures.select("match_id").collect().to_series())
    return played.join(more, on=EVENT, maintain_order="left").with_columns(
        **{f"excellent_from_{method}": pl.lit(least[method], pl.Float64) for method in METHODS}
    )


EVENTS = Source(_events)
DUELS = Source(lambda tables: tables.rows(EVENTS).filter(pl.col("type") == "duel"))
SHOTS = Source(_shots, has_set_pieces=True)
GOALS = Source(_goals, has_set_pieces=True)
PASSES = Source(_passes, ("passes",), has_set_pieces=True)
OPEN_PLAY_PASSES = Source(lambda tables: tables.rows(PASSES).filter("open_play"), ("passes",))
SET_PIECE_PASSES = Source(lambda tables: tables.rows(PASSES).filter(~pl.col("open_play")), ("passes",))
