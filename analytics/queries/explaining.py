"""The shots' explanations, for the shap package and its plots."""

import polars as pl
lazy import shap

from analytics.errors import TouchlineError
from analytics.football import pitch
from analytics.models.xg.inputs import BASELINE, BUILD_UP, FACTORS, STRIKE
from analytics.models.xg.scoring import SHOT
from analytics.store.dataset import Dataset

MODELS = ("xg", "xg_player")
# The one fact of a shot that says most about each factor. It colours the shot's dot in shap's plots.
FACTS = {
    "distance": pitch.goal_distance(),
    "angle": pitch.goal_opening(),
    "body_part": STRIKE["body_part"]["head"],
    "foot": STRIKE["foot"]["weak_foot"],
    "technique": pl.max_horizontal(*BUILD_UP["technique"]),
    "situation": pl.col("situation") != "open_play",
    "assist": pl.col("pass_forward"),
    "last_moments": pl.col("rebound"),
    "challenge": pl.col("challenged"),
    "tempo": pl.col("gain_10s"),
    "match": pl.col("home"),
    "pressure": pl.col("pressed"),
    "defenders": pl.col("blockers"),
}


def explain(dataset: Dataset, model: str = "xg") -> shap.Explanation:
    """Why each shot has its xG, as a `shap.Explanation`. `model="xg_player"` adds the shooter.

    It has a row for each row of the table `shots` that has an xG, in that order, and a column for each factor.
    `values` are in goals: with `base_values`, a row's add up to its xG. `instance_names` are `match_id~event_id`.
    `data` has one fact for each factor, and NaN where it is unknown:

    | Factor | Fact |
    |---|---|
    | Distance, Angle | Metres to goal; degrees between the posts |
    | Body part, Stronger or weaker foot | 1 for a header; 1 for the weaker foot |
    | Technique | 1 for a volley, half-volley, lob, diving header, overhead kick or backheel |
    | Set piece or open play, Time and venue | 1 for a set piece; 1 at home |
    | Final pass, Build-up | Metres that it went forward; metres gained in the last ten seconds |
    | Last moments, Challenge, Pressure | 1 for a rebound; 1 if challenged; 1 if pressed |
    | Defenders and keeper | Outfield opponents in the way |

    >>> import analytics
    >>> match = analytics.analyse("data/events-template.csv")
    >>> why = analytics.explain(match)
    >>> bool(abs(why.base_values[0] + why.values[0].sum() - match.table("shots")["xg"][0]) < 1e-9)
    True
    """
    if not isinstance(dataset, Dataset):
        raise TouchlineError("`explain` takes a dataset, from `analytics.analyse` or `analytics.open_dataset`.")
    if model not in MODELS:
        raise TouchlineError(f"There is no model {model!r}. There are: {', '.join(MODELS)}.")
    facts = dataset.scan("chances").select(*SHOT, **FACTS).collect()
    steps = dataset.scan("explanations").filter(model=model).collect()
    present = set(steps["factor"].unique())
    factors = [factor for factor in FACTORS if factor in present]
    columns = [BASELINE, *factors]
    by_shot = steps.pivot("factor", on_columns=columns, index=SHOT, values="contribution")
    values = facts.select(SHOT).join(by_shot, on=SHOT, how="left", maintain_order="left").fill_null(0)
    known = facts.with_columns(shooter=None).select(pl.col(factors).cast(pl.Float64))
    return shap.Explanation(
        values.select(factors).to_numpy(order="c", writable=True),
        base_values=values[BASELINE].to_numpy(writable=True),
        data=known.to_numpy(order="c", writable=True),
        feature_names=[FACTORS[factor] for factor in factors],
        instance_names=facts.select(pl.concat_str(SHOT, separator="~")).to_series().to_list(),
    )
