"""Players and teams, summed over matches. The stored tables and the pages' filtered views both come from here."""

import polars as pl

from analytics.football import pitch
from analytics.football.appearances import PLAYER_MATCH
from analytics.football.calendar import SEASON, TEAM_SEASON, team_matches
from analytics.football.results import EXPECTED_POINTS, POINTS
from analytics.football.schema import PEOPLE
from analytics.models.passing.methods import DEFAULT_METHOD, METHODS

PLAYER_SEASON = ["player_id", *SEASON]
COUNTS = (
    *("goals", "assists", "key_passes", "xa", "shots", "xg", "xg_player"),
    *("passes", "completed_passes", "progressive_passes"),
)
EXCELLENT = 0.1  # The share of a dataset's passes that count as excellent. Bransen's appendices state no threshold.
PROGRESSIVE = 0.25  # The share of the distance to goal that a progressive pass gains.
LONG_PASS = 30.0  # Metres.
DIGITS = 9  # Sums are rounded here, which hides the order in which they were added up.

_END, _ARRIVED_IN_PLAY = (pitch.END_X, pitch.END_Y), pl.col("completed") & ~pl.col("set_piece")
IS_PROGRESSIVE = _ARRIVED_IN_PLAY & (pitch.goal_distance(*_END) <= (1 - PROGRESSIVE) * pitch.goal_distance())
IS_INTO_BOX = _ARRIVED_IN_PLAY & pitch.in_box(*_END) & ~pitch.in_box()

_IN_LINE_UP = pl.col("started").is_not_null()
_LINED_UP = _IN_LINE_UP.any().over("match_id", "team_id")  # Whether the team's line-up is known.


def season_tables(
    matches: pl.DataFrame,
    appearances: pl.DataFrame,
    actions: pl.LazyFrame,
    shots: pl.DataFrame,
    passes: pl.LazyFrame,
    people: pl.DataFrame,
    player_ratings: pl.DataFrame,
    player_values: pl.DataFrame,
) -> tuple[pl.DataFrame, ...]:
    sides = team_matches(matches)
    least = {method: _excellent_from(passes, method) for method in METHODS}
    played = player_matches(sides, appearances, actions, shots, passes, least)
    known = played.lazy().filter(pl.col("player_id").is_not_null())
    default = f"value_{DEFAULT_METHOD}"
    ecoms = {f"ecom_{method}": per_90(f"value_{method}") for method in METHODS}
    by_team = player_totals(known, ["player_id", "team_id", *SEASON], ecom=per_90(default), **ecoms)
    players = player_totals(known, PLAYER_SEASON, ecom=per_90(default), **ecoms)
    players = players.join(player_values.select(*PLAYER_SEASON, "market_value"), on=PLAYER_SEASON, how="left")
    players = with_people(players, _completed(people, player_ratings, player_values), matches)
    excellent = pl.DataFrame([least], dict.fromkeys(METHODS, pl.Float64))
    return played, by_team, players, team_totals(sides, played, default, **ecoms), excellent


