"""StatsBomb's events in the common words. Those that Wyscout has too mean what its do, and the rest are `minor`."""

import polars as pl

from analytics.football import pitch
from analytics.football.alike import IS_COMMON
from analytics.football.expressions import first_that_holds
from analytics.football.possessions import IS_PASS, IS_SHOT, changes
from analytics.football.schema import EVENTS, conform
from analytics.readers.direction import face_forward
from analytics.readers.markings import YARDS, in_metres
from analytics.readers.statsbomb.freeze_frames import with_defenders
from analytics.readers.statsbomb.shots import OUTCOMES, TECHNIQUES, with_placement

TYPES = {
    "Pass": "pass",
    "Shot": "shot",
    "Carry": "carry",
    "Clearance": "clearance",
    "Foul Committed": "foul",
    "Offside": "offside",
    "Pressure": "pressure",
    "Foul Won": "foul_won",
    **dict.fromkeys(("Ball Receipt*", "Ball Receipt"), "receipt"),
    **dict.fromkeys(("Half End", "Referee Ball-Drop"), "whistle"),
    **dict.fromkeys(("Ball Recovery", "Block", "Interception", "Miscontrol", "Own Goal Against"), "touch"),
    **dict.fromkeys(("Duel", "Dribble", "Dispossessed", "Dribbled Past", "50/50", "Shield"), "duel"),
}
KEEPER_TYPES = {"Collected": "touch", "Punch": "clearance", "Keeper Sweeper": "keeper_rush", "Smother": "keeper_rush"}
KEEPER_TYPES |= dict.fromkeys(("Goal Conceded", "Penalty Conceded"), "save")
KEEPER_KINDS = {"Collected": "claim", "Punch": "punch", "Keeper Sweeper": "sweep", "Smother": "smother"}
TOUCH_KINDS = {"Ball Recovery": "recovery", "Block": "block", "Miscontrol": "miscontrol"}
DUEL_KINDS = {"Dribble": "dribble", "Dispossessed": "take_on", "50/50": "loose_ball", "Shield": "loose_ball"}
RESTARTS = {"Corner": "corner", "Free Kick": "free_kick", "Throw-in": "throw_in", "Goal Kick": "goal_kick"}
RESTARTS |= {"Penalty": "penalty"}
BODY_PARTS = {"Right Foot": "right_foot", "Left Foot": "left_foot", "Head": "head", "Other": "head"}
WON = ("Won", "Complete", "Success", "Success In Play", "Success Out", "Success To Team")
HEIGHTS = {"Ground Pass": "ground", "Low Pass": "low", "High Pass": "high"}
SWINGS = {"Inswinging": "in", "Outswinging": "out", "Straight": "straight"}
CARDS = {"Yellow Card": "yellow", "Second Yellow": "second_yellow", "Red Card": "red"}
RED_CARDS = ("Red Card", "Second Yellow")
AFTER_OUT = ("throw_in", "corner", "goal_kick")

# StatsBomb has a carry between any two touches. About as many pass these bounds as Wyscout has accelerations.
RUN_METRES, RUN_SPEED = 20.0, 5.4  # The speed is in metres a second.
LAUNCH_METRES = 45.0
AT_ONCE_SECONDS = 1.0  # Winning the ball and playing it within this time is one touch.
COUNTER_METRES, COUNTER_SPEED = 40.0, 5.0  # Gained since the ball was won.

ACTION, SUBTYPE, OUTCOME = pl.col("action"), pl.col("its_type"), pl.col("its_outcome")
TECHNIQUE = pl.col("its_technique")
SECONDS = pl.col("seconds")
LENGTH = pitch.distance(pitch.X, pitch.Y, pitch.END_X, pitch.END_Y)
IS_BEATEN = SUBTYPE.str.ends_with("Conceded")
IS_SENT_OFF = pl.col("its_card").is_in(RED_CARDS)


