"""Every column's label, one-line explanation and format, for pages, charts and reports alike."""

from analytics.metrics.catalogue import PLAYER_COLUMNS, TEAM_COLUMNS
from analytics.metrics.labels import data, matches, opponents, players, scouting, squads, studies, teams

TOPICS = (scouting, data, matches, opponents, players, squads, studies, teams)
LABELS = {name: label for topic in TOPICS for name, label in topic.LABELS.items()}
# Where a team's metric and a player's share a name, the column is explained as the player's.
LABELS |= {name: metric.written for name, metric in (TEAM_COLUMNS | PLAYER_COLUMNS).items()}
