"""The import report: what was read, what is doubtful, and what was left out."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import polars as pl

from analytics.files.inputs import Skipped
from analytics.football.schema import IMPORTS, Intake, conform
from analytics.readers.checks import doubts, implausible
from analytics.readers.tally import Tally

TITLE = r"^.*? \d+–\d+ .*?: "  # How a doubtful match's detail begins.
BY_DESIGN = ". Left out by design: "  # How the last part of any match's detail begins.
MOST_NAMED = 5  # Matches with the same doubt that get a line each.
LONG_LIST = r"(\((?:line|id|position)s (?:[^,()]+, ){10})[^()]+\)"  # A sentence names the first ten rows.


def reported(
    intake: Intake,
    files: Mapping[str, str],
    left_out: Mapping[str, str],
    skipped: list[Skipped],
    doubted: Mapping[str, str] | None = None,
    tallies: Mapping[str, Tally] | None = None,
    shot_lists: Collection[str] = (),
) -> Intake:
    """Every reader's last step: the intake less its implausible matches, with its import report.

    `shot_lists` are the "matches" that are just shots, from a file that does not say when or in which match.
    """
    if refused := implausible(intake.fixtures, intake.events, shot_lists):
        stays = ~pl.col("match_id").is_in(list(refused))
        fixtures, events, lineups = (t.filter(stays) for t in (intake.fixtures, intake.events, intake.lineups))
        before, after = _players(intake.events, intake.lineups), _players(events, lineups)
        people = intake.people.filter(~pl.col("player_id").is_in(list(before - after)))
        intake = replace(intake, fixtures=fixtures, events=events, lineups=lineups, people=people)
        intake = replace(intake, shapes=intake.shapes.filter(stays))
    tables = intake.fixtures, intake.events, intake.lineups
    return replace(intake, imports=import_report(*tables, files, {**left_out, **refused}, skipped, doubted, tallies))


def _players(*tables: pl.DataFrame) -> set[str]:
    return {player_id for table in tables for player_id in table["player_id"].drop_nulls().unique()}


def import_report(
    fixtures: pl.DataFrame,
    events: pl.DataFrame,
    lineups: pl.DataFrame,
    files: Mapping[str, str],
    left_out: Mapping[str, str],
    skipped: list[Skipped],
    doubted: Mapping[str, str] | None = None,
    tallies: Mapping[str, Tally] | None = None,
) -> pl.DataFrame:
    """A row for each match and each skipped file.

    By match: `files` gives its file, `left_out` why it is not in, `doubted` what its reader had to assume or mend,
    and `tallies` what became of its rows.
    """
    tallies = tallies or {}
    notes = [*(doubted or {}).items(), *((key, loss) for key, tally in tallies.items() for loss in tally.losses())]
    noted = pl.DataFrame(notes, {"match_id": pl.String, "doubt": pl.String}, orient="row")
    found = (
        pl.concat([doubts(fixtures, events, lineups), noted]).group_by("match_id").agg(pl.col("doubt").str.join("; "))
    )
    counts = pl.DataFrame(
        [(key, tally.offered, tally.stored, tally.unused_kinds() or None) for key, tally in tallies.items()],
        {"match_id": pl.String, "rows_offered": pl.Int64, "rows_stored": pl.Int64, "unused": pl.String},
        orient="row",
    )
    title = pl.format("{} {}–{} {}", "home_team", "home_goals", "away_goals", "away_team")
    doubtful = pl.concat_str(title, "doubt", separator=": ", ignore_nulls=True)
    read = (
        fixtures.join(found, on="match_id", how="left")
        .join(counts, on="match_id", how="left")
        .with_columns(
            file=pl.col("match_id").replace_strict(dict(files), return_dtype=pl.String),
            status=pl.when(pl.col("doubt").is_null()).then(pl.lit("ok")).otherwise(pl.lit("warning")),
            detail=pl.concat_str(doubtful, "unused", separator=BY_DESIGN, ignore_nulls=True),
        )
    )
    unread: list[tuple[object, ...]] = [
        (files[key], key, "skipped", cause, *((tallies[key].offered, 0) if key in tallies else (None, None)))
        for key, cause in left_out.items()
    ]
    unread += [(file.file, None, "skipped", file.cause, None, None) for file in skipped]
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
        .with_columns(pl.col("detail").str.split(BY_DESIGN).list.first().str.replace_all(LONG_LIST, "${1}…)"))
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
