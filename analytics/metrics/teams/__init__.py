"""The metrics of teams, a file for each group."""
