"""Goalkeeping: who faced each shot, and how hard it was to save."""
