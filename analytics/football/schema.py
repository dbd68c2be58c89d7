"""The common tables. Every reader ends here, and nothing after them knows a provider.

Positions are metres on a 105 × 68 pitch, the acting team attacking towards x = 105 with its left touchline at
y = 68. `seconds` count from the start of the period. Ids are the provider's own. What is unknown is null.
"""

from dataclasses import dataclass, field
from typing import Any

import polars as pl

from analytics.football.positions import POSITIONS, SLOTS

SHOOT_OUT = 5  # Periods 1 and 2 are the halves, 3 and 4 are extra time.
PERIOD_START_MINUTE = {1: 0, 2: 45, 3: 90, 4: 105, SHOOT_OUT: 120}

ON_BALL = ("pass", "shot", "carry", "touch", "clearance", "save")
STOPPAGES = ("foul", "offside", "out", "whistle")
DETAIL_TYPES = ("pressure", "receipt", "foul_won", "card")  # A `card` is one that came without a foul.
EVENT_TYPE = pl.Enum([*ON_BALL, *STOPPAGES, "duel", "keeper_rush", "other", *DETAIL_TYPES])
PASS_KINDS = ("simple", "high", "launch", "head", "hand", "cross", "smart")
DUEL_KINDS = ("aerial", "take_on", "tackle", "loose_ball")  # In a `take_on` the player has the ball.
DETAIL_KINDS = {  # Each with its type.
    "dribble": "duel",  # A take-on that is a real attempt to beat an opponent.
    "recovery": "touch",
    "block": "touch",
    "miscontrol": "touch",
    "claim": "touch",
    "punch": "clearance",
    "sweep": "keeper_rush",
    "smother": "keeper_rush",
}
KIND = pl.Enum([*PASS_KINDS, *DUEL_KINDS, *DETAIL_KINDS])
RESTART = pl.Enum(["corner", "free_kick", "throw_in", "goal_kick", "penalty"])
BODY_PART = pl.Enum(["right_foot", "left_foot", "head"])  # `head` is any part but the feet.
ROLE = pl.Enum(["goalkeeper", "defender", "midfielder", "forward"])
CARD = pl.Enum(["yellow", "second_yellow", "red"])
HEIGHT = pl.Enum(["ground", "low", "high"])  # `low` is off the ground and below the shoulder.
TECHNIQUE = pl.Enum(["normal", "volley", "half_volley", "lob", "backheel", "overhead_kick", "diving_header"])
SWING = pl.Enum(["in", "out", "straight"])
SHOT_OUTCOME = pl.Enum(["goal", "saved", "blocked", "off_target", "post"])
POSITION = pl.Enum(list(POSITIONS))
SLOT = pl.Enum(list(SLOTS))


def schema(**columns: Any) -> pl.Schema:
    return pl.Schema(columns)


# Within a match, rows stand in the order in which the events happened.
EVENTS = schema(
    match_id=pl.String,
    event_id=pl.String,
    period=pl.Int8,
    seconds=pl.Float64,
    team_id=pl.String,
    player_id=pl.String,
    type=EVENT_TYPE,
    kind=KIND,
    restart=RESTART,
    body_part=BODY_PART,
    x=pl.Float64,
    y=pl.Float64,
    end_x=pl.Float64,
    end_y=pl.Float64,
    success=pl.Boolean,  # A pass arrived, a duel was won, a ball was controlled or claimed, or a save kept it out.
    goal=pl.Boolean,  # On the scoring event alone.
    own_goal=pl.Boolean,  # On an event of the team that conceded.
    assist=pl.Boolean,
    sent_off=pl.Boolean,
    through=pl.Boolean,
    high=pl.Boolean,  # The ball travelled in the air.
    interception=pl.Boolean,
    counter=pl.Boolean,  # Part of a counter-attack.
    pressed=pl.Boolean,  # An opponent was closing the player down.
    # At a shot, where the provider records them:
    first_time=pl.Boolean,
    keeper_x=pl.Float64,
    keeper_y=pl.Float64,
    blockers=pl.Int8,  # Outfield opponents between the ball and the posts.
    nearest_defender=pl.Float64,  # Metres.
    keeper_cover=pl.Float64,  # The share of shots at the goal mouth that the keeper is placed to stop,
    defender_cover=pl.Float64,  # and that the other opponents are.
    provider_xg=pl.Float64,  # Shown beside ours, and never an input.
    technique=TECHNIQUE,
    shot_outcome=SHOT_OUTCOME,
    goal_y=pl.Float64,  # Where it crossed the goal line or was heading, as `y`: the goal's centre is 34.
    goal_z=pl.Float64,  # Metres above the ground there.
    # Of a pass:
    recipient_id=pl.String,  # If it failed, the player it was meant for, where the provider says.
    recipient_inferred=pl.Boolean,
    height=HEIGHT,
    swing=SWING,
    # Of any event:
    duration=pl.Float64,  # Seconds.
    card=CARD,  # A red or second yellow also has `sent_off`.
    error=pl.Boolean,  # A mistake that gave the opponents a chance.
    inferred=pl.Boolean,  # The row is ours, and not the provider's.
    # Finer than some providers go: a short carry, a recovery played on at once, a foul with advantage played.
    minor=pl.Boolean,
)
FLAGS = (  # Never null.
    *("goal", "own_goal", "assist", "sent_off", "through", "high", "interception", "counter"),
    *("recipient_inferred", "error", "inferred", "minor"),
)

