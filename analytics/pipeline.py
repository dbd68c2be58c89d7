"""The build's steps, in order. Each is a function from tables to tables, whose parameters are named after them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    title: str
    function: str  # `module:name` under `analytics`. It is imported only if the step has work to do.
    needs: str
    makes: str


STEPS = (
    Step("Sequences and attacks", "football.possessions:mark_possessions", "events", "actions"),
    Step("Seasons", "football.calendar:calendar", "fixtures events", "calendar"),
    Step("Minutes and positions", "football.appearances:appearances", "events lineups people", "appearances"),
    Step(
        "Links",
        "linking.links:link",
        "people appearances fixtures outside_ratings outside_players outside_elo outside_odds corrections",
        "links link_doubts",
    ),
    Step("Ratings", "linking.facts:player_ratings", "links outside_ratings", "player_ratings"),
    Step("Shot context", "xg.chances:chances", "actions fixtures people", "chances"),
    Step("Expected goals", "xg.scoring:expected_goals", "chances", "shot_xg xg_factors xg_models"),
    Step(
        "Shooters",
        "xg.scoring:shots",
        "chances xg_factors xg_models people player_ratings",
        "shots explanations shooter_models",
    ),
    Step("Passes", "passing.plays:plays", "actions shot_xg", "plays"),
    Step("Pass value: PPV", "passing.ppv:ppv", "plays", "ppv"),
    Step("Pass table", "passing.methods:passes", "plays ppv", "passes"),
    Step("Matches", "tables.matches:matches", "calendar shots", "matches"),
    Step(
        "Market values, Elo and odds",
        "linking.facts:season_facts",
        "links appearances matches outside_players outside_values outside_elo outside_odds",
        "player_values team_elo match_odds",
    ),
    Step("Team styles", "styles.teams:team_styles", "plays calendar", "styles style_clusters"),
    Step(
        "Players and teams",
        "tables.seasons:season_tables",
        "matches appearances actions shots passes people player_ratings player_values",
        "player_matches player_teams players teams",
    ),
)
