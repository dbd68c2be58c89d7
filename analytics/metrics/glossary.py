"""The glossary of metrics. `python -m analytics.metrics.glossary > docs/glossary.md` writes it."""

from itertools import groupby

from analytics.football.coverage import RECORDABLE
from analytics.metrics.catalogue import SUBJECTS
from analytics.metrics.definition import Metric

INTRODUCTION = """# Glossary of metrics

Each name is a column of the table `players` or `teams`. A total also has a rate: `<name>_90` for a player, and
`<name>_per_match` for a team. A metric counts only the matches whose source records what it needs, and is null if
there are none.

**Repeats** is the correlation between the two halves of a season, each less the position's mean, for players with 450
minutes in both. Totals count per 90 minutes, and a share needs ten tries in each half. It is measured on Wyscout's five
leagues of 2017/18 or, for what Wyscout does not record, on 154 StatsBomb matches of the 2015/16 Premier League, which
give shorter halves. It is blank where fewer than 15 players qualify. A player who stays at a club keeps its style, so
expect less after a transfer. `python -m analytics.evaluation.reliability open statsbomb` measures it again.

This page is generated from `analytics/metrics/`: `python -m analytics.metrics.glossary > docs/glossary.md`."""
HEADER = "| Metric | Name | Unit | Better | Meaning | Repeats | Needs |\n|---|---|---|---|---|---|---|"
BETTER = {"high": "Higher", "low": "Lower", None: ""}


def glossary() -> str:
    sections = [INTRODUCTION]
    for subject, metrics in SUBJECTS.items():
        sections.append(f"## {subject.title()}s")
        for name, members in groupby(metrics.values(), lambda metric: metric.group):
            sections += [f"### {name}", "\n".join([HEADER, *map(_row, members)])]
    return "\n\n".join(sections)


def _row(metric: Metric) -> str:
    repeats = "" if metric.reliability is None else f"{metric.reliability:z.2f}"
    needs = ", ".join(RECORDABLE[name].label for name in metric.needs)
    cells = (metric.label, f"`{metric.name}`", metric.measured_in, BETTER[metric.good], metric.help, repeats, needs)
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    print(glossary())
