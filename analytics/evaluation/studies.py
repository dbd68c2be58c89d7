"""Every study, run on a dataset and stored with it."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

lazy import polars as pl

from analytics.build.runner import STUDY_TABLES
from analytics.evaluation import (
    agreement,
    classifiers,
    expected_goals,
    forecasts,
    halves,
    ledger,
    likeness,
    outlooks,
    pass_kinds,
    positions,
    promises,
    reasons,
    searches,
    starters,
    styles,
    value_added,
)
from analytics.evaluation.study import Findings, Lacking
from analytics.progress import Progress
from analytics.queries.forecast import weekly_forecasts
from analytics.store.dataset import Dataset, open_dataset
from analytics.store.manifest import Manifest
lazy from analytics.build.runner import run_steps
lazy from analytics.store.draft import drafting


@dataclass(frozen=True)
class Study:
    title: str
    run: Callable[[Dataset], Findings]


STUDIES = {
    "xg": Study("Expected goals, out of sample", expected_goals.accuracy),
    "xg_reasons": Study("Explanations against football sense", reasons.sense),
    "xg_gains": Study("What each kind of input adds", expected_goals.gains),
    "xg_classifiers": Study("Madrero's comparison of classifiers", classifiers.compare),
    "promises": Study("Stated probabilities, promised against observed", promises.promises),
    "pass_sense": Study("Football sense", pass_kinds.sense),
    "pass_ratings": Study("Agreement with FIFA's ratings", agreement.ratings),
    "pass_market": Study("Agreement with market values", agreement.market),
    "pass_reliability": Study("Earlier matches of the season against later ones", halves.reliability),
    "pass_forecast": Study("Forecasting the season's later matches", forecasts.forecast),
    "value_ratings": Study("Ratings against simple counts", value_added.ratings),
    "value_ledger": Study("The ledger's sums", ledger.sums),
    "value_keepers": Study("Post-shot xG and goalkeepers", ledger.keepers),
    "positions": Study("Positions and formations, with the provider's hidden", positions.hidden),
    "starters": Study("The likely XI, against the same as last time", starters.likely_eleven),
    "weekly": Study("Forecasting each match from the days before it", outlooks.weekly),
    "outlook": Study("The season's outlook against the final table", outlooks.ranges),
    "styles": Study("Finding a team by its style", styles.recognition),
    "likeness": Study("Finding a player again by likeness", likeness.finding_again),
    "search_distances": Study("DTW, Fréchet and LCSS", searches.distances),
    "search_bounds": Study("What bounding the search costs", searches.bounds),
    "search_gap": Study("What moves PPV's agreement with vision", searches.ppv_gap),
}
FORECASTS = {"match_id": str, "method": str, "home": float, "draw": float, "away": float}

Results = dict[str, dict[str, Any]]  # Study → its findings, or {"lacking": what to import or link}.


def evaluate(name: str, progress: Progress) -> Results:
    """Bring the dataset up to date, run the studies, and store what they find."""
    open_dataset(name)
    with drafting(name, progress) as draft:
        run_steps(draft, progress)
        results: Results = {}
        for key, study in STUDIES.items():
            progress(study.title)
            try:
                results[key] = study.run(draft.dataset)
            except Lacking as lack:
                results[key] = {"lacking": str(lack)}
        forecasts = results["pass_forecast"].pop("forecasts", [])
        weekly = weekly_forecasts(draft.dataset).with_columns(method=pl.lit("weekly")).select(*FORECASTS)
        draft.put("forecasts", pl.concat([pl.DataFrame(forecasts, schema=FORECASTS), weekly]))
        results = json.loads(json.dumps(results), parse_constant=lambda _: None)  # What cannot be computed is null.
        stored = {"results": json.dumps(results), "about": _fingerprint(draft.manifest)}
        draft.put("evaluation", pl.DataFrame([stored]))
    return results


def stored_results(dataset: Dataset) -> tuple[Results, bool]:
    """What `evaluate` last found, and whether that is every study of the dataset as it now is."""
    if "evaluation" not in dataset.manifest.tables:
        return {}, False
    results, about = dataset.table("evaluation").row(0)
    found = json.loads(results)
    return found, about == _fingerprint(dataset.manifest) and found.keys() >= STUDIES.keys()


def _fingerprint(manifest: Manifest) -> str:
    files = sorted(
        f for table, files in manifest.tables.items() if table not in (*STUDY_TABLES, "imports") for f in files
    )
    return hashlib.sha256(" ".join(files).encode()).hexdigest()
