"""Each match's whole result: the score, whether it took extra time, and the shoot-out."""

from functools import lru_cache

import polars as pl

from analytics.football.schema import SHOOT_OUT
from analytics.store.dataset import Dataset

EXTRA_TIME = (3, 4)  # Periods.
ROUNDS = 5  # Kicks for each side before sudden death.
IS_SHOOT_OUT_KICK = (pl.col("period") == SHOOT_OUT) & (pl.col("type") == "shot")


@lru_cache(maxsize=4)
def all_matches(dataset: Dataset) -> pl.DataFrame:
    """The `matches` table, as `with_scorelines` gives it."""
    late = dataset.scan("events").filter(pl.col("period") >= EXTRA_TIME[0])
    events = late.select("match_id", "team_id", "period", "type", "goal").collect()
    return with_scorelines(dataset.table("matches"), events)


def with_scorelines(matches: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """Add how each match ended, and the words for it.

    - `extra_time` and `shoot_out` say whether it had them.
    - `home_shoot_out_goals` and `away_shoot_out_goals` are null unless the recorded kicks decide the shoot-out.
    - `score` is the goals alone, `ending` the rest in words, and `match` a title with the teams and both.
    - `home_score` and `away_score` are the whole result in short, as each side sees it.
    """
    extra = events.filter(pl.col("period").is_in(EXTRA_TIME), pl.col("type") != "whistle")["match_id"]
    kicks = events.filter(IS_SHOOT_OUT_KICK)
    table = matches.join(_shoot_outs(matches, kicks), on="match_id", how="left", maintain_order="left").with_columns(
        extra_time=pl.col("match_id").is_in(extra.implode()),
        shoot_out=pl.col("match_id").is_in(kicks["match_id"].implode()),
    )
    table = table.with_columns(
        score=pl.format("{}–{}", "home_goals", "away_goals").fill_null("v"),
        ending=_ending("home", "away", "after extra time", "on penalties"),
        home_score=_short_score("home", "away"),
        away_score=_short_score("away", "home"),
    )
    title = pl.format("{} {} {}", "home_team", "score", "away_team")
    return table.with_columns(match=_with_ending(title, pl.col("ending")))


def _shoot_outs(matches: pl.DataFrame, kicks: pl.DataFrame) -> pl.DataFrame:
    """The score of each shoot-out that one side could no longer draw level in. A record with kicks missing has none."""
    at_home = pl.col("team_id") == pl.col("home_team_id")
    goal = pl.col("goal")
    tallies = (
        kicks.join(matches.select("match_id", "home_team_id"), on="match_id")
        .group_by("match_id")
        .agg(
            home_kicks=at_home.sum(),
            away_kicks=(~at_home).sum(),
            home_shoot_out_goals=(goal & at_home).sum(),
            away_shoot_out_goals=(goal & ~at_home).sum(),
        )
        .cast({pl.UInt32: pl.Int64})
    )
    rounds = pl.max_horizontal(ROUNDS, "home_kicks", "away_kicks")
    lead = pl.col("home_shoot_out_goals") - pl.col("away_shoot_out_goals")
    decided = (lead > rounds - pl.col("away_kicks")) | (-lead > rounds - pl.col("home_kicks"))
    in_turns = (pl.col("home_kicks") - pl.col("away_kicks")).abs() <= 1
    return tallies.filter(decided, in_turns).drop("home_kicks", "away_kicks")


def _ending(us: str, them: str, after_extra_time: str, on_penalties: str) -> pl.Expr:
    """Null for a match that ended after its two halves."""
    tally = pl.format("{}–{} {}", f"{us}_shoot_out_goals", f"{them}_shoot_out_goals", pl.lit(on_penalties))
    said = pl.concat_str(
        pl.when("extra_time").then(pl.lit(after_extra_time)),
        pl.when("shoot_out").then(tally.fill_null("then penalties")),
        separator=", ",
        ignore_nulls=True,
    )
    return pl.when(said != "").then(said)


def _short_score(us: str, them: str) -> pl.Expr:
    goals = pl.format("{}–{}", f"{us}_goals", f"{them}_goals")
    return _with_ending(goals, _ending(us, them, "aet", "pens"))


def _with_ending(text: pl.Expr, ending: pl.Expr) -> pl.Expr:
    return pl.coalesce(pl.format("{} ({})", text, ending), text)
