"""The columns about matches and what happened in them."""

from analytics.metrics.label import Label, named
from analytics.models.value.parts import CATEGORIES

LABELS = named(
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
    moment="What happened",
    what_changed="Change",
    shift="Then",
    statistic="Total",
    credit_for="For",
) | {
    "chance": Label("xG", "How often an average player scores this chance.", 1, percent=True),
    "own_chance": Label("xG, this shooter", "How often a player of this quality scores it.", 1, percent=True),
    "provider_chance": Label("xG, provider", "The provider's own xG. It is never an input to ours.", 1, percent=True),
    "post_shot_xg": Label("Post-shot xG", "How often such a shot on target beats an average keeper.", percent=True),
    "touch_value": Label("Added", "How much a touch raised the xG to come, less the opponent's.", 3, signed=True),
    "credited": Label("Credit", "Who shared that, in goals."),
    "move_credit": Label("Credit", "The player's share of what the actions were worth, in goals.", 3, signed=True),
    "credits": Label("Actions", "The actions of which the player has a share."),
    "led_to_chance": Label("Led to", "The xG of the shot that ended its move, if one did.", 1, percent=True),
    "match_xg": Label("xG", "Expected goals: what an average player scores from these shots.", 2),
    "provider_match_xg": Label("xG, provider", "The sum of the provider's own xG.", 2),
    "match_xg_against": Label("xG against", "Expected goals of the shots conceded.", 2),
    "big_chances": Label("Big chances", "Shots that an average player scores at least three times in ten."),
    "total_value": Label("Pass value", "The total value of the open-play passes.", 2),
    "usual_for_a_side": Label("Usual", "The average for one side in a match of this competition and season."),
    "made_by": Label("Made by", "The team-mate whose part in the move was worth most."),
    "at_stake": Label(
        "Points at stake",
        "What a goal at that score and minute is worth between average sides. For a miss, times its chance.",
        2,
    ),
    "minutes_compared": Label("Minutes", "How many minutes before it are compared with as many after it."),
    "threat_before": Label(
        "Threat before",
        "The team's share of all that both sides' attacks added to their chance of scoring.",
        percent=True,
    ),
    "threat_after": Label("Threat after", "The team's share of the threat afterwards.", percent=True),
    "xg_before": Label("xG before", "For and against."),
    "xg_after": Label("xG after", "For and against."),
    "match_value": Label(
        "Value added", "What all the player's actions in the match were worth, in goals.", 2, signed=True
    ),
    **{
        f"match_{name}": Label(name.title(), f"Value added by {name}, in goals.", 2, signed=True) for name in CATEGORIES
    },
    "action_value": Label("Value", "The player's share of what the action was worth, in goals.", 3, signed=True),
    "result_chance": Label("Chance", "How often matches with such chances end this way.", percent=True),
    "win_chance": Label("Win chance", "How often a team wins a match with such chances at both ends.", percent=True),
    "league_xg": Label("League xG", "What an average team in their league makes in as many matches.", 2),
    "value_share": Label("Share", "The player's share of the value of the team's open-play passes.", percent=True),
    "looks_for": Label(
        "Looks for", "The team-mate who receives most of the player's pass value, and in how many passes."
    ),
    "taker": Label("Main taker", "Who took most of them, and how many. Under three are too few to say."),
    "target": Label("Main threat", "Whose shots from them were worth most, among those with three or more."),
    "times_played": Label("Times", "How many of their moves into the final third took this route."),
    "against_usual": Label("× league", "How much more of their moves take this route than the league's do.", 1),
}
