"""The match report: the chances on one page, and the passing on the next."""

from analytics.charts.matches import COLOURS
from analytics.charts.printed.canvas import drawing
from analytics.charts.printed.matches import match_shot_map, network_map, result_bar, timeline
from analytics.metrics.labels import LABELS
from analytics.narrative import verdicts
from analytics.queries import story
from analytics.queries.networks import BEST_PASSES
from analytics.queries.shots import chance_columns
from analytics.reports.paper import Report
from analytics.store.dataset import Dataset


def report(dataset: Dataset, match_id: str, method: str) -> bytes:
    told = story.story(dataset, match_id, method)
    with drawing():
        sheets = Report(dataset, "Match report", told.match["match"], told.details)
        page = sheets.page()
        page.heading(verdicts.verdict(told))
        page.paragraph(verdicts.evidence(told))
        page.top += 4
        if not verdicts.why_unjudged(told):
            page.chart(28, result_bar, told.match)
        with page.halves() as halves:
            for side, (half, colour) in enumerate(zip(halves, COLOURS, strict=True)):
                half.heading(told.teams[side], colour)
                half.paragraph(" · ".join(story.scorers(told, not side)))
                half.paragraph(story.shoot_out(told, not side))
        page.top += 4
        page.table(told.numbers, told.numbers.drop("team_id").columns)
        page.heading("How the chances came")
        page.chart(175, timeline, told)
        page.heading("Where they came from")
        page.chart(page.room - 24, match_shot_map, told)
        page.note(f"A bigger dot is a better chance. {LABELS['match_xg'].about}")

        page = sheets.page()
        page.heading("Best chances")
        page.table(told.shots.head(12), chance_columns(told.shots))
        if told.best_passes.is_empty():
            page.note("This match has no passes to value.")
            return sheets.pdf()
        with page.halves() as halves:
            for side, (half, colour) in enumerate(zip(halves, COLOURS, strict=True)):
                half.heading(f"Pass network: {told.teams[side]}", colour)
                half.chart(180, network_map, told, side)
        page.note(story.NETWORKS)
        page.heading("Best passes")
        page.table(told.best_passes.head(12), BEST_PASSES)
        page.method(dataset, method)
        return sheets.pdf()
