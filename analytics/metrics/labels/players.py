"""The columns about players and their passes that are not metrics."""

from analytics.metrics.label import Label, named

LABELS = named(position="Pos.", foot="Foot", method="Method", when="When", measure="Measure") | {
    "written": Label("Value"),
    "meaning": Label("What it is"),
    "trait_percentile": Label("Percentile", "The share of regular players in the position whose number is lower."),
    "market_value": Label("Market value", "In euros: the linked value nearest the season's end."),
    "millions": Label("Value, €m", "The linked market value nearest the season's end.", 2),
    "minutes_share": Label("Of minutes", "The share of the player's minutes spent in this position.", percent=True),
    "age": Label("Age", "On the day of the season's last match."),
    "minutes": Label("Minutes", "Stoppage time included."),
    "ecom_low": Label("From", "The low end of the 90% range of ECOM, from how much the matches differ.", 3),
    "ecom_high": Label("To", "The high end of the 90% range of ECOM, from how much the matches differ.", 3),
    "percentile": Label("Percentile", "The share of regular players in the position whose ECOM is lower."),
    "ecom_noise": Label("±", "The 90% margin of this ECOM, from how much the matches differ.", 3),
    "form": Label("Last five", "ECOM over this match and the four before.", 3),
    "likeness": Label("Likeness", "100% has the same habits; 0% is as far off as the typical player.", percent=True),
    "differs": Label("Biggest difference", "The habit in which the two players are furthest apart."),
    "pick": Label("Shortlist", "Put this player on the shortlist."),
    "compare": Label("Compare", "Set this player beside the page's own."),
    "length": Label("Metres", "The length of the pass."),
    "ended": Label("Ended in", "What came of the move before the other team touched the ball."),
    "led_to": Label("xG that followed", "The xG of the shot that ended the move.", 1, percent=True),
    "cost": Label("Cost", "What a lost pass gave away, in goals.", 3),
    "pass_value": Label("Pass value", "What this pass was worth, by the chosen method.", 3),
    "before": Label("ECOM before", "In the earlier period.", 3),
    "after": Label("ECOM after", "In the later period.", 3),
    "change": Label("Change", "ECOM after, less ECOM before.", 3, signed=True),
    "change_noise": Label("Noise ±", "Match-to-match variation alone stays within this nine times in ten.", 3),
    "verdict": Label("Verdict", "Whether the change stands out, even among so many players."),
    "growth": Label("Growth", "The change in ECOM between the two periods.", percent=True, signed=True),
    "xg_per_shot": Label("xG/shot", "How good the average chance was.", 2),
    "above_xg": Label("Goals − xG", "Goals beyond what an average player scores from the same shots.", 1, signed=True),
    "noise": Label("Luck ±", "Luck alone keeps nine in ten average finishers within this many goals of their xG.", 1),
    "finishing": Label(
        "Finishing", "Goals − xG after shrinking: the part that is likely to be skill and not luck.", 1, signed=True
    ),
}
