"""How each table of findings is titled and explained, on the command line and on the Models page alike."""

from analytics.evaluation.studies import STUDIES, Results
from analytics.evaluation.study import Rows
from analytics.tables.metrics import METRICS

# Tables that are not listed here are points for a chart.
CAPTIONS = {
    "accuracy": "The largest season's shots, without penalties and direct free kicks. No model saw its own match.",
    "totals": "Goals against xG, without penalties and direct free kicks. Within 2.5 standard errors is luck.",
    "shap": "How many percentage points each factor moves a shot's xG, on average.",
    "gains": "Each row adds inputs to the row above. The range is a 95% interval from resampling matches.",
    "classifiers": "Open-play shots, a fifth of the matches kept for testing. The thesis's figures are on other data.",
    "recalibration": "The thesis's XGBoost with every variable, before and after recalibration.",
    "thesis_shap": "The mean absolute SHAP value of each variable in that model.",
    "sense": "The mean value of each kind of pass. Losing the ball should cost, and going back should earn little.",
    "ratings": (
        "Correlation of ECOM with FIFA's ratings, for players with 450 minutes. Pooled figures mostly reward position, "
        "so see the one within roles, for outfield players, and its gain over PPV's with a paired 95% interval."
    ),
    "market": (
        "Correlation of ECOM with log market value, for outfield players with 450 minutes. Pooled figures mostly "
        "reward the club, so see the one within clubs, and its gain over PPV's with a paired 95% interval."
    ),
    "market_regression": "Log market value on club Elo, age, minutes, goals and one measure of passing.",
    "market_forest": "Each variable's importance in a random forest of log market value.",
    "reliability": "Correlation of ECOM between the halves of the season, with every model fitted on the first.",
    "forecast": (
        "Second-half results from the starters' first-half ECOM, by Poisson regression. The gain is over the results' "
        "frequencies. The thesis's plain recipe takes the sum of ECOM as the mean goals, and its figures are for that."
    ),
    "distances": "How far apart the most similar long moves start and end, and how well neighbours foresee an outcome.",
    "overlaps": "The share of the 100 neighbours that two distances have in common.",
    "bounds": "The build's search against a wider one with whole paths, on a sample of passes.",
    "ppv_gap": "PPV's correlation with FIFA's ratings when one thing changes. The thesis has 0.56 and 0.68.",
}


def columns_of(rows: Rows) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))


def as_text(results: Results) -> str:
    lines = []
    for study, findings in results.items():
        lines += [f"# {STUDIES[study][0]}", ""]
        if "lacking" in findings:
            lines += [f"Not run. {findings['lacking']}", ""]
        for name, rows in findings.items():
            if name in CAPTIONS:
                lines += [CAPTIONS[name], "", *_aligned(rows), ""]
    return "\n".join(lines)


def _aligned(rows: Rows) -> list[str]:
    columns = []
    for name in columns_of(rows):
        metric, values = METRICS[name], [row.get(name) for row in rows]
        words = any(isinstance(value, str) for value in values)
        cells = [metric.label, *(value or "" if words else metric.text(value) for value in values)]
        width = max(map(len, cells))
        columns.append([cell.ljust(width) if words else cell.rjust(width) for cell in cells])
    return ["  " + "  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
