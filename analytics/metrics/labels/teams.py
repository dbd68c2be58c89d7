"""The columns about teams, and those that every table shares."""

from analytics.metrics.labels.metric import Metric, named

METRICS = named(
    rank="#",
    player="Player",
    team="Team",
    competition="Competition",
    season="Season",
    matches="Matches",
    shots="Shots",
    goals="Goals",
    goals_against="Against",
    points="Points",
    style="Style",
) | {
    "team_ecom": Metric("ECOM", "Its players' ECOM, averaged by minutes played.", 3),
    "pass_value_per_match": Metric("Pass value/match", "The total value of the team's passes in a match.", 2),
    "xg": Metric("xG", "Expected goals: what an average player scores from these shots.", 1),
    "xg_player": Metric("xG, own shooters", "What shooters of this quality score from these shots.", 1),
    "xg_against": Metric("xG against", "Expected goals of the shots conceded.", 1),
    "xg_per_match": Metric("xG for, per match", "", 2),
    "xg_against_per_match": Metric("xG against, per match", "", 2),
    "expected_points": Metric("Expected points", "What the chances at both ends would earn on average.", 1),
    "expected_points_per_match": Metric("Expected points per match", "", 2),
    "points_per_match": Metric("Points per match", "", 2),
    "above_points": Metric("Difference", "Points beyond expected points.", 1, signed=True),
    "points_noise": Metric(
        "Usual gap ±",
        "Nine teams in ten end this close to their expected points. The gap is part luck, and part quality that xG "
        "does not see, such as finishing and goalkeeping, so it need not close.",
        1,
    ),
    "goals_noise": Metric(
        "Usual gap ±", "Nine teams in ten end this close to their xG, through luck and finishing.", 1
    ),
    "points_so_far": Metric("Difference so far", "Points beyond expected points, up to this match.", 1, signed=True),
    "above_xg_against": Metric("Conceded − xG", "Goals conceded beyond the xG of the shots faced.", 1, signed=True),
    "shared": Metric("Both have", "The habits in which the two stand out most in the same way."),
    "clusters": Metric("Clusters"),
    "within": Metric("Variation left inside clusters", "The share of the teams' variance.", percent=True),
    "mean_firmness": Metric("Mean firmness", "Over all teams.", percent=True),
    "as_often": Metric("× all teams", "How many times as often as all teams together they play such a move.", 1),
    "firmness": Metric(
        "Firmness", "The chance that the team would be in the same cluster over as many matches again.", percent=True
    ),
    "gap": Metric("Distance", "How differently they play: 0 is alike, 1 is two teams taken at random.", 2),
}
