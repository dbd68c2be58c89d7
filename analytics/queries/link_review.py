"""Links as a person reviews them: each end with what tells namesakes apart, and the other records it could be."""

from datetime import date

import polars as pl
from rapidfuzz import fuzz

from analytics.linking.editions import one_row_each
from analytics.linking.names import words
from analytics.store.dataset import Dataset

STEM = 4  # Letters. Words that begin alike are a clue, as in Depor and Deportivo. So is a birth date.
CLUE_BONUS = 30  # On RapidFuzz's scale of 100.
SHORTLIST = 500  # Records with most clues, whose names are compared in full.


def _described(*facts: str | pl.Expr) -> pl.Expr:
    return pl.concat_str(*facts, separator=" · ", ignore_nulls=True)


def _searchable(rows: pl.DataFrame, *columns: str) -> pl.DataFrame:
    texts = rows.select(pl.concat_str(*columns, separator=" ", ignore_nulls=True)).to_series()
    return rows.with_columns(text=pl.Series([" ".join(dict.fromkeys(words(text))) for text in texts], dtype=pl.String))


def _records(dataset: Dataset, source: str) -> pl.DataFrame:
    if source in ("ratings", "values"):
        people = one_row_each(dataset.table("outside_ratings" if source == "ratings" else "outside_players"))
        about = _described(pl.col("birth_date").cast(pl.String), "club")
        return people.select("outside_id", "full_name", "birth_date", outside_name="name", outside_about=about)
    if source == "elo":
        clubs = dataset.table("outside_elo").select(outside_id="club", outside_about="country")
    else:
        odds = dataset.table("outside_odds")
        clubs = pl.concat(odds.select(outside_id=side, outside_about=pl.lit("")) for side in ("home_team", "away_team"))
    return clubs.unique("outside_id", maintain_order=True).with_columns(
        outside_name="outside_id", full_name="outside_id", birth_date=pl.lit(None, pl.Date)
    )


def outside_records(dataset: Dataset, source: str) -> pl.DataFrame:
    """Everyone in a source, ready for `likeliest`."""
    return _searchable(_records(dataset, source), "outside_name", "full_name")


def under_review(dataset: Dataset, source: str) -> pl.DataFrame:
    """All our players or clubs, `linked` or not: first the weakest links, and of the unlinked, who plays most."""
    if source in ("ratings", "values"):
        played = dataset.scan("players").sort("season", "minutes").group_by("player_id")
        ours = (
            played.agg(pl.col("team").last(), weight=pl.col("minutes").sum())
            .join(dataset.scan("people"), on="player_id")
            .with_columns(about=_described(pl.col("birth_date").cast(pl.String), "team"))
            .select("full_name", "birth_date", "about", "weight", id="player_id")
        )
    else:
        seasons = dataset.scan("teams").sort("matches").group_by(id="team_id")
        ours = seasons.agg(
            full_name=pl.col("team").last(), about=pl.col("competition").last(), weight=pl.col("matches").sum()
        ).with_columns(birth_date=pl.lit(None, pl.Date))
    parts = (dataset.table(table).with_columns(linked=table == "links") for table in ("links", "link_doubts"))
    rows = (
        pl.concat(parts)
        .filter(source=source)
        .join(ours.collect(), on="id", how="left")
        .join(_records(dataset, source).select("outside_id", "outside_about"), on="outside_id", how="left")
        .sort(pl.when("linked").then("score"), -pl.col("weight"), "id", nulls_last=True)
        .with_columns(pl.col("name").fill_null(pl.col("id")))
        .rename({"score": "link_score", "method": "evidence"})
    )
    return _searchable(rows.drop("weight"), "name", "full_name", "about")


def named(rows: pl.DataFrame, typed: str) -> pl.DataFrame:
    """The rows of `under_review` that hold every word typed, whatever its accents."""
    return rows.filter(True, *(pl.col("text").str.contains(word, literal=True) for word in words(typed)))


def likeliest(
    records: pl.DataFrame, name: str, born: date | None, count: int, first: str | None = None
) -> pl.DataFrame:
    """The records whose names are most like this one, after the one whose id is `first`."""
    sought = words(name)
    begun = (pl.col("text").str.contains(rf"\b{word[:STEM]}") for word in set(sought) if len(word) > 1)
    same_day = (pl.col("birth_date") == pl.lit(born, pl.Date)).fill_null(False)
    clues = records.with_columns(clues=pl.sum_horizontal(same_day, *begun))
    best = clues.top_k(SHORTLIST, by=["clues", "outside_id"])
    alike = pl.Series([fuzz.token_set_ratio(" ".join(sought), text) for text in best["text"]], dtype=pl.Float64)
    rank = alike + CLUE_BONUS * pl.col("clues")
    ranked = best.sort(rank, "outside_id", descending=[True, False])
    leading = clues.filter(pl.col("outside_id").eq_missing(first))
    return pl.concat([leading, ranked]).unique("outside_id", maintain_order=True).head(count)
