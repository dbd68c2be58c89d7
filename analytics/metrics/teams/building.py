"""How a team moves the ball upfield: from the back, how directly, and how wide."""

import polars as pl

from analytics.football import pitch
from analytics.metrics.definition import Metric, against, group, share, total_of
from analytics.metrics.players.passing import COMPLETED, ENTERS_FINAL_THIRD, IS_CROSS, IS_LONG, SWITCH
from analytics.metrics.players.turnovers import OWN_THIRD
from analytics.metrics.teams.possession import OPEN_PLAY
from analytics.metrics.teams.sources import ATTACKS, PASSES, in_full

LENGTH = pitch.distance(pitch.X, pitch.Y, pitch.END_X, pitch.END_Y)
IS_GOAL_KICK = (pl.col("restart") == "goal_kick") & pitch.END_X.is_not_null()
IS_ENTRY = OPEN_PLAY & COMPLETED & ENTERS_FINAL_THIRD
_MEASURED = OPEN_PLAY & LENGTH.is_not_null()
_FROM_THE_BACK = (pitch.X < OWN_THIRD) | (pl.col("restart") == "goal_kick")
_TIMED = pl.col("won") & (pl.col("duration") > 0) & pitch.X.is_not_null()
_UPFIELD = OPEN_PLAY & (pitch.X >= pitch.HALFWAY) & pitch.Y.is_not_null()

entries = in_full("final_third_entries", PASSES, IS_ENTRY)
crosses = in_full("open_play_crosses", PASSES, OPEN_PLAY & IS_CROSS)


def _down_the(wing: str, flank: int) -> Metric:
    return share(
        f"{wing}_entries",
        f"Entries down the {wing}",
        f"The share of passes into the final third that arrived on the team's {wing} wing.",
        in_full(f"{wing}_entries", PASSES, IS_ENTRY & (pitch.flank(pitch.END_Y) == flank)),
        entries,
        good=None,
    )


BUILD_UP = group(
    "Build-up",
    share(
        "short_goal_kicks",
        "Short goal kicks",
        "The share of goal kicks that ended in the team's own third.",
        in_full("short_goal_kicks", PASSES, IS_GOAL_KICK & (pitch.END_X < OWN_THIRD)),
        in_full("goal_kicks", PASSES, IS_GOAL_KICK),
        good=None,
    ),
    share(
        "build_up_success",
        "Build-up success",
        "The share of attacks from the team's own third in which it had the ball in the final third.",
        in_full("built_attacks", ATTACKS, _FROM_THE_BACK & (pl.col("furthest") >= pitch.FINAL_THIRD)),
        in_full("deep_attacks", ATTACKS, _FROM_THE_BACK),
    ),
    total_of(
        against(in_full("deep_regains", ATTACKS, pl.col("won") & (pitch.X >= pitch.FINAL_THIRD))),
        "Lost in the own third",
        "Times that the opponent won the ball in the team's own third.",
        name="own_third_losses",
        good="low",
        rate_digits=1,
    ),
    share(
        "directness",
        "Directness",
        "Of all the metres that its open-play passes travel, the share that is net gain upfield.",
        in_full("metres_upfield", PASSES, _MEASURED, pitch.END_X - pitch.X),
        in_full("metres_passed", PASSES, _MEASURED, LENGTH),
        good=None,
    ),
    Metric(
        "direct_speed",
        "Attack speed",
        "How fast the team takes the ball upfield after winning it in open play.",
        in_full("attack_metres", ATTACKS, _TIMED, pl.col("furthest") - pitch.X),
        in_full("attack_seconds", ATTACKS, _TIMED, pl.col("duration")),
        good=None,
        unit="metres a second",
        digits=2,
    ),
    share(
        "long_balls",
        "Long balls",
        "The share of open-play passes that travel 30 metres or more.",
        in_full("long_balls", PASSES, _MEASURED & IS_LONG),
        in_full("measured_passes", PASSES, _MEASURED),
        good=None,
    ),
)
WIDTH = group(
    "Width",
    Metric(
        "attacking_width",
        "Attacking width",
        "How far from the middle the average open-play pass in the opponent's half starts.",
        in_full("upfield_width", PASSES, _UPFIELD, pitch.off_centre()),
        in_full("upfield_passes", PASSES, _UPFIELD),
        good=None,
        unit="metres",
        digits=1,
    ),
    _down_the("left", 1),
    _down_the("right", -1),
    total_of(crosses, "Crosses", "Crosses tried in open play.", name="team_crosses", good=None, rate_digits=1),
    total_of(
        against(crosses),
        "Crosses allowed",
        "Crosses that opponents tried in open play.",
        name="crosses_allowed",
        good="low",
        rate_digits=1,
    ),
    total_of(
        in_full("team_switches", PASSES, OPEN_PLAY & COMPLETED & ~IS_CROSS & ((pitch.END_Y - pitch.Y).abs() >= SWITCH)),
        "Switches",
        "Completed open-play passes that go 40 yards across the pitch, other than crosses.",
        good=None,
        rate_digits=1,
    ),
)
METRICS = [*BUILD_UP, *WIDTH]
