"""The import report: what was read, what is doubtful, and what was left out."""

from collections.abc import Mapping

import polars as pl

from analytics.football.schema import IMPORTS, conform
from analytics.football.score import score_from_events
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
    starters = lineups.group_by("match_id").agg(starters=pl.col("started").sum())
    halves = events.group_by("match_id").agg(halves=pl.col("period").unique().is_in([1, 2]).sum())
    checked = score_from_events(fixtures, events).join(starters, on="match_id", how="left").join(halves, on="match_id")
    doubts = pl.concat_str(
        pl.when((pl.col("home_scored") != pl.col("home_goals")) | (pl.col("away_scored") != pl.col("away_goals"))).then(
            pl.format("the events give {}–{}, not the official score", "home_scored", "away_scored")
        ),
        pl.when(pl.col("starters").fill_null(0) != 22).then(
            pl.format("the line-ups have {} starters, not 22", pl.col("starters").fill_null(0))
        ),
        pl.when(pl.col("halves") < 2).then(pl.lit("the events do not cover both halves")),
        pl.col("match_id").replace_strict(doubted or {}, default=None, return_dtype=pl.String),
        separator="; ",
        ignore_nulls=True,
    ).replace("", None)
    title = pl.format("{} {}–{} {}", "home_team", "home_goals", "away_goals", "away_team")
    read = checked.select(
        "match_id",
        file=pl.col("match_id").replace_strict(files, return_dtype=pl.String),
        status=pl.when(doubts.is_null()).then(pl.lit("ok")).otherwise(pl.lit("warning")),
        detail=pl.concat_str(title, doubts, separator=": ", ignore_nulls=True),
    )
    unread: list[tuple[str | None, ...]] = [
        (files[match_id], match_id, "skipped", cause) for match_id, cause in left_out.items()
    ]
    unread += [(file.file, None, "skipped", file.cause) for file in skipped]
    return pl.concat([conform(read, IMPORTS), pl.DataFrame(unread, schema=IMPORTS, orient="row")]).sort(pl.all())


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
