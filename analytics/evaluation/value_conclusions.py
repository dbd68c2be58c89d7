"""What the studies of the ledger, the ratings and the keepers come to, in plain words."""

import polars as pl

from analytics.evaluation.value_added import MEASURES

type Found = dict[str, pl.DataFrame]

CRITERIA = {
    "repeats": "repeating from the season's earlier matches to its later ones",
    "to_tournament": "carrying over from club to tournament",
    "with_market": "agreeing with market value among team-mates",
    "with_fifa": "agreeing with FIFA's overall rating among team-mates",
}
SIMPLE = [MEASURES[name] for name in ("xg_and_xa", "xa_90", "passes_into_box_90")]
LEVEL = 0.02  # Correlations nearer than this are called level.
LIMITS = {
    "value": (
        "Events show only the ball. A defender who is never in trouble earns little, and no one is charged for the "
        "space that they left. Defending is the least certain part of a rating.",
        "How an action is shared is a choice, and no fact. The shares were chosen on England, France and Germany in "
        "the open data, against these same criteria.",
        "Each action is valued by a model that never saw its match, but how far each part is shrunk is measured on the "
        "whole dataset, both halves of the season included.",
        "A rating sets a player against their own position. Attackers differ more than defenders do, so they fill both "
        "ends of a list of all players.",
        "Net of team is harsh on a player who is the reason that the team is good. Across leagues allows for the "
        "opponents' Elo alone.",
        "Post-shot xG knows where a shot went, but not how hard it was struck or whether it was deflected.",
    )
}


def ratings_verdict(found: Found) -> str:
    table = found["value_ratings"]
    ours = table.filter(measure=MEASURES["value_added"]).row(0, named=True)
    lines = ["Within each position, **value added** against the best simple count:"]
    for criterion, what in CRITERIA.items():
        simple = table.filter(pl.col("measure").is_in(SIMPLE)).drop_nulls(criterion)
        if ours[criterion] is not None and simple.height:
            rival, theirs = simple.sort(criterion).select("measure", criterion).row(-1)
            lead = ours[criterion] - theirs
            standing = "level with" if abs(lead) < LEVEL else "ahead of" if lead > 0 else "behind"
            lines.append(f"- For {what}, it is **{standing}** “{rival}”: {ours[criterion]:.2f} and {theirs:.2f}.")
    return "\n".join(lines)


def shrinking_verdict(found: Found) -> str:
    lines = [
        f"- **{row['measure']}:** shrinking takes the error from {row['plain_error']:.3f} to "
        f"**{row['shrunk_error']:.3f}**, and the 90% range holds **{row['range_holds']:.0%}** of the time."
        for row in found["value_shrinking"].drop_nulls().iter_rows(named=True)
    ]
    if not lines:
        return "**Too few players** have a long enough second half of the season to check this."
    return "\n".join(["Judging players on their first four matches, against the second half of the season:", *lines])


def ledger_verdict(found: Found) -> str:
    matches, gap, named = found["ledger_gaps"].row(0)
    said = (
        f"Over {matches:,} matches, the two sides' credits miss the xG difference by **{gap:.3f}** on average, or by "
        f"{named:.3f} counting named players alone."
    )
    if "ledger_losses" in found and found["ledger_losses"].height:
        cost = (-found["ledger_losses"]["mean_credit"]).to_list()
        said += f" A lost pass costs its passer **{min(cost):.4f} to {max(cost):.4f}** goals, by third of the pitch."
    return said


def keepers_verdict(found: Found) -> str:
    _, plain, ours = found["post_shot"].to_dicts()
    standing = "beats" if ours["log_loss"] < plain["log_loss"] else "does not beat"
    said = (
        f"On {ours['shots']:,} shots on target, post-shot xG **{standing}** "
        f"xG alone: a log loss of **{ours['log_loss']:.4f}** against {plain['log_loss']:.4f}."
    )
    if "keepers_repeat" in found and (repeats := found["keepers_repeat"]["repeats"][0]) is not None:
        luck = "mostly luck, and a rating keeps little of it" if repeats < 0.5 else "more skill than luck"
        said += f" A keeper's two half-seasons correlate at **{repeats:.2f}**, so half a season is {luck}."
    return said
