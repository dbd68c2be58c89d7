"""The columns about squads, forecasts and the season's outlook."""

from analytics.metrics.label import Label, named

LABELS = named(
    squad_position="Position",
    first_choice="First choice",
    played="Played",
    points_now="Points",
    as_of="As of",
    teams="Teams",
    described_by="Style described by",
) | {
    "time_played": Label("Time played", "The player's share of the team's minutes.", percent=True),
    "position_value": Label("Value added", "That of the position's players, by their minutes there.", 3, signed=True),
    "league_rank": Label("Rank", "By value added, among the league's teams that use the position."),
    "cover": Label("Cover", "Players beyond the first choice who have had 5% of the minutes there."),
    "mean_age": Label("Age", "By minutes played there.", 1),
    "concern": Label(
        "Concern", "Weak is the league's bottom third, thin has no cover, and ageing is 31, or 33 in goal."
    ),
    "final_points": Label("Final", "The points that the team is heading for, on average."),
    "points_range": Label("Range", "Four times in five, the final points fall in here."),
    "first": Label("Title", "The chance of finishing first.", percent=True),
    "bottom_three": Label("Bottom 3", "The chance of finishing in the last three places.", percent=True),
    "to_win": Label("Win", percent=True),
    "to_draw": Label("Draw", percent=True),
    "to_lose": Label("Lose", percent=True),
    "frequencies_loss": Label("Frequencies", "Log loss from knowing only how often home teams win and draw.", 4),
    "weekly_loss": Label("Weekly", "Log loss of each match's forecast from the days before it. Lower is better.", 4),
    "without_elo_loss": Label("Without Elo", "The same, without the Elo ratings from before the season.", 4),
    "bookmaker_loss": Label("Bookmaker", "Log loss of the linked odds, which know the team news.", 4),
    "range_width": Label("Width", "From the range's low end to its high end, in points.", 1),
    "points_error": Label("Error", "How many points the outlook was out by, on average.", 1),
    "pace_error": Label("Error of form alone", "The same for carrying on at the points a match so far.", 1),
    "build_up": Label("Build-up", "From direct to patient: long attacks, short passes and goal kicks.", 1, signed=True),
    "pressing": Label("Pressing", "From a deep block to a high press that wins the ball back.", 1, signed=True),
    "transitions": Label("Transitions", "How often and how fast a team breaks, and what comes of it.", 1, signed=True),
    "wing_play": Label("Width", "From narrow to wide: play on the wings, crosses and switches.", 1, signed=True),
    "found_first": Label("Found first", "Teams whose later matches are nearer than any other team's.", percent=True),
    "found_in_five": Label("Among five", "Teams whose later matches are among the nearest five.", percent=True),
    "reciprocal_rank": Label("Mean reciprocal rank", "1 if each team is always found first, and 0.5 if second.", 2),
}
