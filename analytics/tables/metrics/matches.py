"""The columns about matches and what happened in them."""

from analytics.tables.metrics.metric import Metric, named

METRICS = named(
    minute="Minute",
    clock="Clock",
    action="Action",
    result="Result",
    how="Context",
    struck_with="Body part",
    opponent="Opponent",
    date="Date",
) | {
    "chance": Metric("xG", "How often an average player scores this chance.", 1, percent=True),
    "own_chance": Metric("xG, this shooter", "How often a player of his quality scores it.", 1, percent=True),
    "provider_chance": Metric("xG, provider", "The provider's own xG. It is never an input to ours.", 1, percent=True),
}