def convert_events(columns: pl.DataFrame, opponents: pl.DataFrame) -> tuple[pl.DataFrame, dict[str, str]]:
    """The events table, and a note for each match in which a team had to be turned round."""
    typed = in_metres(columns, YARDS).lazy().with_columns(type=_type(), restart=_lookup(SUBTYPE, RESTARTS))
    played = (
        typed.filter(pl.col("type").is_not_null())
        .with_row_index("row")
        .with_columns(minor=_is_minor(), inferred=False, sent_off=IS_SENT_OFF)
        .collect()
    )
    repeats = played.lazy().filter(IS_COMMON).filter(_is_repeat()).select("row").collect()["row"]
    is_repeat = pl.col("row").is_in(repeats.implode())
    played = played.filter(~is_repeat | (ACTION != "Half End")).with_columns(minor=pl.col("minor") | is_repeat)
    events = (
        played.lazy()
        .with_columns(
            kind=_kind(),
            body_part=_lookup(pl.col("its_body_part"), BODY_PARTS),
            success=_success(),
            goal=IS_SHOT & (OUTCOME == "Goal"),
            own_goal=ACTION == "Own Goal Against",
            assist="goal_assist",
            through=_is_through(),
            high=_is_high(),
            interception=ACTION.is_in(["Interception", "Block"]) | (SUBTYPE == "Interception"),
            counter=_is_counter(),
            pressed="under_pressure",
            technique=pl.when(IS_SHOT).then(_lookup(TECHNIQUE, TECHNIQUES)),
            shot_outcome=pl.when(IS_SHOT).then(_lookup(OUTCOME, OUTCOMES)),
            height=_lookup(pl.col("its_height"), HEIGHTS),
            swing=first_that_holds(
                {swing: pl.col(word.lower()) | (word == TECHNIQUE) for word, swing in SWINGS.items()}
            ),
            duration=pl.when(pl.col("duration").is_finite()).then(pl.col("duration").clip(0)),
            card=_lookup(pl.col("its_card"), CARDS),
            error=ACTION == "Error",
            first_time=pl.when(IS_SHOT).then("first_time"),
            provider_xg=pl.when(pl.col("provider_xg").is_between(0, 1)).then("provider_xg"),
            offside=OUTCOME == "Pass Offside",
        )
        .drop("action", "^its_.*$")
    )  # Sorting them along with the rest is slow.
    forward, turned = face_forward(with_defenders(_with_implied(events.collect()), opponents))
    return conform(with_placement(forward), EVENTS), turned


def _lookup(words: pl.Expr, meanings: dict[str, str]) -> pl.Expr:
    return words.replace_strict(meanings, default=None, return_dtype=pl.String)


def _type() -> pl.Expr:
    """Null for what belongs to the line-ups and shapes, and for a keeper who only watched a shot."""
    return (
        pl.when(ACTION == "Goal Keeper")
        .then(pl.when(SUBTYPE.str.contains("Save")).then(pl.lit("save")).otherwise(_lookup(SUBTYPE, KEEPER_TYPES)))
        .when(ACTION.is_in(["Bad Behaviour", "Substitution", "Tactical Shift"]) | (pl.col("advantage") & IS_SENT_OFF))
        .then(pl.when(pl.col("its_card").is_in(list(CARDS))).then(pl.lit("card")))
        .otherwise(_lookup(ACTION, TYPES).fill_null("other"))
    )


def _is_minor() -> pl.Expr:
    at_a_run = ((LENGTH >= RUN_METRES) & (RUN_SPEED * pl.col("duration") <= LENGTH)).fill_null(False)
    played_on = pl.col("advantage") & ~IS_SENT_OFF
    return (((ACTION == "Carry") & ~at_a_run) | played_on | IS_BEATEN | (ACTION == "Error")).fill_null(False)


def _is_repeat() -> pl.Expr:
    """The first of a period's two closing whistles, and a recovery that is the same touch as the next event."""
    goes_on = ~changes("match_id", "period").shift(-1, fill_value=True)
    played_at_once = (
        (ACTION == "Ball Recovery")
        & pl.col("type").shift(-1).is_in(["pass", "shot", "clearance"])
        & (pl.col("player_id") == pl.col("player_id").shift(-1))
        & (SECONDS.shift(-1) - SECONDS <= AT_ONCE_SECONDS)
    )
    return (goes_on & (played_at_once | ((ACTION == "Half End") & (ACTION.shift(-1) == "Half End")))).fill_null(False)


def _is_through() -> pl.Expr:
    return pl.col("through_ball") | (TECHNIQUE == "Through Ball")


def _is_high() -> pl.Expr:
    """Wyscout gives no height to headers and throws, and to no set piece but a cross or a corner."""
    kicked = ~pl.col("its_body_part").is_in(["Head", "Keeper Arm"])
    measured = pl.col("restart").is_null() | (pl.col("restart") == "corner") | _is_crossed_free_kick()
    return (pl.col("its_height") == "High Pass") & kicked & measured


def _is_crossed_free_kick() -> pl.Expr:
    into_the_box = pitch.in_box(pitch.END_X, pitch.END_Y) & (pl.col("its_height") == "High Pass")
    return (pl.col("restart") == "free_kick") & into_the_box & (pitch.X > pitch.HALFWAY)


