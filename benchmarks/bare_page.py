"""What the dashboard's pages are timed against: a Streamlit page with one Plotly chart and one table."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

st.title("Bare")
with st.container(key="page"):
    seed = st.selectbox("Seed", range(5))
    size = st.segmented_control("Size", (100, 101, 102, 103), default=100, required=True)
    x, y = np.random.default_rng(seed).random((2, size or 100))
    st.plotly_chart(go.Figure(go.Scatter(x=x, y=y, mode="markers")))
    st.dataframe({"x": x, "y": y})
