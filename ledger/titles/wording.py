"""A verdict in a sentence or two, for the command line and the site alike."""

from ledger.common.text import counted, listed
from ledger.rating.values import WIN
from ledger.titles.values import points
from ledger.titles.verdict import NormVerdict


def score(value: float) -> str:
    return points(int(value * WIN))


def headline(verdict: NormVerdict) -> str:
    figures = f"{score(verdict.score)}/{verdict.games}"
    if verdict.games:
        figures += f" against {verdict.average}, performance {verdict.performance}"
    if verdict.norm:
        return f"{verdict.title} norm, counting for {verdict.credited} games: {figures}."
    if verdict.outlook:
        state = "is within reach" if verdict.outlook.needs else "is out of reach"
        return f"The {verdict.title} norm {state}, with {counted(verdict.outlook.games_left, 'game')} left: {figures}."
    return f"No {verdict.title} norm: {figures}. It needed {listed(verdict.lacking)}."


def needs(verdict: NormVerdict) -> list[str]:
    """One sentence for each score that can still give the norm."""
    if not verdict.outlook:
        return []
    return [
        f"Score {score(need.score)} of {verdict.outlook.games_left}"
        + (f", if each new opponent is rated {need.average} or more." if need.average else ".")
        for need in verdict.outlook.needs
    ]
