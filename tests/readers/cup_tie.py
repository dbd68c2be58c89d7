"""One cup tie with everything in it, for each provider's writer to tell in its own way.

Team 1 (players 101 to 113) is at home to team 2 (201 to 211). It ends 2–2 after extra time, and goes to penalties.
"""

from typing import NamedTuple

LEFT_WING, SPOT, OWN_SIX_YARDS, CENTRE = (88.5, 54.16), (94, 34), (5.5, 34), (52.5, 34)
LENGTHS = {1: 47 * 60, 2: 48 * 60, 3: 16 * 60, 4: 16 * 60}
START_MINUTE = {1: 0, 2: 45, 3: 90, 4: 105, 5: 120}
SQUADS = {1: range(101, 114), 2: range(201, 212)}
MINUTES = {"101": 127, "109": 62, "112": 15, "113": 50, "205": 67}


class Incident(NamedTuple):
    period: int
    seconds: int
    what: str
    player: int
    at: tuple[float, float] = CENTRE  # In metres, attacking towards x = 105.
    replacement: int | None = None

    @property
    def team(self):
        return self.player // 100

    @property
    def clock(self):
        """Minutes and seconds since the first kick-off."""
        return START_MINUTE[self.period] + self.seconds // 60, self.seconds % 60

    @property
    def on_fixed_pitch(self):
        """The place, where the home team starts towards x = 105 and the teams change ends."""
        forwards = (self.team == 1) == (self.period % 2 == 1)
        return self.at if forwards else (105 - self.at[0], 68 - self.at[1])


def starts(player):
    return player % 100 <= 11


def _incidents():
    first = [player for squad in SQUADS.values() for player in squad if starts(player)]
    last = [113, *(player for player in first if player not in (109, 205))]
    for period, length in LENGTHS.items():
        yield Incident(period, 0, "start", 110)
        yield from (Incident(period, 1 + n, "pass", p) for n, p in enumerate(first if period < 3 else last))
        for team in (100, 200):
            yield Incident(period, team, "pass", team + 2, LEFT_WING)
            yield from (Incident(period, team + later, "miss", team + 11, SPOT) for later in (10, 20))
        yield Incident(period, length, "end", 110)
    yield from (Incident(2, 2700 + n, "pass", player) for n, player in enumerate(last))
    yield Incident(1, 500, "novelty", 104)
    yield Incident(1, 600, "goal", 110, SPOT)
    yield Incident(2, 600, "own_goal", 103, OWN_SIX_YARDS)
    for seconds, off, on in ((900, 109, 112), (1800, 112, 113)):
        yield Incident(2, seconds, "substitution", off, replacement=on)
        yield Incident(2, seconds, "pass", on)
    yield Incident(2, 1200, "red_card", 205)
    yield Incident(3, 600, "goal", 110, SPOT)
    yield Incident(4, 600, "goal", 210, SPOT)
    yield Incident(5, 10, "goal", 110, SPOT)
    yield Incident(5, 50, "miss", 210, SPOT)


INCIDENTS = sorted(_incidents(), key=lambda incident: incident[:2])
