"""A table's rows as common events, with what a table leaves unsaid put in."""

import polars as pl

from analytics.football import pitch
from analytics.football.expressions import first_that_holds, in_order
from analytics.football.possessions import IS_ON_BALL, IS_PASS, IS_SHOT, changes
from analytics.football.schema import EVENT_TYPE, EVENTS, SHOOT_OUT, conform
from analytics.readers.statsbomb.events import RUN_METRES
from analytics.readers.table.actions import UNKNOWN
from analytics.readers.table.answers import IGNORE
from analytics.readers.table.glossary import word_key
from analytics.readers.table.periods import extra_half
from analytics.readers.table.words import COMMON, DETAILS, LINE_UP, SHOT_OUTCOMES

LONGEST_PAUSE = 20.0  # Seconds. After a longer gap, play has stopped or gone on untagged: a new move begins.
SAME_MOMENT = 5.0
FULLY_TAGGED = 100  # Passes in a match. With fewer, only its highlights were tagged.
SET_PIECES = ("corner", "free_kick", "throw_in", "goal_kick")
OFF_THE_BALL = (*LINE_UP, "red_card", IGNORE, UNKNOWN)
GOAL_AGAIN, FOUL_AGAIN = "a goal that is merged into its shot", "the fouled player's side of a foul"

ACTION, OUTCOME, SITUATION, SECONDS = (pl.col(name) for name in ("action", "outcome", "situation", "seconds"))
IS_SENT_OFF = (ACTION == "red_card") | (OUTCOME == "red_card").fill_null(False)
IS_FULLY_TAGGED = IS_PASS.sum().over("match_id") >= FULLY_TAGGED
# SPADL and StatsBomb have a carry between any two touches, and the shipped models know only the long ones.
IS_SHORT_STEP = (
    (ACTION == "carry")
    & pl.col("every_carry")
    & (pitch.distance(pitch.X, pitch.Y, pitch.END_X, pitch.END_Y) < RUN_METRES)
).fill_null(False)
IS_DETAIL = IS_SHORT_STEP | (ACTION.is_in(DETAILS) & ~IS_SENT_OFF)


def typed(rows: pl.DataFrame) -> pl.DataFrame:
    """Rows in order of time, with the common `type`, `kind` and `restart`."""
    own_types = {name: name for name in EVENT_TYPE.categories}
    common = (own_types | {a: m[0] for a, m in COMMON.items()}, *({a: m[n] for a, m in COMMON.items()} for n in (1, 2)))
    rows = in_order(rows, "match_id", "period", "seconds").with_columns(
        ACTION.replace_strict(meanings, default="other" if name == "type" else None, return_dtype=pl.String).alias(name)
        for name, meanings in zip(("type", "kind", "restart"), common, strict=True)
    )
    taken = {"penalty": "penalty", "direct_free_kick": "free_kick"}
    restart = pl.when(IS_SHOT).then(SITUATION.replace_strict(taken, default=None))
    return rows.with_columns(pl.col("restart").fill_null(restart))


def with_repeats_marked(rows: pl.DataFrame) -> pl.DataFrame:
    """Give a `fate` to each row that tells an event for the second time. `rows` come from `typed`."""
    same_moment = ~changes("match_id", "period") & (SECONDS.diff() <= SAME_MOMENT)
    # Some tag the shot, and then the goal.
    may_have_scored = (
        IS_SHOT & ~ACTION.is_in(["goal", "missed_shot"]) & ~OUTCOME.is_in(["no_goal", "blocked"]).fill_null(False)
    )
    repeats = (ACTION == "goal") & may_have_scored.shift() & same_moment & ~changes("team_id", "player_id")
    repeats = repeats.fill_null(False)
    # Opta has a row for each side of a foul, and calls the fouled player's successful.
    offends = (ACTION == "foul") & (OUTCOME == "fail")
    paired = (offends.shift() & same_moment & changes("team_id")) | (offends & same_moment & changes("team_id")).shift(
        -1
    )
    fouled = (ACTION == "foul") & (OUTCOME == "success") & paired
    return rows.with_columns(
        pl.col("goal") | repeats.shift(-1, fill_value=False),
        pl.col("tells_goals") | repeats.shift(-1, fill_value=False),
        fate=pl.when(repeats).then(pl.lit(GOAL_AGAIN)).when(fouled).then(pl.lit(FOUL_AGAIN)),
    )


def with_event_ids(rows: pl.DataFrame) -> pl.DataFrame:
    """The table's own ids if every row of a match has one to itself, or else numbers."""
    number = pl.int_range(1, pl.len() + 1).over("match_id").cast(pl.String)
    has_ids = (pl.col("event_id").is_not_null().all() & pl.col("event_id").is_unique().all()).over("match_id")
    return rows.with_columns(event_id=pl.when(has_ids).then("event_id").otherwise(number))


