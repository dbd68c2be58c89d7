"""Positions and formations: the provider's where it has them, and otherwise inferred for a whole side at once."""
