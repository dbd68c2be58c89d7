"""Who will start a team's next match, from who played in its last ones.

A logistic regression, fitted on the open data's English, French and German leagues. It knows nothing of injuries,
or of bans for yellow cards.
"""

import polars as pl

MEMORY = 10  # Matches.
DECAY = 0.8  # What a match counts for, against the one after it.
WHOLE_MATCH, BEFORE_HALF_TIME = 95, 45  # Minutes.
ELEVEN = 11
DEFENDERS = ("LB", "CB", "RB")
SHAPE_MEMORY = 6  # Matches that decide how many defenders start.

_AGO = pl.col("ago")
_SHARE = (pl.col("minutes") / WHOLE_MATCH).clip(0, 1)
_DEFENDS = pl.col("position").is_in(DEFENDERS).fill_null(False)
_IN_LAST = _AGO == 1
_REMEMBERED = (1 - DECAY ** pl.col("matches").first().clip(1, MEMORY)) / (1 - DECAY)
INTERCEPT = -2.38
TERMS = (  # Each with its weight.
    ((_SHARE * _IN_LAST).sum(), 1.38),
    ((_SHARE * (_AGO == 2)).sum(), 0.43),
    (_IN_LAST.any(), 0.25),
    ((_SHARE * DECAY ** (_AGO - 1)).sum() / _REMEMBERED, 2.67),
    ((_IN_LAST & pl.col("sent_off")).any(), -3.32),
    # Someone who is taken off so early is mostly hurt.
    ((_IN_LAST & pl.col("started") & ~pl.col("sent_off") & (pl.col("minutes") < BEFORE_HALF_TIME)).any(), -1.72),
)


def likely_starters(history: pl.DataFrame, *cases: str) -> pl.DataFrame:
    """Each player's `start_chance`, and whether that makes them `likely`: in goal, in defence or further forward.

    `history` has rows of `appearances`, each with how many matches `ago` it was, of the team's `matches` so far.
    The columns `cases` tell several forecasts apart.
    """
    history = history.drop_nulls("player_id").filter(_AGO <= MEMORY).with_columns(case=0)
    case = ("case", *cases)
    logit = INTERCEPT + pl.sum_horizontal(term.cast(pl.Float64) * weight for term, weight in TERMS)
    weight = _SHARE * DECAY**_AGO
    players = (
        history.group_by(*case, "player_id")
        .agg(
            start_chance=(1 / (1 + (-logit).exp())).round(6),
            keeps_goal=pl.col("position").eq_missing("GK").any(),
            defends=((weight * _DEFENDS).sum() - weight.sum() / 2).round(9) > 0,
            started_last=(_IN_LAST & pl.col("started")).any(),
            sent_off_last=(_IN_LAST & pl.col("sent_off")).any(),
        )
        .join(_usual_defenders(history, case), on=case, how="left")
        .sort(*case, "start_chance", "player_id", descending=True)
    )
    keeper = pl.col("keeps_goal")
    line = pl.when(keeper).then(0).when("defends").then(1).otherwise(2)
    players = players.with_columns(line=line).with_columns(place=pl.int_range(pl.len()).over(*case, "line"))
    at_the_back = pl.col("place") < pl.when(keeper).then(1).when("defends").then("defenders").otherwise(0)
    places_left = ELEVEN - at_the_back.sum().over(case)
    likely = at_the_back | ((pl.col("line") == 2) & (pl.col("place") < places_left))
    return players.with_columns(likely=likely).drop("case", "line", "place", "defends", "defenders")


def _usual_defenders(history: pl.DataFrame, case: tuple[str, ...]) -> pl.DataFrame:
    """How many `defenders` started most often. Of two numbers that are as common, the later."""
    line_ups = history.filter(_AGO <= SHAPE_MEMORY, "started").group_by(*case, "ago").agg(defenders=_DEFENDS.sum())
    counts = line_ups.group_by(*case, "defenders").agg(pl.len(), _AGO.min())
    return counts.sort("len", -_AGO).group_by(case).agg(pl.col("defenders").last())
