"""The studies that judge the models."""
