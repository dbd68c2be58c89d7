"""Touchline's analytics: event data in, tables and figures out."""

from analytics.errors import TouchlineError
from analytics.store.dataset import Dataset, open_dataset
from analytics.store.workspace import dataset_names

__all__ = ["Dataset", "TouchlineError", "dataset_names", "open_dataset"]
