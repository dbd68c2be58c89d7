"""The build's steps, in order. Each is a function from tables to tables, whose parameters are named after them.

A parameter annotated as a `LazyFrame` gets one, so that a step can read just the columns that it needs.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import polars as pl

from analytics.build import schedule
from analytics.football import calendar, possessions
from analytics.linking import facts, links
from analytics.metrics import catalogue, matches, seasons, sums
from analytics.metrics.players import pass_value
from analytics.metrics.ratings import components
from analytics.models.forecast import performances
from analytics.models.keeping import attempts, post_shot
from analytics.models.likeness import footprints, space
from analytics.models.passing import completion, neighbour_values, plays, values, zpv
from analytics.models.positions import habits, placing
from analytics.models.styles import teams, whole_game
from analytics.models.value import ledger, touches, worth
from analytics.models.xg import chances, scoring, shooter_training, training
from analytics.store.supplied import MATCH_TABLES


class Reach(Enum):
    """What a step looks at, which decides what it costs to add a few matches to a large dataset."""

    ALL = auto()  # A quick summary of everything. It always runs again.
    MATCH = auto()  # Each match alone. It runs in batches, and for added matches only.
    SEARCH = auto()  # Everything, but it answers only for the matches in `match_order`.
    FIT = auto()  # Everything, slowly. Added matches make do with the stored result until a full build.


@dataclass(frozen=True)
class Step:
    title: str
    reach: Reach
    function: Callable[..., pl.DataFrame | tuple[pl.DataFrame, ...]]
    makes: list[str]  # The tables that the function returns, in order.

    @cached_property
    def needs(self) -> list[str]:
        return list(inspect.signature(self.function).parameters)

    def reads_lazily(self, table: str) -> bool:
        return "LazyFrame" in str(self.function.__annotations__[table])


ALL, MATCH, SEARCH, FIT = Reach
STEPS = (
    Step("Match numbers", ALL, calendar.match_order, ["match_order"]),
    Step("Sequences and attacks", MATCH, possessions.actions_and_game, ["actions", "game"]),
    Step("Seasons", ALL, calendar.calendar, ["calendar"]),
    Step("Where each player acts", MATCH, habits.player_habits, ["player_habits"]),
    Step("Minutes and positions", ALL, placing.appearances, ["appearances", "formations"]),
    Step("Links", ALL, links.link, ["links", "link_doubts"]),
    Step("Ratings", ALL, facts.player_ratings, ["player_ratings"]),
    Step("Shot context", MATCH, chances.chances, ["chances"]),
    Step("Learning expected goals", FIT, training.xg_models, ["xg_models"]),
    Step("Expected goals", MATCH, scoring.expected_goals, ["shot_xg", "xg_factors"]),
    Step("Rating shooters", FIT, shooter_training.shooter_models, ["shooter_models"]),
    Step("Shots and explanations", MATCH, scoring.shots, ["valued_shots", "explanations"]),
    Step("Where shots went", MATCH, attempts.attempts, ["attempts"]),
    Step("Learning post-shot xG", FIT, post_shot.post_shot_models, ["post_shot_models"]),
    Step("Post-shot xG", MATCH, post_shot.shots, ["shots"]),
    Step("Touches", MATCH, touches.touches, ["touches"]),
    Step("Learning what play is worth", FIT, worth.worth_models, ["worth_models"]),
    Step("The ledger", MATCH, ledger.credits, ["credits", "pass_worth"]),
    Step("Passes", MATCH, plays.plays, ["plays"]),
    Step("Zone values", FIT, zpv.zones, ["zones"]),
    Step("Searching for similar passes", SEARCH, neighbour_values.neighbour_values, ["neighbour_values"]),
    Step("Pass values", MATCH, values.passes, ["passes"]),
    Step("Matches", ALL, matches.matches, ["matches"]),
    Step("Market values, Elo and odds", ALL, facts.season_facts, ["player_values", "team_elo", "match_odds"]),
    Step("Team styles", FIT, teams.team_styles, ["styles", "style_clusters"]),
    Step("Players' footprints", MATCH, footprints.footprints, ["footprints"]),
    Step("Learning likeness", FIT, space.likeness_spaces, ["likeness_spaces"]),
    Step("Excellent passes", FIT, pass_value.excellent_from, ["excellent_from"]),
    Step("Expected completion", FIT, completion.completion_rates, ["completion_rates"]),
    Step("Adding up each match", MATCH, sums.match_sums, ["player_sums", "team_sums"]),
    Step("Adding up the ledger", MATCH, components.player_credits, ["player_credits"]),
    Step("Players by match", ALL, seasons.player_matches, ["player_matches"]),
    Step("Teams by match", ALL, seasons.team_matches, ["team_matches", "team_states"]),
    Step("Players and teams", ALL, seasons.season_tables, ["player_teams", "players", "teams"]),
    Step("Styles with and without the ball", FIT, whole_game.game_styles, ["game_styles"]),
    Step("Performances", MATCH, performances.performances, ["performances"]),
    Step("Matches to come", ALL, schedule.schedule, ["schedule"]),
    Step("The list of metrics", ALL, catalogue.metric_table, ["metrics"]),
)
# The tables whose every row belongs to one match, and so can be narrowed to a batch of matches.
BY_MATCH = {*MATCH_TABLES, "match_order"}.union(*(step.makes for step in STEPS if step.reach in (MATCH, SEARCH)))
