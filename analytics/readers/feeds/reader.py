"""One reader for every provider that delivers a match as a file of events and, mostly, a match sheet."""

import hashlib
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import polars as pl

from analytics.errors import TouchlineError
from analytics.files.inputs import InputFile, Skipped
from analytics.files.text import as_utf8
from analytics.football.schema import FIXTURES, PEOPLE, Intake
from analytics.progress import Progress
from analytics.readers.feeds.documents import Record
from analytics.readers.feeds.match import Match, fixture_table, joined_intake
from analytics.readers.feeds.pairing import Identity, Offered, candidates

MAX_MATCH_BYTES = 50 * 2**20  # A match is up to 5 MB, and takes ten times its size once parsed.
LONGEST_CAUSE = 160  # Characters quoted from another library's error.


@dataclass(frozen=True)
class Kind:
    """One kind of file. A file of events has `convert`, which takes the match's parsed files by their kind."""

    title: str
    signature: bytes | None  # A pattern to look for in the file's first bytes. None if another kind's `which` tells.
    parse: Callable[[bytes], Any]
    identify: Callable[[Any], Identity] | None = None  # None for a list that serves every match.
    convert: Callable[[dict[str, Any]], Match] | None = None
    sheet: str | None = None  # The kind of file that it cannot be read without.
    fixture: Callable[[Any], Record] | None = None  # What a sheet alone, or an entry in a list, says of its match.
    person: Callable[[Record], Record] | None = None  # What an entry in a list of players says.
    which: Callable[[Any], str] | None = None  # The file's true kind, where its first bytes cannot tell.


