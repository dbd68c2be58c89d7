"""Results, and the chances at both ends."""

from analytics.metrics.definition import Sum, against, group, total_of
from analytics.metrics.players.shooting import xg, xg_player
from analytics.metrics.sources import GOALS

goals = Sum("goals", GOALS)

METRICS = group(
    "Results",
    total_of(Sum("points", None), "Points", "Three for a win and one for a draw."),
    total_of(
        Sum("expected_points", None),
        "Expected points",
        "What the chances at both ends would earn on average.",
        unit="points",
        digits=1,
    ),
    total_of(goals, "Goals", "Goals scored, the opponents' own goals included."),
    total_of(against(goals), "Goals against", "Goals conceded.", good="low"),
    total_of(xg, "xG", "Expected goals: what an average player scores from these shots.", unit="goals", digits=1),
    total_of(
        xg_player, "xG, own shooters", "What shooters of this quality score from these shots.", unit="goals", digits=1
    ),
    total_of(against(xg), "xG against", "Expected goals of the shots conceded.", good="low", unit="goals", digits=1),
)
