"""The xG model's inputs, grouped into the factors that an explanation names.

Location and body part are worked out whenever a shot is scored, so a what-if can change them. The build-up is
worked out once, from `football.build_up`, which lets nothing through that was unknown as the ball was struck.
"""

from itertools import pairwise

import polars as pl

from analytics.football import pitch
from analytics.football.pitch import X, Y, distance, goal_distance, off_centre
from analytics.football.schema import PERIOD_START_MINUTE

c = pl.col
FACTORS = {
    "distance": "Distance",
    "angle": "Angle",
    "body_part": "Body part",
    "foot": "Stronger or weaker foot",
    "technique": "Technique",
    "situation": "Set piece or open play",
    "assist": "Final pass",
    "last_moments": "Last moments",
    "challenge": "Challenge",
    "tempo": "Build-up",
    "match": "Time and venue",
    "pressure": "Pressure",
    "defenders": "Defenders and keeper",
    "shooter": "Shooter",
}
BASELINE = "baseline"

# Distance cut into stretches, so that the curve can bend at each of these metres and still only fall.
KNOTS = (0, 4, 7, 10, 13, 16, 20, 25, 30, 120)
STRETCHES = {f"distance_from_{near}": goal_distance().clip(near, far) for near, far in pairwise(KNOTS)}

_HEAD, _RIGHT = c("body_part") == "head", c("body_part") == "right_foot"
STRIKE: dict[str, dict[str, pl.Expr]] = {
    "distance": {"distance": goal_distance(), "depth": pitch.LENGTH - X, **STRETCHES},
    "angle": {
        "log_opening": pitch.goal_opening().log1p(),
        "bearing": (pitch.goal_bearing() / 90) ** 2,
        "byline": (pitch.goal_bearing() / 90) ** 4,
        "off_centre": off_centre(),
    },
    "body_part": {"head": _HEAD},
    "foot": {"weak_foot": pl.when(~_HEAD).then((c("foot") != "both") & ((c("foot") == "right") != _RIGHT))},
}


def _gained(prefix: str, suffix: str = "") -> pl.Expr:
    """Metres by which the shot is nearer to goal than an earlier place of the ball."""
    return goal_distance(c(f"{prefix}x{suffix}"), c(f"{prefix}y{suffix}")) - goal_distance()


def _swing(prefix: str) -> pl.Expr:
    """Degrees through which the keeper had to turn since an earlier event."""

    def seen_from_goal(x: pl.Expr, y: pl.Expr) -> pl.Expr:
        return pl.arctan2(y - pitch.MIDDLE, pitch.LENGTH - x)

    return (seen_from_goal(c(f"{prefix}x"), c(f"{prefix}y")) - seen_from_goal(X, Y)).abs().degrees()


def _keeper_off_line() -> pl.Expr:
    """Metres between the keeper and the line from the ball to the centre of the goal."""
    across = (c("keeper_x") - X) * (pitch.MIDDLE - Y) - (c("keeper_y") - Y) * (pitch.LENGTH - X)
    return across.abs() / goal_distance().clip(0.1)