FIXTURES = schema(
    match_id=pl.String,
    competition=pl.String,
    season_id=pl.String,
    season=pl.String,  # Null if the provider does not name it: the build then names it from its dates.
    date=pl.Date,
    home_team_id=pl.String,
    away_team_id=pl.String,
    home_team=pl.String,
    away_team=pl.String,
    home_goals=pl.Int64,  # The official score, with extra time and without a shoot-out.
    away_goals=pl.Int64,
    competition_id=pl.String,
    # What is known, and what was assumed. Null is "not recorded".
    official_score=pl.Boolean,  # False if the score was counted from the events.
    known_venue=pl.Boolean,  # False if the home team is just the first that was named.
    estimated_lineups=pl.Boolean,  # True if they were worked out from who touched the ball.
    has_clock=pl.Boolean,  # False for a table without times.
    half_minutes=pl.Int64,  # As planned. Null if the source does not say: the build then goes by the events.
    has_outcomes=pl.Boolean,  # False for a table that does not say which shots were goals.
    recorded=pl.String,  # What the source records: see `coverage`.
    abridged=pl.Boolean,  # True if it was stored in format 1, which kept less than its files may hold.
)
UNKNOWN_COMPETITION = "Unknown competition"
UNKNOWN_SEASON = "unknown"  # As a `season_id`.

# One row per spell on the pitch. `started` marks a spell from the kick-off. `off_*` is null if it ran to the end.
LINEUPS = schema(
    match_id=pl.String,
    team_id=pl.String,
    player_id=pl.String,
    started=pl.Boolean,
    on_period=pl.Int8,
    on_seconds=pl.Float64,
    off_period=pl.Int8,
    off_seconds=pl.Float64,
    sent_off=pl.Boolean,
)

# One row per player in each formation that a side took up, from that moment on, as the provider gives it.
SHAPES = schema(
    match_id=pl.String,
    team_id=pl.String,
    period=pl.Int8,
    seconds=pl.Float64,  # The starting shape is at period 1 and 0 seconds.
    formation=pl.String,  # Such as "4-2-3-1". Null if the provider gives positions alone.
    player_id=pl.String,
    position=POSITION,
    slot=SLOT,  # Null if the provider gives no more than the position.
)

PEOPLE = schema(
    player_id=pl.String,
    player=pl.String,
    full_name=pl.String,
    birth_date=pl.Date,
    role=ROLE,
    foot=pl.Enum(["right", "left", "both"]),
    height=pl.Float64,  # Centimetres.
)

IMPORTS = schema(
    file=pl.String,
    match_id=pl.String,
    status=pl.String,
    detail=pl.String,
    rows_offered=pl.Int64,  # The file's rows for this match. `detail` names those that are not stored.
    rows_stored=pl.Int64,
)

SCHEMAS = {
    "fixtures": FIXTURES,
    "events": EVENTS,
    "lineups": LINEUPS,
    "shapes": SHAPES,
    "people": PEOPLE,
    "imports": IMPORTS,
}


def conform(frame: pl.DataFrame, layout: pl.Schema) -> pl.DataFrame:
    """Give a table exactly the schema's columns and types. A missing flag is false, any other missing column null."""
    frame = frame.with_columns(pl.repeat(None, frame.height).alias(n) for n in layout if n not in frame.columns)
    typed = {name: pl.col(name).cast(dtype) for name, dtype in layout.items()}
    return frame.select(column.fill_null(False) if name in FLAGS else column for name, column in typed.items())


@dataclass(frozen=True)
class Intake:
    """What one import brings, in the common tables. `imports` has a row for each match and each file left out."""

    provider: str
    fixtures: pl.DataFrame
    events: pl.DataFrame
    lineups: pl.DataFrame
    people: pl.DataFrame
    imports: pl.DataFrame = field(default_factory=IMPORTS.to_frame)
    # Fixtures that a newly given list or sheet names, but whose events are not in this import.
    listed: pl.DataFrame = field(default_factory=FIXTURES.to_frame)
    shapes: pl.DataFrame = field(default_factory=SHAPES.to_frame)
