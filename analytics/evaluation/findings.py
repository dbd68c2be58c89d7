"""How each table of findings is titled and explained, on the command line and on the Models page alike."""

from analytics.evaluation.studies import STUDIES, Results
from analytics.evaluation.study import Rows
from analytics.tables.metrics import METRICS

# Tables that are not listed here are points for a chart.
CAPTIONS = {
    "accuracy": "The largest season's shots, without penalties and direct free kicks. No model saw the match it scores.",
    "totals": "Goals against xG, without penalties and direct free kicks. Within 2.5 standard errors is luck.",
    "shap": "How many percentage points each factor moves a shot's xG, on average.",
    "gains": "Each row adds inputs to the row above. The range is a 95% interval from resampling matches.",
    "classifiers": "Open-play shots, a fifth of the matches kept for testing. The thesis's figures are on other data.",
    "recalibration": "The thesis's XGBoost with every variable, before and after recalibration.",
    "thesis_shap": "The mean absolute SHAP value of each variable in that model.",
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
