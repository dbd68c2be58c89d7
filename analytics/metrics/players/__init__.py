"""The metrics of players, a file for each group."""