def convert_events(rows: pl.DataFrame) -> pl.DataFrame:
    """`rows` come from `typed` and `with_event_ids`."""
    rows = rows.filter(~ACTION.is_in(OFF_THE_BALL) | IS_SENT_OFF)
    rows = rows.with_columns(minor=IS_SHORT_STEP | (ACTION == "error"))
    rows = (
        _with_next_touch(rows)
        .with_columns(success=_success())
        .with_columns(
            *(_end(axis) for axis in "xy"),
            pl.col("body_part").replace("foot", None),
            kind=pl.when((ACTION == "pass") & (pl.col("body_part") == "head"))
            .then(pl.lit("head"))
            .when((ACTION == "pass") & (pl.col("height") == "high"))
            .then(pl.lit("high"))
            .otherwise("kind"),
            own_goal=ACTION == "own_goal",
            assist=_is_assist(rows),
            sent_off=IS_SENT_OFF,
            through=ACTION == "through_ball",
            high=ACTION.is_in(["long_ball", "corner_crossed", "free_kick_crossed"])
            | (IS_PASS & (pl.col("height") == "high")),
            interception=ACTION.is_in(["interception", "block"]),
            counter=SITUATION == "counter",
            pressed=pl.col("pressed") == "yes",
            first_time=pl.when(IS_SHOT).then(pl.col("first_time") == "yes"),
            error=(ACTION == "error") | (pl.col("error") == "yes"),
            card=_card(),
            shot_outcome=_shot_outcome(rows),
            **{name: pl.when(IS_SHOT).then(name) for name in ("provider_xg", "technique", "goal_y", "goal_z")},
            **{name: pl.when(IS_PASS).then(name) for name in ("recipient_id", "height", "swing")},
        )
    )
    still_needed = {*EVENTS, "action", "situation", "clockless", "half"}
    rows = rows.with_columns(detail=IS_DETAIL).select(
        "detail", *(name for name in rows.columns if name in still_needed)
    )
    rows = rows.with_row_index("row").cast({"row": pl.Float64})
    events = pl.concat([_with_implied(rows.filter(detail=False)), rows.filter("detail")], how="diagonal")
    events = events.sort("match_id", "period", "row")
    return conform(events.with_columns(pl.col("team_id").forward_fill().backward_fill().over("match_id")), EVENTS)


def at_the_nearer_goal(events: pl.DataFrame) -> tuple[pl.DataFrame, dict[str, str]]:
    """In a list of shots the halves may be unknown, so one that still lies deep in its own half is turned alone."""
    backwards = IS_SHOT & (pitch.X < pitch.LENGTH - pitch.FINAL_THIRD) & ~IS_PASS.any().over("match_id")
    notes = dict.fromkeys(events.filter(backwards)["match_id"], "shots from over 70 m are taken to be at the near goal")
    extents = {"x": pitch.LENGTH, "y": pitch.WIDTH, "goal_y": pitch.WIDTH}
    turned = {axis: pitch.turned(pl.col(axis), extent, backwards) for axis, extent in extents.items()}
    return events.with_columns(**turned), notes


def _following(rows: pl.DataFrame, alike: pl.Expr, *columns: str) -> pl.DataFrame:
    """For each row, these columns of the period's next row that has the same value of `alike`."""
    numbered = rows.with_row_index("number")
    numbers = numbered.select(pl.col("number").shift(-1).over("match_id", "period", alike)).to_series()
    return rows.select(pl.col(columns).gather(numbers))


def _with_next_touch(rows: pl.DataFrame) -> pl.DataFrame:
    """Add the team and the place of the next touch of the ball, if that follows without a pause."""
    following = _following(rows, IS_ON_BALL & ~IS_DETAIL, "seconds", "restart", "team_id", "x", "y")
    goes_on = (following["seconds"] - rows["seconds"] <= LONGEST_PAUSE) & following["restart"].is_null()
    return rows.with_columns(
        pl.when(goes_on).then(following[name]).alias(f"next_{name}") for name in ("team_id", "x", "y")
    )


def _success() -> pl.Expr:
    """Where only failures are marked the other passes arrived. Otherwise the next touch tells."""
    told = pl.when(OUTCOME.is_not_null()).then(OUTCOME == "success")
    only_failures = (told.filter(IS_PASS).not_().any() & ~told.filter(IS_PASS).any()).over("match_id")
    kept = (pl.col("next_team_id") == pl.col("team_id")).fill_null(False)
    arrived = told.fill_null(only_failures | kept | (ACTION == "assist"))
    return (
        pl.when(IS_PASS)
        .then(arrived)
        .when(ACTION.is_in(["dispossessed", "dribbled_past"]))
        .then(False)
        .when(pl.col("type").is_in(["duel", "carry", "receipt", "save"]) | (ACTION == "claim"))
        .then(told)
    )


