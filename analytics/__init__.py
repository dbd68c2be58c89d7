"""Touchline's analytics: event data in, tables and figures out."""

from analytics.errors import TouchlineError
from analytics.store.dataset import Dataset
from analytics.store.workspace import dataset_names
lazy from analytics.build.first_use import open_dataset
lazy from analytics.queries.measures import player_metrics

__all__ = ["Dataset", "TouchlineError", "dataset_names", "open_dataset", "player_metrics"]
