"""The matches and the players that tables of events name."""

import polars as pl

from analytics.football.schema import FIXTURES, PEOPLE, UNKNOWN_COMPETITION, UNKNOWN_SEASON, conform
from analytics.readers.table.identities import MATCH_FACTS, PLAYERS, SIDES

UNNAMED = "opponent"


def _names(about: pl.DataFrame, roles: tuple[str, ...]) -> dict[str, str]:
    """Each id's commonest spelling."""
    named = pl.concat(about.select(id=f"{role}_id", name=role) for role in roles).drop_nulls()
    return dict(named.group_by("id", "name").len().sort("len", "name").select("id", "name").iter_rows())


def fixtures_of(rows: pl.DataFrame, about: pl.DataFrame, backwards: pl.DataFrame) -> pl.DataFrame:
    """Without a word on the venue, the home team is the first in the table, or in SPADL the one that plays forwards."""
    names = {UNNAMED: UNNAMED.title()} | _names(about, SIDES)
    facts = (
        about.filter(pl.col("match_id").is_in(rows["match_id"].unique().implode()))
        .group_by("match_id")
        .agg(
            pl.col(*MATCH_FACTS).drop_nulls().first(),
            pl.col("spadl").any(),
            has_clock=~pl.col("clockless").any(),
            half_minutes=(pl.col("half").min() // 60).cast(pl.Int64),
            has_outcomes=pl.col("tells_goals").any(),
            hosts=pl.col("team_id").filter("at_home").drop_nulls().unique(),
            visitors=pl.col("team_id").filter(~pl.col("at_home")).drop_nulls().unique(),
            teams=pl.col("team_id")
            .sort_by("line")
            .append(pl.col("opponent_id"))
            .drop_nulls()
            .unique(maintain_order=True),
        )
    )
    away = set(backwards.select("match_id", "team_id").unique().iter_rows())
    fixtures = []
    for match in facts.sort("match_id").iter_rows(named=True):
        teams = sorted(match["teams"], key=lambda team: match["spadl"] and (match["match_id"], team) in away)
        given = [match["home_team_id"], match["away_team_id"]]
        if (
            not any(given)
            and max(len(match["hosts"]), len(match["visitors"])) == 1
            and match["hosts"] != match["visitors"]
        ):
            given = [next(iter(match[side]), None) for side in ("hosts", "visitors")]
        others = iter(team for team in (*teams, UNNAMED, "unknown") if team not in given)
        match["known_venue"] = any(given) or (match["spadl"] and any((match["match_id"], t) in away for t in teams))
        for venue, team_id in zip(("home", "away"), given, strict=True):
            team_id = team_id or next(others)
            match |= {f"{venue}_team_id": team_id, f"{venue}_team": names.get(team_id) or _named_by_id(team_id)}
        numbered = match["competition_id"] and f"Competition {match['competition_id']}"
        match["competition"] = match["competition"] or numbered or UNKNOWN_COMPETITION
        match["season_id"] = match["season_id"] or match["season"] or UNKNOWN_SEASON
        fixtures.append(match)
    return pl.DataFrame(fixtures, schema=FIXTURES, strict=False)


def _named_by_id(team_id: str) -> str:
    """A column of ids may hold names."""
    return f"Team {team_id}" if any(map(str.isdigit, team_id)) or team_id.islower() else team_id


def people_of(about: pl.DataFrame, rows: pl.DataFrame, lineups: pl.DataFrame) -> pl.DataFrame:
    names = _names(about, PLAYERS)
    facts = about.group_by("player_id").agg(pl.col("role", "birth_date").drop_nulls().first())
    receiving = rows.select(player_id=pl.col("recipient_id").filter(type="pass"))
    seen = pl.concat([rows.select("player_id"), receiving, lineups.select("player_id")]).drop_nulls().unique()
    name = pl.col("player_id").replace_strict(names, default=None, return_dtype=pl.String)
    name = name.str.replace(r"^\d+$", "No. $0")
    people = seen.join(facts, on="player_id", how="left").with_columns(player=name, full_name=name)
    return conform(people.sort("player_id"), PEOPLE)
