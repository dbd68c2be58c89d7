"""Tables of events, and the lists that come with them, joined into one delivery."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import polars as pl

from analytics.errors import TouchlineError
from analytics.football.schema import FIXTURES, PEOPLE, SHOOT_OUT, Delivery, conform
from analytics.progress import Progress
from analytics.readers.direction import face_forward
from analytics.readers.files import InputFile, Skipped
from analytics.readers.report import import_report, joined
from analytics.readers.table.answers import Answers
from analytics.readers.table.events import at_the_nearer_goal, convert_events, typed
from analytics.readers.table.identities import MATCH_FACTS, SIDES
from analytics.readers.table.lineups import line_ups
from analytics.readers.table.rows import holds_events, is_header, read_events, read_list
from analytics.readers.unlisted import UNKNOWN_COMPETITION, UNKNOWN_SEASON, empty_delivery, with_counted_scores
from analytics.sheets.sheet import read_sheets, starts_a_table

PROVIDER = "table"
SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
NO_TABLE = (
    "it has no table with the columns x and y (see docs/event-table.md). "
    "Ratings, market values, Elo and odds go to `touchline link`"
)
UNNAMED = "opponent"
MOST_WORDS = 5


@dataclass(eq=False)
class TableReader:
    """Reads with the user's `answers`, and with those that `workspace` remembers. `dataset` is the one asked for."""

    answers: Answers = field(default_factory=Answers)
    dataset: str | None = None
    workspace: Path | None = None
    PROVIDER = PROVIDER

    def file_kind(self, name: str, head: bytes) -> str | None:
        return file_kind(name, head)

    def read(self, files: list[tuple[str, InputFile]], progress: Progress) -> Delivery:
        return read(files, progress)

    def remember(self, dataset: str | None) -> None:
        """Keep the answers for the next file with the same header."""


def file_kind(name: str, head: bytes) -> str | None:
    return "table" if name.lower().endswith(SUFFIXES) or starts_a_table(head, holds_events) else None


def read(files: list[tuple[str, InputFile]], progress: Progress) -> Delivery:
    """Where two tables hold one match, the later name wins, unless they hold different parts of it."""
    tables: list[pl.DataFrame] = []
    lists: list[pl.DataFrame] = []
    skipped: list[Skipped] = []
    for _, file in files:
        progress(f"Reading {file.name}")
        try:
            found, others = _read_file(file)
        except TouchlineError as error:
            skipped.append(Skipped(file.name, str(error)))
            continue
        for table in found:
            tables = [*(_without_repeats(earlier, table, skipped) for earlier in tables), table]
        lists += others
    if not tables:
        alone = sorted({name for table in lists for name in table["file"]})
        return empty_delivery(PROVIDER, skipped + [Skipped(name, NO_TABLE) for name in alone])

    rows = typed(pl.concat(tables))
    listed = pl.concat([*lists, rows.clear()], how="diagonal")
    about = pl.concat([listed, rows], how="diagonal")
    left_out = _left_out(rows)
    rows = rows.filter(~pl.col("match_id").is_in(list(left_out)))
    as_tagged = convert_events(rows)
    events, turned = face_forward(as_tagged)
    fixtures = _fixtures(rows, about, as_tagged.filter(pl.col("x") != events["x"]))
    events, turned_alone = at_the_nearer_goal(events)
    lineups, estimated = line_ups(rows, listed, events)
    by_spadl = set(rows.filter("spadl")["match_id"])  # Its away team always plays from right to left.
    turned = {match_id: note for match_id, note in turned.items() if match_id not in by_spadl}
    doubted = joined(*_doubts(rows, fixtures), turned, turned_alone, estimated)
    fixtures = with_counted_scores(fixtures, events)
    sources = dict(pl.concat(tables).select("match_id", "file").unique("match_id", keep="last").iter_rows())
    imports = import_report(fixtures, events, lineups, sources, left_out, skipped, doubted)
    return Delivery(PROVIDER, fixtures, events, lineups, _people(about, rows, lineups), imports)


def _read_file(file: InputFile) -> tuple[list[pl.DataFrame], list[pl.DataFrame]]:
    """Its tables of events, and its lists."""
    sheets = read_sheets(file, is_header)
    if not any(sheet.lines or holds_events(sheet.headers) for sheet in sheets):
        raise TouchlineError(NO_TABLE)
    if len(sheets) > 1:  # A workbook may keep an empty template among its matches.
        sheets = [sheet for sheet in sheets if sheet.lines] or sheets[:1]
    events: list[pl.DataFrame] = []
    lists: list[pl.DataFrame] = []
    for sheet in sheets:
        stem = PurePosixPath(file.name).stem + f" {sheet.name}" * (len(sheets) > 1)
        found, read_rows = (events, read_events) if holds_events(sheet.headers) else (lists, read_list)
        try:
            found.append(read_rows(sheet, stem).with_columns(file=pl.lit(file.name)))
        except TouchlineError as error:
            raise TouchlineError(f'in sheet "{sheet.name}", {error}' if len(sheets) > 1 else str(error)) from error
    return events, lists


def _without_repeats(earlier: pl.DataFrame, later: pl.DataFrame, skipped: list[Skipped]) -> pl.DataFrame:
    """Halves, teams, or shots and passes may come in tables of their own. Any other overlap is the same match again."""
    if not earlier["match_id"].is_in(later["match_id"].unique().implode()).any():
        return earlier
    part = ["match_id", "period", "team_id", "action"]
    repeated = earlier.join(later, on=part, how="semi")["match_id"].unique().sort()
    if len(repeated):
        skipped.append(Skipped(earlier["file"][0], f"{later['file'][0]} also holds match {', '.join(repeated[:3])}"))
    return earlier.filter(~pl.col("match_id").is_in(repeated.implode()))


