"""The ten positions, and the finer slots that players take in a formation."""

from typing import NamedTuple

POSITIONS = {
    "GK": "Goalkeeper",
    "LB": "Left-back",
    "CB": "Centre-back",
    "RB": "Right-back",
    "DM": "Defensive midfielder",
    "CM": "Central midfielder",
    "AM": "Attacking midfielder",
    "LW": "Left winger",
    "RW": "Right winger",
    "ST": "Striker",
}


class Slot(NamedTuple):
    name: str  # As StatsBomb spells it.
    position: str
    line: int  # 0 is the goal, 1 the back line and 5 the front line.
    lane: int  # From 2 on the left touchline to −2 on the right.


SLOTS = {
    "GK": Slot("Goalkeeper", "GK", 0, 0),
    "LB": Slot("Left Back", "LB", 1, 2),
    "LCB": Slot("Left Center Back", "CB", 1, 1),
    "CB": Slot("Center Back", "CB", 1, 0),
    "RCB": Slot("Right Center Back", "CB", 1, -1),
    "RB": Slot("Right Back", "RB", 1, -2),
    "LWB": Slot("Left Wing Back", "LB", 2, 2),
    "LDM": Slot("Left Defensive Midfield", "DM", 2, 1),
    "CDM": Slot("Center Defensive Midfield", "DM", 2, 0),
    "RDM": Slot("Right Defensive Midfield", "DM", 2, -1),
    "RWB": Slot("Right Wing Back", "RB", 2, -2),
    "LM": Slot("Left Midfield", "LW", 3, 2),
    "LCM": Slot("Left Center Midfield", "CM", 3, 1),
    "CM": Slot("Center Midfield", "CM", 3, 0),
    "RCM": Slot("Right Center Midfield", "CM", 3, -1),
    "RM": Slot("Right Midfield", "RW", 3, -2),
    "LW": Slot("Left Wing", "LW", 4, 2),
    "LAM": Slot("Left Attacking Midfield", "AM", 4, 1),
    "CAM": Slot("Center Attacking Midfield", "AM", 4, 0),
    "RAM": Slot("Right Attacking Midfield", "AM", 4, -1),
    "RW": Slot("Right Wing", "RW", 4, -2),
    "SS": Slot("Secondary Striker", "ST", 4, 0),
    "LCF": Slot("Left Center Forward", "ST", 5, 1),
    "ST": Slot("Center Forward", "ST", 5, 0),
    "RCF": Slot("Right Center Forward", "ST", 5, -1),
}
POSITION_OF_SLOT = {code: slot.position for code, slot in SLOTS.items()}
