"""A shot's factors in real units, and its explanation as a sentence."""

from typing import Any

import polars as pl

from analytics.football import pitch
from analytics.football.shot_context import SITUATIONS
from analytics.xg.inputs import BASELINE, FACTORS, FROM_EVENTS, STRIKE

Shot = dict[str, Any]
WORTH_SAYING = 0.005
UNMARKED = "Open play or set piece"
UNSEEN = (
    "The model knows where the shot was taken, with what, and the events before it. It never sees where the shot "
    "went. Unless the provider records them, it cannot see defenders, the keeper, the ball's height or the shooter's "
    "balance, so two chances that look alike here may not on video."
)


def factor_phrases(chance: pl.DataFrame) -> dict[str, str]:
    """A few words for each factor of one row of `chances`."""
    shot = chance.with_columns(
        metres=pitch.goal_distance(), opening=pitch.goal_opening(), weak_foot=STRIKE["body_part"]["weak_foot"]
    ).row(0, named=True)
    unmarked = shot["corner"] is None and shot["situation"] == "open_play"
    return {
        BASELINE: "A typical shot",
        "distance": f"{shot['metres']:.0f} m from goal",
        "angle": f"{shot['opening']:.0f}° of goal to aim at",
        "body_part": _body_part(shot),
        "situation": UNMARKED if unmarked else SITUATIONS[shot["situation"]],
        **{
            factor: f"{FACTORS[factor]} not recorded" if shot["shots_alone"] else phrase(shot)
            for factor, phrase in zip(FROM_EVENTS, (_assist, _last_moments, _tempo), strict=True)
        },
        "match": f"Minute {shot['minute'] // 1 + 1:.0f}, {'at home' if shot['home'] else 'away'}",
        "defenders": _defenders(shot),
        "shooter": "This shooter",
    }


def _body_part(shot: Shot) -> str:
    names = {"head": "Header", "left_foot": "Left foot", "right_foot": "Right foot", None: "Body part unknown"}
    return names[shot["body_part"]] + (", his weaker" if shot["weak_foot"] else "")


def _assist(shot: Shot) -> str:
    if shot["pass_ago"] is None:
        return "No pass before it"
    kinds = {"back_pass": "Cut-back", "cross": "Cross", "pass_through": "Through ball", "pass_headed": "Knock-down"}
    kind = next((label for name, label in (kinds | {"pass_high": "High pass"}).items() if shot[name]), "Pass")
    length = "" if shot["pass_length"] is None else f" of {shot['pass_length']:.0f} m"
    return f"{kind}{length}, {shot['pass_ago']:.1f} s before"


def _last_moments(shot: Shot) -> str:
    if shot["direct_free_kick"] or shot["penalty"]:
        return "Dead ball"
    if shot["rebound"]:
        return f"Rebound, {shot['shot_ago']:.1f} s after a shot"
    events = {
        "keeper_rushed": "Keeper off his line",
        "duel_aerial": "Challenged in the air",
        "duel_take_on": "Taking on a defender",
        "duel_loose_ball": "Contested loose ball",
        "second_play": "Second ball",
    }
    event = next((label for name, label in events.items() if shot[name]), "No challenge")
    return event if shot["before1_ago"] is None else f"{event}, {shot['before1_ago']:.1f} s to shoot"


def _tempo(shot: Shot) -> str:
    gain, passes = shot["gain_10s"], int(shot["passes"])
    lead = "Counter-attack" if shot["counter"] else f"{passes}-pass attack" if passes else "Start of the attack"
    return f"{lead}, {abs(gain):.0f} m {'gained' if gain >= 0 else 'given up'} in 10 s"


def _defenders(shot: Shot) -> str:
    if shot["blockers"] is None:
        return {None: "Defenders not recorded", 0: "Not under pressure", 1: "Under pressure"}[shot["pressed"]]
    keeper = "" if shot["keeper_cover"] is None else f", keeper covers {shot['keeper_cover']:.0%} of the goal"
    count = ("No defender", "1 defender", "2 defenders", "3 defenders", "4 or more defenders")[int(shot["blockers"])]
    return f"{count} in the way{keeper}"


def sentence(steps: pl.DataFrame) -> str:
    """What a coach would say of the rows of an explanation, which have a `factor`, `phrase` and `contribution`."""
    xg = float(steps["contribution"].sum())
    ordinary = [SITUATIONS["open_play"], UNMARKED]
    factors = steps.filter(~pl.col("factor").is_in([BASELINE, "match"]), ~pl.col("phrase").is_in(ordinary))
    size = next(name for least, name in ((0.3, "big"), (0.15, "good"), (0.06, "fair"), (0, "long-odds")) if xg >= least)
    odds = f"{round(xg * 10)} in 10" if xg >= 0.36 else f"1 in {round(1 / xg)}" if xg >= 0.005 else "1 in 200 or fewer"
    said = [f"A {size} chance: about {odds} of these go in."]
    for lead, sign in (("In its favour", 1), ("Against it", -1)):
        strongest = factors.filter(pl.col("contribution") * sign >= WORTH_SAYING).head(2)
        reasons = [f"{r['phrase'][0].lower()}{r['phrase'][1:]}" for r in strongest.iter_rows(named=True)]
        if reasons:
            said.append(f"{lead}: {'; '.join(reasons)}.")
    return " ".join(said)
