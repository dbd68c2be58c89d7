"""The tables that hold what users supplied. Every other table can be built again from them."""

# Each has the same matches in its first file, its second, and so on.
MATCH_TABLES = ("fixtures", "events", "lineups", "shapes")
OUTSIDE_PREFIX = "outside_"
SIDE_TABLES = ("people", "imports", "kept_lists", "corrections", "position_corrections")


def is_supplied(table: str) -> bool:
    return table in (*MATCH_TABLES, *SIDE_TABLES) or table.startswith(OUTSIDE_PREFIX)
