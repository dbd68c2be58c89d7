"""Opta's formations. It numbers a team's places from 1 to 11, and what each number means depends on the formation."""

from collections.abc import Mapping
from typing import NamedTuple

from analytics.readers.feeds.documents import Record
from analytics.readers.feeds.opta.codes import Qualifier
from analytics.readers.feeds.opta.meanings import Qualifiers


class Formation(NamedTuple):
    name: str
    slots: str  # Those of places 1 to 11.


FORMATIONS = {
    2: Formation("4-4-2", "GK RB LB RCM RCB LCB RM LCM LCF RCF LM"),
    3: Formation("4-1-2-1-2", "GK RB LB CDM RCB LCB RCM CAM LCF RCF LCM"),
    4: Formation("4-3-3", "GK RB LB CDM RCB LCB RCM LCM ST RW LW"),
    5: Formation("4-5-1", "GK RB LB RCM RCB LCB RM LCM ST CM LM"),
    6: Formation("4-4-1-1", "GK RB LB RCM RCB LCB RM LCM ST CAM LM"),
    7: Formation("4-1-4-1", "GK RB LB CDM RCB LCB RM RCM ST LCM LM"),
    8: Formation("4-2-3-1", "GK RB LB LDM RCB LCB RW RDM ST CAM LW"),
    9: Formation("4-3-2-1", "GK RB LB CM RCB LCB LCM RCM ST RAM LAM"),
    10: Formation("5-3-2", "GK RWB LWB LCB CB RCB RCM CM LCF RCF LCM"),
    11: Formation("5-4-1", "GK RWB LWB LCB CB RCB RM RCM ST LCM LM"),
    12: Formation("3-5-2", "GK RWB LWB LCB CB RCB RCM LCM LCF RCF CM"),
    13: Formation("3-4-3", "GK RWB LWB LCB CB RCB RCM LCM ST RW LW"),
    15: Formation("4-2-2-2", "GK RB LB RDM RCB LCB RAM LDM LCF RCF LAM"),
    16: Formation("3-5-1-1", "GK RWB LWB LCB CB RCB RCM LCM ST CAM CM"),
    17: Formation("3-4-2-1", "GK RWB LWB LCB CB RCB RCM LCM ST RAM LAM"),
    18: Formation("3-4-1-2", "GK RWB LWB LCB CB RCB RCM LCM CAM RCF LCF"),
    19: Formation("3-1-4-2", "GK RWB LWB CB RCB LCB RCM CDM RCF LCF LCM"),
    20: Formation("3-1-2-1-3", "GK RWB LWB LCB CB RCB CAM CDM ST RW LW"),
    21: Formation("4-1-3-2", "GK RB LB CDM RCB LCB RM CM RCF LCF LM"),
    22: Formation("4-2-4-0", "GK RB LB RCM RCB LCB RW LCM RCF LCF LW"),
    23: Formation("4-3-1-2", "GK RB LB CM RCB LCB RCM CAM RCF LCF LCM"),
    24: Formation("3-2-4-1", "GK RDM LDM LCB CB RCB RAM LAM ST RW LW"),
    25: Formation("3-3-3-1", "GK RDM LDM LCB CB RCB CAM CDM ST RW LW"),
}
BY_NUMBER = {str(number): formation for number, formation in FORMATIONS.items()}
BY_DIGITS = {formation.name.replace("-", ""): formation for formation in FORMATIONS.values()} | {"343d": FORMATIONS[20]}
PLACES = [str(place) for place in range(1, 12)]  # The bench is 0.


class LineUp(NamedTuple):
    formation: Formation | None  # None if it is not known here.
    places: Mapping[str, str]  # By player.

    @property
    def playing(self) -> list[str]:
        return [player for player, place in self.places.items() if place in PLACES]

    def rows(self) -> list[Record]:
        """A row of type `shape` for each player on the pitch."""
        if self.formation is None:
            return []
        slots = dict(zip(PLACES, self.formation.slots.split(), strict=True))
        shape = {"type": "shape", "formation": self.formation.name}
        return [shape | {"player_id": player, "slot": slots[self.places[player]]} for player in self.playing]


def line_up(qualifiers: Qualifiers) -> LineUp:
    """That of a team's set-up, or of a change of formation."""
    players, places = (
        (qualifiers.get(qualifier) or "").replace(",", " ").split()
        for qualifier in (Qualifier.INVOLVED_PLAYERS, Qualifier.TEAM_PLAYER_FORMATION)
    )
    formation = BY_NUMBER.get(qualifiers.get(Qualifier.TEAM_FORMATION) or "")
    return LineUp(formation, dict(zip(players, places, strict=False)))
