"""Our team against theirs: where one side's strengths meet the other's weaknesses, and the forecast."""

from dataclasses import dataclass, replace

import polars as pl

from analytics.football.calendar import SEASON
from analytics.metrics.catalogue import TEAM_COLUMNS
from analytics.queries.forecast import match_forecast
from analytics.queries.opponents import Spell, dossier, fixtures
from analytics.queries.scouting.profile import FEWEST_MATCHES, Profile, profile
from analytics.store.dataset import Dataset

AN_EDGE, EACH_AT_LEAST = 2.0, 0.5  # Standard errors above the usual: of both sides together, and of each.
# A way to hurt a team: the metric of who does it, and of who suffers it.
WAYS = {
    "Chances on the break": ("transition_xg_per_match", "transition_xg_against_per_match"),
    "Fast breaks": ("fast_breaks_per_match", "fast_breaks_against_per_match"),
    "Winning it high": ("high_turnovers_per_match", "own_third_losses_per_match"),
    "Passes into the box": ("box_entries_per_match", "box_entries_against_per_match"),
    "Crosses": ("team_crosses_per_match", "crosses_allowed_per_match"),
    "Set pieces": ("set_piece_xg_per_match", "set_piece_xg_against_per_match"),
    "First contact at set pieces": ("first_contact", "first_contact_against"),
}
COLUMNS = ["way", "attackers_make", "defenders_allow", "edge"]
ABOUT = (
    "Each side's figure over its last matches, with the usual one in brackets. An edge is where the attackers make "
    "more than usual, the defenders allow more than usual, and the two together are beyond chance."
)
NO_FORECAST = "There is no forecast: it takes three dated matches of each side in one competition."


@dataclass(frozen=True)
class Fixture:
    """Our team, and whether it is at home."""

    team_id: str
    at_home: bool = True


@dataclass(frozen=True, eq=False)
class Meeting:
    us: str
    ours: pl.DataFrame  # The `COLUMNS` of our attack against their defence, the best way first.
    theirs: pl.DataFrame
    forecast: str

    @property
    def said(self) -> dict[str, str]:
        return {
            "Forecast:": self.forecast,
            "Our way in:": _edges(self.ours, "we make", "they allow"),
            "Their way in:": _edges(self.theirs, "they make", "we allow"),
        }


def meeting(dataset: Dataset, spell: Spell, fixture: Fixture) -> Meeting | None:
    """Both teams over as many last matches. None if either has not played by then."""
    them, us = dossier(dataset, spell), dossier(dataset, replace(spell, team_id=fixture.team_id))
    if not them or not us:
        return None
    theirs, ours = profile(dataset, them), profile(dataset, us)
    forecast = _forecast(dataset, spell, fixture, them.match_ids, us.team)
    return Meeting(us.team, _ways(ours, theirs), _ways(theirs, ours), forecast)


def _ways(attack: Profile, defence: Profile) -> pl.DataFrame:
    rows = []
    enough = min(attack.own.height, defence.own.height) >= FEWEST_MATCHES
    for way, (doing, suffering) in WAYS.items():
        if doing in attack.standings and suffering in defence.standings:
            pair = attack.standings[doing], defence.standings[suffering]
            written = [f"{TEAM_COLUMNS[s.name].text(s.value)} ({TEAM_COLUMNS[s.name].text(s.usual)})" for s in pair]
            surprises = [standing.surprise for standing in pair]
            is_edge = enough and min(surprises) >= EACH_AT_LEAST and sum(surprises) >= AN_EDGE
            unit = TEAM_COLUMNS[doing]
            per = "xG a match" if unit.unit == "goals" else "" if unit.percent else "a match"
            rows.append((f"{way}, {per}" if per else way, *written, "Yes" if is_edge else "", sum(surprises)))
    table = pl.DataFrame(rows, dict.fromkeys(COLUMNS, pl.String) | {"surprise": pl.Float64}, orient="row")
    return table.sort("edge", "surprise", descending=True)


def _edges(ways: pl.DataFrame, makes: str, allows: str) -> str:
    def said(rows: pl.DataFrame) -> str:
        figures = rows.select(COLUMNS[:3]).rows()
        return " ".join(f"{way}: {makes} {made}, and {allows} {allowed}." for way, made, allowed in figures)

    if clear := said(ways.filter(edge="Yes").head(2)):
        return clear
    nearest = said(ways.filter(pl.col("surprise") > 0).head(1))
    return f"No edge is clear. The nearest is this. {nearest}" if nearest else "No edge is clear."


def _forecast(dataset: Dataset, spell: Spell, fixture: Fixture, match_ids: tuple[str, ...], us: str) -> str:
    """In the competition of their latest match in which we play too."""
    sides = fixtures(dataset)
    shared = sides.filter(pl.col("match_id").is_in(match_ids)).join(
        sides.filter(team_id=fixture.team_id), on=SEASON, how="semi", maintain_order="left"
    )
    if shared.is_empty():
        return NO_FORECAST
    ours, theirs = ("home", "away") if fixture.at_home else ("away", "home")
    teams = {f"{ours}_id": fixture.team_id, f"{theirs}_id": spell.team_id}
    competition, season = shared.select(SEASON).row(-1)
    chances = match_forecast(dataset, competition, season, teams["home_id"], teams["away_id"], spell.before)
    if not chances:
        return NO_FORECAST
    return (
        f"{us} {'at home' if fixture.at_home else 'away'}: win {chances[ours]:.0%}, draw {chances['draw']:.0%}, "
        f"lose {chances[theirs]:.0%}. On average we score {chances[f'{ours}_goals']:.1f} "
        f"and concede {chances[f'{theirs}_goals']:.1f}."
    )
