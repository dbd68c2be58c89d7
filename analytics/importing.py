"""Adding matches to a dataset, from files, the public download or the simulated league, and taking them out."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from analytics.build import is_up_to_date, run_steps
from analytics.errors import TouchlineError
from analytics.football.calendar import SEASON, with_seasons
from analytics.football.schema import SCHEMAS, Delivery
from analytics.outside import start_unlinked
from analytics.pipeline import MATCH_TABLES
from analytics.progress import Progress
from analytics.readers import open_data
from analytics.readers.providers import read_providers
from analytics.readers.report import problem_lines
from analytics.readers.unlisted import empty_delivery
from analytics.store.dataset import in_matches, open_dataset
from analytics.store.destinations import destinations
from analytics.store.draft import Draft, drafting, now
from analytics.store.manifest import added_note
from analytics.store.match_tables import store_at_the_end, store_in_order
from analytics.store.workspace import DEMO, OPEN_DATA, dataset_folder

MOST_DOUBTS = 20  # Lines in the terminal.
# New matches are valued with the stored models if those learned from this many, and from ten times as many.
LARGE, MOST_ADDED = 300, 0.1


@dataclass(frozen=True)
class Imported:
    """What an import did to one dataset. The three lists hold ids of matches."""

    name: str
    report: pl.DataFrame  # On everything that was offered.
    new: list[str]
    replaced: list[str]
    unchanged: list[str]
    added: int  # The dataset's matches that its models have not learned from.
    why_here: str | None = None  # If the user may have expected another dataset.

    def lines(self, simulated: bool = False) -> list[str]:
        counts = {"new": len(self.new), "replaced": len(self.replaced), "unchanged": len(self.unchanged)}
        taken = sum(counts.values())
        parts = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        summary = f"Imported {taken:,} {'simulated ' * simulated}match{'es' * (taken != 1)} into dataset {self.name!r}"
        skips, doubts = (problem_lines(self.report.filter(status=status)) for status in ("skipped", "warning"))
        if (more := len(doubts) - MOST_DOUBTS) > 1:
            doubts[MOST_DOUBTS:] = [f"{more:,} more doubts are on the Data page, and in `touchline export imports`."]
        notes = [self.why_here, added_note(self.added)]
        return [f"{summary}: {parts}.", *filter(None, notes), *skips, *doubts]


def import_files(paths: Sequence[Path], name: str | None, progress: Progress) -> list[Imported]:
    """Each provider's matches go to a dataset of their own. The one that `name` asks for comes first."""
    if name is not None:
        dataset_folder(name)  # Refuse a bad name before the long read.
    waiting, done = destinations(read_providers(paths, progress), name), []
    while waiting:
        chosen, why = waiting[0][1:]
        done.append(replace(import_delivery(waiting.pop(0)[0], chosen, progress), why_here=why))  # Keeps no reference.
    return done


def import_open_data(name: str | None, progress: Progress) -> Imported:
    name = name or OPEN_DATA
    dataset_folder(name)
    with tempfile.TemporaryDirectory(prefix="touchline-") as folder:
        delivery = read_providers(open_data.download(Path(folder), progress), progress)[0]
    if broken := problem_lines(delivery.imports.filter(status="skipped")):
        raise TouchlineError("\n".join(["The download is not the whole open data. Try again.", *broken]))
    return import_delivery(delivery, name, progress)


def import_demo(name: str | None, progress: Progress) -> Imported:
    from analytics.demo.league import simulate_league

    progress("Simulating two seasons")
    return import_delivery(simulate_league()[0], name or DEMO, progress)


def import_delivery(delivery: Delivery, name: str, progress: Progress) -> Imported:
    """Store the matches, replacing any with the same ids, and build. On any error the dataset stays as it was."""
    with drafting(name, progress) as draft:
        if draft.current and draft.current.provider != delivery.provider:
            raise TouchlineError(
                f"Dataset {name!r} holds {draft.current.provider} matches, and these are {delivery.provider} ones. "
                "Give them a dataset of their own with --dataset."
            )
        progress("Storing the matches")
        new, replaced, unchanged = _compared(draft, delivery)
        quick = not replaced and _can_append(draft, delivery, new)
        if quick:
            store_at_the_end(draft, delivery, new)
        elif new or replaced:
            store_in_order(draft, delivery, [*new, *replaced], replaced)
        _merge(draft, delivery, [*new, *replaced], replaced)
        start_unlinked(draft)
        _describe(draft, delivery.provider)
        if draft.manifest != draft.current:
            draft.manifest.imported_at = now()
        report = delivery.imports
        del delivery  # Its events are half of the memory that a large build would need.
        run_steps(draft, progress, added=new if quick else ())
    return Imported(name, report, new, replaced, unchanged, draft.manifest.added)


