"""Measurements of speed and memory. They print figures and never fail on them."""
