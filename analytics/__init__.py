"""Touchline's analytics: event data in, tables and figures out."""

from analytics.errors import TouchlineError, TouchlineWarning
from analytics.store.dataset import Dataset
from analytics.store.workspace import dataset_names
lazy from analytics.build.first_use import open_dataset
lazy from analytics.library.analysing import analyse
lazy from analytics.library.shots import expected_goals
lazy from analytics.queries.explaining import explain
lazy from analytics.queries.forecast import season_outlook
lazy from analytics.queries.measures import player_metrics
lazy from analytics.queries.player_likeness import similar_players

__all__ = [
    "Dataset",
    "TouchlineError",
    "TouchlineWarning",
    "analyse",
    "dataset_names",
    "expected_goals",
    "explain",
    "open_dataset",
    "player_metrics",
    "season_outlook",
    "similar_players",
]
