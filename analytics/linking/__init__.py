"""Outside tables (ratings, market values, Elo, odds), matched to our players and clubs."""
