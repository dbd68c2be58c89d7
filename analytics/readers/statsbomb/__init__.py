"""StatsBomb's JSON, as in its open data and its API."""
