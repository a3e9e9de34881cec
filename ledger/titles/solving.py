"""Solving norms. The WFCC's text is known only in part, so these are candidates and never go on record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ledger.errors import Refusal
from ledger.events.results import Scoresheet
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW
from ledger.projections.state.view import View
from ledger.projections.state.which_list import list_for
from ledger.rating.rounding import half_up
from ledger.rating.workings import Line
from ledger.reports import joined_report, with_the_register
from ledger.rules.editions import TitleEdition
from ledger.rules.titles import SOLVING_TITLES
from ledger.titles.tournament import TournamentNorms
from ledger.titles.values import title_rules
from ledger.titles.verdict import TestLine

NEAR_PERFORMANCE = 25
CANDIDATES_ONLY = (
    "These are candidates only: the WFCC's rules are known in part, and the performance lacks its corrections. "
    "The ratings are this ledger's, and must be the WFCC's."
)


@dataclass(frozen=True)
class SolverVerdict:
    id: int | None  # None for a guest
    name: str | None
    title: str
    norm: bool
    near_miss: bool
    score: float
    performance: int
    fails: list[str]
    lacking: list[str]
    tests: list[TestLine]


def solving_norms(view: View, code: str) -> TournamentNorms[SolverVerdict]:
    tournament = view.state.tournament(code)
    registration = tournament.now.registration
    rules, joined = title_rules(view.state.book, registration.start), joined_report(view, code)
    history, part = History(view.state, "solving", NOW), joined.parts[-1]
    contest, day = history.contest(code, part.part.number), list_for(view.state, tournament, part.part)
    if isinstance(contest, str) or day is None:
        raise Refusal(f"{tournament.code} can give no norm, since it is not rated.")
    prepared = history.prepare(contest, day, contest.players)
    sheet = contest.report.table
    if isinstance(prepared, str) or not prepared.line or not isinstance(sheet, Scoresheet):
        raise Refusal(f"{tournament.code} can give no norm: {prepared}.")
    everyone = with_the_register(view, code, joined.file).entrants
    entrants = [everyone[seat] for seat in part.seats]
    rated = (entrant for entrant, rating in zip(entrants, prepared.seating.ratings, strict=True) if rating)
    countries = len({entrant.federation for entrant in rated} - {None})
    found = []
    for seat, entrant in enumerate(entrants):
        for title in SOLVING_TITLES:
            figures = list(
                _figures(rules, prepared.line, prepared.seating.ratings, sheet.scores, seat, title, countries)
            )
            tests = [
                TestLine(key, None, what, figure, f"at least {limit}", figure >= limit, source in rules.unconfirmed)
                for key, what, figure, limit, source in figures
            ]
            short = {key: limit - figure for key, _, figure, limit, _ in figures if figure < limit}
            near = len(short) == 1 and max(short.values()) <= (NEAR_PERFORMANCE if "performance" in short else 1)
            if near or not short:
                lacking = [f"{test.what}: {short[test.key]} more" for test in tests if not test.passed]
                about = entrant.id, entrant.name, title, not short, near, float(sheet.scores[seat])
                found.append(SolverVerdict(*about, tests[0].figure, list(short), lacking, tests))
    found.sort(key=lambda verdict: (not verdict.norm, -verdict.performance))
    to_confirm = [CANDIDATES_ONLY, "The event had 7 days' notice, and is not the International Solving Contest."]
    return TournamentNorms(tournament.code, registration.name, rules.effective, True, None, None, [], to_confirm, found)


def _figures(
    rules: TitleEdition,
    line: Line,
    ratings: Sequence[int | None],
    scores: Sequence[Decimal],
    seat: int,
    title: str,
    countries: int,
) -> Iterator[tuple[str, str, int, int, str]]:
    """Each test's key, words, figure and least figure, and the edition's key for it."""
    strong_from, score = dict(rules.solving_rating)[title], scores[seat]
    strong = [other for other, rating in enumerate(ratings) if (rating or 0) >= strong_from]
    behind = sum(scores[other] < score for other in strong)
    performance, needed = half_up(line.performance(Fraction(score))), dict(rules.solving_performance)[title]
    yield "performance", "Performance", performance, needed, "solving_performance"
    yield "strong", f"Solvers rated {strong_from}+", len(strong), rules.solving_strong_solvers, "solving_strong_solvers"
    yield "ahead", f"Solvers rated {strong_from}+ who scored less", behind, 1, "solving_rating"
    yield "rated", "Rated solvers", line.solvers, rules.solving_rated_solvers, "solving_rated_solvers"
    yield "countries", "Their countries", countries, rules.solving_countries, "solving_countries"
