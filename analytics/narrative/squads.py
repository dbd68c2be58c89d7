"""A squad and its season's outlook in a few sentences."""

from typing import Any

import polars as pl

from analytics.football.positions import POSITIONS
from analytics.queries.forecast import Outlook
from analytics.queries.player import ordinal
from analytics.queries.squad import AGEING, COVER, FEWEST_MATCHES, FEWEST_RIVALS, PEAK_AGES, Squad
from analytics.wording import counted, listed

NO_POSITIONS = "These matches have no line-ups or positions, so it is not known who played where."
NO_AGES = "No birth dates came with these matches. Linking ratings or market values on the Data page adds them."
NO_VALUES = "Value added needs matches with their passes, and these have too few."
HOW_DEPTH = (
    f"Each player's share of the team's minutes in that position. Cover is anyone else with {COVER:.0%} or more."
)
HOW_VALUE = (
    "A position's value added is that of the players who filled it, by their minutes there: goals per 90 minutes above "
    "the position's average, with luck discounted. Weak is in the league's bottom third, and at least 0.02 below "
    "its median."
)
HOW_OUTLOOK = (
    "From 5,000 simulations of the matches to come, which allow for doubt about each team's strength. Four times in "
    "five the final points fall in the range. Ties go by goal difference, and deductions are not known."
)
WORTH_SAYING = 0.02  # A chance of the title or of the bottom three.


def summary(found: Squad, ahead: Outlook | str) -> dict[str, str]:
    """By topic."""
    said = {"Outlook": ahead if isinstance(ahead, str) else _outlook(ahead, found)}
    if found.places.is_empty():
        return said | {"Squad": NO_POSITIONS}
    return said | _quality(found) | {"Depth": _depth(found), "Age": _age(found)}


def chance(share: float) -> str:
    """Simulations never make a thing certain."""
    return "under 1%" if share < 0.005 else "over 99%" if share > 0.995 else f"{share:.0%}"


def _outlook(ahead: Outlook, found: Squad) -> str:
    team = ahead.teams.filter(team_id=found.team_id).row(0, named=True)
    likeliest = max(range(len(team["places"])), key=team["places"].__getitem__)
    so_far = f"{counted(team['points_now'], 'point')} from {counted(team['played'], 'match')}"
    if team["played"] > found.matches:
        so_far += " in the match list"
    if ahead.remaining.is_empty():
        return f"The season is over: {ordinal(likeliest + 1)}, with {so_far}."
    said = (
        f"From {so_far}, heading for {team['points']:.0f} (likely {team['points_low']} to {team['points_high']}). "
        f"The likeliest finish is {ordinal(likeliest + 1)} ({chance(team['places'][likeliest])})."
    )
    if team["first"] >= WORTH_SAYING and likeliest:
        said += f" The title: {chance(team['first'])}."
    if team["bottom_three"] >= WORTH_SAYING:
        said += f" The bottom three: {chance(team['bottom_three'])}."
    return said


def _name(position: str) -> str:
    return POSITIONS[position].lower()


def _ranked(places: pl.DataFrame) -> str:
    def one(place: dict[str, Any]) -> str:
        return f"{_name(place['position'])} ({ordinal(place['place'])} of {place['rivals']})"

    return listed([one(place) for place in places.iter_rows(named=True)])


def _quality(found: Squad) -> dict[str, str]:
    if not found.places["position_value"].count():
        return {"Quality": NO_VALUES}
    ranked = found.places.drop_nulls("place").sort(pl.col("place") / pl.col("rivals"), "shortfall", maintain_order=True)
    if ranked.is_empty():
        return {"Quality": f"Ranking a position takes {FEWEST_RIVALS} teams with {FEWEST_MATCHES} matches each."}
    weak = ranked.filter("weak").reverse()
    weakest = f"In the league's bottom third: {_ranked(weak)}."
    if weak.is_empty():
        weakest = f"No position is clearly weak. The lowest is {_ranked(ranked.tail(1))}."
    return {"Strongest": f"By value added, {_ranked(ranked.head(2))}.", "Weakest": weakest}


def _depth(found: Squad) -> str:
    used = f"{counted(found.players.filter(pl.col('minutes') > 0).height, 'player')} used."
    if found.matches < FEWEST_MATCHES:
        return f"{used} It takes {FEWEST_MATCHES} matches to tell where cover is lacking."
    thin = found.places.filter("thin")
    if thin.is_empty():
        return f"{used} Every outfield position has cover that has played there."
    relied_on = [f"{_name(position)} ({players})" for position, players in thin["position", "first_choice"].rows()]
    return f"{used} No proven cover at {listed(relied_on)}."


def _age(found: Squad) -> str:
    aged = found.players.drop_nulls(["age", "minutes"])
    if not aged["minutes"].sum():
        return NO_AGES
    age, share = pl.col("age"), pl.col("minutes") / pl.sum("minutes")
    young, old = PEAK_AGES
    mean, younger, older = aged.select(
        mean=(age * share).sum(), younger=share.filter(age < young).sum(), older=share.filter(age > old).sum()
    ).row(0)
    said = (
        f"{mean:.1f} on average, by minutes. Players under {young} have {younger:.0%} of the minutes, and those over "
        f"{old} have {older:.0%}."
    )
    if ageing := [_name(position) for position in found.places.filter("ageing")["position"]]:
        said += f" Past {AGEING} at {listed(ageing)}."
    if unknown := found.players.height - found.players["age"].count():
        said += f" {counted(unknown, 'player has', 'players have')} no birth date."
    return said