def _card() -> pl.Expr:
    words = pl.concat_str("typed_type", "typed_outcome", "typed_card", ignore_nulls=True)
    booked = pl.any_horizontal(name == "yellow_card" for name in (ACTION, OUTCOME, pl.col("card")))
    return first_that_holds(
        {
            "second_yellow": IS_SENT_OFF & words.str.contains(r"(?i)second\W*_?yellow"),
            "red": IS_SENT_OFF,
            "yellow": booked,
        }
    )


def _shot_outcome(rows: pl.DataFrame) -> pl.Expr:
    """As the outcome says, or a type such as "Shot wide"."""

    def said(column: str) -> pl.Expr:
        texts = rows[column].drop_nulls().unique()
        keys = {text: word_key(text) for text in texts if (column, word_key(text)) != ("typed_type", "savedshot")}
        meanings = {
            text: SHOT_OUTCOMES.get(key) or SHOT_OUTCOMES.get(key.removeprefix("shot")) for text, key in keys.items()
        }
        return pl.col(column).replace_strict(meanings, default=None, return_dtype=pl.String)

    answered = OUTCOME.replace_strict({"blocked": "blocked", "on_target": "saved"}, default=None)
    missed = pl.coalesce(answered, said("typed_outcome"), said("typed_type"))
    return pl.when(IS_SHOT).then(pl.when("goal").then(pl.lit("goal")).otherwise(missed))


def _end(axis: str) -> pl.Expr:
    """A completed pass ends where it was received. Where a shot went is hindsight."""
    received = pl.when(IS_PASS & pl.col("success") & (pl.col("next_team_id") == pl.col("team_id")))
    end = pl.col(f"end_{axis}").fill_null(received.then(f"next_{axis}"))
    return pl.when(~IS_SHOT).then(end).alias(f"end_{axis}")


def _is_assist(rows: pl.DataFrame) -> pl.Expr:
    """As tagged, or in a match without such tags, the completed pass from which a team-mate scored."""
    tagged = IS_PASS & ((ACTION == "assist") | (pl.col("assist") == "yes").fill_null(False))
    struck = IS_PASS | IS_SHOT | pl.col("type").is_in(["save", "clearance"])
    following = _following(rows, struck, "goal", "restart", "seconds", "team_id", "player_id")

    def next_strike(name: str) -> pl.Expr:
        return pl.lit(following[name])

    scored = (
        next_strike("goal") & next_strike("restart").is_null() & (next_strike("seconds") - SECONDS <= LONGEST_PAUSE)
    )
    by_mate = (next_strike("team_id") == pl.col("team_id")) & next_strike("player_id").ne_missing(pl.col("player_id"))
    derived = IS_PASS & pl.col("success") & scored & by_mate
    return pl.when(tagged.any().over("match_id")).then(tagged).otherwise(derived)


def _with_implied(events: pl.DataFrame) -> pl.DataFrame:
    """Add the untagged set piece behind a shot, a whistle at each pause, and the end of each thinly tagged period."""
    at = ("match_id", "period", "seconds", "team_id")
    untagged = ~pl.any_horizontal(
        (name == SITUATION) & (IS_PASS & (pl.col("restart") == name)).any().over("match_id", "team_id")
        for name in SET_PIECES
    )
    set_pieces = events.filter(IS_SHOT & pl.col("restart").is_null() & SITUATION.is_in(SET_PIECES) & untagged).select(
        *at, row=pl.col("row") - 0.25, event_id=pl.col("event_id") + "-restart", type=pl.lit("touch"), restart=SITUATION
    )
    waits = (SECONDS.shift(-1) - SECONDS > LONGEST_PAUSE) | pl.col("clockless")
    waits &= pl.col("restart").shift(-1).is_null()
    pauses = events.filter(waits & ~changes("match_id", "period").shift(-1) & (pl.col("type") != "whistle")).select(
        *at, row=pl.col("row") + 0.25, event_id=pl.col("event_id") + "-pause", type=pl.lit("whistle")
    )
    thin = events.filter(~IS_FULLY_TAGGED & (pl.col("period") < SHOOT_OUT))
    periods = thin.group_by("match_id").agg(
        pl.col("half").min(), period=pl.int_range(1, 3 + 2 * (pl.col("period").max() > 2).cast(pl.Int8))
    )
    full_length = pl.when(pl.col("period") <= 2).then("half").otherwise(extra_half(pl.col("half")))
    played = thin.group_by("match_id", "period").agg(last=SECONDS.max(), closed=(ACTION == "period_end").any())
    ends = (
        periods.explode("period")
        .cast({"period": pl.Int8})
        .join(played, on=["match_id", "period"], how="left")
        .filter(~pl.col("closed").fill_null(False))
        .select(
            "match_id",
            "period",
            seconds=pl.max_horizontal("last", full_length),
            row=pl.lit(float("inf")),
            event_id=pl.format("end-{}", "period"),
            type=pl.lit("whistle"),
        )
    )
    return pl.concat([events, set_pieces, pauses, ends], how="diagonal")
