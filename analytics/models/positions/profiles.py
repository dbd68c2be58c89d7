"""The formations that a side may be in, and the habits that go with each place in them.

The habits are means over the English, French and German matches of the open Wyscout data. They began as a rough
sketch, and were measured again over the players assigned to each place, four times over.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analytics.models.positions.habits import FLANKS, HABITS


class Formation(NamedTuple):
    name: str
    places: str
    commonness: float  # Beside the commonest.


BACK_FOUR, BACK_THREE = "LB LCB RCB RB", "LWB LCB:three CB RCB:three RWB"
FORMATIONS = (
    Formation("4-4-2", f"{BACK_FOUR} LM LDM RDM RM LCF RCF", 1),
    Formation("4-4-2", f"{BACK_FOUR} LM:narrow LDM RDM RM:narrow LCF RCF", 0.4),
    Formation("4-4-1-1", f"{BACK_FOUR} LM LDM RDM RM CAM ST", 0.5),
    Formation("4-2-3-1", f"{BACK_FOUR} LDM RDM LW CAM RW ST", 1),
    Formation("4-3-3", f"{BACK_FOUR} CDM LCM RCM LW ST RW", 1),
    Formation("4-1-4-1", f"{BACK_FOUR} CDM LM LCM RCM RM ST", 0.4),
    Formation("4-3-1-2", f"{BACK_FOUR} CDM LCM:diamond RCM:diamond CAM LCF RCF", 0.3),
    Formation("3-5-2", f"{BACK_THREE} CDM LCM RCM LCF RCF", 0.4),
    Formation("3-4-3", f"{BACK_THREE} LDM RDM LW ST RW", 0.3),
    Formation("3-4-2-1", f"{BACK_THREE} LDM RDM LAM RAM ST", 0.2),
    Formation("3-4-1-2", f"{BACK_THREE} LDM RDM CAM LCF RCF", 0.15),
)

# In the order of HABITS. A place on the right mirrors that on the left. Before any colon stands its slot.
PROFILES = {
    "LB": (-0.33, -0.55, 23, 22, 0.42, 23.5, -0.03, 0.05, -0.02),
    "LCB": (-1.35, -1.13, 11, 11, 0.01, 13.9, -0.03, 0.08, -0.02),
    "LCB:three": (-1.07, -0.90, 16, 16, 0.04, 17.7, -0.03, 0.08, -0.02),
    "CB": (-1.35, -1.15, 0, 0, 0, 10.1, -0.02, 0.09, -0.02),
    "LWB": (0.10, -0.21, 23, 23, 0.39, 24.0, -0.01, 0.02, -0.02),
    "CDM": (-0.42, -0.23, 0, 0, 0, 12.8, -0.04, 0.07, -0.01),
    "LDM": (-0.17, -0.05, 5, 5, 0, 14.0, -0.03, 0.06, -0.01),
    "LCM": (0.29, 0.31, 8, 8, 0.01, 15.6, -0.01, 0.02, -0.01),
    "LCM:diamond": (0.19, 0.07, 14, 14, 0.02, 18.4, -0.02, 0.03, -0.02),
    # Set between LCM and LM: a wide midfielder who comes inside with the ball, and changes flanks.
    "LM:narrow": (0.50, 0.41, 8, 8, 0.01, 18.2, 0, -0.01, -0.01),
    "LM": (0.68, 0.46, 16, 17, 0.02, 20.7, 0.01, -0.04, -0.01),
    "LW": (0.97, 0.81, 14, 15, 0.01, 19.8, 0.04, -0.09, 0),
    "LAM": (0.94, 0.87, 7, 8, 0.01, 17.0, 0.03, -0.07, 0),
    "CAM": (0.82, 0.83, 0, 0, 0, 16.2, 0.02, -0.02, 0),
    "LCF": (1.27, 1.29, 3, 4, 0, 16.2, 0.08, -0.17, 0.07),
    "ST": (1.33, 1.40, 0, 0, 0, 15.2, 0.09, -0.20, 0.11),
}
SPREADS = np.array([0.27, 0.38, 4.2, 4.5, 0.069, 2.0, 0.033, 0.078, 0.04])  # Among those who hold one place.
SAY = np.array([1, 0.5, 0.5, 0.7, 1, 1, 0.5, 0.5, 0.5])  # Habits that repeat one another have less.
TAILS = 5  # Student's t with these degrees of freedom, so that one odd habit does not outvote the rest.

# How much it counts against a slot, in log-odds, that the provider calls the player each of these.
ROLES = ("defender", "midfielder", "forward")
ROLE_DOUBTS = {
    "LB": (0, 2, 5),
    "LCB": (0, 3, 8),
    "CB": (0, 2.5, 8),
    "LWB": (0, 1, 3),
    "CDM": (2.5, 0, 6),
    "LDM": (3, 0, 5),
    "LCM": (3.5, 0, 3),
    "LM": (2.5, 0, 0.7),
    "LW": (3.5, 0.5, 0),
    "LAM": (5, 0.3, 0),
    "CAM": (5, 0, 1),
    "LCF": (7, 2, 0),
    "ST": (7, 2.5, 0),
}
_MIRRORED = [place for place in PROFILES if place.startswith("L")]
PLACES = [*PROFILES, *(f"R{place[1:]}" for place in _MIRRORED)]
SLOT_OF_PLACE = [place.partition(":")[0] for place in PLACES]


def misfits(habits: NDArray[np.float64], roles: list[str | None]) -> NDArray[np.float64]:
    """How ill each player fits each of `PLACES`, as a negative log-likelihood. An unknown habit has no say."""
    mirror = np.array([-1 if habit in FLANKS else 1 for habit in HABITS])
    means = [*map(np.array, PROFILES.values()), *(mirror * PROFILES[place] for place in _MIRRORED)]
    by_habits = [
        np.nansum((TAILS + 1) / 2 * np.log1p(((habits - mean) / SPREADS) ** 2 / TAILS) * SAY, axis=1) for mean in means
    ]
    doubts = np.array([(*ROLE_DOUBTS[place.partition(":")[0]], 0) for place in (*PROFILES, *_MIRRORED)]).T
    return np.column_stack(by_habits) + doubts[[ROLES.index(role) if role in ROLES else -1 for role in roles]]
