"""Our players and clubs linked to every outside source, and the doubts left for a user to review."""

import polars as pl

from analytics.linking.editions import one_row_each, wanted_editions
from analytics.linking.elo import elo_candidates
from analytics.linking.odds import odds_candidates
from analytics.linking.pairing import Candidate, Corrected, best_first, pair_off
from analytics.linking.players import our_players, player_candidates
from analytics.linking.seasons import match_sides

# A correction names a person by their `record`, since the id that users see changes when a namesake arrives.
CORRECTIONS = pl.Schema({"source": pl.String, "id": pl.String, "outside_id": pl.String})
LINKS = pl.Schema(
    {
        **dict.fromkeys(("source", "id", "name", "outside_id", "outside_name"), pl.String()),
        "score": pl.Float64(),
        "method": pl.String(),
    }
)
SCORE_DECIMALS = 3


def link(
    people: pl.DataFrame,
    appearances: pl.DataFrame,
    fixtures: pl.DataFrame,
    outside_ratings: pl.DataFrame,
    outside_players: pl.DataFrame,
    outside_elo: pl.DataFrame,
    outside_odds: pl.DataFrame,
    corrections: pl.DataFrame,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The `links` made, and in `link_doubts` the best unmade candidate for whoever a source leaves unlinked."""
    outcomes = [(LINKS.to_frame(), LINKS.to_frame())]
    if fixtures.is_empty():
        return outcomes[0]
    sides = match_sides(fixtures).with_columns(pl.col("team", "opponent").fill_null(""))
    if people.height and (outside_ratings.height or outside_players.height):
        players = our_players(people, appearances, sides)
        names = {player.id: player.name for player in players}
        usual = wanted_editions(fixtures).select(pl.col("wanted").drop_nulls().mode().max()).item()
        for source, outside in (("ratings", one_row_each(outside_ratings, usual)), ("values", outside_players)):
            if outside.height:
                outside_names = dict(outside.select("outside_id", "name").iter_rows())
                shown = pl.col("outside_id").replace(outside["record"], outside["outside_id"])
                corrected = _corrected(corrections.with_columns(shown), source)
                outcomes.append(_settle(source, player_candidates(players, outside), corrected, names, outside_names))
    teams = dict(sides.sort("date", "team").select("team_id", "team").iter_rows())
    names_in_odds = {}
    if outside_odds.height:
        clubs = {club: club for side in ("home_team", "away_team") for club in outside_odds[side]}
        candidates = odds_candidates(sides, outside_odds)
        outcomes.append(_settle("odds", candidates, _corrected(corrections, "odds"), teams, clubs))
        names_in_odds = dict(outcomes[-1][0].select("id", "outside_id").iter_rows())
    if outside_elo.height:
        corrected = _corrected(corrections, "elo")
        candidates = elo_candidates(sides, outside_elo, names_in_odds, corrected)
        outcomes.append(_settle("elo", candidates, corrected, teams, {club: club for club in outside_elo["club"]}))
    links, doubts = (pl.concat(parts).sort("source", "id") for parts in zip(*outcomes, strict=True))
    return links, doubts


def _corrected(corrections: pl.DataFrame, source: str) -> Corrected:
    return {row["id"]: row["outside_id"] for row in corrections.iter_rows(named=True) if row["source"] == source}


def _settle(
    source: str,
    candidates: list[Candidate],
    corrected: Corrected,
    names: dict[str, str | None],
    outside_names: dict[str, str],
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """One source's links and doubts."""
    made = pair_off(candidates, {our_id: choice for our_id, choice in corrected.items() if our_id in names})
    taken = {candidate.outside_id for candidate in made.values()}
    best = {c.id: c for c in reversed(best_first(candidates)) if c.outside_id not in taken and c.id not in corrected}

    def row(our_id: str, candidate: Candidate | None) -> tuple[str | float | None, ...]:
        if candidate is None:
            return source, our_id, names[our_id], None, None, None, "corrected" if our_id in corrected else None
        outside_id, score = candidate.outside_id, round(candidate.score, SCORE_DECIMALS)
        return source, our_id, names[our_id], outside_id, outside_names.get(outside_id), score, candidate.method

    links = [row(our_id, candidate) for our_id, candidate in made.items()]
    doubts = [row(our_id, best.get(our_id)) for our_id in names if our_id not in made]
    return pl.DataFrame(links, LINKS, orient="row"), pl.DataFrame(doubts, LINKS, orient="row")
