"""What pages, exports and reports ask of a dataset, by match, player and team."""
