"""Ratings from the ledger, and ECOM shrunk in the same way."""

from dataclasses import replace

import polars as pl

from analytics.metrics.definition import MINUTES, Metric, Sum, group, total_of
from analytics.metrics.players.pass_value import VALUE
from analytics.metrics.ratings.estimates import ratings
from analytics.metrics.sources import EVENTS, PASSES, Source, Tables
from analytics.models.passing.plays import EVENT
from analytics.models.value.parts import CATEGORIES


def _credits(tables: Tables) -> pl.LazyFrame:
    """Each with its action. `x` and `y` are where the credit was earned, and only its own player has its end."""
    about = ("period", "seconds", "type", "kind", "restart", "success", "goal", "assist", "sequence_id", "attack_id")
    actions = tables.rows(EVENTS).select(*EVENT, *about, "end_x", "end_y", actor_id="player_id")
    credits = tables.credits.join(actions, on=EVENT, how="left", maintain_order="left")
    ends = pl.when(pl.col("player_id") == pl.col("actor_id")).then(pl.col("end_x", "end_y"))
    return credits.with_columns(ends, open_play=~pl.col("set_piece"))


CREDITS = Source(_credits, ("passes",), has_set_pieces=True)
_VALUE = pl.col("value")
credit = Sum("credit", CREDITS, of=_VALUE)
BY_CATEGORY = {
    name: Sum(
        f"credit_{name}",
        CREDITS,
        pl.col("category") == name,
        _VALUE,
        needs=("shot_outcomes",) if name == "goalkeeping" else (),
    )
    for name in CATEGORIES
}
ABOUT = {
    "passing": "The passer's share of what completed passes gained, less the cost of lost ones.",
    "receiving": "The receiver's share of what passes and loose balls gained.",
    "carrying": "Runs, dribbles and fouls won, less the cost of losing the ball.",
    "shooting": "Turning a state of play into a shot worth more, whether or not it went in.",
    "defending": "Winning the ball, less lost duels, fouls and errors. For a keeper, claims and sweeping.",
    "finishing": "Post-shot xG less xG: how well shots were placed.",
    "goalkeeping": "Post-shot xG faced less goals let in: shot-stopping.",
}
_RATED = "In goals per 90 minutes above the position's average, with luck discounted."
_TEAM = "less what goes with playing for a team with that much of the ball and that xG difference."
_LEAGUE = "as it would be against an opponent of the dataset's average Elo. It needs Elo to be linked."


def _rating(name: str, label: str, help: str, part: Sum, signed: bool = True) -> Metric:
    return Metric(name, label, help, part, MINUTES, 90, unit="goals per 90", digits=3, signed=signed, estimate=ratings)


_overall = _rating("value_added", "Value added", f"What all of a player's actions are worth. {_RATED}", credit)
_ecom = _rating(
    "ecom_shrunk",
    "ECOM, shrunk",
    "ECOM by PVA with luck discounted: the fewer the minutes, the nearer it is to the position's average.",
    VALUE["pva"],
    signed=False,
)
_lost = Sum("lost_pass_value", PASSES, ~pl.col("completed"), pl.col("cost").fill_null(0))
_net = Sum("net_pass_value", PASSES, of=pl.col("pva").fill_null(0) - pl.col("cost").fill_null(0))

PASS_VALUE = group(
    "Pass value",
    Metric(
        "lost_pass_cost",
        "Lost passes' cost",
        "What a player's lost passes gave away, in goals per 90 minutes. ECOM does not count it.",
        *(_lost, MINUTES, 90),
        good="low",
        unit="goals per 90",
        digits=3,
    ),
    Metric(
        "net_ecom",
        "Net ECOM",
        "What a player's passes created, by PVA, less what the lost ones gave away, in goals per 90 minutes.",
        *(_net, MINUTES, 90),
        unit="goals per 90",
        digits=3,
        signed=True,
    ),
    _ecom,
    replace(_ecom, name="ecom_team_adjusted", label="ECOM, net of team", help=f"Shrunk ECOM, {_TEAM}"),
    replace(_ecom, name="ecom_league_adjusted", label="ECOM, across leagues", help=f"Shrunk ECOM {_LEAGUE}"),
)
METRICS = group(
    "Value added",
    _overall,
    *(
        _rating(f"value_added_{name}", f"{name.title()} value", f"{ABOUT[name]} {_RATED}", BY_CATEGORY[name])
        for name in CATEGORIES
    ),
    _rating("value_added_team_adjusted", "Value added, net of team", f"Value added, {_TEAM}", credit),
    _rating("value_added_league_adjusted", "Value added, across leagues", f"Value added {_LEAGUE}", credit),
    total_of(
        credit,
        "Total credit",
        "The sum of a player's credits in the ledger, in goals, neither shrunk nor set against the position.",
        unit="goals",
        digits=2,
        rate_digits=3,
        signed=True,
    ),
)
