"""The reader of what is in the common tables already, as Parquet. Only the events are needed."""

import io

import polars as pl

from analytics.files.inputs import InputFile, Skipped
from analytics.football.schema import FIXTURES, PEOPLE, SCHEMAS, UNKNOWN_COMPETITION, UNKNOWN_SEASON, Intake, conform
from analytics.progress import Progress
from analytics.readers.report import reported
from analytics.readers.table import intake
from analytics.readers.tally import Tally, with_distinct_ids
from analytics.readers.unlisted import with_counted_scores

PROVIDER = intake.PROVIDER
KEPT = frozenset[str]()
KINDS = ("events", "fixtures", "lineups", "shapes", "people")
UNLISTED = "no table of fixtures came with it, so its teams go by their ids, and its date and venue are unknown"
NEEDED = ("match_id", "event_id", "period", "seconds", "type")


def file_kind(name: str, head: bytes) -> str | None:
    """Its files are made from tables, by `flattened`."""
    return None


def read(files: list[tuple[str, InputFile]], progress: Progress) -> Intake:
    """Where two files of a kind hold one match or player, the later wins."""
    tables = {kind: SCHEMAS[kind].to_frame() for kind in KINDS}
    sources: dict[str, str] = {}
    skipped = []
    for kind, file in files:
        progress(f"Reading {file.name}")
        rows = conform(pl.read_parquet(io.BytesIO(file.read())), SCHEMAS[kind])
        if kind == "events":
            if gaps := [name for name in NEEDED if rows[name].has_nulls()]:
                skipped.append(Skipped(file.name, f"line {rows[gaps[0]].is_null().arg_true()[0] + 2} has no {gaps[0]}"))
                continue
            sources |= dict.fromkeys(rows["match_id"].unique(), file.name)
        key = "player_id" if kind == "people" else "match_id"
        tables[kind] = pl.concat([tables[kind].join(rows, on=key, how="anti", maintain_order="left"), rows])

    fixtures, unlisted, left_out = _fixtures(tables["events"], tables["fixtures"])
    events, lineups, shapes = (
        tables[kind].join(fixtures, on="match_id", how="semi", maintain_order="left")
        for kind in ("events", "lineups", "shapes")
    )
    events = with_distinct_ids(events.sort("match_id", "period", "seconds", maintain_order=True))
    seen = pl.concat([events.select("player_id"), lineups.select("player_id")]).drop_nulls().unique()
    people = conform(seen.join(tables["people"].unique("player_id"), on="player_id", how="left"), PEOPLE)
    said_official = fixtures["official_score"]
    fixtures = with_counted_scores(fixtures, events).with_columns(pl.coalesce(said_official, "official_score"))
    counts = tables["events"].group_by("match_id").len().iter_rows()
    tallies = {match_id: Tally(count, count) for match_id, count in counts}
    whole = Intake(PROVIDER, fixtures, events, lineups, people.sort("player_id"), shapes=shapes)
    return reported(whole, sources, left_out, skipped, dict.fromkeys(unlisted, UNLISTED), tallies)


def _fixtures(events: pl.DataFrame, listed: pl.DataFrame) -> tuple[pl.DataFrame, list[str], dict[str, str]]:
    """The fixtures, those among them that no list names, and the matches that cannot be stored."""
    teams = events.group_by("match_id").agg(teams=pl.col("team_id").drop_nulls().unique(maintain_order=True))
    playable = teams.filter(pl.col("teams").list.len().is_between(1, 2))
    left_out = dict.fromkeys(set(teams["match_id"]) - set(playable["match_id"]), "its events do not name two teams")
    home, away = pl.col("teams").list.first(), pl.col("teams").list.get(1, null_on_oob=True).fill_null("opponent")
    known = listed.drop_nulls(["home_team_id", "away_team_id"]).unique("match_id", keep="last")
    unlisted = playable.join(known, on="match_id", how="anti").select(
        "match_id", home_team_id=home, away_team_id=away, known_venue=False
    )
    fixtures = pl.concat([known.join(playable, on="match_id", how="semi"), conform(unlisted, FIXTURES)]).with_columns(
        pl.col("competition").fill_null(UNKNOWN_COMPETITION),
        season_id=pl.coalesce("season_id", "season", pl.lit(UNKNOWN_SEASON)),
    )
    return fixtures.sort("match_id"), unlisted["match_id"].to_list(), left_out
