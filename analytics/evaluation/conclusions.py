"""The studies' findings set side by side, and what they come to in plain words."""

from typing import Any

import polars as pl

from analytics.evaluation.findings import columns_of
from analytics.evaluation.studies import Results, stored_results
from analytics.evaluation.study import Rows
from analytics.metrics.labels import LABELS
from analytics.models.passing.methods import DEFAULT_METHOD, METHODS
from analytics.narrative.shots import UNSEEN
from analytics.store.dataset import Dataset
from analytics.wording import counted

Found = dict[str, pl.DataFrame]  # Every table of findings, by its name.

# The scorecard's columns: the table of findings that each comes from, and its name there.
CRITERIA = {
    "backward_share": ("sense", "backward_share"),
    "vision": ("ratings", "vision"),
    "thesis_vision": ("ratings", "thesis"),
    "within_role": ("ratings", "within_role"),
    "log_value": ("market", "log_value"),
    "within_club": ("market", "within_club"),
    "r2": ("market_regression", "r2"),
    "thesis_r2": ("market_regression", "thesis"),
    "reliability": ("reliability", "halves"),
    "forecast": ("forecast", "log_loss"),
    "plain_log_loss": ("forecast", "plain_log_loss"),
    "thesis_forecast": ("forecast", "thesis"),
}
JUDGED = {"within_role": "FIFA's vision within a role", "within_club": "market value within a club"}
JUDGED |= {"reliability": "itself from the season's earlier matches to its later ones"}
PROMISES = ("ranges", "winning", "firmness")  # The tables of that study.
METHOD_LABELS = [method.label for method in METHODS.values()]
FEWEST_TO_JUDGE = 1000  # Shots. With fewer, the scores are mostly noise.

LIMITS = {
    "xg": (
        UNSEEN,
        "A shot's xG comes from a model that never saw its match. The inputs and settings, though, were chosen while "
        "looking at the open Wyscout data, so scores on that data are a little kind.",
        "A season says little about one player's finishing, so the shooter's effect is small and shrunk to the mean.",
        "A small dataset borrows a model learned on Wyscout's 2017/18 data. Another provider's tagging may differ.",
        "SHAP values say what moved the model, and not what causes goals. Related factors share their credit.",
    ),
    "pass": (
        "There is no true value of a pass to check against. FIFA's ratings are opinions, and market values also pay "
        "for age, fame and goals. Agreement with them is evidence, and not proof.",
        "PVA counts what a passer creates, and not what they give away. Read it beside the cost of lost passes.",
        "Simple baselines do well. On the open data, counting passes in the opposing half agrees with FIFA's vision as "
        "well as any method or better, and assists agree better with market value within a club. What a method adds is "
        "a value for each single pass.",
        "A team's style and strength shape all its players' numbers. ECOM need not survive a transfer.",
        "Events show only the ball. A pass that breaks a line and one into empty space can look the same.",
        "PPV is not in goals, and each method has its own scale. Bransen's figures are on other data.",
    ),
    "odds": (
        "A promise holds on average over many cases. It may be too sure of one team, and too doubtful of another.",
        "ECOM's ranges are about a player's level this season. They allow for no change of form, role or club.",
        "The chances of winning say how matches with such shots end. They are no forecast.",
        "Of many true promises, about one in twenty lands outside its leeway by chance.",
    ),
}


def _tables(results: Results) -> Found:
    def table(rows: Rows) -> pl.DataFrame:
        return pl.DataFrame(rows, schema=columns_of(rows), infer_schema_length=None)

    return {name: table(rows) for study in results.values() for name, rows in study.items() if name != "lacking"}


def findings(dataset: Dataset) -> tuple[Results, Found, bool]:
    """The stored results, their tables, and whether `evaluate` has run since the dataset last changed."""
    results, current = stored_results(dataset)
    return results, _tables(results), current


