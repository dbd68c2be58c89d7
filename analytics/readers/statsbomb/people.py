"""Players' names and roles."""

import polars as pl

from analytics.football.appearances import PLAYER_MATCH
from analytics.football.schema import PEOPLE, conform
from analytics.readers.roles import ROLE_WORDS
from analytics.readers.statsbomb.records import Player

LISTED = {"player_id": pl.String, "listed": pl.String, "nickname": pl.String, "birth_date": pl.Date}


def match_roles(players: pl.DataFrame) -> pl.DataFrame:
    """Each player's role in each match: that of the first position taken up."""
    position = pl.col("position")
    role = pl.coalesce(pl.when(position.str.contains(words)).then(pl.lit(role)) for words, role in ROLE_WORDS.items())
    return players.select(*PLAYER_MATCH, role=role).drop_nulls().unique(PLAYER_MATCH, keep="first")


def convert_people(players: pl.DataFrame, squads: dict[int, Player], newly_listed: set[str]) -> pl.DataFrame:
    """Everyone in the events, and the `newly_listed`, with their commonest role, and by nickname if one is given."""
    listed = pl.DataFrame(
        [(str(p.player_id), p.player_name, p.player_nickname, p.birth_date, p.player_height) for p in squads.values()],
        schema={**LISTED, "height": pl.Float64},
        orient="row",
    )
    roles = match_roles(players).group_by("player_id").agg(pl.col("role").mode().min())
    people = (
        players.group_by("player_id")
        .agg(pl.col("name").drop_nulls().last())
        .with_columns(acts=True)
        .join(listed, on="player_id", how="full", coalesce=True)
        .filter(pl.col("acts") | pl.col("player_id").is_in(list(newly_listed)))
        .join(roles, on="player_id", how="left")
        .with_columns(
            # The open data doubles some apostrophes: N''Golo.
            pl.col("name", "listed", "nickname").str.replace_all("''", "'").str.strip_chars().replace("", None)
        )
        .with_columns(player=pl.coalesce("nickname", "name", "listed"), full_name=pl.coalesce("name", "listed"))
    )
    return conform(people, PEOPLE).sort("player_id")
