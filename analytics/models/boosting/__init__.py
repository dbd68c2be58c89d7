"""Boosted trees, once XGBoost has grown them: their predictions and their SHAP values."""
