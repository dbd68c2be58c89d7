"""The game as a chain of touches: each moment at which a player has the ball, and who else had a hand in what followed.

Duels, fouls and errors lie between two touches, and name the players who share the change from one to the next.
"""

import polars as pl

from analytics.football import pitch
from analytics.football.folds import fold_of
from analytics.football.pitch import END_X, END_Y, X, Y
from analytics.football.possessions import IS_COMPLETED_PASS, IS_PASS, IS_TAKE_ON, changes
from analytics.football.schema import EVENTS, SHOOT_OUT
from analytics.models.value.states import with_states
from analytics.models.xg.chances import FULLY_TAGGED

SAME_PLACE = 3.0  # Metres. A touch this near the end of a pass is its arrival.
LONGEST_GAP = 30.0  # Seconds of open play without a touch. After more, part of the game went unrecorded.
SAME_MOVE = 10.0  # The same in a match of which only some moves were recorded.

TYPE, TEAM, PLAYER = pl.col("type"), pl.col("team_id"), pl.col("player_id")
_HAS_BALL = TYPE.is_in(["pass", "shot", "carry", "touch", "clearance"]) | IS_TAKE_ON
_IS_TOUCH = _HAS_BALL & X.is_not_null() & Y.is_not_null()
_IS_CONTEST = TYPE.is_in(["duel", "keeper_rush", "foul_won"])
_IS_FOUL = (TYPE == "foul") & ~pl.col("minor")  # One with advantage played changes nothing.
_IS_FAULT = _IS_FOUL | pl.col("error")
_SCORED = pl.col("goal") | pl.col("own_goal")
_OTHERS = ("mate_id", "rival_id", "culprit_id", "our_fault", "foul")
_READ = (
    *("match_id", "event_id", "period", "seconds", "team_id", "player_id", "recipient_id", "type", "kind", "restart"),
    *("body_part", "x", "y", "end_x", "end_y", "success", "goal", "own_goal", "through", "high", "interception"),
    *("error", "minor"),
)
_KEPT = (
    *("match_id", "event_id", "team_id", "player_id", "recipient_id", "type", "kind", "restart", "x", "y"),
    *("success", "interception", "goal", "own_goal", "xg", "leads_on", *_OTHERS),
)


def touches(events: pl.LazyFrame, shot_xg: pl.DataFrame, people: pl.DataFrame) -> pl.DataFrame:
    """One row a touch, with its state of play. `leads_on` says that the next row is what came of it."""
    counts = (_HAS_BALL | _IS_CONTEST | _IS_FAULT) & TEAM.is_not_null()
    play = events.filter(pl.col("period") < SHOOT_OUT, counts).select(_READ).collect()
    play = play.with_columns(spell=changes("match_id", "period").cum_sum(), touch=_IS_TOUCH.cum_sum())
    chain = _with_others(play.filter(_IS_TOUCH), play)
    xg = shot_xg.select("match_id", "event_id", "xg")
    chain = chain.join(xg, on=["match_id", "event_id"], how="left", maintain_order="left")
    chain = _with_arrivals(chain.with_columns(pl.col("xg").fill_null(0), leads_on=_leads_on()))
    keepers = people.filter(role="goalkeeper")["player_id"].implode()
    chain = chain.with_columns(by_keeper=PLAYER.is_in(keepers).fill_null(False))
    return chain.select(*_KEPT, fold_of(chain["match_id"])).hstack(with_states(chain))


def _with_others(chain: pl.DataFrame, play: pl.DataFrame) -> pl.DataFrame:
    """Add the last team-mate and opponent to contest the ball before the next touch, and anyone who fouled or erred."""
    # Duels come in pairs, in either order. The defender's half belongs with the dribble that it opposes.
    row, is_duel = pl.int_range(pl.len()), TYPE == "duel"
    in_run = row - pl.when(~is_duel).then(row + 1).forward_fill().fill_null(0)
    opposes_next = is_duel & (in_run % 2 == 0) & IS_TAKE_ON.shift(-1) & (TEAM.shift(-1) != TEAM)
    between = (
        play.with_columns(pl.col("touch") + opposes_next.fill_null(False))
        .filter(~_IS_TOUCH, PLAYER.is_not_null() | _IS_FAULT)
        .select("touch", "spell", "team_id", "player_id", fault=_IS_FAULT, foul=_IS_FOUL)
        .join(chain.select("touch", "spell", on_ball="team_id"), on=["touch", "spell"], maintain_order="left")
    )
    ours, fault = pl.col("on_ball") == TEAM, pl.col("fault")
    for others in (
        between.filter(~fault, ours).select("touch", mate_id=PLAYER),
        between.filter(~fault, ~ours).select("touch", rival_id=PLAYER),
        between.filter(fault).select("touch", "foul", culprit_id=PLAYER, our_fault=ours),
    ):
        last = others.filter(changes("touch").shift(-1, fill_value=True))
        chain = chain.join(last, on="touch", how="left", maintain_order="left")
    return chain


def _leads_on() -> pl.Expr:
    """The chain breaks at a goal, at the end of a period, and where play went unrecorded."""
    gap = pl.col("seconds").diff().shift(-1).fill_null(0)
    whole_game = (IS_PASS.sum() >= FULLY_TAGGED).over("match_id")
    unbroken = whole_game & ((gap <= LONGEST_GAP) | pl.col("restart").shift(-1).is_not_null())
    same_move = pl.col("success") & (TEAM.shift(-1) == TEAM) & (gap <= SAME_MOVE)
    goes_on = (pl.col("spell").diff().shift(-1) == 0) & ~_SCORED
    return (goes_on & (unbroken | same_move)).fill_null(False)


def _with_arrivals(chain: pl.DataFrame) -> pl.DataFrame:
    """Add a `receipt` where the next touch is not a completed pass's arrival, so what follows is the receiver's."""
    kept = pl.col("leads_on") & (TEAM.shift(-1) == TEAM) & pl.col("restart").shift(-1).is_null()
    at_its_end = pitch.distance(END_X, END_Y, X.shift(-1), Y.shift(-1)) <= SAME_PLACE
    placed = END_X.is_not_null() & END_Y.is_not_null()
    chain = chain.with_columns(
        recipient_id=pl.when(IS_COMPLETED_PASS).then(pl.coalesce("recipient_id", pl.when(kept).then(PLAYER.shift(-1)))),
        unseen=IS_COMPLETED_PASS & placed & ~(kept & at_its_end).fill_null(False) & ~_SCORED,
    )
    chain = chain.with_columns(recipient_id=pl.coalesce("recipient_id", pl.when("unseen").then("mate_id")))
    arrivals = chain.filter("unseen").select(
        *("match_id", "event_id", "period", "spell", "touch", "team_id", "leads_on", *_OTHERS),
        seconds=pl.col("seconds") + 1,
        player_id="recipient_id",
        type=pl.lit("receipt", EVENTS["type"]),
        x=END_X,
        y=END_Y,
        xg=0.0,
        interception=False,
        goal=False,
        own_goal=False,
    )
    passes = chain.with_columns(pl.when(~pl.col("unseen")).then(pl.col(_OTHERS)), pl.col("leads_on") | pl.col("unseen"))
    return pl.concat([passes, arrivals], how="diagonal").sort("touch", maintain_order=True)
