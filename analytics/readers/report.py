"""The import report: what was read, what is doubtful, and what was left out."""

from collections.abc import Mapping

import polars as pl

from analytics.football.schema import IMPORTS, conform
from analytics.readers.checks import doubts
from analytics.readers.files import Skipped


def import_report(
    fixtures: pl.DataFrame,
    events: pl.DataFrame,
    lineups: pl.DataFrame,
    files: dict[str, str],
    left_out: dict[str, str],
    skipped: list[Skipped],
    doubted: Mapping[str, str] | None = None,
) -> pl.DataFrame:
    """A row for each match and each skipped file.

    By match: `files` gives its file, `left_out` why it is not in, and `doubted` what its reader had to assume or mend.
    """
    noted = pl.DataFrame(list((doubted or {}).items()), {"match_id": pl.String, "doubt": pl.String}, orient="row")
    found = (
        pl.concat([doubts(fixtures, events, lineups), noted]).group_by("match_id").agg(pl.col("doubt").str.join("; "))
    )
    title = pl.format("{} {}–{} {}", "home_team", "home_goals", "away_goals", "away_team")
    read = fixtures.join(found, on="match_id", how="left").select(
        "match_id",
        file=pl.col("match_id").replace_strict(files, return_dtype=pl.String),
        status=pl.when(pl.col("doubt").is_null()).then(pl.lit("ok")).otherwise(pl.lit("warning")),
        detail=pl.concat_str(title, "doubt", separator=": ", ignore_nulls=True),
    )
    unread: list[tuple[str | None, ...]] = [
        (files[match_id], match_id, "skipped", cause) for match_id, cause in left_out.items()
    ]
    unread += [(file.file, None, "skipped", file.cause) for file in skipped]
    return pl.concat([conform(read, IMPORTS), pl.DataFrame(unread, schema=IMPORTS, orient="row")]).sort(pl.all())


def joined(*notes: Mapping[str, str]) -> dict[str, str]:
    """Several notes on each match as one."""
    matches = {match_id for found in notes for match_id in found}
    return {match_id: "; ".join(found[match_id] for found in notes if match_id in found) for match_id in matches}


def problem_lines(imports: pl.DataFrame) -> list[str]:
    """The report's warnings and skips as sentences. Matches of one file skipped for one cause share a line."""
    problems = imports.filter(pl.col("status") != "ok").group_by("status", "file", "detail").agg(pl.col("match_id"))
    problems = problems.with_columns(pl.col("match_id").list.drop_nulls())
    lines = []
    for status, file, detail, matches in problems.sort(pl.col("match_id").list.len(), "status", "file").iter_rows():
        subject = {0: file, 1: f"match {''.join(matches[:1])} in {file}"}.get(len(matches))
        subject = subject or f"{len(matches)} matches in {file}, such as {matches[0]}"
        lines.append(f"{'Skipped' if status == 'skipped' else 'Doubtful:'} {subject}: {detail}.")
    return lines
