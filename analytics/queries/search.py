"""Finding a team, player or match by any part of its name, whatever the accents and case."""

from collections.abc import Mapping

import polars as pl
from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from analytics.football.calendar import SEASON
from analytics.linking.names import LETTERS
from analytics.queries.actions import DAY
from analytics.queries.scope import Scope, scopes
from analytics.queries.scorelines import all_matches
from analytics.store.dataset import Dataset

SPELT_OUT = {"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "d"}  # Other ways of typing these letters.
BETWEEN_TEAMS = ("v", "vs")
MOST_WORDS = 12
ALIKE = 70  # The likeness out of 100 from which two spellings may be one word, as Munich and München are.
SHORTENED = 85  # The likeness of a word to its first and last letters with some between, as of United to Utd.
SHORT_WORD = 3  # Letters. A word this short, such as FC, may be no part of a name, and too many are spelt like it.


def _folded(text: pl.Expr) -> pl.Expr:
    """Words in lower case without accents, each after a space."""
    letters = {chr(code): plain for code, plain in LETTERS.items()} | {"ß": "ss"}
    bare = text.str.to_lowercase().str.normalize("NFKD").str.replace_many(letters)
    return " " + bare.str.replace_all(r"[\p{Mn}'’]", "").str.replace_all(r"[^\p{L}\p{N}\p{Mc}]+", " ")


def _spellings(*columns: str | pl.Expr) -> pl.Expr:
    text = pl.concat_str(*columns, separator=" ", ignore_nulls=True).str.to_lowercase()
    return _folded(text) + _folded(text.str.replace_many(SPELT_OUT)) + " "


def unaccented(labels: Mapping[str, str]) -> dict[str, str]:
    """For each label that has accents, those words without them."""
    accented = {key: label for key, label in labels.items() if not label.isascii()}
    plain = pl.select(_folded(pl.lit(pl.Series(list(accented.values()), dtype=pl.String)))).to_series()
    found = {
        key: " ".join(word for word in words.split() if word not in label.lower())
        for (key, label), words in zip(accented.items(), plain, strict=True)
    }
    return {key: words for key, words in found.items() if words}


def index(dataset: Dataset) -> pl.DataFrame:
    """A row for each team, player and match, the best known of each kind first.

    A team has the key of the `scope` that its pages should open on.
    """
    matches, offered = all_matches(dataset), set(scopes(dataset))
    seasons = dataset.table("teams").select("team_id", "team", *SEASON, "matches")
    latest = seasons.sort("matches", "season", "competition").unique("team_id", keep="last")
    teams = (
        latest.sort("matches", "team_id", descending=True)
        .select(kind=pl.lit("team"), id="team_id", label="team", detail="competition", season="season")
        .with_columns(name=_spellings("label"), text=_spellings("label"))
    )
    keys = [_widest(offered, Scope(*where)).key for where in teams.select("season", "detail").rows()]
    clubs = dataset.scan("player_teams").group_by("player_id").agg(clubs=pl.col("team").unique().sort().str.join(" "))
    players = (
        dataset.scan("players")
        .sort("minutes", "season", "competition")
        .group_by("player_id")
        .agg(pl.col("player", "full_name", "team", "position").last(), pl.col("minutes", "xg", "xa").sum())
        .join(clubs, on="player_id", how="left")
        .sort(pl.col("xg") + pl.col("xa"), "minutes", "player_id", descending=True)
        .select(
            kind=pl.lit("player"),
            id="player_id",
            label="player",
            detail=pl.concat_str("team", "position", separator=" · ", ignore_nulls=True),
            name=_spellings("player"),
            text=_spellings("player", "full_name", "clubs"),
        )
        .collect()
    )
    played = (
        matches.sort("date", "match_id", descending=True, nulls_last=True)
        .select(kind=pl.lit("match"), id="match_id", label="match", detail=pl.coalesce(DAY, "competition"))
        .with_columns(name=_spellings("label"), text=_spellings("label"))
    )
    return pl.concat([teams.drop("season").with_columns(scope=pl.Series(keys)), players, played], how="diagonal")


def _widest(offered: set[Scope], scope: Scope) -> Scope:
    return Scope(scope.season) if Scope(scope.season) in offered else scope


def _words(typed: str) -> list[str]:
    words = pl.select(_folded(pl.lit(typed))).item().split()[:MOST_WORDS]
    return [word for word in words if word not in BETWEEN_TEAMS] or words


def search(entries: pl.DataFrame, typed: str) -> pl.DataFrame:
    """The rows of `index` that hold every word typed. Whole words of a name come first, then their beginnings."""
    words = _words(typed)
    if not words:
        return entries.clear()

    def held(column: str, pattern: str) -> list[pl.Expr]:
        return [pl.col(column).str.contains(pattern.format(word), literal=True) for word in words]

    # Words in the order typed tell a home match from the away one.
    in_order = pl.col("name").str.contains(".*".join(words))
    ranks = [pl.sum_horizontal(held(*how)) for how in (("name", " {} "), ("name", " {}"), ("text", " {}"))]
    return entries.filter(held("text", "{}")).sort(*ranks, in_order, descending=True, maintain_order=True)


def suggestions(entries: pl.DataFrame, typed: str) -> pl.DataFrame:
    """What `search` finds or else what is `nearest`, with `exact` to say which.

    Clubs go by many names, such as Inter Milan for Internazionale. So where several words find no team, the teams that
    have one of them follow.
    """
    exact = search(entries, typed)
    near = nearest(entries, typed) if exact.is_empty() else entries.clear()
    words = _words(typed)
    if len(words) > 1 and "team" not in (*exact["kind"], *near["kind"]) and not any(map(str.isdigit, words)):
        near = pl.concat([near, _teams_with_some(entries.filter(kind="team"), words)])
    return pl.concat([exact.with_columns(exact=True), near.with_columns(exact=False)])


def _teams_with_some(teams: pl.DataFrame, words: list[str]) -> pl.DataFrame:
    """Those that go by the words' initials, as PSG does, and then those whose names have most of the words."""
    name = pl.col("name")
    by_initials = name.str.contains(f" {''.join(word[0] for word in words)} ", literal=True)
    shared = pl.sum_horizontal(name.str.contains(f" {word}", literal=True) & _is_telling(word) for word in words)
    return teams.filter(by_initials | (shared > 0)).sort(by_initials, shared, descending=True, maintain_order=True)


def _is_telling(word: str) -> bool:
    return len(word) > SHORT_WORD or word.isdigit()


def nearest(entries: pl.DataFrame, typed: str) -> pl.DataFrame:
    """The rows of `index` that may be meant where `search` finds none, the likeliest first.

    A word may be shortened (`utd`), spelt another way (`munich`), the initials of a name (`qpr`), or a short one that
    the name does without (`fc`).
    """
    words = _words(typed)
    known = entries["text"].str.split(" ").explode(empty_as_null=False).unique().to_list()
    likeness = {word: _likeness(word, known) for word in words}
    # Short words count if they can, so that `man utd` is not every name that begins with Man.
    telling = [word for word in words if _is_telling(word)]
    for needed in (words, [word for word in words if word in telling or len(word) == SHORT_WORD], telling):
        found = entries.filter(bool(needed), *(likeness[word] > 0 for word in needed))
        if found.height:
            return found.sort(pl.sum_horizontal(likeness.values()), descending=True, maintain_order=True)
    return entries.clear()


def _likeness(word: str, known: list[str]) -> pl.Expr:
    """Out of 100, how well each row holds a word. `known` are the words of all rows."""
    text = pl.col("text")
    if word.isdigit():
        return pl.when(text.str.contains(f" {word} ", literal=True)).then(100).otherwise(0)
    scores = [pl.when(text.str.contains(f" {word}", literal=True)).then(100)]
    if len(word) > 1:
        initials = "".join(rf" {letter}\w*" for letter in word)
        scores.append(pl.when(pl.col("name").str.contains(f"^{initials} ")).then(ALIKE))
    for other in known:
        if score := _word_likeness(word, other):
            scores.append(pl.when(text.str.contains(f" {other} ", literal=True)).then(score))
    return pl.max_horizontal(0, *scores)


def _word_likeness(typed: str, word: str) -> int:
    """Out of 100, or 0 if what was typed is neither the word shortened nor another spelling of it."""
    if len(typed) < SHORT_WORD or not word.startswith(typed[0]):
        return 0
    if word.endswith(typed[-1]) and LCSseq.similarity(typed, word) == len(typed):
        return SHORTENED
    return round(fuzz.ratio(typed, word, score_cutoff=ALIKE)) if _is_telling(typed) else 0
