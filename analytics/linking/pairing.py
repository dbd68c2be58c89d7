"""From scored candidates to one-to-one links: the best first, as in Madrero 3.2.3, and none that is contested."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

MARGIN = 0.04  # The lead that a link needs over any rival for either of its ends.

Corrected = Mapping[str, str | None]  # Our id to the outside id that a user chose, or to None for "never link".


@dataclass(frozen=True)
class Candidate:
    id: str
    outside_id: str
    score: float
    method: str
    convincing: bool  # Good enough to be made, if it has no close rival.


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: (-candidate.score, candidate.id, candidate.outside_id))


def pair_off(candidates: Iterable[Candidate], corrected: Corrected) -> dict[str, Candidate]:
    """The links made, by our id. Corrections come first."""
    # Of two corrections that claim one record, the later holds.
    claims = {outside_id: our_id for our_id, outside_id in corrected.items() if outside_id is not None}
    made = {our_id: Candidate(our_id, outside_id, 1, "corrected", True) for outside_id, our_id in claims.items()}
    settled, taken = set(corrected), set(claims)

    def is_open(candidate: Candidate) -> bool:
        return candidate.id not in settled and candidate.outside_id not in taken

    ranked = best_first(candidates)
    by_ours, by_theirs = defaultdict(list), defaultdict(list)
    for candidate in ranked:
        by_ours[candidate.id].append(candidate)
        by_theirs[candidate.outside_id].append(candidate)

    def is_contested(candidate: Candidate) -> bool:
        rivals = by_ours[candidate.id] + by_theirs[candidate.outside_id]
        return any(r is not candidate and r.score > candidate.score - MARGIN and is_open(r) for r in rivals)

    # A link can take away another's only rival, so go round until nothing changes.
    before = -1
    while len(made) > before:
        before = len(made)
        for candidate in ranked:
            if candidate.convincing and is_open(candidate) and not is_contested(candidate):
                made[candidate.id] = candidate
                settled.add(candidate.id)
                taken.add(candidate.outside_id)
    return made
