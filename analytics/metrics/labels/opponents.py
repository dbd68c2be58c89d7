"""The columns of an opponent's dossier."""

from analytics.metrics.label import Label, named

LABELS = named(
    state="When",
    starts="Starts",
    delivery="Delivery",
    taken="Taken",
    met_first="First contact",
    way="Way to attack",
    attackers_make="Attackers make",
    defenders_allow="Defenders allow",
    edge="Edge",
) | {
    "start_chance": Label(
        "To start", "How often a player with such recent minutes starts the next match.", percent=True
    ),
    "recent_value": Label(
        "Value",
        "What the player's actions added in these matches, in goals. It is a total, and not a rating.",
        1,
        signed=True,
    ),
    "aimed": Label("Aimed", "The side of the goal, as the taker sees it."),
    "swung": Label("Swing", "Towards the goal or away from it."),
    "landed": Label("Landed", "Near and far are seen from the taker's side."),
    "likely_named": Label("Likely XI", "How many of the eleven starters the likely XI named.", 2),
    "same_named": Label("Same as last time", "How many of them also started the match before.", 2),
}
