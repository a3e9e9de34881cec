"""Solving contests: a line of score against rating, fitted across the rated solvers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction

from ledger.events.results import Scoresheet
from ledger.rating.contest import Outcome, Sources
from ledger.rating.rounding import rounded
from ledger.rating.seating import is_newcomer, seat_players
from ledger.rating.values import WIN, Candidacy, Contest, NewcomerResult
from ledger.rating.workings import WRONG_KIND, Line, Prepared
from ledger.rules.editions import SolvingEdition

# A performance outside these draws a warning. It changes no rating, so it is no rule of an edition.
CREDIBLE_PERFORMANCES = range(500, 3501)


class Unratable(Exception):
    """No line can be fitted; the message says why."""


@dataclass(frozen=True)
class PreparedSolving(Prepared):
    scores: Sequence[Fraction]
    line: Line = field(kw_only=True)


def prepare(contest: Contest, sources: Sources) -> PreparedSolving | str:
    """Reading: the line is fitted on the solvers who had a full rating at the start."""
    edition, sheet = contest.edition, contest.report.table
    if not (isinstance(edition, SolvingEdition) and isinstance(sheet, Scoresheet)):
        return WRONG_KIND
    seating = seat_players(contest, sources)
    scores = [Fraction(score) for score in sheet.scores]
    rated = [(rating, score) for rating, score in zip(seating.ratings, scores, strict=True) if rating is not None]
    try:
        line = fit(edition, rated, Fraction(contest.registration.max_score or max(scores)), max(scores))
    except Unratable as reason:
        return str(reason)
    newcomers = [score for seat, score in enumerate(scores) if is_newcomer(seating, seat)]
    warnings = tuple(_warnings(edition, line, newcomers))
    return PreparedSolving(contest, sources, seating, scores, line=line, warnings=warnings)


def fit(edition: SolvingEdition, rated: Sequence[tuple[int, Fraction]], maximum: Fraction, winner: Fraction) -> Line:
    """WFCC (2019): the line for the rated solvers' ratings and scores, by the edition's method."""
    ratings = [rating for rating, _ in rated]
    if len(set(ratings)) < 2:
        raise Unratable("no line can be fitted: it takes at least two fully rated solvers whose ratings differ")
    line = regression(rated)
    if edition.method == "proportional":
        return proportional(edition, line, max(ratings), winner)
    if edition.out_of_range == "bounded":
        line = bounded(line, min(ratings), max(ratings), maximum)
    if line.slope <= 0:
        raise Unratable("the line's slope is not positive: higher-rated solvers did not score more")
    return line


def regression(rated: Sequence[tuple[int, Fraction]]) -> Line:
    """WFCC (2019): Slope = Covar / VarRat."""
    n = len(rated)
    ave_rat = Fraction(sum(rating for rating, _ in rated), n)
    ave_sco = Fraction(sum(score for _, score in rated), n)
    var_rat = Fraction(sum((rating - ave_rat) ** 2 for rating, _ in rated), n)
    covar = Fraction(sum(rating * score for rating, score in rated), n) - ave_rat * ave_sco
    slope = Fraction(covar, var_rat)
    return Line(n, ave_rat, ave_sco, var_rat, covar, slope, slope, None)


def bounded(line: Line, lowest: int, highest: int, maximum: Fraction) -> Line:
    """Reading: a line that expects more than the maximum score, or less than nothing, is turned until it just fits."""
    to_the_maximum = Fraction(maximum - line.ave_sco, highest - line.ave_rat)
    to_nothing = Fraction(line.ave_sco, line.ave_rat - lowest)
    steepest = min(to_the_maximum, to_nothing)
    return replace(line, slope=steepest, correction="bounded") if line.slope > steepest else line


def proportional(edition: SolvingEdition, averages: Line, highest: int, winner: Fraction) -> Line:
    """Before WFCC (2019): scores go with the rating above a base, but nobody is expected to beat the winner's."""
    if averages.ave_rat <= edition.proportional_base:
        raise Unratable(f"no line can be fitted: the average rating is not above {edition.proportional_base}")
    fitted = Fraction(averages.ave_sco, averages.ave_rat - edition.proportional_base)
    slope = min(fitted, Fraction(winner - averages.ave_sco, highest - averages.ave_rat))
    if slope <= 0:
        why = "every rated solver has the winner's score" if averages.ave_sco else "no rated solver scored"
        raise Unratable(f"the line's slope is not positive: {why}")
    return replace(averages, fitted_slope=fitted, slope=slope, correction="winner" if slope != fitted else None)


def outcome(prepared: PreparedSolving, seat: int) -> Outcome:
    """WFCC (2019): Change = TC × (Score - ExpSco), so the event is one game with the tournament coefficient for K."""
    contest, line = prepared.contest, prepared.line
    basis, score = prepared.seating.bases[seat], prepared.scores[seat]
    if basis:
        coefficient = Fraction(contest.registration.coefficient or 1)
        expected = line.expected(basis.rating_state.rating or 0)
        return Outcome(contest, seat, basis, coefficient, 1, score * WIN, expected * WIN)
    if is_newcomer(prepared.seating, seat):
        result = NewcomerResult(contest.code, contest.end, 1, score * WIN, 0, line.performance(score))
        return Outcome(contest, seat, games=1, score=score * WIN, result=result)
    return Outcome(contest, seat)


def candidacy(
    edition: SolvingEdition, list_date: date, earlier: Sequence[NewcomerResult], outcomes: Sequence[Outcome]
) -> Candidacy:
    """WFCC (2019): a full rating takes more than one event."""
    results = (*earlier, *(outcome.result for outcome in outcomes if outcome.result))
    full = len(results) >= edition.results_for_full_rating
    return Candidacy(results, mean_performance(edition, results) if full else None, {})


def mean_performance(edition: SolvingEdition, results: Sequence[NewcomerResult]) -> int:
    """Reading, from the WFCC's earlier rule: a newcomer's rating is the mean of the unrounded performances."""
    return rounded(edition.rounding, sum(result.ru for result in results), len(results))


def _warnings(edition: SolvingEdition, line: Line, newcomers_scores: Sequence[Fraction]) -> Iterator[str]:
    if line.solvers < edition.rated_solvers:
        yield f"Only {line.solvers} solvers are fully rated, of {edition.rated_solvers} required. Staff may decline it."
    performances = [rounded(edition.rounding, line.performance(score)) for score in newcomers_scores]
    wild = [performance for performance in performances if performance not in CREDIBLE_PERFORMANCES]
    if wild:
        yield f"The line is so flat that a newcomer's figure is {max(wild, key=abs)}. Staff may decline it."
