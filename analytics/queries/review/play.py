"""One match's events and credits, on the story's clock."""

from dataclasses import dataclass

import polars as pl

from analytics.football.possessions import IS_PASS
from analytics.metrics.teams.sources import FEWEST_PASSES
from analytics.queries.actions import with_names
from analytics.queries.scope import of_match
from analytics.queries.story import Story, placed
from analytics.store.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Play:
    events: pl.DataFrame  # Rows of `game`, with names, their `turn`, `home` and `played`.
    credits: pl.DataFrame  # With names and `home`, and their event's `turn`, time and `attack_id`.
    has_clock: bool
    has_outcomes: bool
    is_whole: bool  # Both sides' passes were recorded, and not just the highlights.


def read_play(dataset: Dataset, told: Story) -> Play:
    match_id, where = told.match["match_id"], placed(told.match, told.periods)
    fixture = of_match(dataset, "fixtures", match_id).row(0, named=True)
    game = of_match(dataset, "game", match_id).filter(pl.col("period") <= told.periods["period"].max())
    events = with_names(dataset, game.with_row_index("turn")).with_columns(**where)
    when = events.select("event_id", "turn", "period", "seconds", "attack_id", "type", acting_home="home")
    credits = of_match(dataset, "credits", match_id).join(when, on="event_id").sort("turn")
    passes = [events.filter(IS_PASS, home=home).height for home in (True, False)]
    has_clock = fixture["has_clock"] is not False
    return Play(
        events,
        with_names(dataset, credits).with_columns(**where),
        has_clock,
        has_outcomes=fixture["has_outcomes"] is not False,
        is_whole=has_clock and min(passes) >= FEWEST_PASSES,
    )
