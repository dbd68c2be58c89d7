"""The game itself: the pitch, the common tables, minutes, possessions and shot context."""
