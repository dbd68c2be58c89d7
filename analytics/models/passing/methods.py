"""The ways of valuing a pass."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Method:
    label: str
    about: str


_ZONES = "What the zone that a completed pass reaches is worth, less the zone that it left. A {} zone is worth {}."
_SOON, _SHOT = "how often a goal follows within 15 seconds", "how often a shot from it goes in"
_MOVES = "What a completed pass adds to the mean xG that came of the 100 most similar moves, with moves compared {}."
METHODS = {
    "pva": Method(
        "PVA",
        "Pass value added, in goals: what a completed pass creates, by moving the ball to a more dangerous state of "
        "play. A pass that is lost or goes to a safer place creates 0. What lost passes cost is counted apart.",
    ),
    "ppv": Method(
        "PPV",
        "The mean xG that came of the moves behind the 100 most similar passes. Every pass in a move gets the "
        "move's whole expected outcome, so PPV ranks players but is not a count of goals.",
    ),
    "spv_dtw": Method("SPV, DTW", _MOVES.format("along their whole paths")),
    "spv_frechet": Method("SPV, Fréchet", _MOVES.format("where they lie furthest apart")),
    "zpv_15s": Method("ZPV, 15 s", _ZONES.format("5 × 4 m", _SOON)),
    "zpv_xg": Method("ZPV, xG", _ZONES.format("5 × 4 m", _SHOT)),
    "zpv_15s_fine": Method("ZPV, 15 s, 1 m", _ZONES.format("1 × 1 m", _SOON)),
    "zpv_xg_fine": Method("ZPV, xG, 1 m", _ZONES.format("1 × 1 m", _SHOT)),
}
DEFAULT_METHOD = "pva"
SEARCHED = ("ppv", "spv_dtw", "spv_frechet")
