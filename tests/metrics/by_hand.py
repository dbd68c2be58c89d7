"""Metrics of a few events built by hand. Team A is at home to B, and everyone plays 90 minutes."""

import polars as pl

from analytics.football import coverage
from analytics.football.appearances import PLAYER_MATCH
from analytics.football.folds import fold_of
from analytics.football.possessions import IS_PASS, IS_SHOT, actions_and_game
from analytics.football.schema import FIXTURES, conform
from analytics.football.shot_context import DEAD_BALL
from analytics.metrics.catalogue import PLAYER_COLUMNS, TEAM_COLUMNS
from analytics.metrics.sources import Tables
from analytics.metrics.sums import player_sums, team_sums
from analytics.metrics.totals import totals
from analytics.models.passing import completion
from analytics.models.passing.methods import METHODS
from analytics.models.passing.plays import plays
from analytics.models.value.sharing import SHARES
from tests.incidents import events

EXCELLENT_FROM = 0.02
EXPECTED_COMPLETION = 0.8


def tables(*rows, recorded=tuple(coverage.RECORDABLE)):
    """A shot's row may give its `xg` (0.1) and `situation`, and a pass's its `value` or, if lost, cost (0.01).

    A shot on target has a post-shot xG of 0.3, and its keeper is "me".
    """
    actions, game = actions_and_game(events(*rows), pl.DataFrame({"number": [0]}))
    given = pl.DataFrame(
        [(str(n), row.get("xg", 0.1), row.get("situation"), row.get("value", 0.01)) for n, row in enumerate(rows)],
        {"event_id": str, "xg": float, "situation": str, "value": float},
        orient="row",
    )
    situation = pl.coalesce("situation", DEAD_BALL, pl.lit("open_play"))
    shots = game.filter(IS_SHOT).join(given, on="event_id").with_columns(situation=situation, xg_player="xg")
    on_target = pl.col("goal") | (pl.col("shot_outcome") == "saved")
    shots = shots.with_columns(on_target=on_target, post_shot_xg=pl.when(on_target).then(0.3), keeper_id=pl.lit("me"))
    passes = plays(actions, shots.drop_nulls("xg")).join(given.select("event_id", "value"), on="event_id")
    passes = passes.with_columns(**{method: pl.col("value") * pl.col("completed") for method in METHODS})
    passes = passes.with_columns(cost=pl.col("value") * ~pl.col("completed"))
    fixture = {"match_id": "m", "home_team_id": "A", "away_team_id": "B", "recorded": coverage.declared(recorded)}
    return Tables(
        fixtures=conform(pl.DataFrame([fixture]), FIXTURES).lazy(),
        game=game.lazy(),
        shots=shots.lazy(),
        passes=passes.lazy(),
        credits=SHARES.to_frame().with_columns(category=pl.lit("")).lazy(),
        excellent_from=pl.LazyFrame([dict.fromkeys(METHODS, EXCELLENT_FROM)]),
        completion_rates=_rates(actions),
    )


def _rates(actions):
    """Every pass is expected to arrive `EXPECTED_COMPLETION` of the time."""
    cells = actions.filter(IS_PASS).select(**completion.DESCRIBED).unique().drop_nulls()
    return (
        cells.with_columns(fold=fold_of(pl.Series(["m"])).first(), expected_completion=EXPECTED_COMPLETION)
        .cast({"fold": pl.Int8})
        .lazy()
    )


def all_of_player(names, *rows, player_id="me", open_play=False, **more):
    metrics, match = [PLAYER_COLUMNS[name] for name in names], tables(*rows, **more)
    lineups = pl.LazyFrame([("m", "A", player_id)], PLAYER_MATCH, orient="row")
    played = player_sums(match, lineups, [term for metric in metrics for term in metric.sums])
    played = played.filter(team_id="A", player_id=player_id).with_columns(minutes=90.0)
    return totals(played.lazy(), ["player_id"], metrics, open_play).select(*names).row(0, named=True)


def of_player(name, *rows, **more):
    return all_of_player([name], *rows, **more)[name]


def of_team(name, *rows, team_id="A", state=None, open_play=False, **more):
    metric = TEAM_COLUMNS[name]
    states = team_sums(tables(*rows, **more), metric.sums).filter(team_id=team_id)
    states = states.with_columns(matches=pl.col("minutes") / pl.col("minutes").sum())
    states = states.filter(state=state) if state else states
    return totals(states.lazy(), ["team_id"], [metric], open_play)[name].item()
