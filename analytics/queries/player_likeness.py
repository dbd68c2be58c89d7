"""Players who play like one another: who they are, what they share, and who is also better."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import polars as pl

from analytics.errors import TouchlineError
from analytics.metrics.totals import DIGITS
from analytics.models.likeness import space
from analytics.models.likeness.footprints import mirror_image
from analytics.queries import profile, rankings
from analytics.queries.metric_rankings import percentiles
from analytics.queries.player import scopes_of
from analytics.queries.rankings import SIDES, is_regular, regular_minutes
from analytics.queries.scope import Scope, within
from analytics.store.dataset import Dataset

SHARED_FROM, MOST_SHARED = 67, 3  # The percentile from which a skill is one that two players share.
FAR_APART = 25  # Percentile points.
NO_LIKENESS = "Likeness needs this player's minutes and actions, and a few other players' to learn from."
_FLANK = pl.when(SIDES["left"]).then(1).when(SIDES["right"]).then(-1).otherwise(0)
_LISTED = ("player_id", "likeness", "player", "team", "position", "age", "minutes", "value_added", "better")


def similar_players(dataset: Dataset, player_id: str, either_side: bool = False) -> pl.DataFrame:
    """The regulars who play most like a player, most alike first: the list that the Player page opens with.

    It covers the player's season, and with several, the one in which the dataset has most matches. Keepers are set
    against keepers. Players from the other flank are left out, unless `either_side` asks for mirror images too.
    Without minutes to go by, the list is empty.

    | Column | |
    |---|---|
    | `player_id`, `player`, `team`, `position`, `age`, `minutes` | Who it is |
    | `likeness` | 1 for the same footprint, and about 0 for an unrelated one |
    | `value_added`, `better` | Their rating, and `Clearly` or `Perhaps` if it is the higher of the two |
    | `shares`, `differs` | What both are good at, and where they are furthest apart |

    >>> import analytics
    >>> demo = analytics.open_dataset("demo")
    >>> keeper = demo.table("players").filter(position="GK").sort("minutes")["player_id"][-1]
    >>> analytics.similar_players(demo, keeper)["position"].unique().to_list()
    ['GK']
    """
    if not isinstance(dataset, Dataset):
        raise TouchlineError("`similar_players` takes a dataset, from `analytics.analyse` or `analytics.open_dataset`.")
    player_id = str(player_id)
    if not (played_in := scopes_of(dataset, player_id)):
        raise TouchlineError(f"Dataset {dataset.name!r} has no player {player_id!r}. The table `players` has the ids.")
    scope = played_in[0]
    others = alike(dataset, scope, player_id, either_side).filter(is_regular(regular_minutes(dataset, scope)))
    return described(dataset, scope, player_id, others).select(*_LISTED, "shares", "differs")


@dataclass(frozen=True)
class _Placed:
    """A scope's keepers, or its outfield players. Each array has a row for each of `ids`."""

    ids: pl.Series
    directions: np.ndarray
    mirrored: np.ndarray
    crowding: np.ndarray


@lru_cache(maxsize=4)
def _placed(dataset: Dataset, scope: Scope, keepers: bool) -> _Placed | None:
    learned = space.stored_space(dataset.table("likeness_spaces"), keepers)
    if not learned:
        return None
    group = rankings.squad(dataset, scope).filter(pl.col("position").eq_missing("GK") == keepers)
    rows = within(dataset, "appearances", scope).select("match_id", "player_id", "minutes")
    rows = rows.filter(pl.col("player_id").is_in(group["player_id"].implode()))
    rows = rows.join(within(dataset, "footprints", scope), on=["match_id", "player_id"])
    who, played = space.by_player(rows.collect(), ["player_id"])
    counts, minutes = played.totals()
    directions, mirrored = (learned.directions(each, minutes) for each in (counts, counts[:, mirror_image()]))
    crowding = space.crowding(directions, minutes >= regular_minutes(dataset, scope))
    return _Placed(who["player_id"], directions, mirrored, crowding)


