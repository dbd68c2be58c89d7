"""Scoring shots that were never taken, with a dataset's stored fold models."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import polars as pl
from scipy.special import expit

from analytics.errors import TouchlineError
from analytics.football import pitch
from analytics.football.shot_context import CONTEXTS
from analytics.models.xg import model, shooters
from analytics.models.xg.explanations import explained_xg, factors_in, in_points
from analytics.models.xg.inputs import BUILD_UP, INPUTS, model_inputs
from analytics.store.dataset import Dataset

EXAMPLES = 60  # Real build-ups that stand in for another context.
SURFACE_EXAMPLES = 24  # And for open play in general, on the surface.
SPOT = (pitch.LENGTH - pitch.PENALTY_SPOT, pitch.MIDDLE)
OFF_THE_SPOT = 1.5  # Metres. A shot placed further from the spot than this is no penalty.
_DEFENCE = (*BUILD_UP["pressure"], *BUILD_UP["defenders"])
_KEPT = (*BUILD_UP["match"], *BUILD_UP["technique"], *_DEFENCE)
_OPEN_PLAY = pl.col("situation") == "open_play"
_BUILD_UP = ["situation", "context", "creation", *(n for names in BUILD_UP.values() for n in names if n not in _KEPT)]
Scored = tuple[int, pl.DataFrame, np.ndarray]  # A fold, shots, and their log-odds for an average player.


@dataclass(frozen=True)
class Change:
    """What is different. None leaves a thing as it was."""

    x: float | None = None
    y: float | None = None
    body_part: str | None = None
    context: str | None = None
    player_id: str | None = None


@dataclass(frozen=True)
class Imagined:
    chance: pl.DataFrame  # The changed row of `chances`.
    points: pl.DataFrame  # Its `factor`s and `contribution`s, for an average player.
    xg: float
    xg_player: float
    note: str = ""  # What else had to change for the shot to be possible.


class Scorer:
    """A dataset's models, loaded once."""

    def __init__(self, dataset: Dataset) -> None:
        average, traits = dataset.table("xg_models"), dataset.table("shooter_models")
        found = average.schema, average["inputs"][0].to_list(), traits["traits"][0].to_list()
        if found != (model.SCHEMA, INPUTS, list(shooters.TRAITS)):
            raise TouchlineError("This dataset's models are from another version. Run `touchline build`.")
        self.models = model.from_table(average)
        self.shooters = shooters.from_table(traits)
        self.people, self.ratings = map(dataset.table, ("people", "player_ratings"))
        self.contexts = set(dataset.scan("chances").select(pl.col("context").unique()).collect()["context"])
        self._dataset = dataset
        self._last_surface: tuple[np.ndarray, list[Scored]] | None = None  # The next shooter mostly asks for the same.

    @cached_property
    def chances(self) -> pl.DataFrame:
        """Only another context and the surface need them."""
        return self._dataset.table("chances")

    def what_if(self, chance: pl.DataFrame, change: Change) -> Imagined:
        """One row of `chances`, changed, and scored by its own fold's model: unchanged, it gives the stored xG.

        Another context is tried with the build-ups of the nearest real shots that had it, and the middle one is kept.
        So is open play, if a penalty or a direct free kick is changed into a shot that cannot be one.
        """
        fold, real = chance["fold"].item(), chance.row(0, named=True)
        altered = {name: value for name, value in vars(change).items() if value not in (None, real[name])}
        context = altered.pop("context", real["context"])
        chance = _with(chance, **altered)
        if (chance["body_part"].item() == "head") != (real["body_part"] == "head"):  # A volley cannot be headed.
            chance = _with(chance, **dict.fromkeys(BUILD_UP["technique"]))
        if "player_id" in altered:
            chance = self._struck_by(chance, altered["player_id"])
        if context == "penalty" != real["context"]:
            chance = _on_the_spot(chance, altered)
        if note := _why_no_dead_ball(chance, context, altered):
            chance = self._with_build_up(chance, _OPEN_PLAY)
        elif context != real["context"]:
            chance = self._with_build_up(chance, pl.col("context") == context)
        shap = self.models[fold].shap(model_inputs(chance).to_numpy(order="c"))
        values = (shap, shap.with_columns(shooter=self._effects(fold, chance)))
        xg, xg_player = (frame.select(explained_xg(factors_in(frame))).item() for frame in values)
        return Imagined(chance, in_points(shap, []), xg, xg_player, note)

    def surface(self, x: np.ndarray, y: np.ndarray, player_id: str | None = None) -> np.ndarray:
        """The xG of a shot with the better foot from each place, averaged over ordinary open-play build-ups."""
        places, last = np.stack([x.ravel(), y.ravel()]), self._last_surface
        if last is None or not np.array_equal(last[0], places):
            last = self._last_surface = places, self._usual_shots(*places)
        chances = [
            expit(logits + (self._effects(fold, shots.with_columns(player_id=pl.lit(player_id))) if player_id else 0))
            for fold, shots, logits in last[1]
        ]
        return np.concatenate(chances).reshape(-1, *x.shape).mean(axis=0)

    def _usual_shots(self, x: np.ndarray, y: np.ndarray) -> list[Scored]:
        """Each example build-up with a shot from every place. The examples take turns at folds and feet."""
        ordinary = pl.col("body_part").ne_missing("head") & _OPEN_PLAY
        rows = self.chances.select((ordinary | ~ordinary.any()).arg_true()).to_series()
        usual = self.chances[rows.gather_every(-(-len(rows) // SURFACE_EXAMPLES))].drop("x", "y")
        usual = usual.with_columns(
            *(pl.lit(None, pl.Float32).alias(name) for name in (*_DEFENCE, *BUILD_UP["technique"])),
            *(pl.lit(0, pl.Float32).alias(name) for name in ("penalty", "direct_free_kick")),
        )
        turn = pl.int_range(pl.len())
        foot = pl.when(turn % 2 == 0).then(pl.lit("right")).otherwise(pl.lit("left"))
        usual = usual.with_columns(foot=foot, body_part=foot + "_foot", fold=turn % len(self.models))
        shots = usual.join(pl.DataFrame({"x": x, "y": y}), how="cross", maintain_order="left_right")
        return [(f, part, self._logits(f, part)) for (f,), part in shots.group_by("fold", maintain_order=True)]

    def _logits(self, fold: int, chances: pl.DataFrame) -> np.ndarray:
        return self.models[fold].logit(model_inputs(chances).to_numpy(order="c"))

    def _effects(self, fold: int, chances: pl.DataFrame) -> np.ndarray:
        return self.shooters[fold].effect(shooters.with_shooters(chances, self.people, self.ratings))

    def _struck_by(self, chance: pl.DataFrame, player_id: str) -> pl.DataFrame:
        """Another player takes it with the same foot, which may be their weaker."""
        feet = self.people.filter(player_id=player_id)["foot"]
        return chance.with_columns(foot=pl.lit(feet[0] if len(feet) else None, pl.String))

    def _with_build_up(self, chance: pl.DataFrame, wanted: pl.Expr) -> pl.DataFrame:
        x, y, body_part, fold = chance.select("x", "y", "body_part", "fold").row(0)
        gap = pitch.distance(pitch.X, pitch.off_centre(), x, abs(y - pitch.MIDDLE))
        unlike = pl.col("body_part").eq_missing("head") != (body_part == "head")
        examples = self.chances.filter(wanted).sort(unlike, gap, maintain_order=True).head(EXAMPLES)
        if examples.is_empty():  # A table of penalties alone has no open play to learn from.
            return _with(chance, penalty=0, direct_free_kick=0, situation="open_play")
        tried = chance.drop(_BUILD_UP).join(examples.select(_BUILD_UP), how="cross", maintain_order="right")
        return tried[int(np.argsort(self._logits(fold, tried), kind="stable")[tried.height // 2])]


def _with(chance: pl.DataFrame, **values: object) -> pl.DataFrame:
    return chance.with_columns(pl.lit(value, chance.schema[name]).alias(name) for name, value in values.items())


def _on_the_spot(chance: pl.DataFrame, altered: dict[str, object]) -> pl.DataFrame:
    """A shot that is made a penalty is kicked from the spot, unless the user has said otherwise."""
    if not altered.keys() & {"x", "y"}:
        chance = _with(chance, x=SPOT[0], y=SPOT[1])
    if "body_part" not in altered and chance["body_part"].item() == "head":
        chance = _with(chance, body_part="left_foot" if chance["foot"].item() == "left" else "right_foot")
    return chance


def _why_no_dead_ball(chance: pl.DataFrame, context: str, altered: dict[str, object]) -> str:
    """Why the user's changes rule out a penalty or a direct free kick, if they do."""
    if context not in ("penalty", "direct_free_kick"):
        return ""
    kick = f"A {CONTEXTS[context].lower()}"
    is_new = context != chance["context"].item()
    moved = bool(altered.keys() & {"x", "y"})
    if chance["body_part"].item() == "head" and (is_new or "body_part" in altered):
        why = f"{kick} cannot be headed"
    elif context == "penalty" and moved and math.dist(chance.select("x", "y").row(0), SPOT) > OFF_THE_SPOT:
        why = f"{kick} is taken from the spot"
    elif context == "direct_free_kick" and (is_new or moved) and chance.select(pitch.in_box()).item():
        why = f"{kick} is taken from outside the box"
    else:
        return ""
    return f"{why}, so this is scored as open play."


def load_kernels() -> None:
    """Numba loads or compiles each on its first use, which takes longer than a hundred what-ifs."""
    shipped, shot = model.from_row(model.shipped(0)), np.zeros((1, len(INPUTS)), np.float32)
    shipped.logit(shot)
    shipped.shap(shot)


@lru_cache(maxsize=2)
def scorer_of(dataset: Dataset) -> Scorer:
    """One copy of the models and shots serves what-ifs and surfaces alike."""
    return Scorer(dataset)
