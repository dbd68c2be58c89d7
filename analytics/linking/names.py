"""How alike two names are, from 0 to 1. Names are compared word by word, since sources drop and shorten words."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Indel

Words = tuple[str, ...]

SHORTENED = 0.9  # Dani for Daniel, Man for Manchester.
LEAST_SHORTENED = 3  # Letters. Fewer count as initials.
LEAST_ENDING = 5  # Letters, for Gladbach or Lautern.
INITIAL = 0.8
ACRONYM = 0.95
PET_NAME = 0.55  # Mike for Michael, Wolves for Wolverhampton: never enough alone.
RESPELT = 0.75  # The least similarity at which two words are spellings of one.
RUN_TOGETHER = 0.92  # The same, for whole names without their spaces.
EXTRA_WORDS_COST = 0.2  # What a name loses by matching almost none of a longer one.
WITHOUT_SURNAME = 0.8  # Chris Martin is within Christian Martín Ramos, who goes by Ramos.
LEGAL_NAME_WORDS = 3

# Letters that Unicode does not split into a base and an accent.
LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "dj", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"})  # noqa: RUF001
PARTICLES = frozenset({"da", "das", "de", "del", "der", "di", "do", "dos", "du", "la", "le", "van", "von", "and"})
CLUB_FORMS = frozenset(
    {"ac", "afc", "as", "ca", "calcio", "cd", "cf", "club", "fc", "fk", "football", "rc", "sc", "sd", "sk", "sv", "ud"}
)
CLUB_ABBREVIATIONS = {"st": "saint", "utd": "united"}
# Words that mark a club's second, youth or women's side, which is not the club.
OTHER_SIDE = re.compile(r"b|ii|u\d\d|reserves|youth|w|wfc|fcw|lfc|ladies|women|womens|frauen|fem[ei]n\w*")


def words(name: str | None) -> Words:
    """A name in lower case, without accents or particles. Köln and Koeln come out alike."""
    letters = unicodedata.normalize("NFKD", (name or "").casefold().translate(LETTERS))
    plain = re.sub(r"[\u0300-\u036f'’`]|(?<=[aou])e", "", letters)
    return _without(tuple(re.findall(r"[^\W_]+", plain)), PARTICLES.__contains__)


@dataclass(frozen=True)
class PersonName:
    forms: tuple[Words, ...]  # The longest last.
    surname: str | None  # The last word of the name that the player goes by. A legal name alone does not tell it.


def person_name(short: str | None, full: str | None) -> PersonName:
    """Initials are spelt out from the full name, as twins may share theirs."""
    known_as, legal = words(short), words(full)
    given = [word for word in legal if word not in known_as]
    spelt_out = tuple(next((name for name in given if name[0] == word), word) for word in known_as)
    forms = tuple(sorted(filter(None, dict.fromkeys([spelt_out, legal])), key=len))
    return PersonName(forms, known_as[-1] if 0 < len(known_as) < LEGAL_NAME_WORDS else None)


def person_similarity(ours: PersonName, theirs: PersonName) -> float:
    best = max((_similarity(one, other, _word_similarity) for one in ours.forms for other in theirs.forms), default=0)
    if not best:
        return 0
    if min(len(ours.forms[-1]), len(theirs.forms[-1])) >= LEGAL_NAME_WORDS:
        # Two men called Raúl García differ in their second surnames.
        return (best + _similarity(ours.forms[-1], theirs.forms[-1], _word_similarity)) / 2
    if best < RUN_TOGETHER and not (_holds(ours, theirs.surname) and _holds(theirs, ours.surname)):
        return best * WITHOUT_SURNAME
    return best


def _holds(name: PersonName, surname: str | None) -> bool:
    return surname is None or any(_word_similarity(surname, word) for form in name.forms for word in form)


@lru_cache(maxsize=2**16)
def club_similarity(ours: str, theirs: str) -> float:
    one, other = _club_words(ours), _club_words(theirs)
    if not one or not other or any(map(OTHER_SIDE.fullmatch, one)) != any(map(OTHER_SIDE.fullmatch, other)):
        return 0
    if _is_acronym(one, other) or _is_acronym(other, one):
        return ACRONYM
    return _similarity(one, other, _club_word_similarity)


def _without(name: Words, is_filler: Callable[[str], bool]) -> Words:
    return tuple(word for word in name if not is_filler(word)) or name


@lru_cache(maxsize=2**12)
def _club_words(name: str) -> Words:
    spelt_out = tuple(CLUB_ABBREVIATIONS.get(word, word) for word in words(name.replace(".", "")))
    return _without(spelt_out, lambda word: word in CLUB_FORMS or word.isdigit())


def _is_acronym(short: Words, long: Words) -> bool:
    """PSG stands for Paris SG, and both stand for Paris Saint-Germain."""
    *head, letters = short
    tail = long[len(head) :]
    initials = "".join(word if len(word) < LEAST_SHORTENED else word[0] for word in tail)
    return len(tail) > 1 and list(long[: len(head)]) == head and letters == initials


def _similarity(one: Words, other: Words, word_similarity: Callable[[str, str], float]) -> float:
    """The share of the shorter name that the longer one holds, less a little for the words left over."""
    if joined := Indel.normalized_similarity("".join(one), "".join(other), score_cutoff=RUN_TOGETHER):
        return joined
    pairs = [(score, i, j) for i, a in enumerate(one) for j, b in enumerate(other) if (score := word_similarity(a, b))]
    matched: dict[int, int] = {}
    total = 0.0
    for score, i, j in sorted(pairs, reverse=True):
        if i not in matched and j not in matched.values():
            matched[i] = j
            total += score
    if all(min(len(one[i]), len(other[j])) == 1 for i, j in matched.items()):
        return 0  # Initials alone say nothing.
    shorter, longer = sorted((len(one), len(other)))
    return total / shorter * (1 - EXTRA_WORDS_COST * (1 - shorter / longer))


def _word_similarity(one: str, other: str) -> float:
    if one == other:
        return 1
    if one.startswith(other) or other.startswith(one):
        return SHORTENED if min(len(one), len(other)) >= LEAST_SHORTENED else INITIAL
    ratio = Indel.normalized_similarity(one, other)
    if ratio >= RESPELT:
        return ratio
    return PET_NAME if one[0] == other[0] and ratio >= 1 / 2 else 0


def _club_word_similarity(one: str, other: str) -> float:
    short, long = sorted((one, other), key=len)
    if short == long:
        return 1
    if len(short) >= LEAST_SHORTENED and long.startswith(short):
        return SHORTENED
    if len(short) >= LEAST_ENDING and long.endswith(short):
        return SHORTENED
    return min(_word_similarity(one, other), RESPELT)  # Athletic is one letter from Atlético, and another club.
