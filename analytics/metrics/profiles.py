"""What a player's profile shows in each position, and what being good at each of those things is called."""

type Profile = dict[str, dict[str, str]]  # Three groups, each of metrics and the skill that they measure.

_ECOM = {"ecom": "valuable passing"}
_CREATING = {"xa": "creating chances"}
_THREAT = {"non_penalty_xg": "getting chances"}
_PROGRESSING = {"progressive_passes": "passing forward"}
_ACCURACY = {"completion_above_expected": "passing accuracy"}
_CARRYING = {"progressive_carries": "carrying forward"}
_DRIBBLING = {"dribbles_won": "dribbling"}
_SECURITY = {"loss_rate": "keeping the ball"}
_TACKLING = {"adjusted_tackles_won": "tackling"}
_DUELS = {"tackle_success": "winning ground duels"}
_READING = {"adjusted_interceptions": "intercepting"}
_HEADING = {"aerial_success": "winning in the air"}
_PRESSING = {"adjusted_high_challenges": "defending from the front"}
_BOX_PASSES = {"passes_into_box": "passing into the box"}
_BOX_TOUCHES = {"touches_in_box": "getting into the box"}
_RUNS = {"progressive_received": "receiving further forward"}
_CROSSING = {"completed_crosses": "crossing"}
_BUILD_UP = {"xg_buildup": "building attacks"}
_SCORING = {"non_penalty_goals": "scoring"}

_FULL_BACK: Profile = {
    "Attacking": _CREATING | _CROSSING | _DRIBBLING | _THREAT,
    "On the ball": _ECOM | _PROGRESSING | _CARRYING | _ACCURACY,
    "Defending": _TACKLING | _DUELS | _READING | _HEADING,
}
_WINGER: Profile = {
    "Scoring": _SCORING | _THREAT | _BOX_TOUCHES | _RUNS,
    "Creating": _CREATING | _ECOM | _BOX_PASSES | _CROSSING,
    "Running and pressing": _DRIBBLING | _CARRYING | _SECURITY | _PRESSING,
}
PROFILES: dict[str, Profile] = {
    "GK": {
        "Shot-stopping": {"goals_prevented": "preventing goals", "save_share": "stopping shots"},
        "Commanding": {"sweeps": "leaving the line", "claims": "claiming crosses"},
        "Distribution": _ECOM | _ACCURACY | _BUILD_UP | {"launch_completion": "long goal kicks"},
    },
    "LB": _FULL_BACK,
    "CB": {
        "Defending": _TACKLING | _DUELS | _READING | {"adjusted_clearances": "clearing", "fouls": "not fouling"},
        "In the air": _HEADING | {"aerials_won_in_own_box": "heading clear", "headed_shots": "attacking headers"},
        "On the ball": _ECOM | _PROGRESSING | _ACCURACY | _CARRYING,
    },
    "RB": _FULL_BACK,
    "DM": {
        "Defending": _TACKLING | _DUELS | _READING | _HEADING,
        "Keeping the ball": _ACCURACY | _SECURITY | _BUILD_UP | {"long_completion": "long passing"},
        "Going forward": _ECOM | _PROGRESSING | _CARRYING | _CREATING,
    },
    "CM": {
        "Attacking": _CREATING | _BOX_PASSES | _THREAT | _DRIBBLING,
        "On the ball": _ECOM | _PROGRESSING | _CARRYING | _ACCURACY | _SECURITY,
        "Defending": _TACKLING | _READING | _PRESSING,
    },
    "AM": _WINGER | {"Creating": _CREATING | _ECOM | _BOX_PASSES | {"through_balls": "through balls"}},
    "LW": _WINGER,
    "RW": _WINGER,
    "ST": {
        "Scoring": _SCORING | _THREAT | {"shot_quality": "choosing shots", "goals_above_xg": "finishing"},
        "Linking": _CREATING | _ECOM | _DRIBBLING | _SECURITY,
        "Off the ball": _BOX_TOUCHES | _RUNS | {"aerials_won": "winning headers"} | _PRESSING,
    },
}
# For a player whose position is unknown.
ALL_ROUND: Profile = {
    "Attacking": _SCORING | _THREAT | _CREATING | _DRIBBLING,
    "On the ball": _ECOM | _PROGRESSING | _CARRYING | _ACCURACY,
    "Defending": _TACKLING | _READING | _HEADING,
}
