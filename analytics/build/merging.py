"""Deciding what an import does to each match: add it, improve it, leave it, or refuse the file."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

import polars as pl

from analytics.build import comparing
from analytics.build.comparing import Contents, Fixture
from analytics.build.facts import best_of, best_people, changed_facts
from analytics.build.versions import Version, stored_and_offered
from analytics.football import coverage
from analytics.football.schema import FIXTURES, Intake
from analytics.store.dataset import Dataset
from analytics.store.supplied import MATCH_TABLES

TWIN_SHOTS = 3  # With fewer, two matches can look alike by chance.


@dataclass
class Merge:
    """The verdict on each match, by id."""

    new: list[str] = field(default_factory=list)
    replaced: dict[str, str] = field(default_factory=dict)  # With what changed.
    unchanged: list[str] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)  # With the reason.
    fixtures: dict[str, Fixture] = field(default_factory=dict)  # The rows to store.
    new_events: set[str] = field(default_factory=set)
    new_lineups: set[str] = field(default_factory=set)
    new_shapes: set[str] = field(default_factory=set)

    @property
    def renewed(self) -> dict[str, set[str]]:
        """By table, the matches whose offered rows are to be stored."""
        rows = {"events": self.new_events, "lineups": self.new_lineups, "shapes": self.new_shapes}
        return {"fixtures": set(self.fixtures), **rows}

    def changes(self, intake: Intake) -> Intake:
        """Just the rows that are to be stored."""
        return replace(
            intake,
            fixtures=pl.DataFrame(list(self.fixtures.values()), schema=FIXTURES),
            events=_only(intake.events, self.new_events),
            lineups=_only(intake.lineups, self.new_lineups),
            shapes=_only(intake.shapes, self.new_shapes),
        )


def _only(rows: pl.DataFrame, matches: set[str]) -> pl.DataFrame:
    wanted = rows["match_id"].is_in(list(matches))
    return rows if wanted.all() else rows.filter(wanted)  # A first import is too large to copy.


def _by_id(fixtures: pl.DataFrame) -> dict[str, Fixture]:
    return {fixture["match_id"]: fixture for fixture in fixtures.iter_rows(named=True)}


def with_stored_ids(dataset: Dataset, intake: Intake) -> Intake:
    """A stored match that comes again under another id, as from a renamed file, takes the id that it is stored by."""
    stored, offered = _by_id(dataset.table("fixtures")), _by_id(intake.fixtures)
    meetings = defaultdict(list)
    for match_id in stored.keys() - offered.keys():
        meetings[comparing.teams(stored[match_id])].append(match_id)
    pairs = sorted(
        (new_id, old_id)
        for new_id in offered.keys() - stored.keys()
        for old_id in meetings[comparing.teams(offered[new_id])]
        if comparing.could_be_one(stored[old_id], offered[new_id])
    )
    if not pairs:
        return intake
    new_shots = comparing.shots_by_match(intake.events.lazy(), [new_id for new_id, _ in pairs])
    old_shots = comparing.shots_by_match(dataset.scan("events"), [old_id for _, old_id in pairs])
    ids: dict[str, str] = {}
    for new_id, old_id in pairs:
        shots = new_shots[new_id], old_shots[old_id]
        enough = min(side.total() for side in shots) >= TWIN_SHOTS or shots[0] == shots[1]
        if enough and comparing.share_most_shots(*shots) and old_id not in ids.values():
            ids.setdefault(new_id, old_id)
    tables = (*MATCH_TABLES, "imports")
    return replace(intake, **{t: getattr(intake, t).with_columns(pl.col("match_id").replace(ids)) for t in tables})


def merge(dataset: Dataset, intake: Intake, forced: bool, remembered: pl.DataFrame) -> Merge:
    """`forced` lets a file replace any match with its id. `remembered` are the fixtures of matches lost to damage."""
    stored, offered, lost = _by_id(dataset.table("fixtures")), _by_id(intake.fixtures), _by_id(remembered)
    merged = Merge()
    for match_id in sorted(offered.keys() - stored.keys()):
        fixture = offered[match_id]
        known = match_id in lost and comparing.could_be_one(lost[match_id], fixture)
        merged.new.append(match_id)
        merged.fixtures[match_id] = best_of(lost[match_id], fixture) if known else fixture
    merged.new_events.update(merged.new)
    merged.new_lineups.update(merged.new)
    merged.new_shapes.update(merged.new)
    if again := sorted(offered.keys() & stored.keys()):
        for versions in stored_and_offered(dataset, intake, again):
            _settle(merged, *versions, forced)
    for match_id, entry in _by_id(intake.listed).items():
        if match_id in stored and match_id not in offered:
            _settle_listed(merged, stored[match_id], entry, forced)
    return merged


def _settle(merged: Merge, stored: Version, offered: Version, forced: bool) -> None:
    match_id = stored.fixture["match_id"]
    same_match = _is_same_match(stored, offered)
    if not forced and (objection := _objection(stored, offered, same_match)):
        merged.refused[match_id] = objection
        return
    fixture = best_of(stored.fixture, offered.fixture) if same_match else offered.fixture
    changes = list(changed_facts(stored.fixture, fixture))
    if stored.contents and offered.contents:
        merged.new_events.add(match_id)
        changes += _changed_events(stored.contents, offered.contents)
    if stored.lineups_digest != offered.lineups_digest:
        if not same_match or (offered.players and forced) or not _has_poorer_lineups(stored, offered):
            merged.new_lineups.add(match_id)
            changes.append("line-ups")
        else:
            fixture |= {"estimated_lineups": stored.fixture["estimated_lineups"]}
    if stored.shapes_digest != offered.shapes_digest and (not same_match or _has_shapes(stored, offered, forced)):
        merged.new_shapes.add(match_id)
        changes.append("formations")
    fixture["recorded"] = _recorded(stored, offered, match_id in merged.new_events, match_id in merged.new_shapes)
    if changes:
        merged.replaced[match_id] = f"{comparing.title(fixture)}: {', '.join(changes)}"
    else:
        merged.unchanged.append(match_id)
    learned = any(value and not stored.fixture[fact] for fact, value in fixture.items())
    if changes or learned or any(fixture[fact] != stored.fixture[fact] for fact in ("recorded", "abridged")):
        merged.fixtures[match_id] = fixture


def _has_shapes(stored: Version, offered: Version, forced: bool) -> bool:
    """Whether the file's formations are worth storing: it has no fewer."""
    return offered.placed >= stored.placed or (forced and offered.placed > 0)


