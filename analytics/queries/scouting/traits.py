"""The few things in which a team differs most from the others, each with its evidence."""

from dataclasses import dataclass

from analytics.metrics.catalogue import TEAM_COLUMNS
from analytics.queries.scouting.profile import FEWEST_MATCHES, Profile, Standing
from analytics.wording import counted

FEWEST, MOST = 3, 5  # Findings.
CLEAR, SUGGESTIVE = 2.0, 1.0  # Standard errors. A suggestive one only makes up the number, and says so.
FEWEST_ACTIONS = 15
TOO_FEW = f"What sets a team apart takes {FEWEST_MATCHES} of its matches to tell, with both sides' events."
NOTHING = "Nothing sets them apart in these matches by more than chance would."


@dataclass(frozen=True)
class Trait:
    topic: str  # Just the strongest trait of a topic is reported.
    metric: str
    actions: str  # The column of `team_matches` that counts the actions behind it,
    noun: str  # and what they are.
    high: str
    low: str | None  # None if too little of it is no news.
    says: str  # What the number is, with braces for it.


TRAITS = (
    Trait("ball", "possession", "passes", "pass",
          "They keep the ball", "They have less of the ball",
          "{} possession"),
    Trait("ball", "field_tilt", "final_third_passes", "pass",
          "They pin teams back", "They get pinned back",
          "{} of the passes played in either final third are theirs"),
    Trait("length", "long_balls", "measured_passes", "pass",
          "They go long", "They pass short",
          "{} of their passes travel 30 m or more"),
    Trait("length", "direct_speed", "attacks", "attack",
          "They attack fast", "They attack slowly",
          "They move upfield at {} m a second"),
    Trait("goal kicks", "short_goal_kicks", "goal_kicks", "goal kick",
          "They play out from the back", "Their goal kicks go long",
          "{} of their goal kicks stay in their own third"),
    Trait("losses", "own_third_losses_per_match", "deep_regains_against", "ball",
          "They lose it near their own goal", "They rarely lose it near their own goal",
          "{} balls lost in their own third a match"),
    Trait("wing", "left_entries", "final_third_entries", "pass",
          "They attack down their left", None,
          "{} of their passes into the final third arrive there"),
    Trait("wing", "right_entries", "final_third_entries", "pass",
          "They attack down their right", None,
          "{} of their passes into the final third arrive there"),
    Trait("crosses", "team_crosses_per_match", "open_play_crosses", "cross",
          "They cross a lot", "They rarely cross",
          "{} crosses a match"),
    Trait("press", "ppda", "pressing_actions", "challenge",
          "They stand off", "They press hard",
          "They allow {} passes for each challenge upfield"),
    Trait("press", "defensive_height", "defensive_actions", "challenge",
          "They defend high", "They defend deep",
          "Their average challenge is {} m from their own goal line"),
    Trait("press", "high_turnovers_per_match", "high_turnovers", "ball",
          "They win it high", "They rarely win it high",
          "{} balls won a match within 40 m of the goal they attack"),
    Trait("counter-press", "counter_press", "upfield_losses", "lost ball",
          "They counter-press", "They drop off when they lose it",
          "They win back {} of the balls lost upfield within 6 seconds"),
    Trait("breaks", "transition_xg_per_match", "transition_shots", "shot",
          "They hurt teams on the break", "They make little on the break",
          "{} xG a match within 15 seconds of winning the ball"),
    Trait("exposed", "transition_xg_against_per_match", "transition_shots_against", "shot",
          "They can be caught on the break", "They are hard to catch on the break",
          "They concede {} xG a match within 15 seconds of losing the ball"),
    Trait("box", "box_entries_against_per_match", "box_entries_against", "pass",
          "Their box is easy to enter", "Their box is hard to enter",
          "They allow {} passes into it a match"),
    Trait("box", "crosses_allowed_per_match", "open_play_crosses_against", "cross",
          "They allow many crosses", None,
          "Opponents cross {} times a match"),
    Trait("chances", "chance_quality", "placed_shots", "shot",
          "They wait for good chances", "They shoot from poor places",
          "{} xG a shot"),
    Trait("gifts", "chance_quality_against", "placed_shots_against", "shot",
          "They give up good chances", "They force poor shots",
          "They concede {} xG a shot"),
    Trait("set pieces", "set_piece_xg_per_match", "set_piece_shots", "shot",
          "They are a threat at set pieces", "They make little of set pieces",
          "{} xG a match from them"),
    Trait("set pieces", "first_contact", "deliveries", "delivery",
          "They win first contact at set pieces", None,
          "They get to {} of their deliveries first"),
    Trait("short corners", "short_corners", "corners", "corner",
          "They take corners short", None,
          "{} of their corners go short"),
    Trait("marking", "set_piece_xg_against_per_match", "set_piece_shots_against", "shot",
          "They are weak at set pieces", "They defend set pieces well",
          "They concede {} xG a match from them"),
    Trait("marking", "first_contact_against", "deliveries_against", "delivery",
          "They lose first contact at set pieces", None,
          "Opponents get to {} of the deliveries first"),
)  # fmt: skip


def findings(seen: Profile) -> dict[str, str]:
    """Up to five headlines with their evidence, the most unusual first."""
    if seen.own.height < FEWEST_MATCHES:
        return {}
    candidates = [trait for trait in TRAITS if _is_supported(trait, seen)]
    said: dict[str, tuple[str, str]] = {}
    for trait in sorted(candidates, key=lambda trait: -abs(seen.standings[trait.metric].surprise)):
        standing = seen.standings[trait.metric]
        is_wanted = len(said) < (MOST if abs(standing.surprise) >= CLEAR else FEWEST)
        if is_wanted and trait.topic not in said:
            headline = trait.high if standing.surprise > 0 else trait.low
            said[trait.topic] = f"{headline}.", _evidence(trait, standing, seen)
    return dict(said.values())


def why_none(seen: Profile) -> str:
    has_others = any(standing.spread for standing in seen.standings.values())
    return NOTHING if seen.own.height >= FEWEST_MATCHES and has_others else TOO_FEW


def _is_supported(trait: Trait, seen: Profile) -> bool:
    """A lack of something rests on the actions that another team would have had."""
    standing = seen.standings.get(trait.metric)
    if standing is None or abs(standing.surprise) < SUGGESTIVE or (standing.surprise < 0 and not trait.low):
        return False
    actions = float(seen.own[trait.actions].sum())
    if trait.metric.endswith("_per_match") and standing.surprise < 0:
        actions = max(actions, seen.rest[trait.actions].drop_nulls().to_numpy().mean() * seen.own.height)
    return actions >= FEWEST_ACTIONS


def _evidence(trait: Trait, standing: Standing, seen: Profile) -> str:
    text = TEAM_COLUMNS[trait.metric].text
    rank = f", the {standing.rank}" if standing.rank else ""
    actions = counted(float(seen.own[trait.actions].sum()), trait.noun)
    doubt = " It could be chance." if abs(standing.surprise) < CLEAR else ""
    figure = trait.says.format(text(standing.value))
    return f"{figure} ({seen.baseline} {text(standing.usual)}){rank}, from {actions}.{doubt}"
