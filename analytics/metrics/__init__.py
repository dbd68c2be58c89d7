"""Every measure of players and teams, defined once, and its totals over matches."""
