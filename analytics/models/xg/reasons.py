"""What an explanation can name. A reason is one input, or a few that measure the same thing, with its words.

A factor's SHAP value is the sum of its reasons'. It is named after the reason that pushed hardest the same way, so a
phrase never takes the credit for another input's effect.
"""

from collections.abc import Callable
from dataclasses import dataclass
from string import Formatter
from typing import Any

import numpy as np
import polars as pl

from analytics.football.shot_context import SITUATIONS
from analytics.models.xg.inputs import BUILD_UP, FACTOR_OF, INPUTS, STRIKE
from analytics.wording import counted

Shot = dict[str, Any]  # A row of `chances`, with the measures that `wording.in_words` adds.
Phrase = Callable[[Shot], str]
UNMARKED = "Open play or set piece"
NO_PASS = "No pass before it"
NO_ACTION = "No earlier action recorded"
NO_PLACE = "The ball's place just before is not recorded"
NO_KEEPER = "Keeper not recorded"
NO_DEFENDERS = "Defenders not recorded"


@dataclass(frozen=True)
class Reason:
    inputs: tuple[str, ...]
    phrase: Phrase


def _either(name: str, yes: str, no: str) -> Reason:
    """A reason that is one yes-or-no input."""
    return Reason(
        (name,), lambda shot: f"Not recorded: {yes.lower()}" if shot[name] is None else yes if shot[name] else no
    )


def _filled(template: str, unknown: str) -> Phrase:
    """The template with the shot's values, or `unknown` if it lacks one."""
    names = [name for _, name, _, _ in Formatter().parse(template) if name]
    return lambda shot: unknown if any(shot[name] is None for name in names) else template.format_map(shot)


def _of_pass(template: str) -> Phrase:
    described = _filled(template, "A pass whose path is not recorded")
    return lambda shot: NO_PASS if shot["pass_ago"] is None else described(shot)


def _gain(name: str, when: str) -> Phrase:
    def phrase(shot: Shot) -> str:
        if shot[name] is None:
            return NO_PLACE
        return f"{abs(shot[name]):.0f} m {'given up' if round(shot[name]) < 0 else 'gained'} {when}"

    return phrase


def _count(name: str, noun: str, when: str) -> Phrase:
    return lambda shot: NO_ACTION if shot[name] is None else f"{counted(shot[name], noun)} {when}"


def _first_of(phrases: dict[str, str], otherwise: str) -> Reason:
    """A reason whose inputs are the kinds of one thing."""
    return Reason(tuple(phrases), lambda shot: next((said for name, said in phrases.items() if shot[name]), otherwise))


def _body_part(shot: Shot) -> str:
    return {"head": "Header", None: "Body part unknown"}.get(shot["body_part"], "Kicked, not headed")


def _foot(shot: Shot) -> str:
    side = "left" if shot["body_part"] == "left_foot" else "right"
    if shot["foot"] == "both":
        return "A two-footed player"
    return f"{'Weaker' if shot['weak_foot'] else 'Stronger'} foot, the {side}"


def _situation(shot: Shot) -> str:
    return UNMARKED if shot["corner"] is None and shot["situation"] == "open_play" else SITUATIONS[shot["situation"]]


def _blockers(shot: Shot) -> str:
    if shot["blockers"] is None:
        return NO_DEFENDERS
    count = ("No defender", "1 defender", "2 defenders", "3 defenders", "4 or more defenders")[int(shot["blockers"])]
    return f"{count} in the way"


def _metres(name: str, template: str, unknown: str) -> Reason:
    """A reason whose input is the logarithm of one plus a distance."""
    return Reason((name,), lambda shot: unknown if shot[name] is None else template.format(np.expm1(shot[name])))


