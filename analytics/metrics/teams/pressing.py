"""Where and how hard a team goes after the ball."""

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import Metric, Sum, against, group, share, total_of
from analytics.metrics.players.defending import IS_CHALLENGE, TYPE
from analytics.metrics.players.passing import COMPLETED
from analytics.metrics.players.pressing import PRESSURES
from analytics.metrics.teams.sources import ATTACKS, DEFENDING, PASSES, in_full

PRESSING_LINE = 0.4 * pitch.LENGTH  # PPDA leaves out the two fifths of the pitch nearest the team's own goal.
HIGH_LINE = pitch.LENGTH - 40  # A ball won beyond it is a high turnover.
COUNTER_PRESS_SECONDS = 6

IS_DEFENSIVE_ACTION = IS_CHALLENGE | (TYPE == "foul")
IS_HIGH_TURNOVER = pl.col("won") & (pitch.X >= HIGH_LINE)
IS_LOST_UPFIELD = pl.col("lost") & (pl.col("lost_x") >= pitch.HALFWAY)
_IN_BUILD_UP = pitch.X <= pitch.LENGTH - PRESSING_LINE
_PLACED = IS_DEFENSIVE_ACTION & pitch.X.is_not_null()
_NEEDS = ("tackles", "interceptions", "fouls")

build_up_passes = in_full("build_up_passes", PASSES, _IN_BUILD_UP)
high_turnovers = in_full("high_turnovers", ATTACKS, IS_HIGH_TURNOVER)
# Balls won in each quarter of the pitch's length and each flank. They are mapped, and not ranked.
QUARTER = (pitch.X // (pitch.LENGTH / 4)).clip(0, 3)
REGAINS = {
    (quarter, flank): in_full(
        f"regains_{quarter}_{flank + 1}",
        ATTACKS,
        pl.col("won") & (quarter == QUARTER) & (pitch.flank(pitch.Y) == flank),
    )
    for quarter in range(4)
    for flank in (-1, 0, 1)
}

METRICS = group(
    "Pressing",
    Metric(
        "ppda",
        "PPDA",
        "Passes allowed for each tackle, interception or foul, in the three fifths of the pitch furthest from the "
        "team's own goal. Lower is a harder press. Failed tackles count, so compare within one provider.",
        against(build_up_passes),
        in_full("pressing_actions", DEFENDING, IS_DEFENSIVE_ACTION & (pitch.X >= PRESSING_LINE), needs=_NEEDS),
        good="low",
        digits=1,
    ),
    Metric(
        "defensive_height",
        "Defends at",
        "How far from the own goal line the average tackle, interception or foul is made.",
        in_full("defensive_depth", DEFENDING, _PLACED, pitch.X, _NEEDS),
        in_full("defensive_actions", DEFENDING, _PLACED, needs=_NEEDS),
        good=None,
        unit="metres",
        digits=1,
    ),
    total_of(high_turnovers, "High turnovers", "Balls won within 40 m of the opponent's goal line.", rate_digits=1),
    total_of(
        in_full("high_turnover_shots", ATTACKS, IS_HIGH_TURNOVER & (pl.col("shots") > 0)),
        "High turnovers to a shot",
        "Balls won within 40 m of the opponent's goal line that led to a shot in the same attack.",
    ),
    share(
        "counter_press",
        "Counter-press",
        "The share of balls lost in the opponent's half that were won back within 6 seconds.",
        in_full("quick_regains", ATTACKS, IS_LOST_UPFIELD & (pl.col("regained_after") <= COUNTER_PRESS_SECONDS)),
        in_full("upfield_losses", ATTACKS, IS_LOST_UPFIELD),
    ),
    share(
        "build_up_allowed",
        "Opponents' build-up completed",
        "The share of passes that opponents completed from the three fifths of the pitch nearest their own goal.",
        against(in_full("completed_build_up_passes", PASSES, _IN_BUILD_UP & COMPLETED)),
        against(build_up_passes),
        good="low",
    ),
    total_of(
        Sum("high_pressures", PRESSURES, pitch.X >= pitch.HALFWAY),
        "Pressures, opponent's half",
        "Times that a player closed down an opponent on the ball, in the opponent's half.",
        good=None,
        rate_digits=0,
    ),
)
