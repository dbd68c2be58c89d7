"""What a scout looks at first in each position. A ranking is ordered by the first of these that the data has."""

_FULL_BACK = (
    *("xa", "completed_crosses", "progressive_passes", "progressive_carries"),
    *("adjusted_tackles_won", "adjusted_interceptions", "tackle_success"),
)
_WINGER = (
    *("xg_and_xa", "dribbles_won", "carries_into_box", "passes_into_box"),
    *("completed_crosses", "touches_in_box", "loss_rate"),
)
POSITION_METRICS = {
    "GK": (
        *("value_added_goalkeeping", "goals_prevented", "save_share", "claims"),
        *("sweeps", "launch_share", "completion_above_expected"),
    ),
    "LB": _FULL_BACK,
    "CB": (
        *("aerial_success", "aerials_won", "tackle_success", "adjusted_interceptions"),
        *("adjusted_clearances", "passing_gain", "completion_above_expected"),
    ),
    "RB": _FULL_BACK,
    "DM": (
        *("adjusted_regains", "adjusted_tackles_won", "adjusted_interceptions", "passes_into_final_third"),
        *("completion_above_expected", "loss_rate", "xg_buildup"),
    ),
    "CM": (
        *("progressive_passes", "xa", "progressive_carries", "completion_above_expected"),
        *("adjusted_regains", "non_penalty_xg", "xg_buildup"),
    ),
    "AM": (
        *("xg_and_xa", "xa", "shot_creating_actions", "passes_into_box"),
        *("dribbles_won", "progressive_received", "non_penalty_xg"),
    ),
    "LW": _WINGER,
    "RW": _WINGER,
    "ST": (
        *("non_penalty_xg", "non_penalty_goals", "shots", "shot_quality"),
        *("touches_in_box", "xa", "aerials_won"),
    ),
}
ANY_POSITION = ("xg_and_xa", "non_penalty_xg", "xa", "ecom", "progressive_passes", "dribbles_won", "adjusted_regains")
# The provider's broad roles, each by its most typical position.
TYPICAL = {"defender": "CB", "midfielder": "CM", "forward": "ST"}


def metrics_for(positions: tuple[str, ...]) -> tuple[str, ...]:
    """For the first of some positions or broad roles, or for players of every position."""
    position = TYPICAL.get(positions[0], positions[0]) if positions else ""
    own = POSITION_METRICS.get(position, ANY_POSITION)
    return (*own, "value_added") if position == "GK" else ("value_added", *own)
