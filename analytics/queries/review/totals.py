"""The usual totals of a match, side by side, and what is usual in its competition."""

from dataclasses import replace
from typing import Any

import polars as pl

from analytics.metrics.catalogue import PLAYER_COLUMNS, TEAM_COLUMNS
from analytics.metrics.label import Label
from analytics.metrics.labels import LABELS
from analytics.metrics.totals import formula
from analytics.queries.scope import Scope, within
from analytics.queries.story import SIDES, Story
from analytics.store.dataset import Dataset

OF_TEAMS = (
    *("xg", "xg_in_play", "set_piece_xg", "shots", "possession", "field_tilt", "team_completion"),
    *("box_entries", "corners", "ppda", "high_turnovers"),
)
OF_PLAYERS = ("shots_on_target", "passes", "tackles_won", "interceptions", "saves", "fouls", "yellow_cards")
ORDER = (
    *("xg", "provider_match_xg", "xg_in_play", "set_piece_xg", "shots", "shots_on_target", "big_chances"),
    *("possession", "field_tilt", "passes", "team_completion", "box_entries", "corners"),
    *("ppda", "high_turnovers", "tackles_won", "interceptions", "saves", "fouls", "yellow_cards"),
)
FEWEST_FOR_USUAL = 20  # Matches.
COLUMNS = ["statistic", "home_side", "away_side", "usual_for_a_side", "meaning"]
_LAYOUT = dict.fromkeys(["name", *COLUMNS], pl.String) | dict.fromkeys(SIDES, pl.Float64)


def side_by_side(dataset: Dataset, told: Story) -> pl.DataFrame:
    """A row for each total that the data has: the COLUMNS as text, and the numbers as `home` and `away`."""
    scope = Scope(told.match["season"], told.match["competition"])
    numbers = told.numbers
    usual: dict[str, Any] = {}
    written: dict[str, Label] = {name: LABELS[name] for name in ("provider_match_xg", "big_chances")}
    for table, names, listed in (
        ("team_matches", OF_TEAMS, TEAM_COLUMNS),
        ("player_matches", OF_PLAYERS, PLAYER_COLUMNS),
    ):
        metrics = [listed[name] for name in names]
        written |= {metric.name: metric.written for metric in metrics}
        sides = within(dataset, table, scope).group_by("match_id", "team_id").agg(map(formula, metrics)).collect()
        if table == "player_matches":
            sides = _with_penalties_on_target(sides, within(dataset, "shots", scope))
        here = sides.filter(match_id=told.match["match_id"]).drop("match_id")
        numbers = numbers.drop(names, strict=False).join(here, on="team_id", how="left", maintain_order="left")
        enough = pl.col(names).count() >= 2 * FEWEST_FOR_USUAL
        usual |= sides.select(pl.when(enough).then(pl.col(names).mean())).row(0, named=True)
    written["shots_on_target"] = replace(written["shots_on_target"], about="Shots that scored or were saved.")
    rows = []
    for name in (name for name in ORDER if name in numbers.columns and numbers[name].count()):
        label, (home, away) = written[name], numbers[name]
        if "xg" in name:  # A season's xG has one decimal, and a match's needs two.
            label = replace(label, digits=2)
        mean = _written_mean(label, usual.get(name))
        rows.append((name, label.label, label.text(home), label.text(away), mean, label.about, home, away))
    return pl.DataFrame(rows, _LAYOUT, orient="row")


def _with_penalties_on_target(sides: pl.DataFrame, shots: pl.LazyFrame) -> pl.DataFrame:
    """A player's shots on target leave them out, but a match's must not be fewer than its goals."""
    penalties = shots.filter("on_target", situation="penalty").group_by("match_id", "team_id").len().collect()
    joined = sides.join(penalties, on=["match_id", "team_id"], how="left")
    return joined.with_columns(pl.col("shots_on_target") + pl.col("len").fill_null(0)).drop("len")


def _written_mean(label: Label, mean: float | None) -> str | None:
    """The average of a small count needs a decimal."""
    if mean is None:
        return None
    return (replace(label, digits=1) if mean < 20 and not (label.digits or label.percent) else label).text(mean)
