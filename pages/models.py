"""Can I trust it?"""

import polars as pl
import streamlit as st

from analytics.charts.models import calibration_curves, importance_bars
from analytics.evaluation.findings import CAPTIONS, columns_of
from analytics.evaluation.studies import STUDIES, stored_results
from analytics.xg.wording import UNSEEN
from pages.widgets import data, display, jobs, view
from pages.widgets.text import plain

LIMITS = {
    "xg": (
        UNSEEN,
        "Every number is out of sample: a shot's xG comes from a model that never saw its match.",
        "A season says little about one player's finishing, so the shooter's effect is small and shrunk to the mean.",
        "A small dataset borrows a model learned on Wyscout's 2017/18 data. Another provider's tagging may differ.",
    ),
}

st.title("Can I trust it?")
results, current = data.ask(stored_results)
if not current:
    st.info(
        "The dataset has changed since these studies ran."
        if results
        else "The studies have not run on this dataset yet. They take a few minutes."
    )
    jobs.button("Run the studies", ("evaluate", "--dataset", data.dataset().name))
part = view.tabs("part", {"xg": "Expected goals"})


def table(rows: list[dict[str, object]]) -> pl.DataFrame:
    return pl.DataFrame(rows, schema=columns_of(rows), infer_schema_length=None)


for study, findings in results.items():
    if not study.startswith(part):
        continue
    st.header(STUDIES[study][0])
    if "lacking" in findings:
        st.info(plain(findings["lacking"]))
        continue
    charts = []
    for name, rows in findings.items():
        if name in ("shap", "thesis_shap"):
            charts.append(
                (importance_bars(table(rows), "effect" if name == "shap" else "importance"), name, CAPTIONS[name])
            )
        elif name.endswith("calibration"):
            points = table(rows) if name == "calibration" else table(rows).filter(variables="+ player")
            note = "Shots in ten equal groups, from worst chances to best. A calibrated model follows the dotted line."
            charts.append((calibration_curves(points, points.columns[0]), name, note))
        elif name in CAPTIONS:
            st.caption(CAPTIONS[name])
            display.table(table(rows), columns_of(rows), name)
    for column, (figure, name, note) in zip(st.columns(2, gap="medium"), charts, strict=False):
        with column:
            st.caption(note)
            display.chart(figure, name)

st.header("Limits")
st.markdown("\n".join(f"- {limit}" for limit in LIMITS[part]))
