"""What the studies of the weekly forecasts, the outlook, the likely XI and the styles come to, in plain words."""

import math

import polars as pl

from analytics.evaluation.styles import MOVES, WHOLE_GAME
from analytics.wording import listed

LIMITS = {
    "ahead": (
        "A forecast knows results, shots and passes. It knows nothing of injuries, transfers or who will start.",
        "Its few weights were chosen on the open data's English, French and German leagues, so scores on those are a "
        "little kind. Italy and Spain played no part.",
        "The teams of one league share its matches, so the ranges are checked less surely than their number says.",
    ),
    "styles": (
        "Finding a team again shows that a description is steady and its own. It does not show that the names fit.",
        "Strong teams press higher and break more often, so part of any style is quality.",
        "An inferred back line is surer than its formation's name: 4-2-3-1 and 4-4-1-1 differ by a few metres.",
    ),
}


def weekly_verdict(weekly: pl.DataFrame) -> str:
    every = weekly.row(0, named=True)
    said = (
        f"On {every['matches']:,} matches of the season's second half, each forecast from the days before it, the log "
        f"loss is **{every['weekly_loss']:.4f}**. That is {'clearly' if every['low'] > 0 else 'not clearly'} better "
        f"than the {every['frequencies_loss']:.4f} of knowing only how often home teams win."
    )
    if "without_elo_loss" in every:
        said += f" Without Elo from before the season it is {every['without_elo_loss']:.4f}."
    if "bookmaker_loss" in every:
        said += f" The bookmaker has **{every['bookmaker_loss']:.4f}**."
    return said


def starters_verdict(starters: pl.DataFrame) -> str:
    every = starters.row(0, named=True)
    return (
        f"Over {every['cases']:,} line-ups, the likely XI names **{every['likely_named']:.2f}** of the eleven "
        f"starters. That is {'clearly' if every['low'] > 0 else 'not clearly'} better than the "
        f"{every['same_named']:.2f} of naming the same team as last time."
    )


def outlook_verdict(checks: pl.DataFrame) -> str:
    """A share is within chance of the promise if it is within two standard errors."""
    held, strays = [], []
    for as_of, teams, promised, observed in checks["as_of", "teams", "promised", "observed"].rows():
        held.append(f"**{observed:.0%}** from {as_of}")
        if abs(observed - promised) > 2 * math.sqrt(promised * (1 - promised) / teams):
            strays.append(f"too {'wide' if observed > promised else 'narrow'} from {as_of}")
    first = checks.row(0, named=True)
    judged = f"So they were **{listed(strays)}**." if strays else "That is **as promised**, to within chance."
    return (
        f"The {first['promised']:.0%} ranges held the final points of {listed(held)}. {judged} From {first['as_of']} "
        f"the outlook was {first['points_error']:.1f} points out on average, and form alone {first['pace_error']:.1f}."
    )


def styles_verdict(halves: pl.DataFrame) -> str:
    game, moves = (halves.filter(described_by=name).row(0, named=True) for name in (WHOLE_GAME, MOVES))
    better = "more often" if game["found_first"] > moves["found_first"] else "no more often"
    return (
        f"Among {game['teams']} teams, style with and without the ball picks out a team's later matches from its "
        f"earlier ones **{game['found_first']:.0%}** of the time. That is **{better}** than the shapes of its moves "
        f"do, at **{moves['found_first']:.0%}**. A guess would be right {1 / game['teams']:.0%} of the time."
    )
