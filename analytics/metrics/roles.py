"""Roles: weights on metrics. They are a scout's opinion of what a job asks for, and are not fitted to anything."""

from dataclasses import dataclass

HEAVIEST = 5  # A weight runs from minus this to this.


@dataclass(frozen=True)
class Role:
    """A positive weight rewards a metric's good end or, for a matter of style, its high end."""

    name: str
    positions: tuple[str, ...]
    weights: tuple[tuple[str, int], ...]  # By the name of a metric, or of its rate.

    @property
    def metrics(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.weights)


def _role(name: str, positions: str, **weights: int) -> Role:
    return Role(name, tuple(positions.split()), tuple(weights.items()))


# fmt: off
READY = {
    "shot-stopper": _role(
        "Shot-stopper", "GK",
        value_added_goalkeeping=5, save_share=3, claims_90=1, errors_90=1,
    ),
    "sweeper-keeper": _role(
        "Sweeper-keeper", "GK",
        value_added_goalkeeping=4, sweeps_90=3, pass_depth=2, completion_above_expected=2, passes_received_90=2,
        launch_share=-1,
    ),
    "ball-playing-centre-back": _role(
        "Ball-playing centre-back", "CB",
        passes_into_final_third_90=3, passing_gain_90=3, completion_above_expected=3, carrying_gain_90=2, loss_rate=2,
        aerial_success=2, value_added_defending=2,
    ),
    "stopper": _role(
        "Stopper", "CB",
        adjusted_tackles_won_90=3, adjusted_interceptions_90=3, tackle_success=2, aerial_success=3, defending_depth=2,
        value_added_defending=3,
    ),
    "box-defender": _role(
        "Box defender", "CB",
        aerial_success=4, aerials_won_in_own_box_90=3, adjusted_clearances_90=3, blocks_90=2, value_added_defending=3,
        errors_90=1,
    ),
    "attacking-full-back": _role(
        "Attacking full-back", "LB RB",
        xa_90=4, passes_into_box_90=3, completed_crosses_90=2, progressive_carries_90=2, dribbles_won_90=2,
        progressive_received_90=2, tackle_success=1,
    ),
    "defensive-full-back": _role(
        "Defensive full-back", "LB RB",
        adjusted_tackles_won_90=3, tackle_success=3, adjusted_interceptions_90=3, aerial_success=2,
        value_added_defending=3, loss_rate=2,
    ),
    "playmaking-full-back": _role(
        "Playmaking full-back", "LB RB",
        completion_above_expected=3, passes_into_final_third_90=3, progressive_passes_90=3, xg_buildup_90=2,
        loss_rate=2, passes_received_90=2,
    ),
    "ball-winner": _role(
        "Ball-winner", "DM CM",
        adjusted_tackles_won_90=4, adjusted_regains_90=4, adjusted_interceptions_90=3, adjusted_pressures_90=2,
        tackle_success=2, value_added_defending=2, loss_rate=1,
    ),
    "anchor": _role(
        "Anchor", "DM CM",
        adjusted_interceptions_90=4, loss_rate=3, completion_above_expected=3, adjusted_regains_90=3,
        aerial_success=2, pass_depth=-1,
    ),
    "deep-playmaker": _role(
        "Deep playmaker", "DM CM",
        passes_into_final_third_90=4, passing_gain_90=3, completion_above_expected=3, xg_buildup_90=3, switches_90=2,
        pressed_completion=2, loss_rate=1,
    ),
    "box-to-box": _role(
        "Box-to-box midfielder", "DM CM",
        non_penalty_xg_90=3, touches_in_box_90=2, progressive_carries_90=3, progressive_passes_90=2,
        adjusted_tackles_won_90=3, adjusted_regains_90=3,
    ),
    "advanced-playmaker": _role(
        "Advanced playmaker", "CM AM",
        xa_90=4, shot_creating_actions_90=3, passes_into_box_90=3, progressive_passes_90=3, through_balls_90=2,
        completion_above_expected=1,
    ),
    "shadow-striker": _role(
        "Shadow striker", "AM ST",
        non_penalty_xg_90=4, received_in_box_90=2, xa_90=3, shot_creating_actions_90=2, progressive_received_90=2,
        dribbles_won_90=1,
    ),
    "winger": _role(
        "Touchline winger", "LW RW",
        dribbles_won_90=4, completed_crosses_90=3, xa_90=3, progressive_carries_90=3, pass_width=2,
    ),
    "inside-forward": _role(
        "Inside forward", "LW RW",
        non_penalty_xg_90=5, touches_in_box_90=3, carries_into_box_90=2, dribbles_won_90=2, xa_90=2,
        non_penalty_goals_90=1,
    ),
    "wide-playmaker": _role(
        "Wide playmaker", "LW RW",
        xa_90=4, shot_creating_actions_90=3, progressive_passes_90=3, passes_into_box_90=3, through_balls_90=1,
        completion_above_expected=1,
    ),
    "dribbler": _role(
        "Dribbler", "AM LW RW ST",
        dribbles_won_90=5, dribble_success=2, progressive_carries_90=3, carries_into_box_90=2, fouls_won_90=1,
        value_added_carrying=3,
    ),
    "goalscorer": _role(
        "Goalscorer", "ST",
        non_penalty_xg_90=5, non_penalty_goals_90=3, shots_in_box_90=2, shot_quality=1, received_in_box_90=2,
    ),
    "target-forward": _role(
        "Target forward", "ST",
        aerials_won_90=4, aerial_success=3, long_received_90=2, headed_shots_90=2, non_penalty_xg_90=3, fouls_won_90=1,
    ),
    "link-forward": _role(
        "Link forward", "ST",
        xa_90=4, shot_creating_actions_90=3, progressive_passes_90=2, xg_buildup_90=2, non_penalty_xg_90=3, loss_rate=2,
    ),
    "pressing-forward": _role(
        "Pressing forward", "ST LW RW",
        adjusted_pressures_90=3, adjusted_high_challenges_90=4, final_third_regains_90=3, pressure_regains_90=2,
        xg_and_xa_90=3,
    ),
}
# fmt: on