def scorecard(found: Found) -> pl.DataFrame:
    """Every pass method, and then the baselines, on each criterion whose study has run."""
    cells: dict[str, dict[str, Any]] = {label: {} for label in METHOD_LABELS}
    for criterion, (name, column) in CRITERIA.items():
        if name in found and column in found[name].columns and found[name][column].count():
            for label, value in found[name].select("method", column).rows():
                cells.setdefault(label, {})[criterion] = value
    # Rows that only one study has, such as the bookmaker's, are no measure of a player's passing.
    shared = {label for name in ("ratings", "reliability") if name in found for label in found[name]["method"]}
    rows = [
        {"method": label, "kind_of_measure": "Method" if label in METHOD_LABELS else "Baseline", **values}
        for label, values in cells.items()
        if values and (label in METHOD_LABELS or label in shared)
    ]
    table = pl.DataFrame(rows, infer_schema_length=None)
    return table.select(name for name in ("method", "kind_of_measure", *CRITERIA) if name in table.columns)


def classifier_grid(classifiers: pl.DataFrame) -> pl.DataFrame:
    """Madrero's Table 3 in brief: test log loss, with Madrero's own in brackets, by classifier and set of variables."""
    text = LABELS["log_loss"].text
    tried = classifiers.drop_nulls("thesis")
    cells = [f"{text(ours)} ({text(theirs)})" for ours, theirs in tried.select("log_loss", "thesis").rows()]
    return tried.with_columns(cell=pl.Series(cells)).pivot("variables", index="classifier", values="cell")


def _best(table: pl.DataFrame, column: str, highest: bool = False) -> dict[str, Any]:
    return table.drop_nulls(column).sort(column, descending=highest, maintain_order=True).row(0, named=True)


def xg_verdict(found: Found) -> str:
    constant, ours = found["accuracy"].to_dicts()[:2]
    if ours["shots"] < FEWEST_TO_JUDGE or ours["auc"] is None:
        return f"**Too few shots to tell.** With {ours['shots']:,} from play, the figures below are mostly noise."
    better = ours["log_loss"] < constant["log_loss"]
    strays = found["totals"].filter(pl.col("errors_apart").abs() > 2.5).height
    return (
        f"On {ours['shots']:,} shots that it never saw, xG **{'beats' if better else 'does not beat'}** giving every "
        f"shot the same chance: a log loss of **{ours['log_loss']:.4f}** against {constant['log_loss']:.4f}. It rates "
        f"a goal above a miss **{ours['auc']:.0%}** of the time, and strays from the scoring rate "
        f"by **{100 * ours['ece']:.1f}** percentage points on average. Total xG is within luck of the goals in "
        f"{found['totals'].height - strays} of {counted(found['totals'].height, 'competition')}."
    )


def gains_verdict(found: Found) -> str:
    steps = found["gains"].drop_nulls("gain")
    best, sure = _best(steps, "gain", highest=True), steps.filter(pl.col("low") > 0).height
    return (
        f"Beyond where and how the shot was struck, the biggest gain is **{best['inputs'].removeprefix('+ ')}**. "
        f"The whole interval is above zero for **{sure} of {steps.height}** additions."
    )


def classifiers_verdict(found: Found) -> str:
    tried, ours = (found["classifiers"].filter(pl.col("thesis").is_null() == own) for own in (False, True))
    best, loss = _best(tried, "log_loss"), ours["log_loss"][0]
    return (
        f"The best of Madrero's models is **{best['classifier']}** ({best['variables'].lower()}), with a log "
        f"loss of **{best['log_loss']:.4f}**. On the same shots, Touchline's own model has **{loss:.4f}**."
    )


def methods_verdict(card: pl.DataFrame) -> str:
    """For each criterion that has run: the best method, and the best baseline."""
    lines = [f"The default method is **{METHODS[DEFAULT_METHOD].label}**."]
    for criterion, what in JUDGED.items():
        if criterion not in card.columns:
            continue
        known = card.drop_nulls(criterion).sort(criterion, descending=True, maintain_order=True)
        bests = known.unique("kind_of_measure", keep="first", maintain_order=True).sort(
            "kind_of_measure", descending=True
        )
        said = [
            f"the best {kind.lower()} is **{label}** ({LABELS[criterion].text(value)})"
            for kind, label, value in bests.select("kind_of_measure", "method", criterion).rows()
        ]
        lines.append(f"- For agreeing with {what}, {', and '.join(said)}.")
    return "\n".join(lines)


