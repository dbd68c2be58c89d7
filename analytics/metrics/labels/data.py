"""The columns about datasets, imports and links."""

from analytics.metrics.labels.metric import Metric, named

METRICS = named(
    dataset="Dataset",
    provider="Provider",
    built="Built",
    file="File",
    status="Status",
    detail="What was found",
    name="Ours",
    about="Known by",
    outside_name="In the file",
    outside_about="Known there by",
    evidence="Evidence",
) | {"link_score": Metric("Score", "How strong the evidence is, from 0 to 1. It is not a probability.", 2)}