def player_matches(
    sides: pl.DataFrame,
    appearances: pl.DataFrame,
    actions: pl.LazyFrame,
    shots: pl.DataFrame,
    passes: pl.LazyFrame,
    least: dict[str, float | None],
) -> pl.DataFrame:
    """What each player did in each match.

    A player whom the line-up lacks has unknown minutes. The row of a team's unnamed players adds no minutes to it.
    """
    passing, contests = _pass_sums(passes, least), _goals_and_duels(actions)
    sums = [
        contests.select(*PLAYER_MATCH, "goals").filter(pl.col("goals") > 0),
        shots.group_by(PLAYER_MATCH).agg(
            pl.col("xg", "xg_player").sum(),
            shots=pl.len(),
            non_penalty_xg=pl.col("xg").filter(pl.col("situation") != "penalty").sum(),
        ),
        passing,
    ]
    table = appearances.group_by(PLAYER_MATCH).agg(
        total("minutes"), pl.col("started").any(), pl.col("position").first()
    )
    for part in sums:
        table = table.join(part, on=PLAYER_MATCH, how="full", coalesce=True, nulls_equal=True)
    table = table.join(contests.drop("goals"), on=PLAYER_MATCH, how="left")
    unvalued = tuple(f"_{method}" for method in METHODS if least[method] is None)
    unknown = [name for name in passing.drop(PLAYER_MATCH).columns if passing.is_empty() or name.endswith(unvalued)]
    timed = pl.col("minutes").is_not_null() | (pl.col("player_id").is_null() & _LINED_UP)
    return (
        table.with_columns(pl.col(pl.UInt32).cast(pl.Int64), timed=timed)
        .with_columns(pl.col(pl.Int64).fill_null(0), pl.col(pl.Float64).fill_null(0).round(DIGITS))
        .with_columns(*(pl.when(False).then(name) for name in unknown), pl.when("timed").then("minutes"))
        .drop("timed")
        .join(sides.select("match_id", "team_id", "team", *SEASON, "date"), on=["match_id", "team_id"])
        .sort("date", *PLAYER_MATCH)
    )


def _goals_and_duels(actions: pl.LazyFrame) -> pl.DataFrame:
    kind = pl.col("kind")
    kinds = {
        "goals": pl.col("goal"),
        "take_ons": kind == "take_on",
        "aerials": kind == "aerial",
        "challenges": (kind == "tackle") | pl.col("interception"),
    }
    counted = actions.select(*PLAYER_MATCH, **kinds).filter(pl.any_horizontal(*kinds))
    return counted.group_by(PLAYER_MATCH).sum().collect(engine="streaming")


def _pass_sums(passes: pl.LazyFrame, least: dict[str, float | None]) -> pl.DataFrame:
    """Each sum that a ranking shows comes twice: of all passes, and as `open_play_…` without set pieces."""
    completed = pl.col("completed")
    twice = {
        **{f"value_{method}": pl.col(method).cast(pl.Float64) for method in METHODS},
        **{f"excellent_{method}": is_excellent(pl.col(method), least[method]) for method in METHODS},
        "passes": completed.is_not_null(),
        "completed_passes": completed,
        "assists": pl.col("assist"),
        "key_passes": pl.col("key_pass"),
        "xa": pl.col("outcome") * pl.col("key_pass"),
    }
    in_open_play = {
        "progressive_passes": IS_PROGRESSIVE,
        "passes_into_box": IS_INTO_BOX,
        "long_passes": pitch.distance(pitch.X, pitch.Y, *_END) >= LONG_PASS,
        "crosses": pl.col("kind") == "cross",
        "pass_depth": pitch.X,
        "pass_width": pitch.off_centre(),
    }
    terms = passes.select(*PLAYER_MATCH, "set_piece", **twice, **in_open_play)
    sums = terms.group_by(*PLAYER_MATCH, "set_piece").sum().collect(engine="streaming")
    open_play = sums.filter(~pl.col("set_piece")).select(
        *PLAYER_MATCH, pl.col(*twice).name.prefix("open_play_"), *in_open_play
    )
    every = sums.group_by(PLAYER_MATCH).agg(pl.col(*twice).sum())
    return every.join(open_play, on=PLAYER_MATCH, how="left", nulls_equal=True)


def _excellent_from(passes: pl.LazyFrame, method: str) -> float | None:
    """Over all of a dataset's passes, the value at which a pass is excellent. None if the method valued none."""
    valued = (pl.col(method).is_not_null() & pl.col("completed")).any()
    return passes.select(pl.when(valued).then(pl.col(method).quantile(1 - EXCELLENT, "higher"))).collect().item()


def is_excellent(value: pl.Expr, least: float | None) -> pl.Expr:
    return pl.col("completed") & (value > 0) & (value >= (least or 0))


def total(column: str) -> pl.Expr:
    """A sum that stays unknown if every term is."""
    return pl.when(pl.col(column).count() > 0).then(pl.col(column).sum())


