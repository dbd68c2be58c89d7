"""Opta's dialects, which hold the same events under other names: F24, Stats Perform's MA3, JSON and WhoScored's."""

from analytics.readers.feeds.opta import f24, json_feed, stats_perform, whoscored
from analytics.readers.feeds.opta.events import GRID
from analytics.readers.feeds.reader import FeedReader

__all__ = ["GRID", "READERS"]

READERS = (
    FeedReader("opta", f24.KINDS | stats_perform.KINDS | json_feed.KINDS),
    FeedReader("whoscored", whoscored.KINDS),  # It has ids of its own for matches, teams and players.
)
