"""Whether a match's result was fair, in words."""

from typing import Any

from analytics.metrics.labels import LABELS
from analytics.queries.story import GOAL, MISSED_PENALTY, OWN_GOAL, SIDES, Story
from analytics.wording import counted

EVEN = 0.15  # Two chances of winning that are closer than this favour nobody.
FAVOURITE = 0.5  # From this chance of winning, a side made the better chances. Below it, they edged them.
MOST_UNVALUED = 0.25  # With a larger share of the shots lacking an xG, the chances say too little of a match.


def winner(match: dict[str, Any], goals: str = "goals") -> str | None:
    """`home`, `away` or `draw` by `goals` or by `shoot_out_goals`, or None if those are not known."""
    home, away = match[f"home_{goals}"], match[f"away_{goals}"]
    if home is None or away is None:
        return None
    return "home" if home > away else "away" if away > home else "draw"


def why_unjudged(told: Story) -> str | None:
    """What keeps the chances from saying anything of the result, if something does."""
    if told.shots.is_empty():
        return "No shot was recorded"
    if told.match["one_sided"]:
        return "The data has only one side's play"
    if told.shots["xg"].null_count() > MOST_UNVALUED * told.shots.height:
        return "Too many shots have no place on the pitch"
    if None in (told.match["home_xg"], told.match["away_xg"]):
        return "One side's shots have no place on the pitch"
    return None


def verdict(told: Story) -> str:
    if cause := why_unjudged(told):
        return f"{cause}, so the result cannot be judged."
    return result_against_chances(told.match)


def result_against_chances(match: dict[str, Any]) -> str:
    """Who made the better chances, and how the match ended."""
    ahead, behind = sorted(SIDES, key=lambda side: -match[f"{side}_win"])
    even = match[f"{ahead}_win"] - match[f"{behind}_win"] < EVEN
    clearly = match[f"{ahead}_win"] >= FAVOURITE
    if even:
        chances = "The chances were even"
    else:
        chances = f"{match[f'{ahead}_team']} {'made the better chances' if clearly else 'edged the chances'}"

    won = winner(match)
    if match["shoot_out"] and won in ("draw", None):
        return chances + _on_penalties(match, None if even else ahead)
    if won is None:
        return f"{chances}."
    if even:
        result = "and a draw was fair" if won == "draw" else f"and {match[f'{won}_team']} took theirs"
    elif clearly:
        result = {ahead: "and deserved to win", "draw": "and were unlucky to draw", behind: "and were unlucky to lose"}[
            won
        ]
    else:
        result = {ahead: "and won", "draw": "but a draw was fair", behind: "and were a little unlucky to lose"}[won]
    said = f"{chances}, {result}{' after extra time' if match['extra_time'] else ''}."
    if match["shoot_out"]:  # A second leg can be won, and the tie still go to penalties.
        said += f" The tie was level{_on_penalties(match, None)}"
    return said


def _on_penalties(match: dict[str, Any], subject: str | None) -> str:
    """The end of a sentence whose `subject` is one side, or neither."""
    won = winner(match, "shoot_out_goals")
    if won is None:
        return ", and it went to penalties."
    if subject is None:
        return f", and {match[f'{won}_team']} won on penalties."
    return ", and won on penalties." if won == subject else ", but lost on penalties."


def evidence(told: Story) -> str:
    """The figures behind the verdict, and what the chances leave out."""
    return " ".join([*_figures(told), *_left_out(told)])


def _figures(told: Story) -> list[str]:
    match, xg = told.match, LABELS["match_xg"].text
    home, away = told.numbers.iter_rows(named=True)
    shots = f"{counted(home['shots'], 'shot')} to {away['shots']}"
    extra_time = ", extra time included" if match["extra_time"] else ""
    said = [f"xG {xg(home['match_xg'])} to {xg(away['match_xg'])}, from {shots}{extra_time}."]
    if "provider_match_xg" in home:
        said.append(f"The provider's own xG is {xg(home['provider_match_xg'])} to {xg(away['provider_match_xg'])}.")
    if why_unjudged(told):
        return said
    if won := winner(match):
        result = "a draw" if won == "draw" else f"{match[f'{won}_team']} the win"
        chance = match[won if won == "draw" else f"{won}_win"]
        often = "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else LABELS["result_chance"].text(chance)
        said.append(f"Matches with these chances give {result} {often} of the time.")
    if (match["home_xg"] - match["away_xg"]) * (match["home_win"] - match["away_win"]) < -0.001:
        said.append("More xG need not win more often: the size of each chance counts, and so does playing at home.")
    return said


def _left_out(told: Story) -> list[str]:
    match, kinds, said = told.match, told.incidents["incident"].to_list(), []
    if missed := kinds.count(MISSED_PENALTY):
        said.append(f"The xG includes {counted(missed, 'missed penalty')}.")
    if own := kinds.count(OWN_GOAL):
        said.append(f"{counted(own, 'own goal counts', 'own goals count')} in the score, but not in xG.")
    if unvalued := told.shots["xg"].null_count():
        said.append(f"{counted(unvalued, 'shot has', 'shots have')} no place on the pitch, and so no xG.")
    if winner(match) and (missing := match["home_goals"] + match["away_goals"] - own - kinds.count(GOAL)) > 0:
        said.append(f"The data has no shot for {counted(missing, 'goal')}.")
    if match["shoot_out"]:
        said.append("The shoot-out has no xG.")
        if not winner(match, "shoot_out_goals"):
            said.append("The kicks in the data do not show who won it.")
    return said
