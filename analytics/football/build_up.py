"""What led to each shot. Everything here is read from events before the shot, and from where and how it was hit."""

import polars as pl

from analytics.football import pitch
from analytics.football.ball import ball_before
from analytics.football.possessions import IS_COMPLETED_PASS, IS_ON_BALL, IS_PASS, IS_SHOT, changes

# The allow-list: no other field of the shot itself gets past this module. `goal` travels apart, as the label.
# A shot's own `counter` tag is hindsight: Wyscout keeps it on every goal, and drops it from many blocked shots.
KNOWN_AT_THE_STRIKE = (
    *("match_id", "event_id", "team_id", "player_id", "period", "seconds", "x", "y", "body_part", "restart"),
    *("pressed", "first_time", "keeper_x", "keeper_y", "blockers", "nearest_defender"),
    *("keeper_cover", "defender_cover", "technique"),
)
LOOK_BACK = (2, 5, 10)  # Seconds.
RECENT_ACTIONS = 3
SHOT = pl.col("row")


def build_ups(actions: pl.DataFrame) -> pl.DataFrame:
    """One row a shot, with the earlier events that describe it as prefixed columns, in the shooting team's frame.

    `pass_` is the team's last pass in the attack, `start_` the attack's first touch, `touch_` the last touch by
    anyone, `shot_` the team's last shot in the attack, `rush_` the last time a keeper left his line, `duel_` the
    shooter's side of the last duel, and `before1_` to `before3_` the last events.
    """
    shooting = IS_SHOT & pitch.X.is_not_null() & pitch.Y.is_not_null()
    actions = actions.with_row_index("row")

    def last(condition: pl.Expr) -> pl.Expr:
        return pl.when(condition).then(SHOT).forward_fill().shift()

    side = pl.col("team_id") == pl.col("team_id").drop_nulls().first().over("match_id")
    start = pl.when(changes("attack_id")).then(SHOT).forward_fill()

    def teams_last(condition: pl.Expr) -> pl.Expr:
        found = pl.when("side").then(last(condition & pl.col("side"))).otherwise(last(condition & ~pl.col("side")))
        return pl.when(found >= start).then(found)

    pointers = (
        actions.with_columns(side=side)
        .select(
            shooting=shooting,
            touch=last(IS_ON_BALL),
            rush=last(pl.col("type") == "keeper_rush"),
            start=start,
            **{
                name: teams_last(condition)
                for name, condition in (("pass", IS_PASS), ("shot", IS_SHOT), ("duel", pl.col("type") == "duel"))
            },
            **{f"before{n}": SHOT.shift(n) for n in range(1, RECENT_ACTIONS + 1)},
        )
        .filter("shooting")
    )
    shots = actions.filter(shooting).select(*KNOWN_AT_THE_STRIKE, "row", "sequence_id", "attack_id")
    earlier = [_earlier(actions, shots, pointers[name]) for name in pointers.columns[1:]]
    return pl.concat(
        [shots, *earlier, ball_before(actions, shooting, LOOK_BACK), _attack_so_far(actions, shots)], how="horizontal"
    )


def _earlier(actions: pl.DataFrame, shots: pl.DataFrame, rows: pl.Series) -> pl.DataFrame:
    """The events at `rows`, one for each shot, as its team saw them. Null where there is none in the period."""
    own = pl.col("team_id") == shots["team_id"]
    seen = {
        **{name: pl.col(name) for name in ("event_id", "type", "kind", "restart", "body_part", "success")},
        **{name: pl.col(name) for name in ("through", "high", "height", "interception")},
        **{name: pitch.turned(pl.col(name), pitch.LENGTH, ~own) for name in ("x", "end_x")},
        **{name: pitch.turned(pl.col(name), pitch.WIDTH, ~own) for name in ("y", "end_y")},
        "own": own,
        "by_shooter": pl.col("player_id") == shots["player_id"],
        "same_sequence": pl.col("sequence_id") == shots["sequence_id"],
        "ago": shots["seconds"] - pl.col("seconds"),
    }
    in_period = (pl.col("match_id") == shots["match_id"]) & (pl.col("period") == shots["period"])
    return actions.select(pl.all().gather(rows)).select(
        pl.when(in_period).then(value).alias(f"{rows.name}_{name}") for name, value in seen.items()
    )


def _attack_so_far(actions: pl.DataFrame, shots: pl.DataFrame) -> pl.DataFrame:
    """Counts over the attack's events before each shot."""
    history = (
        shots.select("attack_id", shot="row", attacker="team_id", struck="seconds")
        .join(actions, on="attack_id")
        .filter(pl.col("row") < pl.col("shot"))
    )
    own = pl.col("team_id") == pl.col("attacker")
    ago = pl.col("struck") - pl.col("seconds")
    recent = ago <= LOOK_BACK[1]
    counts = history.group_by("shot").agg(
        passes=(own & IS_COMPLETED_PASS).sum(),
        deepest_x=pitch.X.filter(own & IS_ON_BALL & pl.col("restart").is_null()).min(),
        recent_events=recent.sum(),
        recent_passes=(recent & own & IS_PASS).sum(),
        counter_events=(own & pl.col("counter") & (ago <= LOOK_BACK[2])).sum(),
    )
    joined = shots.select(shot="row").join(counts, on="shot", how="left", maintain_order="left")
    return joined.drop("shot").with_columns(pl.exclude("deepest_x").fill_null(0))
