"""Providers' feeds that a library has flattened into a table. They are restored, and read as the feed itself."""