def forecast_verdict(found: Found) -> str:
    table, name = found["forecast"], pl.col("method")
    guess, best = table.row(0, named=True), table.filter(name.str.starts_with("Best")).row(0, named=True)
    bookmaker = table.filter(name.str.contains("bookmaker"))["log_loss"]
    return (
        f"On {best['matches']:,} later matches, the recipe chosen on the earlier ones has a log loss of "
        f"**{best['log_loss']:.4f}**. That is {'clearly' if best['low'] > 0 else 'not clearly'} better than the "
        f"{guess['log_loss']:.4f} of knowing only how often home teams win."
        + "".join(
            f" Goals and xG alone have {loss:.4f}." for loss in table.filter(name.str.ends_with("alone"))["log_loss"]
        )
        + "".join(f" The bookmaker has **{loss:.4f}**." for loss in bookmaker)
    )


def reasons_verdict(found: Found) -> str:
    named, contrary = found["reasons"].select(pl.sum("named", "contrary")).row(0)
    checked = f"Football has a clear view on {counted(named, 'reason')} that the explanations name."
    if not contrary:
        return f"{checked} **None goes against it:** nothing that should hurt a shot is credited, nor the reverse."
    worst = _best(found["reasons"], "contrary", highest=True)["rule"].lower()
    return f"{checked} **{counted(contrary, 'goes', 'go')} against it,** most often against this rule: {worst}."


def promises_verdict(found: Found) -> str:
    checks = pl.concat([found[name] for name in PROMISES if name in found], how="diagonal_relaxed")
    broken = checks.filter(pl.col("holds") == "No")
    said = (
        f"**{checks.height - broken.height} of {counted(checks.height, 'stated probability')}** held, to within the "
        "leeway of chance, on matches that played no part in working them out."
    )
    percent = LABELS["promised"].text
    misses = (
        f"- **{promise}:** promised {percent(promised)}, observed {percent(observed)}."
        for promise, promised, observed in broken.select("promise", "promised", "observed").rows()
    )
    return "\n".join([said + (" These did not:" if broken.height else ""), *misses])


def sense_verdict(found: Found) -> str:
    table = found["sense"]
    own = table.filter(method=METHODS[DEFAULT_METHOD].label).row(0, named=True)
    share, most = LABELS["backward_share"].text, _best(table, "backward_share", highest=True)
    said = "No method charges for a lost pass. "
    if own.get("mean_cost") is not None:
        said += f"Its cost is counted apart, and averages **{LABELS['mean_cost'].text(own['mean_cost'])}** goals. "
    said += f"By {own['method']}, a backward pass in the final third earns **{share(own['backward_share'])}** of one "
    said += "into the box."
    if most["method"] != own["method"]:
        said += f" {most['method']} is kindest to such passes, at {share(most['backward_share'])}."
    return said


def agreement_verdict(table: pl.DataFrame, criterion: str) -> str:
    """Which method agrees best with an outside opinion of the players, and whether a simple count does as well."""
    known = table.drop_nulls(criterion) if criterion in table.columns else table.clear()
    is_method = pl.col("method").is_in(METHOD_LABELS)
    if known.filter(is_method).is_empty():
        return "**The methods cannot be told apart:** the players are too alike to compare."
    text, best = LABELS[criterion].text, _best(known.filter(is_method), criterion, highest=True)
    said = f"**{best['method']}** agrees best with {JUDGED[criterion]}: a correlation of **{text(best[criterion])}**."
    if best.get("low") is not None:
        said += f" Its lead over PPV is {'clear' if best['low'] > 0 else 'within chance'}."
    if not (baselines := known.filter(~is_method)).is_empty():
        simple = _best(baselines, criterion, highest=True)
        standing = "does better still" if simple[criterion] > best[criterion] else "does no better"
        said += f" The best simple count, “{simple['method']}”, {standing} ({text(simple[criterion])})."
    return said


def distances_verdict(found: Found) -> str:
    best = _best(found["distances"], "foresight", highest=True)
    said = (
        f"Moves that are alike by **{best['distance']}** best foresee how a move ends: a correlation of "
        f"**{LABELS['foresight'].text(best['foresight'])}**."
    )
    if "bounds" in found:
        least = LABELS["agreement"].text(_best(found["bounds"], "agreement")["agreement"])
        said += f" The quick search that a build uses gives values that correlate at least **{least}** with a full one."
    return said
