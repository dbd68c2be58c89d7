"""The columns about teams, and those that every table shares."""

from analytics.metrics.label import Label, named

LABELS = named(
    rank="#",
    player="Player",
    team="Team",
    competition="Competition",
    season="Season",
    matches="Matches",
    style="Style",
) | {
    "team_ecom": Label("ECOM", "Its players' ECOM, averaged by minutes played.", 3),
    "above_points": Label("Difference", "Points beyond expected points.", 1, signed=True),
    "points_noise": Label(
        "Usual gap ±",
        "Nine teams in ten end this close to their expected points. The gap is part luck, and part quality that xG "
        "does not see, such as finishing and goalkeeping, so it need not close.",
        1,
    ),
    "goals_noise": Label("Usual gap ±", "Nine teams in ten end this close to their xG, through luck and finishing.", 1),
    "points_so_far": Label("Difference so far", "Points beyond expected points, up to this match.", 1, signed=True),
    "above_xg_against": Label("Conceded − xG", "Goals conceded beyond the xG of the shots faced.", 1, signed=True),
    "shared": Label("Both have", "The habits in which the two stand out most in the same way."),
    "clusters": Label("Clusters"),
    "within": Label("Variation left inside clusters", "The share of the teams' variance.", percent=True),
    "mean_firmness": Label("Mean firmness", "Over all teams.", percent=True),
    "as_often": Label("× all teams", "How many times as often as all teams together they play such a move.", 1),
    "firmness": Label(
        "Firmness", "The chance that the team would be in the same cluster over as many matches again.", percent=True
    ),
    "gap": Label("Distance", "How differently they play: 0 is alike, 1 is two teams taken at random.", 2),
}
