"""Each side's starters in their shape, its substitutions and its cards."""

from dataclasses import dataclass

import polars as pl

from analytics.football import coverage
from analytics.metrics.labels import LABELS
from analytics.queries.actions import with_names
from analytics.queries.lineups import starting_lineup
from analytics.queries.review.play import Play
from analytics.queries.scope import of_match
from analytics.queries.story import RED_CARD, Story, placed
from analytics.store.dataset import Dataset
from analytics.wording import listed

TOGETHER = 1.5  # Minutes. A side's substitutions within this of each other are one change.
TREATMENT = 5.0  # Minutes. Whoever is back within this, with no one on in their place, was not substituted.


@dataclass(frozen=True, eq=False)
class TeamSheet:
    formation: str | None
    doubt: str  # What was worked out and not recorded, as a sentence.
    eleven: pl.DataFrame  # As `starting_lineup` gives it, with each player's value added as a `note`.
    starters: list[str]  # For a side without a shape.
    substitutions: list[str]
    cards: list[str] | None  # None if there are none to list, and the data does not record them.


def substitutions(dataset: Dataset, told: Story) -> pl.DataFrame:
    """Each change of players, in order: `home`, `played`, `minute` and `what_changed`."""
    spells = of_match(dataset, "lineups", told.match["match_id"])
    who = ("match_id", "team_id", "player_id")
    moves = pl.concat(
        rows.select(*who, period=f"{way}_period", seconds=pl.col(f"{way}_seconds").clip(0), way=pl.lit(way))
        for way, rows in (("on", spells.filter(~pl.col("started"))), ("off", spells.filter(~pl.col("sent_off"))))
    ).filter(pl.col("period") <= told.periods["period"].max())
    moves = with_names(dataset, moves).with_columns(**placed(told.match, told.periods)).sort("played", "way", "player")
    unreplaced = pl.col("way").n_unique().over("home", "played") == 1
    away = pl.col("played").diff().over("player_id")
    is_back = (unreplaced & (pl.col("way") == "on") & (away <= TREATMENT)).fill_null(False)
    moves = moves.with_columns(is_back=is_back)
    moves = moves.filter(~pl.col("is_back"), ~pl.col("is_back").shift(-1, fill_value=False).over("player_id"))
    change = (pl.col("played").diff() > TOGETHER).fill_null(True).cum_sum().over("home")
    changes = moves.group_by("home", change.alias("change"), maintain_order=True).agg(
        pl.first("played", "minute"), *(pl.col("player").filter(way=way).alias(way) for way in ("on", "off"))
    )
    said = [_swap(on, off) for on, off in changes.select("on", "off").iter_rows()]
    return changes.select("home", "played", "minute", what_changed=pl.Series(said, dtype=pl.String))


def _swap(on: list[str], off: list[str]) -> str:
    if on and off:
        return f"{listed(on)} for {listed(off)}"
    return f"{listed(on)} on" if on else f"{listed(off)} off"


def team_sheet(
    dataset: Dataset, told: Story, play: Play, swaps: pl.DataFrame, values: pl.DataFrame, side: str
) -> TeamSheet:
    match_id, team_id, home = told.match["match_id"], told.match[f"{side}_team_id"], side == "home"
    fixture = of_match(dataset, "fixtures", match_id)
    shape = next(of_match(dataset, "formations", match_id).filter(team_id=team_id).iter_rows(named=True), {})
    notes = {
        player_id: LABELS["match_value"].text(value)
        for player_id, value in values.filter(team_id=team_id).select("player_id", "match_value").iter_rows()
    }
    eleven = starting_lineup(dataset, match_id, team_id)
    eleven = eleven.with_columns(note=pl.Series([notes.get(key) for key in eleven["player_id"]], dtype=pl.String))
    starters = with_names(
        dataset,
        of_match(dataset, "lineups", match_id)
        .filter(team_id=team_id, started=True)
        .with_columns(period=1, seconds=0.0),
    )
    doubts = {
        "The line-up and its changes are estimated from who touched the ball.": fixture["estimated_lineups"][0],
        "The shape is worked out from where the players acted.": eleven.height and shape.get("formation_inferred"),
    }
    cards = _cards(told, play, home)
    return TeamSheet(
        shape.get("formation"),
        " ".join(doubt for doubt, holds in doubts.items() if holds),
        eleven,
        starters["player"].to_list(),
        [f"{minute} {what}" for minute, what in swaps.filter(home=home).select("minute", "what_changed").iter_rows()],
        cards if cards or fixture.select(coverage.has("cards")).item() else None,
    )


def _cards(told: Story, play: Play, home: bool) -> list[str]:
    columns = ("played", "minute", "player")
    yellow = play.events.filter(home=home, card="yellow").select(*columns, colour=pl.lit("yellow"))
    red = told.incidents.filter(home=home, incident=RED_CARD).select(*columns, colour=pl.lit("red"))
    return [
        f"{minute} {player} ({colour})" for _, minute, player, colour in pl.concat([yellow, red]).sort("played").rows()
    ]
