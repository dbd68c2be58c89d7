"""The columns about datasets, imports and links."""

from analytics.tables.metrics.metric import named

METRICS = named(file="File")