def alike(dataset: Dataset, scope: Scope, player_id: str, either_side: bool = False) -> pl.DataFrame:
    """The others, most alike first, as `rankings.squad` gives them, with `likeness`, `value_added` and `better`."""
    everyone = rankings.squad(dataset, scope)
    subject = everyone.filter(player_id=player_id)
    placed = _placed(dataset, scope, subject["position"].eq_missing("GK").any())
    likeness = pl.DataFrame(schema={"player_id": str, "likeness": float})
    if placed and (row := placed.ids.index_of(player_id)) is not None:
        views = np.stack([placed.directions[row], placed.mirrored[row]])[: 1 + either_side]
        scores = space.likeness(views, placed.directions, placed.crowding[[row]], placed.crowding).max(axis=0)
        likeness = pl.DataFrame({"player_id": placed.ids, "likeness": scores.astype(float).round(DIGITS)})
    others = everyone.join(likeness, on="player_id").filter(pl.col("player_id") != player_id)
    if not either_side:
        others = others.filter(_FLANK * subject.select(_FLANK.sum()).item() >= 0)
    rated = others.join(_against(dataset, scope, player_id), on="player_id")
    return rated.sort("likeness", "player_id", descending=True)


def _skills_of(dataset: Dataset, scope: Scope, player_id: str) -> pl.DataFrame:
    position = rankings.squad(dataset, scope).filter(player_id=player_id)["position"].item()
    return profile.skills(dataset, position)


def _against(dataset: Dataset, scope: Scope, player_id: str) -> pl.DataFrame:
    """Everyone's `value_added`, and whether it is `better` than the player's by more than the two ranges allow."""
    rated = profile.compared(dataset, scope, _skills_of(dataset, scope, player_id), False)
    value, margin = pl.col("value_added"), (pl.col("value_added_high") - pl.col("value_added_low")) / 2
    own_value, own_margin = (each.filter(pl.col("player_id") == player_id).first() for each in (value, margin))
    lead, doubt = value - own_value, (margin**2 + own_margin**2).sqrt()
    better = pl.when(lead > doubt).then(pl.lit("Clearly")).when(lead > 0).then(pl.lit("Perhaps"))
    return rated.select("player_id", value, better=better)


def described(dataset: Dataset, scope: Scope, player_id: str, others: pl.DataFrame) -> pl.DataFrame:
    """With what each `shares` with the player and how each `differs` most, by the standards of that one's position."""
    wanted = _skills_of(dataset, scope, player_id)
    everyone = profile.compared(dataset, scope, wanted, False)
    subject = everyone.filter(player_id=player_id)
    same_position = pl.col("position").eq_missing(subject["position"].item())
    peers = everyone.filter(is_regular(regular_minutes(dataset, scope)), same_position)
    theirs = others.select("player_id").join(everyone, on="player_id", maintain_order="left")
    placed = percentiles(pl.concat([subject, theirs]), peers, wanted["metric"]).rows() if wanted.height else []
    words = [_in_words(wanted["skill"].to_list(), placed[0], each) for each in placed[1:]]
    said = pl.DataFrame(words or [(None, None)] * others.height, {"shares": str, "differs": str}, orient="row")
    return others.hstack(said)


def _in_words(
    skills: list[str], own: tuple[int | None, ...], theirs: tuple[int | None, ...]
) -> tuple[str | None, str | None]:
    known = [(skill, a, b) for skill, a, b in zip(skills, own, theirs, strict=True) if a is not None and b is not None]
    common = sorted(known, key=lambda each: -min(each[1:]))[:MOST_SHARED]
    shares = ", ".join(skill for skill, a, b in common if min(a, b) >= SHARED_FROM).capitalize()
    gap, skill = max(((b - a, skill) for skill, a, b in known), key=lambda each: abs(each[0]), default=(0, ""))
    differs = f"{'Stronger' if gap > 0 else 'Weaker'} at {skill}" if abs(gap) >= FAR_APART else None
    return shares or None, differs
