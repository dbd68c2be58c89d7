"""The columns about matches and what happened in them."""

from analytics.metrics.labels.metric import Metric, named

METRICS = named(
    minute="Minute",
    clock="Clock",
    action="Action",
    result="Result",
    how="Context",
    struck_with="Body part",
    opponent="Opponent",
    played_for="For",
    date="Date",
    venue="Venue",
    score="Score",
    receiver="To",
    set_piece_kind="Set piece",
    conceded="Goals against",
    route="Route",
) | {
    "chance": Metric("xG", "How often an average player scores this chance.", 1, percent=True),
    "own_chance": Metric("xG, this shooter", "How often a player of this quality scores it.", 1, percent=True),
    "provider_chance": Metric("xG, provider", "The provider's own xG. It is never an input to ours.", 1, percent=True),
    "led_to_chance": Metric("Led to", "The xG of the shot that ended its move, if one did.", 1, percent=True),
    "match_xg": Metric("xG", "Expected goals: what an average player scores from these shots.", 2),
    "provider_match_xg": Metric("xG, provider", "The sum of the provider's own xG.", 2),
    "match_xg_against": Metric("xG against", "Expected goals of the shots conceded.", 2),
    "open_play_xg": Metric("Open-play xG", "Without penalties and the shots that follow a set piece.", 2),
    "big_chances": Metric("Big chances", "Shots that an average player scores at least three times in ten."),
    "box_entries": Metric("Into the box", "Completed open-play passes from outside the penalty area into it."),
    "total_value": Metric("Pass value", "The total value of the open-play passes.", 2),
    "result_chance": Metric("Chance", "How often matches with such chances end this way.", percent=True),
    "win_chance": Metric("Win chance", "How often a team wins a match with such chances at both ends.", percent=True),
    "shots_against": Metric("Shots against"),
    "league_xg": Metric("League xG", "What an average team in their league makes in as many matches.", 2),
    "value_share": Metric("Share", "The player's share of the value of the team's open-play passes.", percent=True),
    "looks_for": Metric(
        "Looks for", "The team-mate who receives most of the player's pass value, and in how many passes."
    ),
    "taker": Metric("Main taker", "Who took most of them, and how many. Under three are too few to say."),
    "target": Metric("Main threat", "Whose shots from them were worth most, among those with three or more."),
    "times_played": Metric("Times", "How many of their moves into the final third took this route."),
    "against_usual": Metric("× league", "How much more of their moves take this route than the league's do.", 1),
}
