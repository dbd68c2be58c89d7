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
    Step("Minutes and positions", "football.appearances:appearances", "events lineups people", "appearances"),
    Step("Shot context", "xg.chances:chances", "actions fixtures people", "chances"),
    Step("Expected goals", "xg.scoring:expected_goals", "chances", "shot_xg xg_factors xg_models"),
    Step(
        "Shooters",
        "xg.scoring:shots",
        "chances xg_factors xg_models people",
        "shots explanations shooter_models",
    ),
    Step("Passes", "passing.plays:plays", "actions shot_xg", "plays"),
    Step("Pass value: PPV", "passing.ppv:ppv", "plays", "ppv"),
    Step("Pass table", "passing.methods:passes", "plays ppv", "passes"),
    Step("Matches", "tables.matches:matches", "fixtures events shots", "matches"),
    Step("Team styles", "styles.teams:team_styles", "plays matches", "styles style_clusters"),
    Step(
        "Players and teams",
        "tables.seasons:season_tables",
        "matches appearances actions shots passes people",
        "player_matches player_teams players teams",
    ),
)
