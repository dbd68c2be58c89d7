"""The columns that go with any player metric, and with roles."""

from dataclasses import replace

from analytics.metrics.catalogue import PLAYER_COLUMNS
from analytics.metrics.label import Label

LABELS = {
    "height": Label("Height", "In centimetres."),
    "amount": Label("Adds", "What this action adds to the number.", 3),
    "role_name": Label("Role"),
    "role_score": Label("Score", "A weighted mean of percentiles among the regulars in the role's positions."),
    "role_percentile": Label("Percentile", "Among the regulars in the role's positions. 100 is best."),
    "weight": Label("Weight", "Below 0, the role asks for the opposite."),
    "role_points": Label("Points", "What this metric adds to the score.", 1),
    "most_points": Label("Out of", "What it would add at best.", 1),
}
_PERCENTILE = Label("Percentile", "The share of regular players in the position who are worse, or for a style lower.")
LABELS |= {f"{name}_percentile": _PERCENTILE for name in PLAYER_COLUMNS}
LABELS |= {
    f"{name}_{end}": replace(metric.written, label=label, about=f"The {end} end of the 90% range of {metric.label}.")
    for name, metric in PLAYER_COLUMNS.items()
    for end, label in (("low", "From"), ("high", "To"))
}
