"""What the import report says of a table: what became of each row, and what had to be assumed."""

from collections import defaultdict

import polars as pl

from analytics.files.spreadsheet import NOTE, TOTAL
from analytics.football.appearances import PLAYER_MATCH
from analytics.readers.table.actions import ACTION, UNKNOWN
from analytics.readers.table.fixtures import UNNAMED
from analytics.readers.table.periods import FULL_HALF
from analytics.readers.table.reading import NOBODY, UNTYPED, Reading, some
from analytics.readers.table.words import LINE_UP
from analytics.readers.tally import Tally
from analytics.wording import counted

NO_LINE_UP, UNKNOWN_TYPE = "a change that fits no line-up", "of the unknown type"
LOSSES = (NOTE, TOTAL, UNTYPED, NOBODY, NO_LINE_UP, UNKNOWN_TYPE)  # Fates that deserve a warning start with these.
CONTESTS = ("take_on", "tackle", "aerial", "duel", "carry", "foul")
ROW = ("file", "worksheet", "line")


def with_fates(rows: pl.DataFrame, events: pl.DataFrame, lineups: pl.DataFrame) -> pl.DataFrame:
    """Give a `fate` to each row that is in neither the events nor the line-ups."""

    def among(table: pl.DataFrame, *key: str | pl.Expr) -> pl.Expr:
        return pl.struct(key).is_in(table.select(pl.struct(pl.all())).to_series().implode())

    players = lineups.select(PLAYER_MATCH)
    in_line_ups = among(players, *PLAYER_MATCH) | among(
        players, "match_id", "team_id", pl.col("replacement_id").alias("player_id")
    )
    stored = among(events.select("match_id", "event_id"), "match_id", "event_id") | (
        ACTION.is_in(LINE_UP) & in_line_ups
    )
    return rows.with_columns(
        fate=pl.when(stored)
        .then(None)
        .when(ACTION.is_in(LINE_UP))
        .then(pl.lit(NO_LINE_UP))
        .when(ACTION == UNKNOWN)
        .then(pl.format(UNKNOWN_TYPE + ' "{}"', "typed_type"))
        .otherwise(pl.col("typed_type").fill_null(UNTYPED))
    )


def passed_over(reading: Reading, rows: pl.DataFrame) -> pl.DataFrame:
    """A sheet's titles, notes and totals. Each counts towards the match of the nearest of its `rows`."""
    lines = pl.DataFrame(sorted(reading.sheet.passed_over.items()), {"line": pl.Int64, "fate": pl.String}, orient="row")
    return lines.join_asof(rows.select("match_id", *ROW).sort("line"), on="line", strategy="nearest")


def tallies(rows: pl.DataFrame) -> dict[str, Tally]:
    """`rows` are all that were offered, and those that are not stored have a `fate`."""
    several = pl.struct("file", "worksheet").n_unique().over("match_id") > 1
    source = pl.concat_str("file", pl.col("worksheet").replace("", None), separator=", sheet ", ignore_nulls=True)
    named = rows.with_columns(fate=pl.when(several).then(pl.format("{} in {}", "fate", source)).otherwise("fate"))
    unused: dict[str, dict[str, list[int]]] = defaultdict(dict)
    lost: dict[str, dict[str, list[int]]] = defaultdict(dict)
    fates = named.drop_nulls("fate").sort(*ROW).group_by("match_id", "fate", maintain_order=True).agg("line")
    for match_id, fate, lines in fates.iter_rows():
        (lost if fate.startswith(LOSSES) else unused)[match_id][fate] = lines
    counts = rows.group_by("match_id").agg(offered=pl.len(), stored=pl.col("fate").null_count())
    return {
        match_id: Tally(offered, stored, unused[match_id], lost[match_id], named_by="line")
        for match_id, offered, stored in counts.iter_rows()
    }


def reading_notes(reading: Reading) -> list[str]:
    """An unknown type is named with its rows, in the tally. An outcome matters only where a ball is contested."""
    assert reading.rows is not None
    contested = set(reading.rows.select(pl.col("typed_outcome").filter(ACTION.is_in(CONTESTS)).unique()).to_series())
    unknown = [
        f'"{word.text}" under "{reading.named.headers[word.column]}"'
        for word in reading.words
        if word.meaning is None and word.column != "type" and (word.column != "outcome" or word.text in contested)
    ]
    return reading.notes + ([f"unknown words were passed over: {some(unknown)}"] if unknown else [])


def _taken_for_shots(rows: pl.DataFrame) -> dict[str, str]:
    found = rows.filter("taken_for_shot").group_by("match_id").agg(pl.col("line").sort())
    return {
        match_id: f"by the outcome, {counted(len(lines), 'row is a shot', 'rows are shots')} "
        f"({'line' if len(lines) == 1 else 'lines'} {some(lines)})"
        for match_id, lines in found.iter_rows()
    }


def doubts(rows: pl.DataFrame, fixtures: pl.DataFrame) -> list[dict[str, str]]:
    shot, passed = pl.col("type") == "shot", pl.col("type") == "pass"
    out_of_order = (pl.col("seconds").sort_by("line").diff() < -FULL_HALF / 3).any()
    notes = rows.group_by("match_id").agg(
        untold=pl.when(passed.any() & pl.col("outcome").filter(passed).is_null().all()).then(
            pl.lit("no pass has an outcome, so a pass counts as completed if a team-mate touched the ball next")
        ),
        goalless=pl.when(shot.any() & ~pl.col("tells_goals").any()).then(
            pl.lit("no shot has an outcome, so none is a goal")
        ),
        clockless=pl.when(pl.col("clockless").any()).then(
            pl.lit("there is no clock, so the minutes shown only keep the shots in order")
        ),
        by_yes=pl.format(
            'the outcome "{}" is read as a goal and not as on target: check the score',
            pl.col("typed_outcome").filter("scored_by_yes").first(),
        ),
        restarted=pl.format(
            "no period is given, so the second half is taken to start at line {}, where the clock goes back",
            pl.col("line").filter("restarted", pl.col("period") == 2).min(),
        ),
        one_half=pl.when(pl.col("without_period").any() & (pl.col("period") == 1).all() & out_of_order).then(
            pl.lit('the times go back but never reach the second half: if the clock restarts, add a column "period"')
        ),
        one_sided=pl.when(pl.col("team_id").drop_nulls().n_unique() < 2).then(pl.lit("only one team has events")),
    )
    venues = fixtures.filter(~pl.col("known_venue")).select(
        "match_id", pl.format("no home team is named, so {} is taken to be at home", "home_team")
    )
    sides = pl.concat(
        fixtures.select("match_id", "date", id=f"{v}_team_id", team=f"{v}_team") for v in ("home", "away")
    )
    twice = sides.drop_nulls("date").filter(pl.len().over("date", "id") > 1, pl.col("id") != UNNAMED)
    twice = twice.select("match_id", pl.format("{} has another match that day, unless a name is misspelt", "team"))
    found = [notes.select("match_id", name).drop_nulls() for name in notes.columns[1:]]
    return [_taken_for_shots(rows), *(dict(note.iter_rows()) for note in (*found, venues, twice))]
