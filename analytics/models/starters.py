"""Who will start a team's next match, from who played in its last ones.

A logistic regression, fitted on the open data's English, French and German leagues. It knows nothing of injuries,
or of bans for yellow cards.
"""

import polars as pl

MEMORY = 10  # Matches.
DECAY = 0.8  # What a match counts for, against the one after it.
WHOLE_MATCH, BEFORE_HALF_TIME = 95, 45  # Minutes.
OUTFIELD = 10

_AGO = pl.col("ago")
_SHARE = (pl.col("minutes") / WHOLE_MATCH).clip(0, 1)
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
    """Each player's `start_chance`, and whether that makes them one of the `likely` keeper and ten others.

    `history` has rows of `appearances`, each with how many matches `ago` it was, of the team's `matches` so far.
    The columns `cases` tell several forecasts apart.
    """
    logit = INTERCEPT + pl.sum_horizontal(term.cast(pl.Float64) * weight for term, weight in TERMS)
    players = (
        history.drop_nulls("player_id")
        .filter(_AGO <= MEMORY)
        .group_by(*cases, "player_id")
        .agg(
            start_chance=(1 / (1 + (-logit).exp())).round(6),
            keeps_goal=pl.col("position").eq_missing("GK").any(),
            started_last=(_IN_LAST & pl.col("started")).any(),
            sent_off_last=(_IN_LAST & pl.col("sent_off")).any(),
        )
        .sort(*cases, "start_chance", "player_id", descending=True)
    )
    keeper = pl.col("keeps_goal")
    has_keeper = keeper.any().over(*cases) if cases else keeper.any()
    places = pl.when(keeper).then(1).otherwise(OUTFIELD + 1 - has_keeper)
    return players.with_columns(likely=pl.int_range(pl.len()).over(*cases, "keeps_goal") < places)
