"""This method's working in words, for explanations."""

from collections.abc import Iterator, Sequence
from decimal import Context
from fractions import Fraction

from ledger.common.text import counted, in_words, listed
from ledger.rating.contest import Basis, Outcome
from ledger.rating.fide import elo, first_rating, games
from ledger.rating.fide.prepared import PreparedGames
from ledger.rating.rounding import half_up
from ledger.rating.values import WIN, Exact, NewcomerResult, totals
from ledger.rating.workings import NewcomerTerms
from ledger.rules.editions import FideEdition

DIGITS_SHOWN = 6


def k_reason(prepared: PreparedGames, outcome: Outcome, basis: Basis, period_games: int) -> str:
    rules, rule = prepared.edition, games.k_rule(prepared, outcome.seat, basis)
    rating_state, day, *_ = games.k_basis(prepared, outcome.seat, basis)
    reason = {
        "top": f"a rating of {rules.top_rating} had been published",
        "junior": f"a junior, never published at {rules.junior_rating}",
        "newcomer": f"{rating_state.total_games} of the first {rules.newcomer_games} games were complete",
        "established": f"{rules.newcomer_games} games were complete, and {rules.top_rating} had not been published",
    }[rule] + f", by the list of {day}"
    if outcome.k != (k := elo.k_factor(rules, rule)):
        reason += (
            f"; cut from {k}, since K times the period's {period_games} games may not exceed {rules.k_games_limit}"
        )
    return reason


def notes(prepared: PreparedGames, outcome: Outcome) -> Iterator[str]:
    if (passes := prepared.passes.get(outcome.seat)) and not outcome.basis:
        yield (
            f"The field's average of {passes.average} gives {passes.first_ru}. With distant opponents moved to "
            f"the limit the average is {passes.corrected_average}, which gives {passes.ru}."
        )


def newcomer_terms(edition: FideEdition, counting: Sequence[NewcomerResult]) -> NewcomerTerms:
    return NewcomerTerms(
        needed=edition.first_rating_games,
        figure=first_rating.combined_ru(edition, counting) if counting else None,
        how=_how_combined(edition, counting) if counting else "",
        against_rated=not edition.nominal_rating,
        conditions=_conditions(edition, counting),
    )


def _how_combined(edition: FideEdition, results: Sequence[NewcomerResult]) -> str:
    if first_rating.is_weighted_mean(edition, results):
        if len(results) == 1:
            return "It is the figure of the one tournament that counts."
        return "It is the average of the tournaments' figures, in which one with more games counts for more."
    own_games, own_score, _ = totals(results)
    played, score, average = first_rating.opposition(edition, *totals(results))
    margin = first_rating.margin(edition, played, score)
    told = [f"The player scored {_points(own_score)} in {counted(own_games, 'game')}."]
    if edition.imaginary_draws:
        told.append(
            f"The rules add {in_words(edition.imaginary_draws, 'imaginary draw')} against a rating of "
            f"{edition.imaginary_opponent}, which makes {_points(score)} in {played}."
        )
    told.append(f"The average rating of those opponents is {'about ' if average % 1 else ''}{half_up(average)}.")
    distance = f"{_figure(max(margin, -margin))} rating points {'more' if margin > 0 else 'less'} than"
    told.append(f"Such a score is worth {distance if margin else 'the same as'} that average.")
    if edition.first_rating_most and average + margin > edition.first_rating_most:
        told.append(f"But a first rating is at most {edition.first_rating_most}.")
    return " ".join(told)


def _points(score: Exact) -> str:
    return f"{_figure(Fraction(score, WIN))} point{'s' * (score != WIN)}"


def _conditions(edition: FideEdition, counting: Sequence[NewcomerResult]) -> str | None:
    first = all(result.round_robin for result in counting)
    opponents = edition.first_event_opponents if first else edition.later_event_opponents
    score = edition.first_event_points if first else edition.later_event_points
    needs = [
        opponents > 1 and f"at least {in_words(opponents, 'rated opponent')}",
        score and f"a score of at least {_figure(Fraction(score))} against rated players",
        first and edition.first_event_needs_floor and f"a result worth at least {edition.floor}",
    ]
    conditions = [need for need in needs if isinstance(need, str)]
    return f"The next Swiss or team event counts only with {listed(conditions)}." if conditions else None


def _figure(value: Exact) -> str:
    context = Context(prec=DIGITS_SHOWN)
    return f"{context.normalize(context.divide(value.numerator, value.denominator)):f}"
