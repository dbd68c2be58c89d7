"""The import report: what was read, what is doubtful, and what was left out."""

from collections.abc import Mapping

import polars as pl

from analytics.football.schema import IMPORTS, conform
from analytics.readers.checks import doubts
from analytics.readers.files import Skipped

TITLE = r"^.*? \d+–\d+ .*?: "  # How a doubtful match's detail begins.
MOST_NAMED = 5  # Matches with the same doubt that get a line each.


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
    """The report's warnings and skips as sentences. Many matches with one cause share a line."""
    warned, cause = pl.col("status") == "warning", pl.col("cause")
    common = warned & (pl.len().over("status", cause) > MOST_NAMED)
    problems = (
        imports.filter(pl.col("status") != "ok")
        .sort(pl.all())
        .with_columns(cause=pl.when(warned).then(pl.col("detail").str.replace(TITLE, "")).otherwise("detail"))
        .with_columns(detail=pl.when(common).then(cause).otherwise("detail"), apart=pl.when(~common).then("file"))
        .group_by("status", "apart", "detail", maintain_order=True)
        .agg(pl.col("file").unique(maintain_order=True), pl.col("match_id").drop_nulls())
        .sort(pl.col("match_id").list.len(), "status", maintain_order=True)
    )
    lines = []
    for status, _, detail, files, matches in problems.iter_rows():
        file = files[0] if len(files) == 1 else f"{len(files)} files"
        subject = {0: file, 1: f"match {''.join(matches[:1])} in {file}"}.get(len(matches))
        subject = subject or f"{len(matches)} matches in {file}, such as {matches[0]}"
        lines.append(f"{'Skipped' if status == 'skipped' else 'Doubtful:'} {subject}: {detail}.")
    return lines