CHALLENGE_SECONDS = 4  # A duel this recent is a challenge on the shot.
BUILD_UP: dict[str, dict[str, pl.Expr]] = {
    "situation": {
        name: c("situation") == name for name in ("corner", "free_kick", "direct_free_kick", "throw_in", "penalty")
    },
    "assist": {
        **{name: c("creation") == name for name in ("back_pass", "cross", "pass_from_box")},
        "pass_high": c("pass_high").fill_null(False),
        "pass_low": c("pass_height") == "low",
        "pass_through": c("pass_through").fill_null(False),
        "pass_smart": c("pass_kind").eq_missing("smart"),
        "pass_headed": c("pass_kind").eq_missing("head"),
        "pass_x": c("pass_x"),
        "pass_off_centre": off_centre(c("pass_y")),
        "pass_from_goal": goal_distance(c("pass_x"), c("pass_y")),
        "pass_length": distance(c("pass_x"), c("pass_y"), c("pass_end_x"), c("pass_end_y")),
        "pass_forward": c("pass_end_x") - c("pass_x"),
        "pass_across": (c("pass_end_y") - c("pass_y")).abs(),
        "pass_swing": _swing("pass_"),
        "pass_speed": distance(X, Y, c("pass_x"), c("pass_y")) / (c("pass_ago") + 0.3),
        "pass_ago": c("pass_ago"),
    },
    "last_moments": {
        "rebound": c("creation") == "rebound",
        "second_play": c("creation") == "second_play",
        "carried": distance(X, Y, c("pass_end_x"), c("pass_end_y")),
        "carried_forward": _gained("pass_end_"),
        "keeper_rushed": (c("rush_ago") < 4) & ~c("rush_own"),
        **{f"after_{name}": c("touch_type") == name for name in ("save", "clearance", "touch")},
        "touch_ago": c("touch_ago"),
        "touch_gain": _gained("touch_"),
        "touch_swing": _swing("touch_"),
        **{f"before{n}_ago": c(f"before{n}_ago").clip(0, 15) for n in (1, 2, 3)},
        **{f"before{n}_gain": _gained(f"before{n}_") for n in (1, 2, 3)},
        "first_time": c("first_time"),
    },
    "challenge": {"challenged": (c("duel_ago") < CHALLENGE_SECONDS).fill_null(False)},
    "tempo": {
        "counter": c("counter_events") > 0,
        **{f"gain_{n}s": _gained("", f"_{n}s") for n in (2, 5, 10)},
        **{f"depth_{n}s": pitch.LENGTH - c(f"x_{n}s") for n in (5, 10)},
        **{f"across_{n}s": (c(f"y_{n}s") - Y).abs() for n in (2, 5)},
        "attack_seconds": c("start_ago").clip(0, 60),
        "attack_speed": (X - c("start_x")) / (c("start_ago") + 1),
        "start_depth": pitch.LENGTH - c("start_x"),
        "won_by_interception": c("start_interception"),
        "from_restart": c("start_restart").is_not_null(),
        **{name: c(name) for name in ("passes", "recent_events", "recent_passes")},
    },
    "match": {
        "minute": c("period").replace_strict(PERIOD_START_MINUTE) + c("seconds") / 60,
        "home": c("home"),
        "shots_alone": c("shots_alone"),
    },
    "pressure": {"pressed": c("pressed")},
    "defenders": {
        "blockers": c("blockers").clip(0, 4),
        "space": c("nearest_defender").log1p(),
        "keeper_out": goal_distance(c("keeper_x"), c("keeper_y")).log1p(),
        "keeper_gap": distance(X, Y, c("keeper_x"), c("keeper_y")).log1p(),
        "keeper_off_line": _keeper_off_line().clip(0, 5),
        **{name: c(name) for name in ("keeper_cover", "defender_cover")},
    },
    "technique": {
        **{name: c("technique") == name for name in ("volley", "half_volley", "lob", "diving_header")},
        "acrobatic": c("technique").is_in(["overhead_kick", "backheel"]),
    },
}

FACTOR_OF = {name: factor for factor, inputs in (STRIKE | BUILD_UP).items() for name in inputs}
# Few providers record these, and few shots have them. They come last, as the trees read only the inputs before them.
RARE = ("pass_low", *BUILD_UP["technique"])
INPUTS = [*(name for name in FACTOR_OF if name not in RARE), *RARE]
BUILD_UP_INPUTS = [name for inputs in BUILD_UP.values() for name in inputs]
# What a match recorded as shots alone cannot tell. There, no pass before a shot does not mean that there was none.
FROM_EVENTS = ("assist", "last_moments", "challenge", "tempo")
EVENT_INPUTS = [name for factor in FROM_EVENTS for name in BUILD_UP[factor]]
PHASES = ("corner", "free_kick", "throw_in")  # Nor, if none of its shots is marked so, whether they came from these.

# The way in which xG may move as an input rises. Along a line from the goal, the distances rise, the opening
# narrows and nothing else changes, so xG can only fall.
DIRECTION = dict.fromkeys((*STRIKE["distance"], "off_centre", "bearing", "byline"), -1) | {"log_opening": 1}
DIRECTION |= {"blockers": -1, "space": 1, "keeper_cover": -1, "defender_cover": -1}
# A constraint fixes the sign of an input's own SHAP value only if the input is yes or no, and fixes no sum's sign.
# So each of these is one such input, with no near copy among the others, and an explanation names it on its own.
DIRECTION |= dict.fromkeys(("weak_foot", "challenged", "pressed", "cross", "pass_high", "pass_low"), -1)
DIRECTION |= dict.fromkeys(("volley", "half_volley", "acrobatic"), -1)
DIRECTION |= dict.fromkeys(("pass_through", "pass_smart", "back_pass", "rebound", "counter", "home"), 1)


def build_up_inputs(shots: pl.DataFrame) -> pl.DataFrame:
    known = shots.select(v.cast(pl.Float32).alias(name) for inputs in BUILD_UP.values() for name, v in inputs.items())
    marked = shots.select(~c("shots_alone") | c("situation").is_in(PHASES).any().over("match_id")).to_series()
    return known.with_columns(
        *(pl.when(c("shots_alone") == 0).then(name) for name in EVENT_INPUTS),
        *(pl.when(marked).then(name).alias(name) for name in PHASES),
    )


def model_inputs(chances: pl.DataFrame) -> pl.DataFrame:
    """Every input, in the order of `INPUTS`."""
    strike = (value.cast(pl.Float32).alias(name) for inputs in STRIKE.values() for name, value in inputs.items())
    return chances.select(*strike, *BUILD_UP_INPUTS).select(INPUTS)
