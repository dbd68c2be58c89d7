"""The build's steps, in order. Each is a function from tables to tables, whose parameters are named after them.

A parameter annotated as a `LazyFrame` gets one, so that a step can read just the columns that it needs.
"""

from dataclasses import dataclass
from enum import Enum, auto

from analytics.store.supplied import MATCH_TABLES


class Reach(Enum):
    """What a step looks at, which decides what it costs to add a few matches to a large dataset."""

    ALL = auto()  # A quick summary of everything. It always runs again.
    MATCH = auto()  # Each match alone. It runs in batches, and for added matches only.
    SEARCH = auto()  # Everything, but it answers only for the matches in `numbered`.
    FIT = auto()  # Everything, slowly. Added matches make do with the stored result until a full build.


@dataclass(frozen=True)
class Step:
    title: str
    reach: Reach
    function: str  # `module:name` under `analytics`. It is imported only if the step has work to do.
    needs: str
    makes: str


ALL, MATCH, SEARCH, FIT = Reach
STEPS = (
    Step("Match numbers", ALL, "football.calendar:numbered", "fixtures", "numbered"),
    Step("Sequences and attacks", MATCH, "football.possessions:numbered_possessions", "events numbered", "actions"),
    Step("Seasons", ALL, "football.calendar:calendar", "fixtures events", "calendar"),
    Step("Minutes and positions", ALL, "football.appearances:appearances", "events lineups people", "appearances"),
    Step(
        "Links",
        ALL,
        "linking.links:link",
        "people appearances fixtures outside_ratings outside_players outside_elo outside_odds corrections",
        "links link_doubts",
    ),
    Step(
        "Ratings", ALL, "linking.facts:player_ratings", "links outside_ratings appearances fixtures", "player_ratings"
    ),
    Step("Shot context", MATCH, "xg.chances:chances", "actions fixtures people", "chances"),
    Step("Learning expected goals", FIT, "xg.training:xg_models", "chances", "xg_models"),
    Step("Expected goals", MATCH, "xg.scoring:expected_goals", "chances xg_models", "shot_xg xg_factors"),
    Step(
        "Rating shooters",
        FIT,
        "xg.shooter_training:shooter_models",
        "chances xg_models people player_ratings",
        "shooter_models",
    ),
    Step(
        "Shots and explanations",
        MATCH,
        "xg.scoring:shots",
        "chances xg_factors shooter_models people player_ratings actions",
        "shots explanations",
    ),
    Step("Passes", MATCH, "passing.plays:plays", "actions shot_xg", "plays"),
    Step("Zone values", FIT, "passing.zpv:zones", "plays actions", "zones"),
    Step("Learning PVA", FIT, "passing.pva:pva_models", "plays", "pva_models"),
    Step("Opponents' strength", ALL, "passing.pva:opposition", "calendar shot_xg", "opposition"),
    Step("Searching for similar passes", SEARCH, "passing.searched:searched", "plays numbered", "searched"),
    Step("Pass values", MATCH, "passing.values:passes", "plays searched zones pva_models opposition", "passes"),
    Step("Matches", ALL, "tables.matches:matches", "calendar shots", "matches"),
    Step(
        "Market values, Elo and odds",
        ALL,
        "linking.facts:season_facts",
        "links appearances matches outside_players outside_values outside_elo outside_odds",
        "player_values team_elo match_odds",
    ),
    Step("Team styles", FIT, "styles.teams:team_styles", "plays calendar", "styles style_clusters"),
    Step(
        "Players and teams",
        ALL,
        "tables.seasons:season_tables",
        "matches appearances actions shots passes people player_ratings player_values",
        "player_matches player_teams players teams excellent_from",
    ),
)
BY_MATCH = {*MATCH_TABLES, "numbered", *(t for s in STEPS if s.reach in (MATCH, SEARCH) for t in s.makes.split())}
