"""Touchline's analytics: event data in, tables and figures out."""

from analytics.errors import TouchlineError
from analytics.store.dataset import Dataset
from analytics.store.workspace import dataset_names
lazy from analytics.build.first_use import open_dataset

__all__ = ["Dataset", "TouchlineError", "dataset_names", "open_dataset"]
