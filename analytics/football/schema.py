"""The common tables. Every reader ends here, and nothing after them knows a provider.

Positions are metres on a 105 × 68 pitch, the acting team attacking towards x = 105 with its left touchline at
y = 68. `seconds` count from the start of the period. Ids are the provider's own. What is unknown is null.
"""

from dataclasses import dataclass, field
from typing import Any

import polars as pl

SHOOT_OUT = 5  # Periods 1 and 2 are the halves, 3 and 4 are extra time.
PERIOD_START_MINUTE = {1: 0, 2: 45, 3: 90, 4: 105, SHOOT_OUT: 120}

ON_BALL = ("pass", "shot", "carry", "touch", "clearance", "save")
STOPPAGES = ("foul", "offside", "out", "whistle")
EVENT_TYPE = pl.Enum([*ON_BALL, *STOPPAGES, "duel", "keeper_rush", "other"])
PASS_KINDS = ("simple", "high", "launch", "head", "hand", "cross", "smart")
DUEL_KINDS = ("aerial", "take_on", "tackle", "loose_ball")
KIND = pl.Enum([*PASS_KINDS, *DUEL_KINDS])
RESTART = pl.Enum(["corner", "free_kick", "throw_in", "goal_kick", "penalty"])
BODY_PART = pl.Enum(["right_foot", "left_foot", "head"])  # `head` is any part but the feet.
ROLE = pl.Enum(["goalkeeper", "defender", "midfielder", "forward"])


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
    success=pl.Boolean,  # A pass arrived, or a duel was won.
    goal=pl.Boolean,  # On the scoring event alone.
    own_goal=pl.Boolean,  # On an event of the team that conceded.
    assist=pl.Boolean,
    sent_off=pl.Boolean,
    through=pl.Boolean,
    high=pl.Boolean,  # The ball travelled in the air.
    interception=pl.Boolean,
    counter=pl.Boolean,  # Part of a counter-attack.
    # At a shot, where the provider records them:
    pressed=pl.Boolean,
    first_time=pl.Boolean,
    keeper_x=pl.Float64,
    keeper_y=pl.Float64,
    blockers=pl.Int8,  # Outfield opponents between the ball and the posts.
    nearest_defender=pl.Float64,  # Metres.
    keeper_cover=pl.Float64,  # The share of shots at the goal mouth that the keeper is placed to stop,
    defender_cover=pl.Float64,  # and that the other opponents are.
    provider_xg=pl.Float64,  # Shown beside ours, and never an input.
)
FLAGS = ("goal", "own_goal", "assist", "sent_off", "through", "high", "interception", "counter")  # Never null.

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
    has_outcomes=pl.Boolean,  # False for a table that does not say which shots were goals.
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

SCHEMAS = {"fixtures": FIXTURES, "events": EVENTS, "lineups": LINEUPS, "people": PEOPLE, "imports": IMPORTS}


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
