"""What is known of a match or a player, from the store and from a new file together. The file never takes away."""

from collections.abc import Iterator

import polars as pl

from analytics.build.comparing import Fixture
from analytics.football.schema import UNKNOWN_COMPETITION, UNKNOWN_SEASON

VENUES = ("home", "away")


def best_of(stored: Fixture, offered: Fixture) -> Fixture:
    """One match's fixture: the offered facts, and the stored ones wherever the offered are missing or assumed."""
    best = {name: stored[name] if value is None else value for name, value in offered.items()}
    if _is_stand_in(offered["competition"], UNKNOWN_COMPETITION, f"Competition {offered['competition_id']}"):
        best["competition"] = stored["competition"]
    if offered["season_id"] == UNKNOWN_SEASON:
        best["season_id"] = stored["season_id"]

    # A fixture from before these flags were stored is trusted.
    venues_from = stored if not offered["known_venue"] and stored["known_venue"] is not False else offered
    keep_score = not offered["official_score"] and stored["official_score"] is not False
    score_from = stored if keep_score or offered["home_goals"] is None else offered
    for venue in VENUES:
        team_id = venues_from[f"{venue}_team_id"]
        name = _of_team(offered, team_id, "team")
        best[f"{venue}_team_id"] = team_id
        best[f"{venue}_team"] = _of_team(stored, team_id, "team") if _is_stand_in(name, f"Team {team_id}") else name
        best[f"{venue}_goals"] = _of_team(score_from, team_id, "goals")
    return best | {"known_venue": venues_from["known_venue"], "official_score": score_from["official_score"]}


def _is_stand_in(name: object, *stand_ins: str) -> bool:
    return name is None or name in stand_ins


def _of_team(fixture: Fixture, team_id: str, fact: str) -> object:
    return fixture[f"{'home' if fixture['home_team_id'] == team_id else 'away'}_{fact}"]


def changed_facts(before: Fixture, after: Fixture) -> Iterator[str]:
    """What differs, as a user would see it."""
    shown = [
        {
            "score": f"{fixture['home_goals']}–{fixture['away_goals']}",
            "teams": f"{fixture['home_team']} v {fixture['away_team']}",
            **{name: fixture[name] or "unknown" for name in ("date", "competition", "season")},
        }
        for fixture in (before, after)
    ]
    yield from (f"{name} {was} → {shown[1][name]}" for name, was in shown[0].items() if was != shown[1][name])


def best_people(stored: pl.DataFrame, offered: pl.DataFrame, seen_less: pl.Series) -> pl.DataFrame:
    """A week's file may say less of a player than is already known.

    A role can be inferred from matches, so `seen_less` names the players of whom the store has seen more.
    """
    short_names = stored.filter(pl.col("player") != pl.col("full_name"))["player_id"]
    with_roles = stored.drop_nulls("role")["player_id"]
    player_id = pl.col("player_id")
    only_long_name = (pl.col("player") == pl.col("full_name")) & player_id.is_in(short_names.implode())
    weaker_role = player_id.is_in(seen_less.implode()) & player_id.is_in(with_roles.implode())
    offered = offered.with_columns(
        player=pl.when(only_long_name).then(None).otherwise("player"),
        role=pl.when(weaker_role).then(None).otherwise("role"),
    )
    return pl.concat([stored, offered]).group_by("player_id").agg(pl.all().drop_nulls().last()).sort("player_id")