def _recorded(stored: Version, offered: Version, new_events: bool, new_shapes: bool) -> str:
    """What is recorded in the rows that will be stored."""
    had, has = (set((version.fixture["recorded"] or "").split()) for version in (stored, offered))
    renewed = {"events": new_events, "shapes": new_shapes}
    return coverage.declared(has | {name for name in had if not renewed[coverage.RECORDABLE[name].table]})


def _is_same_match(stored: Version, offered: Version) -> bool:
    if not comparing.could_be_one(stored.fixture, offered.fixture):
        return False
    both_dated = stored.fixture["date"] and offered.fixture["date"]
    if both_dated or not (stored.shots and offered.shots):
        return True
    return comparing.share_most_shots(stored.shots, offered.shots)


def _objection(stored: Version, offered: Version, same_match: bool) -> str | None:
    stays = comparing.title(stored.fixture)
    if not comparing.could_be_one(stored.fixture, offered.fixture):
        return f"it is {comparing.title(offered.fixture)}, and its id is that of the stored {stays}. Give it its own id"
    if not same_match:
        return f"its shots are not those of the stored {stays}. Give it a date, or its file another name"
    if not (stored.contents and offered.contents):
        return None
    lacks = list(comparing.shortfalls(stored.fixture, offered.fixture, stored.contents, offered.contents))
    return f"it is less complete than the stored {stays}, which stays: {'; '.join(lacks[:3])}" if lacks else None


def _has_poorer_lineups(stored: Version, offered: Version) -> bool:
    was_estimated, is_estimated = stored.fixture["estimated_lineups"], offered.fixture["estimated_lineups"]
    if not offered.players or (stored.players and is_estimated and not was_estimated):
        return True
    return not was_estimated and (offered.starters < stored.starters or offered.players < stored.players)


def _changed_events(had: Contents, has: Contents) -> list[str]:
    counts = [(what, had.counts[what], has.counts[what]) for what in ("events", "shots", "goals")]
    return [f"{what} {was:,} → {now:,}" for what, was, now in counts if was != now] or ["details of its events"]


def _settle_listed(merged: Merge, stored: Fixture, entry: Fixture, forced: bool) -> None:
    """A match list without the events can date a stored match, name its competition and give its official score."""
    match_id = stored["match_id"]
    if comparing.could_be_one(stored, entry) or (forced and comparing.teams(stored) == comparing.teams(entry)):
        fixture = best_of(stored, entry) | {"estimated_lineups": stored["estimated_lineups"]}
        if changes := list(changed_facts(stored, fixture)):
            merged.replaced[match_id] = f"{comparing.title(fixture)}: {', '.join(changes)}"
            merged.fixtures[match_id] = fixture
    else:
        merged.refused[match_id] = (
            f"the list has {comparing.title(entry)}, and the stored {comparing.title(stored)} stays"
        )


def merged_people(dataset: Dataset, intake: Intake, merged: Merge) -> pl.DataFrame:
    """The stored players and the offered ones, less those who are only in lists or in refused matches."""
    stored = dataset.table("people")
    in_taken_match = ~pl.col("match_id").is_in(list(merged.refused))
    taken = [rows.lazy().filter(in_taken_match) for rows in (intake.events, intake.lineups)]
    sources = [stored.lazy(), dataset.scan("events"), dataset.scan("lineups"), *taken]
    ours = pl.concat(rows.select(pl.col("player_id").unique()) for rows in sources).collect()
    offered = intake.people.join(ours, on="player_id", how="semi")

    matches = pl.col("match_id").n_unique()
    stored_matches = dataset.scan("lineups").group_by("player_id").agg(stored=matches).collect()
    offered_matches = intake.lineups.group_by("player_id").agg(offered=matches)
    seen_less = stored_matches.join(offered_matches, on="player_id").filter(pl.col("offered") < pl.col("stored"))
    return best_people(stored, offered, seen_less["player_id"])
