"""One player: their ECOM and form, and what each method makes of them."""

from typing import Any

import polars as pl

from analytics.football.calendar import team_matches
from analytics.football.positions import POSITIONS
from analytics.metrics import ranges
from analytics.metrics.labels import LABELS
from analytics.metrics.totals import per_90
from analytics.models.passing.methods import METHODS
from analytics.queries import rankings
from analytics.queries.actions import OWN_SCORE
from analytics.queries.scope import Scope, matches_in, scopes, within
from analytics.store.dataset import Dataset
from analytics.wording import counted

FORM_MATCHES = 5


def scopes_of(dataset: Dataset, player_id: str) -> list[Scope]:
    """The scopes that the player played in. A page or report opens on the first. An unknown id has none."""
    seasons = dataset.scan("players").filter(player_id=player_id).select("season", "competition").collect().rows()
    held = {Scope(season, name) for season, competition in seasons for name in (competition, None)}
    return [scope for scope in scopes(dataset) if scope in held]


def profiles(dataset: Dataset, scope: Scope, method: str, open_play: bool = False) -> pl.DataFrame:
    """`rankings.passers`, with who is a `regular`, and the percentiles of the two things that make ECOM."""
    regular = rankings.is_regular(rankings.regular_minutes(dataset, scope))
    return rankings.passers(dataset, scope, method, open_play).with_columns(
        **{f"{name}_percentile": rankings.percentile(name, regular) for name in ("passes_90", "value_100")},
        regular=regular,
        peers=regular.sum().over("position"),
    )


def match_columns(player: dict[str, Any]) -> list[str]:
    """The columns that say in which match a player did something and, if they moved, for whom."""
    return ["opponent", "played_for", "date"] if len(player["team_ids"]) > 1 else ["opponent", "date"]


def facts(player: dict[str, Any]) -> str:
    """The player in one line, from a row of `rankings.squad`."""
    phrases = [
        player["team"],
        POSITIONS.get(player["position"]),
        player["age"] and f"age {player['age']}",
        player["foot"] and ("two-footed" if player["foot"] == "both" else f"{player['foot']}-footed"),
        player["market_value"] and f"€{player['market_value'] / rankings.MILLION:g}m",
        player["minutes"] and counted(player["minutes"], "minute"),
    ]
    return " · ".join(filter(None, phrases))


def verdict(player: dict[str, Any], everyone: pl.DataFrame) -> str:
    """Where a player ranks, how sure that is, and why, in plain text. Both come from `profiles`."""
    name, ecom = player["player"], LABELS["ecom"].text
    if player["ecom"] is None:
        return f"{name} has no ECOM, which needs both valued passes and minutes played."
    peers = everyone.filter("regular", pl.col("position").eq_missing(player["position"])).drop_nulls("ecom")
    others = peers.filter(pl.col("player_id") != player["player_id"])["ecom"]
    worth = f"{name}'s passes are worth {ecom(player['ecom'])} per 90 minutes"

    def place(value: float) -> str:
        return ordinal(len(others.filter(others > value)) + 1)

    if others.is_empty():
        said = [f"{worth}. No other regular plays in this position, so there is no ranking."]
    elif player["regular"]:
        said = [f"{worth}: {place(player['ecom'])} of {rankings.peer_group(player['position'], peers.height)}."]
    else:
        group = rankings.peer_group(player["position"], len(others))
        said = [f"{worth}, in too few minutes to be ranked. It would be {place(player['ecom'])} beside {group}."]

    if player["ecom_low"] is None:
        said.append("One match cannot show how sure that is.")
    else:
        best, worst = place(player["ecom_high"]), place(player["ecom_low"])
        places = f", or {best} to {worst}" if best != worst else f", and {best} at both ends"
        span = f"{ecom(player['ecom_low'])} to {ecom(player['ecom_high'])}"
        said.append(f"The 90% range is {span}{places if len(others) else ''}.")
    if None not in (often := player["passes_90_percentile"], well := player["value_100_percentile"]):
        said.append(f"That comes of more passes than {often}% of them, and more value a pass than {well}%.")
    return " ".join(said)


def peer_note(player: dict[str, Any], least: int) -> str:
    """Whom the percentiles are among. `least` is the minutes that make a regular."""
    if player["peers"] < 2:
        return "Too few regulars with known minutes play in this position to give percentiles."
    regulars = f" with {least} minutes or more" if least else ""
    return f"Percentiles are among {rankings.peer_group(player['position'], player['peers'])}{regulars}."


def ordinal(number: float) -> str:
    whole = int(number)
    return f"{whole:,}{'th' if whole % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(whole % 10, 'th')}"


def form(dataset: Dataset, scope: Scope, player_id: str, value: str) -> pl.DataFrame:
    """The player's matches in order, with each one's ECOM, and as `form` that of the last five."""
    of = "open_play_" if value.startswith("open_play_") else ""
    played = (
        within(dataset, "player_matches", scope, player_id=player_id)
        .select(
            *("match_id", "date", "team_id", "position", "minutes", "goals", "shots", "xg"),
            **{name: of + name for name in ("passes", "key_passes", "xa", "assists")},
            summed_value=value,
            played_for="team",
        )
        .collect()
    )
    sides = team_matches(matches_in(dataset, scope).join(played, on="match_id", how="semi")).select(
        "match_id", "team_id", "opponent", score=OWN_SCORE
    )
    minutes, timed = pl.col("minutes"), pl.col("summed_value") * pl.col("minutes").is_not_null()
    recent, recent_minutes = (column.rolling_sum(FORM_MATCHES, min_samples=1) for column in (timed, minutes))
    return (
        played.join(sides, on=["match_id", "team_id"], maintain_order="left")
        .drop("team_id")
        .with_columns(
            ecom=pl.when(minutes > 0).then(timed / minutes * 90),
            form=pl.when(recent_minutes > 1e-6).then(recent / recent_minutes * 90),
        )
    )


def by_method(dataset: Dataset, scope: Scope, player_id: str, open_play: bool = False) -> pl.DataFrame:
    """A row for each method: the player's ECOM, its range, and its percentile in the position."""
    least, values = rankings.regular_minutes(dataset, scope), {m: rankings.value_column(m, open_play) for m in METHODS}
    played = within(dataset, "player_matches", scope).select("player_id", "match_id", "minutes", *values.values())
    everyone, matches = rankings.squad(dataset, scope, **{m: per_90(v) for m, v in values.items()}), played.collect()
    return pl.concat(
        everyone.select(
            "player_id",
            method=pl.lit(METHODS[method].label),
            ecom=method,
            percentile=rankings.percentile(method, rankings.is_regular(least)),
        )
        .filter(player_id=player_id)
        .join(ranges.intervals(matches, value, player_id), on="player_id", how="left")
        for method, value in values.items()
    )


def agreement(methods: pl.DataFrame) -> str:
    """The rows of `by_method`, in a sentence."""
    placed = methods.drop_nulls("percentile").sort("percentile", "method").select("method", "percentile").rows()
    if len(placed) < 2:
        return "Fewer than two methods can place this player among others in the position."
    (harshest, low), (kindest, high) = placed[0], placed[-1]
    if low == high:
        return f"The methods agree: each puts this player in the {ordinal(low)} percentile."
    how = "agree" if high - low <= 15 else "broadly agree" if high - low <= 35 else "disagree"
    return (
        f"The methods {how}: this player is between the {ordinal(low)} percentile, by {harshest}, "
        f"and the {ordinal(high)}, by {kindest}."
    )
