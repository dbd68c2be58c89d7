"""Do the explanations make football sense? Each named reason's effect, against what any coach would expect of it."""

import polars as pl

from analytics.evaluation.study import Findings, Lacking
from analytics.football import pitch
from analytics.models.xg.inputs import STRIKE
from analytics.store.dataset import Dataset


def _expected(helps: pl.Expr, hurts: pl.Expr) -> pl.Expr:
    """1 where football says that it helps, −1 where it hurts, and null where it is near enough to the usual."""
    return pl.when(helps).then(1).when(hurts).then(-1)


def _helps(holds: pl.Expr) -> pl.Expr:
    return _expected(holds == 1, holds == 0)


# For each reason on which football has a view: the view in words, and the sign that it gives a row of `chances`.
RULES = {
    "distance": (
        "Within 11 m helps, and beyond 25 m hurts",
        _expected(pitch.goal_distance() < 11, pitch.goal_distance() > 25),
    ),
    "opening": (
        "Over 35° of goal helps, and under 12° hurts",
        _expected(pitch.goal_opening() > 35, pitch.goal_opening() < 12),
    ),
    "bearing": (
        "Within 10° of the centre helps, and over 55° hurts",
        _expected(pitch.goal_bearing().abs() < 10, pitch.goal_bearing().abs() > 55),
    ),
    "head": ("A header hurts", -_helps(STRIKE["body_part"]["head"])),
    "weak_foot": ("The weaker foot hurts", -_helps(STRIKE["foot"]["weak_foot"])),
    "challenge": ("A challenge hurts", -_helps(pl.col("challenged"))),
    "pressure": ("Pressure hurts", -_helps(pl.col("pressed"))),
    "blockers": (
        "No defender in the way helps, and two hurt",
        _expected(pl.col("blockers") == 0, pl.col("blockers") >= 2),
    ),
    "cross": ("A cross hurts", -_helps(pl.col("cross"))),
    "high_pass": ("A high ball hurts", -_helps(pl.col("pass_high"))),
    "low_pass": ("A pass off the ground hurts", -_helps(pl.col("pass_low"))),
    "technique": (
        "A volley, half-volley, overhead kick or backheel hurts",
        pl.when(pl.max_horizontal("volley", "half_volley", "acrobatic") == 1).then(-1),
    ),
    "through_ball": ("A through ball helps", _helps(pl.col("pass_through"))),
    "smart_pass": ("A defence-splitting pass helps", _helps(pl.col("pass_smart"))),
    "cut_back": ("A cut-back helps", _helps(pl.col("back_pass"))),
    "rebound": ("A rebound helps", _helps(pl.col("rebound"))),
    "counter": ("A counter-attack helps", _helps(pl.col("counter"))),
    "situation": ("A penalty helps", pl.when(pl.col("penalty") == 1).then(1)),
}


def sense(dataset: Dataset) -> Findings:
    rows = against_football(dataset.table("explanations"), dataset.table("chances"))
    if rows.is_empty():
        raise Lacking("There are no shots to explain.")
    return {"reasons": rows.to_dicts()}


def against_football(explanations: pl.DataFrame, chances: pl.DataFrame) -> pl.DataFrame:
    """For each rule: how many explanations name its reason, and in how many the effect has the wrong sign."""
    shot = ["match_id", "event_id"]
    signs = chances.select(*shot, **{name: sign for name, (_, sign) in RULES.items()})
    expected = signs.unpivot(index=shot, variable_name="reason", value_name="sign").drop_nulls("sign")
    named = explanations.filter(pl.col("contribution") != 0, model="xg").cast({"reason": pl.String})
    counts = (
        expected.join(named, on=[*shot, "reason"], maintain_order="left")
        .group_by("reason", maintain_order=True)
        .agg(named=pl.len(), contrary=(pl.col("sign") * pl.col("contribution") < 0).sum())
    )
    rule = pl.col("reason").replace_strict({name: words for name, (words, _) in RULES.items()}, return_dtype=pl.String)
    return counts.select(rule.alias("rule"), "named", "contrary")
