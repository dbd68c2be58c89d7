"""A match reviewed beyond its chances: who was on top, the moments that mattered, and who made them."""

from dataclasses import dataclass

import polars as pl

from analytics.queries.review import changes, moments, momentum, players, team_sheets, totals
from analytics.queries.review.play import read_play
from analytics.queries.story import SIDES, Story, story
from analytics.store.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Review:
    """A table is empty where the data cannot give it."""

    told: Story
    has_clock: bool
    momentum: pl.DataFrame
    moments: pl.DataFrame
    changes: pl.DataFrame
    players: pl.DataFrame
    credits: pl.DataFrame
    sheets: tuple[team_sheets.TeamSheet, ...]  # Home, then away.
    totals: pl.DataFrame


def review(dataset: Dataset, match_id: str, method: str) -> Review:
    told = story(dataset, match_id, method)
    play = read_play(dataset, told)
    rated = players.values(dataset, play)
    swaps = team_sheets.substitutions(dataset, told)
    return Review(
        told,
        play.has_clock,
        momentum.by_minute(told, play),
        moments.that_mattered(told, play),
        changes.before_and_after(told, play, swaps),
        rated,
        players.credited_actions(play),
        tuple(team_sheets.team_sheet(dataset, told, play, swaps, rated, side) for side in SIDES),
        totals.side_by_side(dataset, told),
    )