def _names(about: pl.DataFrame, roles: tuple[str, ...]) -> dict[str, str]:
    """Each id's commonest spelling."""
    named = pl.concat(about.select(id=f"{role}_id", name=role) for role in roles).drop_nulls()
    return dict(named.group_by("id", "name").len().sort("len", "name").select("id", "name").iter_rows())


def _fixtures(rows: pl.DataFrame, about: pl.DataFrame, backwards: pl.DataFrame) -> pl.DataFrame:
    """Without a word on the venue, the home team is the first in the table, or in SPADL the one that plays forwards."""
    names = {UNNAMED: UNNAMED.title()} | _names(about, SIDES)
    facts = (
        about.join(rows, on="match_id", how="semi", maintain_order="left")
        .group_by("match_id")
        .agg(
            pl.col(*MATCH_FACTS).drop_nulls().first(),
            pl.col("spadl").any(),
            teams=pl.col("team_id")
            .sort_by("line")
            .append(pl.col("opponent_id"))
            .drop_nulls()
            .unique(maintain_order=True),
        )
    )
    away = set(backwards.select("match_id", "team_id").unique().iter_rows())
    fixtures = []
    for match in facts.sort("match_id").iter_rows(named=True):
        teams = sorted(match["teams"], key=lambda team: match["spadl"] and (match["match_id"], team) in away)
        given = [match["home_team_id"], match["away_team_id"]]
        others = iter(team for team in (*teams, UNNAMED, "unknown") if team not in given)
        match["no_venue"] = not any(given) and not (
            match["spadl"] and any((match["match_id"], t) in away for t in teams)
        )
        for venue, team_id in zip(("home", "away"), given, strict=True):
            team_id = team_id or next(others)
            match |= {f"{venue}_team_id": team_id, f"{venue}_team": names.get(team_id, f"Team {team_id}")}
        numbered = match["competition_id"] and f"Competition {match['competition_id']}"
        match["competition"] = match["competition"] or numbered or UNKNOWN_COMPETITION
        match["season_id"] = match["season_id"] or match["season"] or UNKNOWN_SEASON
        fixtures.append(match)
    return pl.DataFrame(fixtures, schema=FIXTURES | {"no_venue": pl.Boolean}, strict=False)


def _left_out(rows: pl.DataFrame) -> dict[str, str]:
    placed = set(rows.filter(pl.col("type").is_in(["pass", "shot"])).drop_nulls(["x", "y"])["match_id"])
    unknown = _unknown_words(rows)
    return {
        match_id: "; ".join(filter(None, ["it has no pass or shot with an x and a y", unknown.get(match_id)]))
        for match_id in set(rows["match_id"]) - placed
    }


def _unknown_words(rows: pl.DataFrame) -> dict[str, str]:
    words = pl.col("unknown").unique().sort()
    more = pl.when(words.len() > MOST_WORDS).then(pl.lit(" and more")).otherwise(pl.lit(""))
    note = pl.format("unknown words were passed over: {}{}", words.head(MOST_WORDS).str.join(", "), more)
    return dict(rows.drop_nulls("unknown").group_by("match_id").agg(note=note).iter_rows())


def _doubts(rows: pl.DataFrame, fixtures: pl.DataFrame) -> list[dict[str, str]]:
    shot, passed = pl.col("type") == "shot", pl.col("type") == "pass"
    unplaced = (shot & (pl.col("x").is_null() | pl.col("y").is_null()) & (pl.col("period") < SHOOT_OUT)).sum()
    notes = rows.group_by("match_id").agg(
        pl.col("doubt").drop_nulls().first(),
        unplaced=pl.when(unplaced > 0).then(pl.format("shots without an x and a y have no xG ({})", unplaced)),
        untold=pl.when(passed.any() & pl.col("outcome").filter(passed).is_null().all()).then(
            pl.lit("no pass has an outcome, so a pass counts as completed if a team-mate touched the ball next")
        ),
        goalless=pl.when(shot.any() & ~pl.col("tells_goals").any()).then(
            pl.lit("no shot has an outcome, so none is a goal")
        ),
        clockless=pl.when(pl.col("clockless").any()).then(
            pl.lit("there is no clock, so the minutes shown only keep the shots in order")
        ),
        one_sided=pl.when(pl.col("team_id").drop_nulls().n_unique() < 2).then(pl.lit("only one team has events")),
    )
    venues = fixtures.filter("no_venue").select(
        "match_id", pl.format("no home team is named, so {} is taken to be at home", "home_team")
    )
    sides = pl.concat(
        fixtures.select("match_id", "date", id=f"{v}_team_id", team=f"{v}_team") for v in ("home", "away")
    )
    twice = sides.drop_nulls("date").filter(pl.len().over("date", "id") > 1, pl.col("id") != UNNAMED)
    twice = twice.select("match_id", pl.format("{} has another match that day, unless a name is misspelt", "team"))
    found = [notes.select("match_id", name).drop_nulls() for name in notes.columns[1:]]
    return [_unknown_words(rows), *(dict(note.iter_rows()) for note in (*found, venues, twice))]


def _people(about: pl.DataFrame, rows: pl.DataFrame, lineups: pl.DataFrame) -> pl.DataFrame:
    names = _names(about, ("player", "replacement"))
    facts = about.group_by("player_id").agg(pl.col("role", "birth_date").drop_nulls().first())
    seen = pl.concat([rows.select("player_id"), lineups.select("player_id")]).drop_nulls().unique()
    name = pl.col("player_id").replace_strict(names, default=None, return_dtype=pl.String)
    name = name.str.replace(r"^\d+$", "No. $0")
    people = seen.join(facts, on="player_id", how="left").with_columns(player=name, full_name=name)
    return conform(people.sort("player_id"), PEOPLE)