def _kind() -> pl.Expr:
    passes = {
        "head": pl.col("its_body_part") == "Head",
        "hand": pl.col("its_body_part") == "Keeper Arm",
        "cross": pl.col("cross"),
        "launch": _is_high() & (LENGTH >= LAUNCH_METRES) & (pitch.X < pitch.LENGTH - pitch.FINAL_THIRD),
        "high": _is_high(),
        "smart": _is_through(),
        "simple": pl.lit(True),
    }
    return (
        pl.when(IS_PASS & pl.col("restart").is_null())
        .then(first_that_holds(passes))
        .when(IS_PASS & _is_crossed_free_kick())
        .then(pl.lit("cross"))
        .when(SUBTYPE == "Aerial Lost")
        .then(pl.lit("aerial"))
        .when(pl.col("type") == "duel")
        .then(_lookup(ACTION, DUEL_KINDS).fill_null("tackle"))
        .when(ACTION == "Goal Keeper")
        .then(_lookup(SUBTYPE, KEEPER_KINDS))
        .otherwise(_lookup(ACTION, TOUCH_KINDS))
    )


def _success() -> pl.Expr:
    return (
        pl.when(pl.col("type").is_in(["pass", "carry", "receipt"]))
        .then(OUTCOME == "")  # Only one that fails has an outcome.
        .when(pl.col("type") == "duel")
        .then(OUTCOME.is_in(WON) | (ACTION == "Shield"))
        .when(ACTION == "Interception")
        .then(OUTCOME.is_in(WON))
        .when(ACTION == "Ball Recovery")
        .then(~pl.col("recovery_failure"))
        .when(ACTION == "Goal Keeper")
        .then(~IS_BEATEN & (OUTCOME != "Fail") & ~OUTCOME.str.starts_with("Lost"))
    )


def _is_counter() -> pl.Expr:
    """A fast advance since the ball was won in open play.

    StatsBomb's own "From Counter" judges the whole possession, and so depends on what followed a shot.
    """
    controls = pl.col("type").is_in(["pass", "shot", "carry"]) & ~pl.col("minor")
    in_control = pl.when(controls).then("team_id").forward_fill()
    restarted = pl.col("restart").is_not_null() | changes("match_id", "period")
    begins = restarted | in_control.ne_missing(in_control.shift())

    def at_the_start(value: pl.Expr) -> pl.Expr:
        return pl.when(begins).then(value).forward_fill()

    gained, taken = pitch.X - at_the_start(pitch.X), SECONDS - at_the_start(SECONDS)
    won = at_the_start(~restarted & (SUBTYPE != "Kick Off"))
    return won & (pl.col("team_id") == in_control) & (gained >= COUNTER_METRES) & (gained >= COUNTER_SPEED * taken)


def _with_implied(events: pl.DataFrame) -> pl.DataFrame:
    """Add what StatsBomb tells only through another event: an aerial duel won, an offside, the ball going out."""

    def implied(name: str, where: pl.Expr, step: float, **columns: pl.Expr | str) -> pl.DataFrame:
        event_id = pl.col("event_id") + f"-{name}"
        found = common.lazy().filter(where)
        return found.select(
            "match_id", "period", "part", "team_id", row=pl.col("row") + step, event_id=event_id, **columns
        ).collect()

    same_period = ~changes("match_id", "period").shift(-1, fill_value=True)
    finished = pl.min_horizontal(SECONDS + pl.col("duration").fill_nan(0).clip(0).fill_null(0), SECONDS.shift(-1))
    events = events.with_columns(pl.col("row").cast(pl.Float64), part=changes("match_id", "period").cum_sum())
    common = events.filter(IS_COMMON).with_columns(
        finished=pl.when(same_period).then(finished.round(3)).otherwise(SECONDS)
    )
    at_its_end = {"seconds": pl.col("finished"), **{axis: pl.when(~IS_SHOT).then(f"end_{axis}") for axis in "xy"}}
    header = {name: name for name in ("seconds", "x", "y", "player_id")}
    won = {"type": pl.lit("duel"), "kind": pl.lit("aerial"), "success": pl.lit(True)}
    goes_out = same_period & pl.col("restart").shift(-1).is_in(AFTER_OUT)
    added = [
        implied("aerial", pl.col("aerial_won"), -0.25, **header, **won),
        implied("offside", pl.col("offside"), 0.25, **at_its_end, type=pl.lit("offside")),
        implied("out", goes_out, 0.5, **at_its_end, type=pl.lit("out")),
    ]
    return pl.concat([events, *added], how="diagonal").sort("part", "seconds", "row")
