"""The columns of the studies that judge the models."""

from analytics.tables.metrics.metric import Metric, named

METRICS = named(
    model="Model",
    inputs="Inputs",
    classifier="Classifier",
    variables="Variables",
    variable="Factor",
    chosen="Chosen by cross-validation",
    recalibration="Recalibration",
) | {
    "log_loss": Metric("Log loss", "How surprised the model is by what happened. Lower is better.", 4),
    "train_log_loss": Metric("Training loss", "Log loss on the shots that it learned from.", 4),
    "thesis": Metric("Thesis", "What the thesis reports, on its own data.", 4),
    "auc": Metric("AUC", "How often a goal has a higher xG than a miss. Higher is better.", 3),
    "brier": Metric("Brier", "The mean squared error. Lower is better.", 4),
    "ece": Metric("ECE", "The mean gap between xG and goals over ten bins of equally many shots.", 4),
    "errors_apart": Metric("Standard errors", "Goals minus xG, in units of luck.", 1, signed=True),
    "effect": Metric("Mean effect", "", 1, percent=True),
    "importance": Metric("Mean |SHAP|", "In log-odds.", 3),
    "gain": Metric("Gain", "", 4, signed=True),
    "low": Metric("From", "The low end of the 95% interval.", 4, signed=True),
    "high": Metric("To", "The high end of the 95% interval.", 4, signed=True),
}
