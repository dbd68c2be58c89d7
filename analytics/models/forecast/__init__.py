"""Looking ahead: how strong each team is on a given day, its next results, and where it will finish."""