def per_90(column: str) -> pl.Expr:
    """Of a player's pass value, their ECOM (Bransen 6.1). Over a team's rows, their mean weighted by minutes (7.3)."""
    minutes, timed = pl.col("minutes").sum(), pl.col(column) * pl.col("minutes").is_not_null()
    return pl.when(minutes > 0, pl.col(column).count() > 0).then(timed.sum() / minutes * 90)


def main_positions(played: pl.LazyFrame, keys: list[str]) -> pl.LazyFrame:
    """The `position` played for most minutes or, where those are equal or unknown, in most matches."""
    each = (
        played.drop_nulls("position").group_by(*keys, "position").agg(pl.col("minutes").sum().round(DIGITS), pl.len())
    )
    return each.sort("minutes", "len", "position").group_by(keys).agg(pl.col("position").last())


def player_totals(played: pl.LazyFrame, keys: list[str], **more: pl.Expr) -> pl.DataFrame:
    """`played` is in order of date. An action tagged to a player whom the line-up lacks makes no match played."""
    totals = (
        played.with_columns(took_part=_IN_LINE_UP | ~_LINED_UP)
        .group_by(keys)
        .agg(
            pl.col(*(name for name in ("team_id", "team") if name not in keys)).last(),
            pl.col("took_part").sum().cast(pl.Int64).alias("matches"),
            *(total(name) for name in ("minutes", *COUNTS) if name not in more),
            **more,
        )
    )
    table = totals.join(main_positions(played, keys), on=keys, how="left").collect(engine="in-memory")
    return table.with_columns(pl.col(pl.Float64).round(DIGITS)).sort(keys)


def _completed(people: pl.DataFrame, ratings: pl.DataFrame, values: pl.DataFrame) -> pl.DataFrame:
    """A birth date or foot that the provider does not give may come from a linked table."""
    born = values.drop_nulls("birth_date").select("player_id", valued_birth="birth_date").unique("player_id")
    rated = ratings.select("player_id", rated_birth="birth_date", rated_foot="foot")
    return (
        people.join(born, on="player_id", how="left")
        .join(rated, on="player_id", how="left")
        .with_columns(
            pl.coalesce("birth_date", "rated_birth", "valued_birth"),
            pl.coalesce(pl.col("foot").cast(pl.String), "rated_foot"),
        )
        .select(*PEOPLE)
    )


def with_people(players: pl.DataFrame, people: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Add names, and age in whole years on the day of the season's last match."""
    ends = matches.group_by(SEASON).agg(end=pl.col("date").max())
    end, born = (pl.col(name).dt.strftime("%Y%m%d").cast(pl.Int64) for name in ("end", "birth_date"))
    named = players.join(people, on="player_id", how="left").join(ends, on=SEASON)
    front = ["player_id", "player", "team_id", "team", *SEASON, "position"]
    return named.select(
        "player_id",
        pl.col("player").fill_null(pl.format("Player {}", "player_id")),
        *front[2:],
        pl.col("role", "foot").cast(pl.String),
        ((end - born) // 10_000).alias("age"),
        pl.exclude(*front, *PEOPLE, "end"),
        "full_name",
    ).sort(PLAYER_SEASON)


def team_totals(sides: pl.DataFrame, played: pl.DataFrame, value: str, **more: pl.Expr) -> pl.DataFrame:
    results = sides.group_by(TEAM_SEASON).agg(
        pl.col("team").last(),
        pl.len().cast(pl.Int64).alias("matches"),
        POINTS.sum().alias("points"),
        EXPECTED_POINTS.sum().alias("expected_points"),
        pl.col("goals", "goals_against", "xg", "xg_player", "xg_against").sum(),
    )
    passing = played.group_by(TEAM_SEASON).agg(ecom=per_90(value), pass_value_per_match=total(value), **more)
    return (
        results.join(passing, on=TEAM_SEASON, how="left")
        .with_columns(pl.col("pass_value_per_match") / pl.col("matches"))
        .select("team_id", "team", pl.exclude("team_id", "team"))
        .with_columns(pl.col(pl.Float64).round(DIGITS))
        .sort(TEAM_SEASON)
    )
