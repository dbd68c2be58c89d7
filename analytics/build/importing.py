"""Adding matches to a dataset, from files, the public download or the simulated league, and taking them out."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import polars as pl

from analytics.build import kept_lists
from analytics.build.describing import describe
from analytics.build.destinations import destinations, likely_datasets
from analytics.build.import_report import Imported, updated_report, with_refusals
from analytics.build.losses import FilesNeeded, Loss, salvage
from analytics.build.merging import Merge, merge, merged_people, with_stored_ids
from analytics.build.runner import prepare, run_steps, stale_steps
from analytics.errors import TouchlineError
from analytics.football.calendar import SEASON, with_seasons
from analytics.football.coverage import with_observed
from analytics.football.schema import Intake
from analytics.progress import Progress
from analytics.readers import open_data
from analytics.readers.providers import Files, read_providers, read_with_lists
from analytics.readers.report import problem_lines
from analytics.readers.table.answers import Answers
from analytics.readers.table.reader import TableReader
from analytics.store import corrections
from analytics.store.dataset import open_dataset
from analytics.store.draft import Draft, drafting, now
from analytics.store.match_tables import store_at_the_end, store_in_order
from analytics.store.supplied import is_supplied
from analytics.store.workspace import DEMO, OPEN_DATA, dataset_folder, workspace
from analytics.wording import counted
lazy from analytics.demo.league import simulate_league

# New matches are valued with the stored models if those learned from this many, and from ten times as many.
LARGE, MOST_ADDED = 300, 0.1


@dataclass(frozen=True)
class Terms:
    """How one provider's share of an import is to be stored."""

    forced: bool = False  # A file replaces the match with its id, even another match or a more complete one.
    lists: Files = field(default_factory=list)
    at: str = field(default_factory=now)  # The same for every dataset that one import changes.


def import_files(
    paths: Sequence[Path], name: str | None, progress: Progress, forced: bool = False, answers: Answers | None = None
) -> list[Imported]:
    """Each provider's matches go to a dataset of their own. The one that `name` asks for comes first."""
    if name is not None:
        dataset_folder(name)  # Refuse a bad name before the long read.
    tables = TableReader(answers or Answers(), dataset=name, workspace=workspace())
    kept = {provider: partial(kept_lists.kept_files, found) for provider, found in likely_datasets(name).items()}
    intakes, lists = read_with_lists(paths, progress, tables, kept)
    waiting, done, at = destinations(intakes, name), [], now()
    del intakes
    while waiting:
        provider, chosen, why = waiting[0][0].provider, *waiting[0][1:]
        terms = Terms(forced, lists.get(provider, []), at)
        imported = import_intake(waiting.pop(0)[0], chosen, progress, terms)  # It alone holds the events.
        done.append(replace(imported, notes=[*filter(None, [why]), *imported.notes]))
        if provider == tables.PROVIDER and imported.taken:
            tables.remember(chosen)
    return done


def import_open_data(name: str | None, progress: Progress, forced: bool = False) -> Imported:
    name = name or OPEN_DATA
    dataset_folder(name)
    with tempfile.TemporaryDirectory(prefix="touchline-") as folder:
        intake = read_providers(open_data.download(Path(folder), progress), progress)[0]
    broken = problem_lines(intake.imports.filter(status="skipped"))
    if intake.listed.height:
        broken.append(f"It lacks the events of {counted(intake.listed.height, 'match')}.")
    if broken:
        raise TouchlineError("\n".join(["The download is not the whole open data. Try again.", *broken]))
    return import_intake(intake, name, progress, Terms(forced))


def import_demo(name: str | None, progress: Progress) -> Imported:
    progress("Simulating two seasons")
    return import_intake(simulate_league()[0], name or DEMO, progress, Terms(forced=True))


def import_intake(intake: Intake, name: str, progress: Progress, terms: Terms | None = None) -> Imported:
    """Merge the matches with those that are stored, and build. On any error the dataset stays as it was."""
    terms = terms or Terms()
    with drafting(name, progress, may_be_new=True) as draft:
        if draft.current and draft.current.provider != intake.provider:
            raise TouchlineError(
                f"Dataset {name!r} holds {draft.current.provider} matches, and these are {intake.provider} ones. "
                "Give them a dataset of their own."
            )
        progress("Storing the matches")
        corrections.take_into(draft)
        loss = salvage(draft)
        before = _supplied(draft)
        intake = with_stored_ids(draft.dataset, with_coverage(intake))
        merged = merge(draft.dataset, intake, terms.forced, loss.fixtures)
        notes = _still_lost(draft, loss, merged)
        quick = _can_append(draft, merged, intake)
        report = _store(draft, intake, merged, terms, quick)
        del intake  # Its events are half of the memory that a large build would need.
        if _supplied(draft) != before:
            changed = [*merged.new, *merged.replaced]
            draft.manifest.imported_at, draft.manifest.last_imported = now(), changed
            if not loss.tables:  # No one wants the damage back.
                draft.allow_undo(f"the import of {counted(len(changed), 'match') if changed else 'lists'}", terms.at)
        run_steps(draft, progress, added=merged.new if quick else ())
    manifest = draft.manifest
    took_lists = bool(terms.lists) and not merged.refused
    verdicts = merged.new, merged.replaced, merged.unchanged, list(merged.refused)
    return Imported(name, report, *verdicts, manifest.added, manifest.simulated, took_lists, notes)


