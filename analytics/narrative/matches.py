"""A match's review in a few sentences: who was on top, what turned it, and who did most."""

import polars as pl

from analytics.metrics.labels import LABELS
from analytics.queries.review import Review
from analytics.queries.review.changes import STRONGER, WEAKER
from analytics.queries.review.players import BY_CATEGORY
from analytics.queries.story import GOAL, OWN_GOAL
from analytics.wording import listed

SPELL = 10  # Minutes.
MOSTLY = 0.6  # With this share of the minutes, a side was on top.
WORTH_NAMING = 0.05  # Goals added.
NAMED = 2  # Players of each side.


def summary(reviewed: Review) -> dict[str, str]:
    """By heading. What the data cannot tell is left out."""
    said = {
        "The flow": flow(reviewed),
        "The moment": turning_point(reviewed),
        "The changes": shifts(reviewed),
        "The players": standouts(reviewed),
    }
    return {heading: text for heading, text in said.items() if text}


def flow(reviewed: Review) -> str:
    minutes, teams = reviewed.momentum, reviewed.told.teams
    if minutes.height < SPELL:
        return ""
    led = [(minutes["lead"] > 0).sum(), (minutes["lead"] < 0).sum()]
    ahead = int(led[1] > led[0])
    opening = (
        f"{teams[ahead]} were" if led[ahead] >= MOSTLY * minutes.height else f"It went both ways: {teams[ahead]} were"
    )
    said = [f"{opening} on top for {led[ahead]} of the {minutes.height} minutes."]
    spells = minutes.select(
        first=pl.col("minute").shift(SPELL - 1), last="minute", lead=pl.col("lead").rolling_sum(SPELL)
    ).drop_nulls()
    for side in (ahead, 1 - ahead):
        sign = -1 if side else 1
        first, last, lead = spells.sort(pl.col("lead") * sign).row(-1)
        if lead * sign > 0:
            said.append(f"The best spell for {teams[side]} was {first} to {last}.")
    return " ".join(said)


def turning_point(reviewed: Review) -> str:
    weighed = reviewed.moments.drop_nulls("at_stake")
    if weighed.is_empty():
        return ""
    moment = weighed.sort("at_stake").row(-1, named=True)
    who, points = moment["player"], f"{moment['at_stake']:.1f} points"
    if moment["moment"] in (GOAL, OWN_GOAL):
        goal = f"The {moment['moment'].lower()} by {who} ({moment['minute']}) made it {moment['score']}"
        return f"{goal}, and was worth most: about {points} to {moment['team']}."
    chance = f"a {moment['chance']:.0%} chance" if moment["chance"] else "a chance"
    when = f"({moment['minute']}) at {moment['score']}"
    return f"The biggest was {chance} for {who} {when}: about {points} missed by {moment['team']}."


def shifts(reviewed: Review) -> str:
    """The largest clear shift."""
    clear = reviewed.changes.filter(pl.col("shift").is_in([STRONGER, WEAKER]))
    if clear.is_empty():
        compared = reviewed.changes["threat_after"].count()
        return "No goal or substitution was followed by a clear shift in the play." if compared else ""
    change = clear.sort((pl.col("threat_after") - pl.col("threat_before")).abs()).row(-1, named=True)
    return (
        f"The play shifted most after {change['minute']} ({change['what_changed']}): {change['team']} went from "
        f"{change['threat_before']:.0%} of the threat to {change['threat_after']:.0%}."
    )


def standouts(reviewed: Review) -> str:
    said = []
    for side, team in enumerate(reviewed.told.teams):
        best = reviewed.players.filter(pl.col("match_value") >= WORTH_NAMING, home=not side).head(NAMED)
        if best.height:
            said.append(f"{listed([_with_value(row) for row in best.iter_rows(named=True)])} added most for {team}.")
    return " ".join(said)


def _with_value(player: dict[str, float]) -> str:
    most = max(
        (name for name in BY_CATEGORY if player[BY_CATEGORY[name]] is not None),
        key=lambda name: player[BY_CATEGORY[name]],
    )
    return f"{player['player']} ({LABELS['match_value'].text(player['match_value'])} goals, mainly {most})"