REASONS = {
    "distance": Reason(tuple(STRIKE["distance"]), lambda shot: f"{shot['metres']:.0f} m from goal"),
    "opening": Reason(("log_opening",), lambda shot: f"{shot['opening']:.0f}° of goal to aim at"),
    "bearing": Reason(("bearing", "byline", "off_centre"), lambda shot: f"{shot['degrees_wide']:.0f}° off centre"),
    "head": Reason(("head",), _body_part),
    "weak_foot": Reason(("weak_foot",), _foot),
    "technique": _first_of(
        {
            "volley": "A volley",
            "half_volley": "A half-volley",
            "lob": "A lob",
            "diving_header": "A diving header",
            "acrobatic": "An overhead kick or backheel",
        },
        "Struck in the usual way",
    ),
    "situation": Reason(tuple(BUILD_UP["situation"]), _situation),
    "through_ball": _either("pass_through", "Through ball", "No through ball"),
    "cut_back": _either("back_pass", "Cut-back", "No cut-back"),
    "cross": _either("cross", "From a cross", "Not from a cross"),
    "high_pass": _either("pass_high", "A high ball to deal with", "No high ball to deal with"),
    "low_pass": _either("pass_low", "A pass off the ground", "No pass off the ground"),
    "smart_pass": _either("pass_smart", "Defence-splitting pass", "No defence-splitting pass"),
    "headed_pass": _either("pass_headed", "Set up by a header", "Not set up by a header"),
    "pass_origin": Reason(
        ("pass_from_box", "pass_x", "pass_off_centre", "pass_from_goal"),
        _of_pass("Pass from {pass_from_goal:.0f} m out, {pass_off_centre:.0f} m off centre"),
    ),
    "pass_length": Reason(("pass_length",), _of_pass("Pass of {pass_length:.0f} m")),
    "pass_forward": Reason(
        ("pass_forward",),
        lambda shot: NO_PASS if shot["pass_ago"] is None else _gain("pass_forward", "by the pass")(shot),
    ),
    "pass_across": Reason(("pass_across",), _of_pass("Pass went {pass_across:.0f} m across")),
    "pass_swing": Reason(("pass_swing",), _of_pass("Pass turned the keeper {pass_swing:.0f}°")),
    "pass_speed": Reason(("pass_speed",), _of_pass("{pass_speed:.0f} m/s from pass to shot")),
    "pass_time": Reason(("pass_ago",), _of_pass("Struck {pass_ago:.1f} s after the pass")),
    "rebound": _either("rebound", "Rebound", "No rebound"),
    "second_ball": _either("second_play", "Second ball", "Not a second ball"),
    "carry": Reason(("carried", "carried_forward"), _of_pass("Struck {carried:.0f} m from where the pass arrived")),
    "keeper_rush": Reason(
        ("keeper_rushed",), lambda shot: "Keeper rushed out" if shot["keeper_rushed"] else "Keeper did not rush out"
    ),
    "loose_ball": _first_of(
        {"after_save": "After a save", "after_clearance": "After a clearance", "after_touch": "After a touch"},
        "No save, clearance or touch before",
    ),
    "touch_time": Reason(("touch_ago",), _filled("{touch_ago:.1f} s since the last touch", NO_ACTION)),
    "touch_gain": Reason(("touch_gain",), _gain("touch_gain", "since the last touch")),
    "touch_swing": Reason(("touch_swing",), _filled("Keeper turned {touch_swing:.0f}° since the last touch", NO_PLACE)),
    **{
        f"action_{n}_time": Reason(
            (f"before{n}_ago",), _filled(f"{{before{n}_ago:.1f}} s since the {action}", NO_ACTION)
        )
        for n, action in ((1, "last action"), (2, "second-last action"), (3, "third-last action"))
    },
    **{
        f"action_{n}_gain": Reason((f"before{n}_gain",), _gain(f"before{n}_gain", f"in {actions}"))
        for n, actions in ((1, "the last action"), (2, "the last two actions"), (3, "the last three actions"))
    },
    "first_time": _either("first_time", "Struck first time", "Not struck first time"),
    "challenge": _either("challenged", "Challenged just before", "No challenge"),
    "counter": _either("counter", "Counter-attack", "No counter-attack"),
    **{f"gain_{n}s": Reason((f"gain_{n}s",), _gain(f"gain_{n}s", f"in {n} s")) for n in (2, 5, 10)},
    **{
        f"place_{n}s": Reason(
            (f"depth_{n}s",), _filled(f"Ball {{depth_{n}s:.0f}} m from the goal line {n} s before", NO_PLACE)
        )
        for n in (5, 10)
    },
    **{
        f"across_{n}s": Reason(
            (f"across_{n}s",), _filled(f"Ball moved {{across_{n}s:.0f}} m across in {n} s", NO_PLACE)
        )
        for n in (2, 5)
    },
    "attack_time": Reason(("attack_seconds",), _filled("{attack_seconds:.0f} s into the attack", NO_ACTION)),
    "attack_speed": Reason(("attack_speed",), _filled("Attack advanced at {attack_speed:z.1f} m/s", NO_PLACE)),
    "attack_place": Reason(("start_depth",), _filled("Attack began {start_depth:.0f} m from the goal line", NO_PLACE)),
    "attack_start": _first_of(
        {"won_by_interception": "Began with an interception", "from_restart": "Began with a restart"},
        "Began in open play",
    ),
    "passes": Reason(("passes",), _count("passes", "pass", "in the attack")),
    "recent_actions": Reason(("recent_events",), _count("recent_events", "action", "in 5 s")),
    "recent_passes": Reason(("recent_passes",), _count("recent_passes", "pass", "in 5 s")),
    "minute": Reason(("minute",), lambda shot: f"Minute {shot['minute'] // 1 + 1:.0f}"),
    "venue": _either("home", "At home", "Away"),
    "shots_alone": _either("shots_alone", "Build-up not recorded", "Build-up recorded"),
    "pressure": _either("pressed", "Under pressure", "Not under pressure"),
    "blockers": Reason(("blockers",), _blockers),
    "space": _metres("space", "Nearest defender {:.1f} m away", NO_DEFENDERS),
    "keeper_out": _metres("keeper_out", "Keeper {:.1f} m out of goal", NO_KEEPER),
    "keeper_gap": _metres("keeper_gap", "Keeper {:.0f} m from the ball", NO_KEEPER),
    "keeper_aside": Reason(("keeper_off_line",), _filled("Keeper {keeper_off_line:.1f} m to one side", NO_KEEPER)),
    "keeper_cover": Reason(("keeper_cover",), _filled("Keeper covers {keeper_cover:.0%} of the goal", NO_KEEPER)),
    "defender_cover": Reason(
        ("defender_cover",), _filled("Defenders cover {defender_cover:.0%} of the goal", NO_DEFENDERS)
    ),
}
REASON = pl.Enum(list(REASONS))
_IN_REASON = np.array([[name in reason.inputs for reason in REASONS.values()] for name in INPUTS], float)
_FACTORS = np.array([FACTOR_OF[reason.inputs[0]] for reason in REASONS.values()])


def reason_column(factor: str) -> str:
    return f"{factor}_reason"


def leading_reasons(values: np.ndarray) -> pl.DataFrame:
    """From each input's SHAP values, a column for each factor: the reason that pushed hardest the way that it went."""
    by_reason, names = values @ _IN_REASON, pl.Series(list(REASONS), dtype=REASON)
    leading = {}
    for factor in dict.fromkeys(FACTOR_OF.values()):
        own = np.flatnonzero(factor == _FACTORS)
        pushes = by_reason[:, own] * np.sign(by_reason[:, own].sum(axis=1, keepdims=True))
        leading[reason_column(factor)] = names.gather(own[pushes.argmax(axis=1)])
    return pl.DataFrame(leading)