def remove_matches(match_ids: Sequence[str], name: str, progress: Progress) -> list[str]:
    """Take matches out and build again. Returns their titles."""
    open_dataset(name)
    with drafting(name, progress) as draft:
        fixtures = draft.get("fixtures")
        if unknown := [match_id for match_id in match_ids if match_id not in fixtures["match_id"]]:
            raise TouchlineError(f"Dataset {name!r} has no match {unknown[0]!r}. `touchline export matches` lists ids.")
        going = fixtures.filter(pl.col("match_id").is_in(match_ids))
        if going.height == fixtures.height:
            raise TouchlineError(f"That would leave dataset {name!r} without a match. Remove the dataset instead.")
        store_in_order(draft, dropped=match_ids)
        _merge(draft, empty_delivery(draft.manifest.provider, []), [], match_ids)
        _describe(draft, draft.manifest.provider)
        run_steps(draft, progress)
    return [f"{home} v {away}" for home, away in going.select("home_team", "away_team").iter_rows()]


def _compared(draft: Draft, delivery: Delivery) -> tuple[list[str], list[str], list[str]]:
    """The matches that are new, those that differ from the stored ones, and those that do not."""
    offered = set(delivery.fixtures["match_id"])
    again = sorted(offered.intersection(draft.get("fixtures")["match_id"])) if draft.current else []
    differing: set[str] = set()
    for table in MATCH_TABLES if again else ():
        stored, brought = (
            set(_digests(in_matches(rows, again)))
            for rows in (draft.dataset.scan(table), getattr(delivery, table).lazy())
        )
        differing |= {match_id for match_id, _ in stored ^ brought}
    return sorted(offered.difference(again)), sorted(differing), sorted(set(again) - differing)


def _digests(rows: pl.LazyFrame) -> list[tuple[str, int]]:
    """A number for each match that any change to its rows, or to their order, would change."""
    digests = rows.select("match_id", digest=pl.struct(pl.all()).hash()).group_by("match_id").agg("digest")
    return digests.select("match_id", pl.col("digest").hash()).collect().rows()


def _can_append(draft: Draft, delivery: Delivery, new: Sequence[str]) -> bool:
    """Whether the stored models serve: the matches are few, and their teams have a style in that season already."""
    learned = draft.manifest.matches - draft.manifest.added
    if not new or learned < LARGE or draft.manifest.added + len(new) > MOST_ADDED * learned:
        return False

    def team_seasons(fixtures: pl.DataFrame) -> set[tuple[str, ...]]:
        named = with_seasons(fixtures)
        return {row for side in ("home", "away") for row in named.select(f"{side}_team_id", *SEASON).rows()}

    stored = draft.get("fixtures")
    return team_seasons(pl.concat([stored, delivery.fixtures])) == team_seasons(stored) and is_up_to_date(draft)


def _merge(draft: Draft, delivery: Delivery, added: Sequence[str], dropped: Sequence[str]) -> None:
    """Bring the players and the import report up to date."""
    is_added, is_dropped = (pl.col("match_id").is_in(ids).fill_null(False) for ids in (added, dropped))

    def stored(table: str) -> pl.DataFrame:
        return draft.get(table) if draft.current else SCHEMAS[table].to_frame()

    # A week's file may say less of a player than is already known.
    people = pl.concat([stored("people"), delivery.people]).group_by("player_id").agg(pl.all().drop_nulls().last())
    draft.put("people", people.sort("player_id"))

    # A match that is in the dataset keeps the row of the import that brought it.
    mended = pl.col("match_id").is_null() & pl.col("file").is_in(delivery.imports["file"].implode())
    offered = delivery.imports.filter(is_added | (pl.col("status") == "skipped"))
    report = pl.concat([stored("imports").filter(~mended & ~is_dropped), offered])
    report = report.sort(pl.col("status") != "skipped", maintain_order=True)
    draft.put("imports", report.filter(pl.coalesce("match_id", "file").is_last_distinct()).sort(pl.all()))


def _describe(draft: Draft, provider: str) -> None:
    manifest, fixtures = draft.manifest, draft.get("fixtures")
    manifest.provider, manifest.matches = provider, fixtures.height
    manifest.inputs = sorted(draft.get("imports").filter(pl.col("status") != "skipped")["file"].unique())
    manifest.credit = open_data.CREDIT if open_data.covers(provider, fixtures) else ""
