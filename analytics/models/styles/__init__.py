"""Which teams play alike."""
