"""The opponent report: who they are, with the ball, without it, and at set pieces, a page each."""

from analytics.charts import scouting as groups
from analytics.charts.opponents import DIRECTIONS, ENDS, zone_cells
from analytics.charts.printed import pitches, scouting
from analytics.charts.printed.canvas import drawing
from analytics.charts.printed.lineups import lineup
from analytics.charts.printed.opponents import context_bars
from analytics.errors import TouchlineError
from analytics.queries import opponents, routes, threats
from analytics.queries.opponents import Dossier, Spell
from analytics.queries.scouting import eleven, meeting, phases, profile, traits
from analytics.reports.paper import ROW, Column, Report
from analytics.store.dataset import Dataset

NEXT_IN_LINE = 6  # Players.
MOST_LISTED = 6  # Matches. The totals count them all.
STRIP = 12.5  # Points for each metric.
LINE_UP, SMALLEST_LINE_UP = 300, 215  # Points.
CHANCES, DELIVERIES, SET_PIECE_SHOTS = 350, 620, 135  # The most points that each part takes.


def report(dataset: Dataset, spell: Spell, method: str, fixture: meeting.Fixture | None = None) -> bytes:
    found = opponents.dossier(dataset, spell)
    if not found:
        team = opponents.every_team(dataset)[spell.team_id]
        raise TouchlineError(f"{team} has no match dated before {spell.before} in dataset {dataset.name!r}.")
    passing = threats.threats(dataset, found, method)
    numbers, played = profile.profile(dataset, found), phases.phases(dataset, found)
    with drawing():
        sheets = Report(dataset, "Opponent report", found.team, found.details)
        page = sheets.page()
        _who_they_are(page, dataset, found, numbers, meeting.meeting(dataset, spell, fixture) if fixture else None)
        if passing.passes.height:
            page = sheets.page()
            _building(page, dataset, found, numbers, played)
            _passing(page, dataset, found, passing, method)
        if played.attacks.height or page.room < CHANCES:
            page = sheets.page()
        _chances(page, found)
        if played.attacks.height:
            _without_the_ball(page, dataset, numbers, played)
        if played.attacks.height or page.room < (DELIVERIES if played.deliveries.height else SET_PIECE_SHOTS):
            page = sheets.page()
        _set_pieces(page, dataset, found, numbers, played, passing)
        if passing.passes.is_empty():
            page.note("These matches have no passes to value.")
        return sheets.pdf()


def _say(page: Column, said: dict[str, str]) -> None:
    for heading, text in said.items():
        page.lead_in(heading, text)


def _strips(page: Column, numbers: profile.Profile, phase: str, heading: str) -> None:
    if standings := numbers.of(phase):
        page.heading(heading)
        page.chart(STRIP * len(standings), scouting.strips, standings)


