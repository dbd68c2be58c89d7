"""A team's habits in plain numbers, and a cluster's name and description from those of its teams."""

from dataclasses import dataclass

import polars as pl

from analytics.football import pitch
from analytics.football.pitch import END_X, END_Y, X, Y
from analytics.football.possessions import changes

LONG_BALL = 32.0  # Metres.
LEAST_GAIN = 15.0  # Metres. Moves that go nowhere say little about a style.


@dataclass(frozen=True)
class Habit:
    label: str
    shown: str  # A format string.
    high: str  # What to call a cluster with much of it,
    low: str  # and with little.
    measure: pl.Expr  # Over a team's passes.


_LENGTH = pitch.distance(X, Y, END_X, END_Y)
_ATTACKING = X >= pitch.HALFWAY
HABITS = {
    "move_length": Habit("passes a move", "{:.1f}", "long moves", "short moves", pl.len() / pl.col("opens").sum()),
    "long_balls": Habit("of passes are long", "{:.0%}", "long passes", "short passes", (_LENGTH >= LONG_BALL).mean()),
    "directness": Habit(
        "of passing distance is forwards", "{:.0%}", "vertical", "side to side", (END_X - X).sum() / _LENGTH.sum()
    ),
    "crosses": Habit(
        "of attacking-half passes are crosses",
        "{:.0%}",
        "many crosses",
        "few crosses",
        pl.col("kind").eq_missing("cross").filter(_ATTACKING).mean(),
    ),
    "width": Habit(
        "of attacking-half passes start on a wing",
        "{:.0%}",
        "down the wings",
        "through the middle",
        (pitch.off_centre() > pitch.BOX_WIDTH / 2).filter(_ATTACKING & ~pl.col("set_piece")).mean(),
    ),
    "height": Habit(
        "m from their own goal as open-play moves start",
        "{:.0f}",
        "high regains",
        "from deep",
        X.filter(pl.col("opens") & ~pl.col("set_piece")).mean(),
    ),
}
# A cluster's first name, by how many standard deviations its moves are longer and its passes shorter than average.
APPROACHES = ((1.5, "Dominant possession"), (0.5, "Patient build-up"), (-0.4, "Mixed"), (-1.1, "Direct"))
MOST_DIRECT = "Long ball"
_SECOND_NAMES = ("width", "height", "crosses", "directness", "move_length", "long_balls")
_LIKE_THE_FIRST = {
    "move_length": 0.0,
    "long_balls": 0.0,
    "directness": 0.5,
    "crosses": 0.7,
}  # Weights, to avoid echoes.


def habits(passes: pl.LazyFrame, by: str) -> pl.DataFrame:
    measures = (habit.measure.fill_nan(None).round(6).alias(name) for name, habit in HABITS.items())
    return passes.with_columns(opens=changes("sequence_id")).group_by(by).agg(*measures).collect()


def describe(teams: pl.DataFrame) -> pl.DataFrame:
    """`style` and `description` for each `cluster` of the teams, which have the columns of `HABITS`."""
    overall = teams.select(pl.col(*HABITS).mean()).row(0, named=True)
    spread = teams.select(pl.col(*HABITS).std()).row(0, named=True)
    rows: list[tuple[int, str, str]] = []
    for cluster in teams.group_by("cluster").agg(pl.col(*HABITS).mean()).sort("cluster").iter_rows(named=True):
        known = [name for name in _SECOND_NAMES if cluster[name] is not None]
        z = {name: (cluster[name] - overall[name]) / spread[name] if spread[name] else 0.0 for name in known}
        patience = (z["move_length"] - z.get("long_balls", 0)) / 2
        approach = next((name for least, name in APPROACHES if patience >= least), MOST_DIRECT)
        notable = sorted(known, key=lambda name: -abs(z[name]) * _LIKE_THE_FIRST.get(name, 1))
        names = [f"{approach}, {HABITS[name].high if z[name] > 0 else HABITS[name].low}" for name in notable]
        free = next((n for n in names if all(n != row[1] for row in rows)), f"{approach} {cluster['cluster']}")
        facts = [
            f"{HABITS[name].shown.format(cluster[name])} {HABITS[name].label} "
            f"(all teams: {HABITS[name].shown.format(overall[name])})"
            for name in dict.fromkeys(["move_length", *sorted(known, key=lambda name: -abs(z[name]))[:2], notable[0]])
        ]
        rows.append((cluster["cluster"], free, "; ".join(facts) + "."))
    return pl.DataFrame(rows, schema={"cluster": pl.Int64, "style": pl.String, "description": pl.String}, orient="row")
