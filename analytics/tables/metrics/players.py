"""The columns about players and their passes."""

from analytics.tables.metrics.metric import Metric, named

METRICS = named(position="Pos.", foot="Foot", assists="Assists") | {
    "age": Metric("Age", "On the day of the season's last match."),
    "minutes": Metric("Minutes", "Stoppage time included."),
    "passes": Metric("Passes", "Set pieces included."),
    "passes_90": Metric("Passes/90", "Passes attempted per 90 minutes."),
    "completion": Metric("Completed", "The share of passes that reached a team-mate.", percent=True),
    "key_passes": Metric("Key passes", "Completed passes that set up a team-mate's shot."),
    "xa": Metric("xA", "Expected assists: the xG of the shots that his key passes set up.", 1),
    "ecom": Metric("ECOM", "The total value of a player's passes per 90 minutes.", 3),
    "ecom_low": Metric("From", "The low end of the 90% range of ECOM, from resampling his matches.", 3),
    "ecom_high": Metric("To", "The high end of the 90% range of ECOM, from resampling his matches.", 3),
    "percentile": Metric("Percentile", "The share of regular players in his position whose ECOM is lower."),
    "pass_value": Metric("Pass value", "What this pass was worth, by the chosen method.", 3),
    "before": Metric("ECOM before", "In the earlier period.", 3),
    "after": Metric("ECOM after", "In the later period.", 3),
    "change": Metric("Change", "ECOM after, less ECOM before.", 3, signed=True),
    "growth": Metric("Growth", "The change in ECOM between the two periods.", percent=True, signed=True),
    "xg_per_shot": Metric("xG/shot", "How good his average chance was.", 2),
    "above_xg": Metric("Goals − xG", "Goals beyond what an average player scores from the same shots.", 1, signed=True),
    "noise": Metric("Luck ±", "Luck alone keeps nine in ten average finishers within this many goals of their xG.", 1),
    "finishing": Metric(
        "Finishing", "Goals − xG after shrinking: the part that is likely to be skill and not luck.", 1, signed=True
    ),
}