def _who_they_are(
    page: Column, dataset: Dataset, found: Dossier, numbers: profile.Profile, met: meeting.Meeting | None
) -> None:
    page.heading("What sets them apart")
    findings = traits.findings(numbers)
    for headline, evidence in findings.items():
        page.lead_in(headline, evidence, margin=165)
    if not findings:
        page.paragraph(traits.why_none(numbers))
    if met:
        page.heading(f"Against {met.us}")
        _say(page, met.said)
        page.note("The figures in brackets are the other teams'.")
    form, side = found.form.head(MOST_LISTED), eleven.eleven(dataset, found)
    said = (side.said if side else {}) | eleven.keeper_and_takers(dataset, found)
    page.heading("Likely XI" if side else "Players")
    if side:
        room = page.room - ROW * form.height - 85
        with page.halves(0.4) as (left, right):
            if side.drawn.height:
                left.chart(max(SMALLEST_LINE_UP, min(LINE_UP, room)), lineup, side.drawn)
            else:
                left.table(side.players.filter("likely"), eleven.COLUMNS[:3])
            _say(right, said)
            rows = max(0, int((room - (right.top - page.top) - 45) // ROW))
            if (others := side.players.filter(likely=False).head(min(rows, NEXT_IN_LINE))).height:
                right.heading("Next in line")
                right.table(others, eleven.COLUMNS[:5])
        page.note(f"{eleven.ABOUT} A percentage marks a place in doubt. Value is in goals.")
    else:
        _say(page, said)
        page.note(eleven.NO_LINE_UPS)
    fitting = max(1, int((page.room - 65) // ROW))
    page.heading(
        "Form" + (f": the latest {min(fitting, form.height)}" if found.form.height > min(fitting, form.height) else "")
    )
    page.paragraph(opponents.record(found))
    page.table(form.head(fitting), opponents.FORM)


def _building(page: Column, dataset: Dataset, found: Dossier, numbers: profile.Profile, played: phases.Phases) -> None:
    with page.halves() as (left, right):
        _strips(left, numbers, "building", "How they build")
        if standings := numbers.of("building"):
            left.note(groups.strips_note(numbers.baseline, standings))
        if played.goal_kicks.height:
            right.heading("Where their goal kicks land")
            right.chart(140, scouting.dot_map, groups.goal_kick_groups(played.goal_kicks))
            right.note(phases.goal_kick_words(played))
    if (builders := phases.builders(dataset, found, 3)).height:
        page.heading("Through whom")
        page.table(builders, phases.BUILDERS)


def _passing(page: Column, dataset: Dataset, found: Dossier, seen: threats.Threats, method: str) -> None:
    page.heading("Passers to stop")
    page.table(seen.passers, threats.PASSERS)
    with page.halves() as halves:
        for half, theirs in zip(halves, (True, False), strict=True):
            half.heading(threats.ZONE_HEADINGS[theirs])
            half.chart(130, pitches.zone_map, zone_cells(seen.zones, theirs), DIRECTIONS[theirs])
    page.note(threats.zones_note(found))
    played, height = routes.routes(dataset, found), min(190, page.room - 50)
    with page.halves() as (left, right):
        left.heading("The best passes of the passers to stop")
        left.chart(height, pitches.passer_map, threats.their_best_passes(dataset, seen))
        right.heading("Typical moves into the final third")
        if played:
            right.chart(height, pitches.typical_move_map, played.typical.to_dicts())
        else:
            right.note(routes.NONE)
    page.method(dataset, method)


def _chances(page: Column, found: Dossier) -> None:
    page.heading("Chances")
    _say(page, opponents.summary(found))
    kinds = opponents.contexts(found).head(8)
    with page.halves() as halves:
        for half, theirs in zip(halves, (True, False), strict=True):
            if kinds.height:
                half.chart(16 + 11 * kinds.height, context_bars, kinds, theirs)
            shots, colour = found.shots.filter(theirs=theirs), ENDS[theirs][1]
            half.chart(125, pitches.shot_map, shots, colour, colour)


def _without_the_ball(page: Column, dataset: Dataset, numbers: profile.Profile, played: phases.Phases) -> None:
    with page.halves() as (left, right):
        _strips(left, numbers, "pressing", "How they press and defend")
        _strips(right, numbers, "transitions", "When the ball changes hands")
    with page.halves() as halves:
        for half, won in zip(halves, (True, False), strict=True):
            half.heading(f"Where they {'win' if won else 'lose'} the ball")
            cells = groups.turnover_cells(profile.turnover_zones(numbers, won), won)
            half.chart(min(150, half.room - 50), pitches.zone_map, cells, DIRECTIONS[True])
    page.note(f"Times a match, with the {numbers.baseline} in brackets. Colour is more than usual, and grey is less.")
    _say(page, phases.turnover_players(dataset, played))


def _set_pieces(
    page: Column,
    dataset: Dataset,
    found: Dossier,
    numbers: profile.Profile,
    played: phases.Phases,
    passing: threats.Threats,
) -> None:
    if played.deliveries.height:
        headings = {True: "Their corners and free kicks", False: "Against them"}
        with page.halves() as halves:
            for half, (theirs, heading) in zip(halves, headings.items(), strict=True):
                half.heading(heading)
                dots = groups.delivery_groups(played.deliveries.filter(theirs=theirs))
                half.chart(125, scouting.dot_map, dots, upright_from=groups.DELIVERY_VIEW)
        page.note(f"Where each landed. A bigger dot led to a better chance. Sides are the takers'. {phases.SWING_NOTE}")
        _say(page, phases.set_piece_players(played))
        for theirs, heading in headings.items():
            if (sides := phases.by_side(played.deliveries.filter(theirs=theirs))).height:
                page.heading(f"{heading}, by side")
                page.table(sides, [column for column in phases.BY_SIDE if theirs or column != "taker"])
    page.heading("Shots from set pieces")
    page.table(threats.set_pieces(dataset, found, passing), threats.SET_PIECES)
    if played.deliveries.height:
        _strips(page, numbers, "set_pieces", "Set pieces against the others")
    states = profile.by_score(dataset, found)
    if played.attacks.height and states.height and page.room > 35 + ROW * (states.height + 1):
        page.heading("How the score changes them")
        page.table(states, [column for column in profile.BY_SCORE if states[column].count()])
