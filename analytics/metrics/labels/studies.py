"""The columns of the studies that judge the models."""

from analytics.metrics.labels.metric import Metric, named

METRICS = named(
    model="Model",
    inputs="Inputs",
    classifier="Classifier",
    variables="Variables",
    variable="Factor",
    chosen="Chosen by cross-validation",
    recalibration="Recalibration",
    method="Method",
    players="Players",
    distance="Distance",
    against="Against",
    variation="Variation",
    rule="What football says",
    promise="Promise",
    cases="Cases",
) | {
    "log_loss": Metric("Log loss", "How surprised the model is by what happened. Lower is better.", 4),
    "train_log_loss": Metric("Training loss", "Log loss on the shots that it learned from.", 4),
    "madrero": Metric("Madrero", "What Madrero's thesis reports, on other data.", 4),
    "bransen": Metric("Bransen", "What Bransen's thesis reports, on other data.", 4),
    "named": Metric("Named", "The explanations that give this as a reason."),
    "contrary": Metric("The wrong way", "Those in which its effect is the opposite of what football says."),
    "promised": Metric("Promised", "The probability that the page states.", 1, percent=True),
    "observed": Metric("Observed", "How often it came true.", 1, percent=True),
    "leeway": Metric("Leeway ±", "How far chance alone takes the observed share from a true promise.", 1, percent=True),
    "holds": Metric("Holds", "Whether the observed share is within the leeway."),
    "auc": Metric("AUC", "How often a goal has a higher xG than a miss. Higher is better.", 3),
    "brier": Metric("Brier", "The mean squared error. Lower is better.", 4),
    "ece": Metric("ECE", "The mean gap between xG and goals over ten bins of equally many shots.", 4),
    "errors_apart": Metric("Standard errors", "Goals minus xG, in units of luck.", 1, signed=True),
    "effect": Metric("Mean effect", "", 1, percent=True),
    "importance": Metric("Mean |SHAP|", "In log-odds.", 3),
    "mean_lost": Metric("Lost", "The mean value of a pass that did not arrive.", 4, signed=True),
    "mean_own_half": Metric("In own half", "Completed passes that end in the team's own half.", 4, signed=True),
    "mean_backward": Metric(
        "Backward", "Completed backward passes in the final third, outside the box.", 4, signed=True
    ),
    "mean_into_box": Metric("Into the box", "Completed passes from outside the box into it.", 4, signed=True),
    "mean_key": Metric("Key passes", "Completed passes that set up a shot.", 4, signed=True),
    "backward_share": Metric(
        "Back ÷ box", "A backward pass in the final third, as a share of one into the box.", 1, percent=True
    ),
    "passing": Metric("Passing", "Correlation with FIFA's passing rating.", 3),
    "vision": Metric("Vision", "Correlation with FIFA's vision rating.", 3),
    "within_role": Metric("Vision within role", "Correlation with vision among players of one role.", 3),
    "log_value": Metric("Value", "Correlation with log market value.", 3),
    "within_club": Metric("Value within club", "Correlation with log market value among team-mates.", 3),
    "coefficient": Metric("Coefficient", "The rise in log value from the measure's lowest to its highest.", 2),
    "t": Metric("t", "The coefficient over its standard error. Above 2 is more than chance.", 1),
    "r2": Metric("R²", "The share of market value's variance that the regression explains.", 4),
    "mse": Metric("MSE", "The mean squared error.", 3),
    "mae": Metric("MAE", "The mean absolute error.", 3),
    "forest_share": Metric("Importance", "Its share of all that the forest explains.", 1, percent=True),
    "halves": Metric("Correlation", "Among outfield players with 450 minutes in each half-season.", 3),
    "plain_log_loss": Metric("Plain recipe", "Log loss with the starters' summed ECOM as the mean goals.", 4),
    "starts_apart": Metric("Starts, m apart", "The mean gap between where a move and its likest start.", 1),
    "ends_apart": Metric("Ends, m apart", "The same for where they end.", 1),
    "foresight": Metric("Foresight", "Correlation of the neighbours' mean outcome with the move's own.", 3),
    "overlap": Metric("Shared neighbours", "The share of the 100 neighbours that both searches find.", 3),
    "agreement": Metric("Agreement", "Correlation of the neighbours' mean outcome between the two searches.", 3),
    "thesis_vision": Metric("Bransen: vision", "What Bransen's thesis reports, with three seasons to learn from.", 2),
    "thesis_r2": Metric(
        "Bransen: R²", "What Bransen's thesis reports, on its own data and with two more variables.", 4
    ),
    "thesis_forecast": Metric("Bransen: plain", "Bransen's log loss with the plain recipe, on its own data.", 4),
    "forecast": Metric(
        "Forecast", "Log loss on the season's later results, from the starters' ECOM. Lower is better.", 4
    ),
    "reliability": Metric("Repeats", "Correlation between the season's earlier and later matches.", 3),
    "kind_of_measure": Metric("Kind"),
    "gain": Metric("Gain", "How much better than what it is compared with.", 4, signed=True),
    "low": Metric("From", "The low end of the 95% interval.", 4, signed=True),
    "high": Metric("To", "The high end of the 95% interval.", 4, signed=True),
}
