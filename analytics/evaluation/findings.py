"""How each table of findings is titled and explained, on the command line and on the Models page alike."""

from analytics.evaluation.studies import STUDIES, Results
from analytics.evaluation.study import Rows
from analytics.metrics.labels import LABELS

# Tables that are not listed here are points for a chart.
CAPTIONS = {
    "accuracy": "The largest season's shots, without penalties and direct free kicks. No model saw its own match.",
    "totals": "Goals against xG, without penalties and direct free kicks. Within 2.5 standard errors is luck.",
    "shap": "How many percentage points each factor moves a shot's xG, on average.",
    "reasons": "How often an explanation names each thing, and how often its effect goes the other way than it should.",
    "gains": "Each row adds inputs to the row above. The range is a 95% interval from resampling matches.",
    "classifiers": "Open-play shots, a fifth of the matches kept for testing. Madrero's figures are on other data.",
    "recalibration": "Madrero's XGBoost with every variable, before and after rescaling its chances to the goals.",
    "thesis_shap": "The mean absolute SHAP value of each variable in that model.",
    "ranges": (
        "Ranges in the largest season. A team's usual gap comes from the other teams. Players' ranges come from a "
        "random half of the matches, and are checked on the other half, allowing for its own noise."
    ),
    "winning": "Both sides of every match, in five equal groups by their chance of winning on the Match page.",
    "firmness": "Firmness from the season's earlier matches, against who keeps their cluster in the later ones.",
    "sense": "The mean value of each kind of pass. A pass into the box should earn much, and going back little.",
    "ratings": (
        "Correlation of ECOM with the FIFA video game's ratings, for players with 450 minutes. Over all players it "
        "mostly rewards position, so see the one within roles, for outfield players, and its gain over PPV's."
    ),
    "market": (
        "Correlation of ECOM with the logarithm of market value, for outfield players with 450 minutes. Over all "
        "players it mostly rewards the club, so see the one within clubs, and its gain over PPV's."
    ),
    "market_regression": (
        "Market value predicted from the club's strength (its Elo rating), age, minutes, goals and one measure of "
        "passing. The higher R² is, the more that measure adds."
    ),
    "market_forest": "How much each variable helps a random forest (many decision trees) predict market value.",
    "reliability": "Correlation of ECOM in the season's earlier and later matches, with models fitted on the earlier.",
    "forecast": (
        "The season's later results from the starters' ECOM in its earlier matches, by Poisson regression. The gain is "
        "over the results' frequencies. Bransen's plain recipe takes the sum of ECOM as the mean goals, and Bransen's "
        "figures are for that."
    ),
    "value_ratings": (
        "Correlations among outfield players of one position, per 90 minutes. A player needs 450 minutes in each "
        "half-season, or 900 in the season and 180 in tournaments. An empty column needs tournaments or a linked table."
    ),
    "value_parts": "The same for each category of value added.",
    "open_data_rivals": (
        "For reference, and not of this dataset: the same on the open data's Italy and Spain, which played no part in "
        "the ledger's design, with socceraction's VAEP and xT fitted on those matches."
    ),
    "value_shrinking": "Outfield players' first four matches, against their plain rate in the season's second half.",
    "ledger_gaps": "How far the two sides' credits, before finishing and saves, are from a match's xG difference.",
    "ledger_parts": "What credits are given for, in the largest season.",
    "ledger_losses": "The passer's share of a lost pass. Whoever wins the ball earns more on top of it.",
    "post_shot": "The largest season's shots on target, without penalties. Post-shot xG never saw their match.",
    "keepers_repeat": "Keepers who faced 30 shots on target in each half of the season.",
    "positions": "How often the inference agrees with the provider, for starters, without its positions or roles.",
    "starters": "Of each line-up's eleven starters, how many were named from the team's earlier matches alone.",
    "weekly": "The second half of the largest season. The gain is over the results' frequencies in its first half.",
    "outlook": "Every whole league season: the outlook on the first day of a month, against the final points.",
    "style_halves": "Each team's earlier matches of the largest season, against every team's later ones.",
    "likeness": (
        "Each outfield regular's later half of the season, looked for among everyone's from the earlier half. Likeness "
        "is learned from the earlier matches alone."
    ),
    "likeness_nearest": "Who a player's eight nearest others are, before any filter.",
    "distances": "How far apart the most similar long moves start and end, and how well neighbours foresee an outcome.",
    "overlaps": "The share of the 100 neighbours that two distances have in common.",
    "bounds": "The build's search against a wider one with whole paths, on a sample of passes.",
    "ppv_gap": "PPV's correlation with FIFA's ratings when one thing changes. Bransen has 0.56 and 0.68.",
}


# The `thesis` column holds Madrero's figures in this table, and Bransen's in every other.
MADREROS = "classifiers"
THESES = (
    "Madrero is the thesis *Creating a model for expected goals in football using qualitative player information* "
    "(2020), and Bransen the thesis *Valuing passes in football using ball event data* (2017)."
)


def label_name(table: str, column: str) -> str:
    """The name under which `LABELS` has a column of findings."""
    if column != "thesis":
        return column
    return "madrero" if table == MADREROS else "bransen"


def columns_of(rows: Rows) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))


def as_text(results: Results) -> str:
    lines = []
    for study, findings in results.items():
        lines += [f"# {STUDIES[study].title}", ""]
        if "lacking" in findings:
            lines += [f"Not run. {findings['lacking']}", ""]
        for name, rows in findings.items():
            if name in CAPTIONS:
                lines += [CAPTIONS[name], "", *_aligned(name, rows), ""]
    return "\n".join(lines)


def _aligned(table: str, rows: Rows) -> list[str]:
    columns = []
    for name in columns_of(rows):
        written, values = LABELS[label_name(table, name)], [row.get(name) for row in rows]
        words = any(isinstance(value, str) for value in values)
        cells = [written.label, *(value or "" if words else written.text(value) for value in values)]
        width = max(map(len, cells))
        columns.append([cell.ljust(width) if words else cell.rjust(width) for cell in cells])
    return ["  " + "  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
