from datetime import date, timedelta

import polars as pl
import pytest

from analytics.football.schema import FIXTURES, PEOPLE, conform
from analytics.linking.links import CORRECTIONS, link
from analytics.linking.sources import SCHEMAS, read_outside

APPEARANCES = pl.Schema(dict.fromkeys(("match_id", "team_id", "player_id"), pl.String))


@pytest.fixture
def read(tmp_path):
    """Every outside table, from the texts of files."""

    def read(*texts, encoding="utf-8"):
        paths = [tmp_path / f"{number}.csv" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode(encoding))
        return {name: schema.to_frame() for name, schema in SCHEMAS.items()} | (read_outside(paths)[0] if texts else {})

    return read


@pytest.fixture
def season():
    """Fixtures from (home, away, home goals, away goals), a week apart from 19 August 2017. A team's id is its name."""

    def season(*results, competition="League"):
        rows = [
            (
                f"{competition}{n}",
                competition,
                "1",
                "2017/18",
                date(2017, 8, 19) + timedelta(weeks=n),
                h,
                a,
                h,
                a,
                *score,
            )
            for n, (h, a, *score) in enumerate(results)
        ]
        return conform(pl.DataFrame(rows, dict(list(FIXTURES.items())[:11]), orient="row"), FIXTURES)

    return season


@pytest.fixture
def linked(season):
    """Links and doubts. Players are (name, full name, birth date, role), play for Amber Town, and have ids from 0."""

    def linked(outside, players=(), fixtures=None, corrections=()):
        fixtures = season(("Amber Town", "Cobalt City", 1, 0)) if fixtures is None else fixtures
        columns = ("player", "full_name", "birth_date", "role")
        rows = [{"player_id": str(n), **dict(zip(columns, player, strict=False))} for n, player in enumerate(players)]
        people = conform(pl.DataFrame(rows), PEOPLE)
        appearances = pl.DataFrame(
            [("League0", "Amber Town", id) for id in people["player_id"]], APPEARANCES, orient="row"
        )
        tables = {name: table for name, table in outside.items() if name != "outside_values"}
        mended = pl.DataFrame(list(corrections), CORRECTIONS, orient="row")
        return link(people, appearances, fixtures, **tables, corrections=mended)

    return linked
