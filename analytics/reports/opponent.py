"""The opponent report: form, chances and set pieces on one page, and the passing on the next."""

from analytics.charts.opponents import DIRECTIONS, ENDS, zone_cells
from analytics.charts.printed import pitches
from analytics.charts.printed.canvas import drawing
from analytics.charts.printed.opponents import context_bars
from analytics.errors import TouchlineError
from analytics.queries import opponents, routes, threats
from analytics.queries.opponents import Dossier, Spell
from analytics.reports.paper import Column, Report
from analytics.store.dataset import Dataset

MOST_LISTED = 8  # Matches. The totals count them all.
SET_PIECES_HEIGHT = 140


def report(dataset: Dataset, spell: Spell, method: str) -> bytes:
    found = opponents.dossier(dataset, spell)
    if not found:
        team = opponents.every_team(dataset)[spell.team_id]
        raise TouchlineError(f"{team} has no match dated before {spell.before} in dataset {dataset.name!r}.")
    seen = threats.threats(dataset, found, method)
    with drawing():
        sheets = Report(dataset, "Opponent report", found.team, found.details)
        page = sheets.page()
        page.top += 8
        for heading, text in opponents.summary(found).items():
            page.lead_in(heading, text)
        page.heading("Form" + f": the latest {MOST_LISTED}" * (found.form.height > MOST_LISTED))
        page.table(found.form.head(MOST_LISTED), opponents.FORM)
        kinds = opponents.contexts(found)
        with page.halves() as halves:
            for half, theirs in zip(halves, (True, False), strict=True):
                half.heading(f"How they {opponents.VERBS[theirs]}")
                if kinds.height:
                    half.chart(16 + 12 * kinds.height, context_bars, kinds, theirs)
                half.top += 4
                shots, colour = found.shots.filter(theirs=theirs), ENDS[theirs][1]
                half.chart(min(165, half.room - SET_PIECES_HEIGHT), pitches.shot_map, shots, colour, colour)
        page.note("The bars are xG over these matches: what an average player scores. A bigger dot is a better chance.")
        page.heading("Set pieces")
        page.table(threats.set_pieces(dataset, found, seen), threats.SET_PIECES)
        if seen.passes.is_empty():
            page.note("These matches have no passes to value.")
        else:
            _passing(sheets.page(), dataset, found, seen, method)
        return sheets.pdf()


def _passing(page: Column, dataset: Dataset, found: Dossier, seen: threats.Threats, method: str) -> None:
    page.heading("Passers to stop")
    page.table(seen.passers, threats.PASSERS)
    with page.halves() as halves:
        for half, theirs in zip(halves, (True, False), strict=True):
            half.heading(threats.ZONE_HEADINGS[theirs])
            half.chart(175, pitches.zone_map, zone_cells(seen.zones, theirs), DIRECTIONS[theirs])
    page.note(threats.zones_note(found))
    played, best = routes.routes(dataset, found), threats.their_best_passes(dataset, seen)
    with page.halves() as (left, right):
        left.heading("The best passes of the passers to stop")
        left.chart(205, pitches.passer_map, best)
        right.heading("Typical moves")
        if played:
            right.chart(205, pitches.typical_move_map, played.typical.to_dicts())
        else:
            right.note(routes.NONE)
    if played:
        page.table(played.typical, routes.COLUMNS)
        page.note(routes.ABOUT)
    page.method(dataset, method)
