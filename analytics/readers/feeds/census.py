"""A feed's records, counted before they are read, so that none can vanish unnamed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from analytics.errors import TouchlineError
from analytics.readers.feeds.documents import Record
from analytics.readers.tally import REPEATED, Tally

STORED, UNUSED = "stored", "unused"  # Any other fate of a record is the cause of its loss.
UNREAD = "not readable as an event of the match"


@dataclass(frozen=True)
class Entry:
    """One record of a feed. A `needless` one is of a kind that gives no row, such as a deleted event."""

    kind: str
    goal: bool = False
    needless: bool = False
    repeats: str | None = None  # The id of the record that it is a copy of.


Census = dict[str, Entry]  # By the record's id, which its rows carry as their `source`.


def take_census(records: Iterable[Record], id_key: str, describe: Callable[[Record], Entry]) -> Census:
    """Records that share an id are given ids of their own, in place."""
    census: Census = {}
    namesakes: dict[str, list[Record]] = defaultdict(list)
    renamed = []
    for record in records:
        given, entry = str(record[id_key]), describe(record)
        own = f"{given}-{len(namesakes[given])}" if namesakes[given] else given
        census[own] = replace(entry, repeats=given) if record in namesakes[given] else entry
        namesakes[given].append(record)
        if own != given:
            renamed.append((record, own))
    for record, own in renamed:
        record[id_key] = own
    return census


def tally(census: Census, fates: Mapping[str, str]) -> Tally:
    """`fates` says what became of the records that gave a row. A match that would lose a goal is refused."""
    stored = 0
    unused: Counter[str] = Counter()
    lost: dict[str, list[int | str]] = defaultdict(list)
    for source, entry in census.items():
        fate = fates.get(source, UNREAD)
        if entry.repeats is not None:
            lost[REPEATED].append(entry.repeats)
        elif fate == STORED:
            stored += 1
        elif entry.goal:
            raise TouchlineError(f"a goal would be lost: event {source} is {UNREAD if fate == UNUSED else fate}")
        elif fate == UNUSED or entry.needless:
            unused[entry.kind] += 1
        else:
            lost[fate].append(source)
    return Tally(len(census), stored, unused, lost)
