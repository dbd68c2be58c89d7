"""Every column's label, one-line explanation and format, for pages, charts and reports alike."""

from analytics.metrics.labels import data, matches, players, studies, teams

TOPICS = (data, matches, players, studies, teams)
LABELS = {name: label for topic in TOPICS for name, label in topic.LABELS.items()}
