"""PDF reports. Importing this loads nothing heavy: each report brings matplotlib when it is drawn."""

from datetime import date
from pathlib import Path

from analytics.errors import TouchlineError
from analytics.store.dataset import Dataset
lazy from analytics.models.passing.methods import DEFAULT_METHOD
lazy from analytics.queries.opponents import LAST, Spell
lazy from analytics.queries.player import scopes_of
lazy from analytics.queries.scope import Scope
lazy from analytics.queries.scouting.meeting import Fixture
lazy from analytics.queries.squad import league_of
lazy from analytics.reports import match, opponent, player, squad
lazy from analytics.reports.subjects import identify
lazy from analytics.store.draft import write_atomically


def match_pdf(dataset: Dataset, match_id: str, method: str) -> bytes:
    return match.report(dataset, match_id, method)


def team_pdf(dataset: Dataset, spell: Spell, method: str, fixture: Fixture | None = None) -> bytes:
    return opponent.report(dataset, spell, method, fixture)


def player_pdf(dataset: Dataset, player_id: str, scope: Scope, method: str, open_play: bool = False) -> bytes:
    return player.report(dataset, player_id, scope, method, open_play)


def squad_pdf(dataset: Dataset, league: Scope, team_id: str, before: date | None = None) -> bytes:
    return squad.report(dataset, league, team_id, before)


def write_report(
    dataset: Dataset,
    kind: str,
    subject: str,
    output: Path,
    last: int | None = None,
    before: date | None = None,
    us: str | None = None,
    away: bool = False,
) -> None:
    """`subject` is an id, or words of a name that fit only one match, team or player. So is `us`, its opponent."""
    if output.suffix.lower() != ".pdf":
        raise TouchlineError(f"{output}: the name must end in .pdf.")
    if last is not None and last < 1:
        raise TouchlineError(f"A report needs at least the last 1 match, not {last}.")
    found = identify(dataset, "team" if kind == "squad" else kind, subject)
    if kind == "team":
        fixture = Fixture(identify(dataset, "team", us), at_home=not away) if us else None
        if fixture and fixture.team_id == found:
            raise TouchlineError("Our team and the opponent are the same. Give another as --us.")
        content = team_pdf(dataset, Spell(found, last or LAST, before), DEFAULT_METHOD, fixture)
    elif kind == "squad":
        content = squad_pdf(dataset, league_of(dataset, found, before=before), found, before)
    elif kind == "player":
        content = player_pdf(dataset, found, scopes_of(dataset, found)[0], DEFAULT_METHOD)
    else:
        content = match_pdf(dataset, found, DEFAULT_METHOD)
    write_atomically(output, content)
