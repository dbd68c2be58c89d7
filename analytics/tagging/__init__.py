"""Matches tagged on the Tag page: their details, their event table, and their shots' xG before they are imported."""
