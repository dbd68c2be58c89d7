"""Every column's label, one-line explanation and format, for pages and charts alike."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Metric:
    label: str
    about: str = ""
    digits: int = 0
    percent: bool = False
    signed: bool = False

    @property
    def printf(self) -> str:
        """For a value that is already times 100 if it is a percentage."""
        return f"%{'+' * self.signed}.{self.digits}f{'%%' * self.percent}"

    def text(self, value: float | None) -> str:
        if value is None:
            return "–"
        return f"{value:{'+' * self.signed},.{self.digits}{'%' if self.percent else 'f'}}".replace("-", "−")


_NAMES = {
    "rank": "#",
    "player": "Player",
    "team": "Team",
    "opponent": "Opponent",
    "competition": "Competition",
    "season": "Season",
    "date": "Date",
    "position": "Pos.",
    "foot": "Foot",
    "matches": "Matches",
    "shots": "Shots",
    "goals": "Goals",
    "goals_against": "Against",
    "points": "Points",
    "assists": "Assists",
    "style": "Style",
    "minute": "Minute",
    "clock": "Clock",
    "action": "Action",
    "result": "Result",
    "how": "Context",
    "struck_with": "Body part",
    "model": "Model",
    "inputs": "Inputs",
    "classifier": "Classifier",
    "variables": "Variables",
    "variable": "Factor",
    "chosen": "Chosen by cross-validation",
    "recalibration": "Recalibration",
}
METRICS = {name: Metric(label) for name, label in _NAMES.items()} | {
    "age": Metric("Age", "On the day of the season's last match."),
    "minutes": Metric("Minutes", "Stoppage time included."),
    "passes": Metric("Passes", "Set pieces included."),
    "passes_90": Metric("Passes/90", "Passes attempted per 90 minutes."),
    "completion": Metric("Completed", "The share of passes that reached a team-mate.", percent=True),
    "key_passes": Metric("Key passes", "Completed passes that set up a team-mate's shot."),
    "xa": Metric("xA", "Expected assists: the xG of the shots that his key passes set up.", 1),
    "ecom": Metric("ECOM", "The total value of a player's passes per 90 minutes.", 3),
    "team_ecom": Metric("ECOM", "Its players' ECOM, averaged by minutes played.", 3),
    "ecom_low": Metric("From", "The low end of the 90% range of ECOM, from resampling his matches.", 3),
    "ecom_high": Metric("To", "The high end of the 90% range of ECOM, from resampling his matches.", 3),
    "percentile": Metric("Percentile", "The share of regular players in his position whose ECOM is lower."),
    "pass_value": Metric("Pass value", "What this pass was worth, by the chosen method.", 3),
    "pass_value_per_match": Metric("Pass value/match", "The total value of the team's passes in a match.", 2),
    "xg": Metric("xG", "Expected goals: what an average player scores from these shots.", 1),
    "xg_player": Metric("xG, own shooters", "What shooters of this quality score from these shots.", 1),
    "xg_against": Metric("xG against", "Expected goals of the shots conceded.", 1),
    "xg_per_match": Metric("xG for, per match", "", 2),
    "xg_against_per_match": Metric("xG against, per match", "", 2),
    "expected_points": Metric("Expected points", "What the chances at both ends would earn on average.", 1),
    "expected_points_per_match": Metric("Expected points per match", "", 2),
    "points_per_match": Metric("Points per match", "", 2),
    "above_points": Metric("Difference", "Points beyond expected points.", 1, signed=True),
    "before": Metric("ECOM before", "In the earlier period.", 3),
    "after": Metric("ECOM after", "In the later period.", 3),
    "change": Metric("Change", "ECOM after, less ECOM before.", 3, signed=True),
    "growth": Metric("Growth", "The change in ECOM between the two periods.", percent=True, signed=True),
    "xg_per_shot": Metric("xG/shot", "How good his average chance was.", 2),
    "chance": Metric("xG", "How often an average player scores this chance.", 1, percent=True),
    "own_chance": Metric("xG, this shooter", "How often a player of his quality scores it.", 1, percent=True),
    "above_xg": Metric("Goals − xG", "Goals beyond what an average player scores from the same shots.", 1, signed=True),
    "noise": Metric("Luck ±", "Luck alone keeps nine in ten average finishers within this many goals of their xG.", 1),
    "finishing": Metric(
        "Finishing", "Goals − xG after shrinking: the part that is likely to be skill and not luck.", 1, signed=True
    ),
    "provider_chance": Metric("xG, provider", "The provider's own xG. It is never an input to ours.", 1, percent=True),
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
    "firmness": Metric("Firmness", "How often it stays in its cluster when matches are resampled.", percent=True),
    "gap": Metric("Distance", "How differently they play: 0 is alike, 1 is two teams taken at random.", 2),
}