@dataclass(frozen=True, eq=False)
class FeedReader:
    PROVIDER: str
    kinds: Mapping[str, Kind]

    @property
    def KEPT(self) -> frozenset[str]:
        """The kinds of file that serve later imports too: lists, and sheets that say which match they are of."""
        return frozenset(key for key, kind in self.kinds.items() if kind.fixture or not kind.identify)

    def file_kind(self, name: str, head: bytes) -> str | None:
        head = as_utf8(head)
        signatures = {key: kind.signature for key, kind in self.kinds.items() if kind.signature}
        return next((key for key, signature in signatures.items() if re.search(signature, head, re.DOTALL)), None)

    def read(self, files: list[tuple[str, InputFile]], progress: Progress) -> Intake:
        offered, lists, unreadable = self._survey(files)
        matches: dict[str, Match] = {}
        names: dict[str, str] = {}
        used: dict[Offered, str] = {}  # The match that each file gave.
        failed: set[Offered] = set()
        pairs, causes = self._pairs(offered)
        for pair in pairs:
            known_id = used.get(pair[-1], pair[-1].identity.match_id)
            if known_id in matches and pair[0] not in used:
                causes |= dict.fromkeys(pair, f"another file holds match {known_id} too, and was read instead")
            elif pair[0] in used and pair[-1] not in failed:
                causes[pair[-1]] = f"another file describes match {used[pair[0]]} too, and was read instead"
            if known_id in matches or pair[0] in used:
                continue
            progress(f"Reading {pair[0].file.name}")
            try:
                match = self._convert(pair, lists)
            except TouchlineError as error:
                failed.update(pair[1:])
                causes |= dict.fromkeys(pair[1:], f"it could not be read together with {pair[0].file.name}")
                causes[pair[0]] = str(error)
            else:
                matches[match.match_id], names[match.match_id] = match, pair[0].file.name
                used |= dict.fromkeys(pair, match.match_id)
        unread = [
            Skipped(part.file.name, causes.get(part) or f"the {self._partner(part.kind)} of its match is missing")
            for part in offered
            if part not in used and not part.file.kept
        ]
        alone = [part for part in offered if not part.file.kept and part.identity.match_id not in matches]
        listed = pl.concat([self._scheduled(files), self._listed(alone)]).unique("match_id", keep="last")
        listed = listed.filter(~pl.col("match_id").is_in(list(matches))).sort("match_id")
        return joined_intake(self.PROVIDER, matches, names, unreadable + unread, listed, self._described(files))

    def _listed(self, parts: list[Offered]) -> pl.DataFrame:
        """The matches of these sheets. Each is in the report already, so a faulty one is passed over."""
        rows = [FIXTURES.to_frame()]
        for part in sorted(parts, key=lambda part: part.rank):
            kind = self.kinds[part.kind]
            if kind.fixture and part.identity.match_id:
                with suppress(TouchlineError), explained(kind.title):
                    rows.append(fixture_table(kind.fixture(kind.parse(part.file.read()))))
        return pl.concat(rows)

    def _scheduled(self, files: list[tuple[str, InputFile]]) -> pl.DataFrame:
        """The matches in newly given lists of fixtures."""
        rows = [FIXTURES.to_frame()]
        for kind, file in self._new_lists(files):
            if kind.fixture:
                with suppress(TouchlineError), explained(kind.title):
                    rows += [fixture_table(kind.fixture(entry)) for entry in kind.parse(file.read())]
        return pl.concat(rows)

    def _new_lists(self, files: list[tuple[str, InputFile]]) -> list[tuple[Kind, InputFile]]:
        new = [(self.kinds[key], file) for key, file in files if not file.kept and file.size <= MAX_MATCH_BYTES]
        return [(kind, file) for kind, file in new if not kind.identify]

    def _described(self, files: list[tuple[str, InputFile]]) -> pl.DataFrame:
        """The people in newly given lists of players."""
        rows = [PEOPLE.to_frame()]
        for kind, file in self._new_lists(files):
            if kind.person:
                with suppress(TouchlineError), explained(kind.title):
                    people = [kind.person(entry) | {"player_id": str(entry["id"])} for entry in kind.parse(file.read())]
                    rows.append(pl.DataFrame(people, schema=PEOPLE))
        return pl.concat(rows)

    def _survey(self, files: list[tuple[str, InputFile]]) -> tuple[list[Offered], dict[str, Any], list[Skipped]]:
        """Who each file is, and the lists that serve every match. A season is too large to keep parsed."""
        offered, lists, unreadable = [], [], []
        for place, (key, file) in enumerate(files):
            kind = self.kinds[key]
            try:
                if file.size > MAX_MATCH_BYTES:
                    raise TouchlineError(f"it is larger than the limit of {MAX_MATCH_BYTES >> 20} MB for one match")
                with explained(f"it is not laid out as {kind.title}s are"):
                    content = file.read()
                    document = kind.parse(content)
                    # Kept files come oldest first, and the latest of them is the best.
                    rank = (not file.kept, place if file.kept else len(content), hashlib.sha256(content).hexdigest())
                    true_key = kind.which(document) if kind.which else key
                    if identify := self.kinds[true_key].identify:
                        offered.append(Offered(true_key, file, identify(document), rank))
                    else:
                        lists.append((rank, key, {str(entry["id"]): entry for entry in document}))
            except TouchlineError as error:
                if not file.kept:
                    unreadable.append(Skipped(file.name, str(error)))
        merged: dict[str, Any] = {}
        for _, key, entries in sorted(lists, key=lambda found: found[0]):
            merged.setdefault(key, {}).update(entries)
        return offered, merged, unreadable

    def _pairs(self, offered: list[Offered]) -> tuple[list[tuple[Offered, ...]], dict[Offered, str]]:
        """Each file of events, alone or with each sheet that may be its own, the likeliest first.

        Where the sheets of two matches fit equally well it is paired with neither, and all are given a cause.
        """
        pairs: dict[tuple[Offered, ...], float] = {}
        causes: dict[Offered, str] = {}
        by_kind = {key: [part for part in offered if part.kind == key] for key in self.kinds}
        for events in offered:
            kind = self.kinds[events.kind]
            if kind.convert and not kind.sheet:
                pairs[events,] = 1
            fits = candidates(events, by_kind.get(kind.sheet or "", ()))
            rivals = {sheet: fit for sheet, fit in fits.items() if not sheet.file.kept} or fits
            best = [sheet for sheet, fit in rivals.items() if fit == max(rivals.values())]
            if len({sheet.identity.match_id for sheet in best}) > 1:
                names = " or ".join(sheet.file.name for sheet in best)
                cause = f"{events.file.name} could go with {names}: import these matches one at a time"
                causes |= dict.fromkeys((events, *best), cause)
            else:
                pairs |= {(events, sheet): fit for sheet, fit in fits.items()}

        def promise(pair: tuple[Offered, ...]) -> tuple[object, ...]:
            return not pair[-1].file.kept, pairs[pair], [part.rank for part in pair]

        return sorted(pairs, key=promise, reverse=True), causes

    def _convert(self, pair: tuple[Offered, ...], lists: dict[str, Any]) -> Match:
        convert = self.kinds[pair[0].kind].convert
        assert convert
        subject = "".join(f" or {sheet.file.name}" for sheet in pair[1:])
        with explained(f"something in it{subject} is missing or malformed"):
            return convert(lists | {part.kind: self.kinds[part.kind].parse(part.file.read()) for part in pair})

    def _partner(self, key: str) -> str:
        kind = self.kinds[key]
        return next(other.title for name, other in self.kinds.items() if name == kind.sheet or other.sheet == key)


@contextmanager
def explained(cause: str) -> Iterator[None]:
    """A damaged feed can raise anything. kloppy's warnings concern what we do not use."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except TouchlineError:
        raise
    except Exception as error:
        detail = f"no {error}" if isinstance(error, KeyError) else str(error).partition("\n")[0]
        raise TouchlineError(f"{cause} ({detail[:LONGEST_CAUSE]!a})".replace('"', "")) from error
