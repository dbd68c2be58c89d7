"""The match, team or player that a report is asked for, by id or by name."""

import polars as pl

from analytics.errors import TouchlineError
from analytics.queries.search import index, nearest, search
from analytics.store.dataset import Dataset

TABLES = {"match": "matches", "team": "teams", "player": "players"}
SUGGESTED = 8


def identify(dataset: Dataset, kind: str, asked: str) -> str:
    """An id comes before a name, and a whole name before a part of one."""
    if kind not in TABLES:
        raise TouchlineError(f"There is no {kind!r} report. There are: {', '.join(TABLES)}.")
    entries = index(dataset).filter(kind=kind)
    if asked in entries["id"]:
        return asked
    # A mistyped id must not be taken for a part of some name or score.
    named = entries if any(map(str.isalpha, asked)) else entries.clear()
    found = search(named, asked)
    whole = found.filter(pl.col("label").str.to_lowercase() == asked.lower())
    found = whole if whole.height else found
    if found.height == 1:
        return found["id"].item()
    if found.height:
        raise TouchlineError(f"{asked!r} fits {found.height} {TABLES[kind]}. Give one's id:{_suggested(found)}")
    unknown = f"Dataset {dataset.name!r} has no {kind} with the id or name {asked!r}."
    near = nearest(named, asked)
    if near.height:
        raise TouchlineError(f"{unknown} If you meant one of these, give its id:{_suggested(near)}")
    raise TouchlineError(f"{unknown} `touchline export {TABLES[kind]}` lists them.")


def _suggested(found: pl.DataFrame) -> str:
    rows = found.head(SUGGESTED).select("id", "label", "detail").rows()
    return "".join(f"\n  {key}  {label} ({detail})" for key, label, detail in rows)
