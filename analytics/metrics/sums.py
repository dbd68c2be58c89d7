"""Adding up every sum for each match, in one pass over each source. Any filter afterwards only adds these up."""

from collections.abc import Iterable
from dataclasses import replace

import polars as pl

from analytics.football import coverage
from analytics.football.appearances import PLAYER_MATCH
from analytics.metrics.catalogue import PLAYER_SUMS, TEAM_SUMS
from analytics.metrics.definition import Sum
from analytics.metrics.sources import EVENTS, OTHER_STATE, STATE, TURNED, Source, Tables
from analytics.metrics.totals import DIGITS

TEAM_MATCH = ["match_id", "team_id"]
TEAM_STATE = [*TEAM_MATCH, "state"]


def match_sums(
    fixtures: pl.LazyFrame,
    lineups: pl.LazyFrame,
    game: pl.LazyFrame,
    shots: pl.LazyFrame,
    passes: pl.LazyFrame,
    credits: pl.LazyFrame,
    excellent_from: pl.LazyFrame,
    completion_rates: pl.LazyFrame,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A row for each player in each match, and one for each team at each state of each match."""
    tables = Tables(fixtures, game, shots, passes, credits, excellent_from, completion_rates)
    return player_sums(tables, lineups, PLAYER_SUMS), team_sums(tables, TEAM_SUMS)


def player_sums(tables: Tables, lineups: pl.LazyFrame, sums: Iterable[Sum]) -> pl.DataFrame:
    """For everyone in a line-up or an event. A team's unnamed players share a row."""
    everyone = pl.concat([lineups.select(PLAYER_MATCH), tables.rows(EVENTS).select(PLAYER_MATCH)]).unique()
    return _summed(tables, everyone.sort(PLAYER_MATCH).collect(), sums)


def team_sums(tables: Tables, sums: Iterable[Sum]) -> pl.DataFrame:
    """With the `minutes` spent in each `state`."""
    stored = [term for term in sums if term.source]
    states = tables.sides.join(pl.LazyFrame({"state": STATE.categories.cast(STATE)}), how="cross").sort(TEAM_STATE)
    table = _summed(tables, states.select(TEAM_STATE).collect(), (replace(term, against=False) for term in stored))
    opposed = {
        term.column(open_play): replace(term, against=False).column(open_play)
        for term in stored
        for open_play in (False, True)
        if term.against
    }
    theirs = table.lazy().select("match_id", opponent_id="team_id", state=OTHER_STATE, **opposed)
    return (
        states.join(_state_minutes(tables), on=TEAM_STATE, how="left", maintain_order="left")
        .with_columns(pl.col("minutes").fill_null(0))
        .join(table.lazy(), on=TEAM_STATE, maintain_order="left")
        .join(theirs, on=["match_id", "opponent_id", "state"], maintain_order="left")
        .drop("opponent_id", "home")
        .collect()
    )


def _state_minutes(tables: Tables) -> pl.LazyFrame:
    """The time up to each event was played at the score that the event found."""
    clock = pl.col("seconds").fill_null(0).cum_max()
    waited = (clock - clock.shift(fill_value=0)).over("match_id", "period") / 60
    spells = tables.rows(EVENTS).select(*TEAM_STATE, "opponent_id", minutes=waited)
    spells = spells.group_by(*TEAM_STATE, "opponent_id").sum()
    both = pl.concat([spells, spells.with_columns(**{name: TURNED[name] for name in ("team_id", "state")})])
    return both.group_by(TEAM_STATE).agg(pl.sum("minutes").round(DIGITS))


def _summed(tables: Tables, keys: pl.DataFrame, sums: Iterable[Sum]) -> pl.DataFrame:
    """Each row of `keys` with every sum: 0 where nothing was done, and null where the match cannot say."""
    by_source: dict[Source, dict[str, Sum]] = {}
    for term in sums:
        if term.source:
            by_source.setdefault(term.source, {})[term.name] = term
    columns = [_of_source(tables, source, list(terms.values()), keys) for source, terms in by_source.items()]
    return keys.hstack([column for frame in columns for column in frame])


def _of_source(tables: Tables, source: Source, sums: list[Sum], keys: pl.DataFrame) -> pl.DataFrame:
    terms = {name: term for each in sums for name, term in _terms(each).items()}
    rows = tables.rows(source).select(*keys.columns, "open_play", **terms)
    parts = rows.group_by(*keys.columns, "open_play").sum().collect(engine="streaming")
    known = keys.select("match_id").join(_known(tables, source, sums), on="match_id", maintain_order="left")
    columns: list[pl.Series] = []
    for open_play in (False, True) if source.has_set_pieces else (False,):
        added = (parts.filter("open_play") if open_play else parts).drop("open_play").group_by(keys.columns).sum()
        table = keys.join(added, on=keys.columns, how="left", nulls_equal=True, maintain_order="left")
        columns.extend(table.select(_value(term, known[term.name]).alias(term.column(open_play)) for term in sums))
    return pl.DataFrame(columns)


def _terms(term: Sum) -> dict[str, pl.Expr]:
    """What each row adds. A sum of values also counts the rows that lack one."""
    counts = pl.repeat(True, pl.len()) if term.where is None else term.where
    if term.of is None:
        return {term.name: counts}
    return {term.name: pl.when(counts).then(term.of.cast(pl.Float64)), _gaps(term): counts & term.of.is_null()}


def _gaps(term: Sum) -> str:
    return f"{term.name} gaps"


def _value(term: Sum, known: pl.Series) -> pl.Expr:
    """Values that are all missing have no sum: shots without a place are not worth 0 xG."""
    value = pl.col(term.name).fill_null(0)
    if term.of is None:
        return pl.when(known).then(value.cast(pl.Int64))
    return pl.when(known, (value != 0) | (pl.col(_gaps(term)).fill_null(0) == 0)).then(value.round(DIGITS))


def _known(tables: Tables, source: Source, sums: list[Sum]) -> pl.DataFrame:
    """For each match, whether it has what each sum needs."""
    proofs = {f"{term.name} shown": term.evidence for term in sums if term.evidence is not None}
    shown = tables.rows(source).select("match_id", **proofs).group_by("match_id").max()

    def is_known(term: Sum) -> pl.Expr:
        covered = coverage.has(*term.required)
        return covered if term.evidence is None else covered & pl.col(f"{term.name} shown")

    matches = tables.fixtures.join(shown, on="match_id", how="left") if proofs else tables.fixtures
    return matches.select("match_id", **{term.name: is_known(term) for term in sums}).collect()
