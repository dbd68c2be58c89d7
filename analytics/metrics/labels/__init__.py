"""Every column's label, one-line explanation and format, for pages, charts and reports alike."""

from analytics.metrics.labels import data, matches, players, studies, teams

TOPICS = (data, matches, players, studies, teams)
METRICS = {name: metric for topic in TOPICS for name, metric in topic.METRICS.items()}