def with_coverage(intake: Intake) -> Intake:
    fixtures = with_observed(intake.fixtures, intake.events.lazy(), intake.shapes.lazy())
    return replace(intake, fixtures=fixtures.with_columns(abridged=False))


def _supplied(draft: Draft) -> dict[str, list[str]]:
    tables = draft.manifest.tables.items()
    return {table: list(files) for table, files in tables if is_supplied(table) and table != "imports"}


def _still_lost(draft: Draft, loss: Loss, merged: Merge) -> list[str]:
    """An import into a damaged dataset goes ahead if it brings back some of what was lost. This names the rest."""
    restored = loss.matches.intersection(merged.new)
    if loss.sentences() and not restored and "people" not in loss.tables:
        raise FilesNeeded(draft.name, loss)
    if not merged.new and draft.get("fixtures").is_empty():
        raise TouchlineError(f"No match could be imported, and dataset {draft.name!r} has none.")
    missing = len(loss.matches - restored)
    notes = [
        missing and f"{counted(missing, 'match is', 'matches are')} still lost to damage. The report names the files.",
        "people" in loss.tables and "Players' names were lost to damage. Those in these files are back.",
        loss.of_links(),
    ]
    return [note for note in notes if isinstance(note, str)]


def _store(draft: Draft, intake: Intake, merged: Merge, terms: Terms, quick: bool) -> pl.DataFrame:
    """Returns the report on what was offered."""
    draft.put("people", merged_people(draft.dataset, intake, merged))
    if quick:
        store_at_the_end(draft, merged.changes(intake), merged.new)
    elif merged.fixtures:
        store_in_order(draft, merged.changes(intake), merged.renewed)
    if not merged.refused:  # A list that contradicts the store would otherwise go on doing so.
        kept_lists.keep(draft, terms.lists)

    report = with_refusals(intake.imports, merged, [file.name for _, file in terms.lists])
    amended = sorted(merged.fixtures.keys() - merged.new)
    stored_report = updated_report(draft.dataset, report, merged, amended)
    draft.put("imports", stored_report)
    describe(draft, intake.provider)
    # What is doubtful in a match is told as it now stands, and not as these files alone would have it.
    taken = pl.col("match_id").is_in([*merged.new, *merged.replaced, *merged.unchanged])
    return pl.concat([stored_report.filter(taken, pl.col("status") != "skipped"), report.filter(status="skipped")])


def _can_append(draft: Draft, merged: Merge, intake: Intake) -> bool:
    """Whether the stored models serve: the matches are few, and their teams have a style in that season already."""
    learned = draft.manifest.matches - draft.manifest.added
    only_new = merged.new and len(merged.fixtures) == len(merged.new)
    if not only_new or learned < LARGE or draft.manifest.added + len(merged.new) > MOST_ADDED * learned:
        return False

    def team_seasons(fixtures: pl.DataFrame) -> set[tuple[str, ...]]:
        named = with_seasons(fixtures)
        return {row for side in ("home", "away") for row in named.select(f"{side}_team_id", *SEASON).rows()}

    stored = draft.get("fixtures")
    new = intake.fixtures.filter(pl.col("match_id").is_in(merged.new))
    return team_seasons(pl.concat([stored, new])) == team_seasons(stored) and not stale_steps(draft)


def remove_matches(match_ids: Sequence[str], name: str, progress: Progress) -> list[str]:
    """Take matches out and build again. Returns their titles."""
    open_dataset(name)
    with drafting(name, progress) as draft:
        prepare(draft)
        fixtures = draft.get("fixtures")
        if unknown := [match_id for match_id in match_ids if match_id not in fixtures["match_id"]]:
            raise TouchlineError(f"Dataset {name!r} has no match {unknown[0]!r}. The `matches` table lists the ids.")
        is_going = pl.col("match_id").is_in(match_ids).fill_null(False)
        going = fixtures.filter(is_going)
        if going.height == fixtures.height:
            raise TouchlineError(f"That would leave dataset {name!r} without a match. Remove the dataset instead.")
        draft.allow_undo(f"the removal of {counted(going.height, 'match')}")
        store_in_order(draft, dropped=match_ids)
        draft.put("imports", draft.get("imports").filter(~is_going))
        describe(draft, draft.manifest.provider)
        run_steps(draft, progress)
    return [f"{home} v {away}" for home, away in going.select("home_team", "away_team").iter_rows()]
