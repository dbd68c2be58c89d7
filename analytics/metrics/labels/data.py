"""The columns about datasets, imports and links."""

from analytics.metrics.label import Label, named

LABELS = named(
    dataset="Dataset",
    provider="Provider",
    built="Built",
    file="File",
    status="Status",
    detail="What was found",
    detail_name="What",
    detail_source="In this dataset",
    name="Ours",
    about="Known by",
    outside_name="In the file",
    outside_about="Known there by",
    evidence="Evidence",
) | {"link_score": Label("Score", "How strong the evidence is, from 0 to 1. It is not a probability.", 2)}
