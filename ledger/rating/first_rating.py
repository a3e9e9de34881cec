"""Newcomers: the figure for an event, which events count, and the first rating."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from ledger.common.text import counted
from ledger.rating.elo import difference
from ledger.rating.rounding import half_up
from ledger.rating.values import DRAW, WIN, Contest, Exact, NewcomerResult
from ledger.rules.calendar import add_months
from ledger.rules.editions import PlayingEdition


def figure(edition: PlayingEdition, games: int, score: Exact, opponents_total: int) -> int:
    """Ru: the rating that a score against rated opponents stands for."""
    games, score, average = opposition(edition, games, score, opponents_total)
    rating = half_up(average + margin(edition, games, score))
    return min(rating, edition.first_rating_most or rating)


def opposition(edition: PlayingEdition, games: int, score: Exact, opponents_total: int) -> tuple[int, Exact, Exact]:
    """The games, the score and Ra, the opponents' average, with any imaginary draws."""
    draws = edition.imaginary_draws
    games, total = games + draws, opponents_total + draws * edition.imaginary_opponent
    return games, score + draws * DRAW, half_up(total, games) if edition.round_average else Fraction(total, games)


def margin(edition: PlayingEdition, games: int, score: Exact) -> Exact:
    """What a score adds to the opponents' average."""
    over_half = score - games * DRAW
    if over_half >= 0 and edition.above_half == "bonus":
        return Fraction(edition.bonus) * over_half / DRAW
    return difference(edition.tables, score, games)


def with_result(
    earlier: Sequence[NewcomerResult], result: NewcomerResult, contest: Contest, rules: PlayingEdition, floor: int
) -> tuple[list[NewcomerResult], str | None]:
    """A newcomer's results after one more, judged by the `rules` of its start, and why it does not count."""
    others = [other for other in earlier if other.code != result.code]
    for part in (other for other in earlier if other.code == result.code):
        result = _joined(rules, part, result)
    first_swiss = not any(other.counts and not other.round_robin for other in others)
    why_not = _why_dropped(rules, result, first_swiss, floor)
    if contest.in_parts:
        return [*others, result._replace(counts=why_not is None)], why_not
    return (others if why_not else [*others, result._replace(opponents=())]), why_not


def unlapsed(edition: PlayingEdition, results: Sequence[NewcomerResult], list_date: date) -> list[NewcomerResult]:
    oldest = add_months(list_date, -edition.results_lapse_months)
    return [result for result in results if result.end >= oldest]


def combined_figure(edition: PlayingEdition, results: Sequence[NewcomerResult]) -> int:
    """The figure for all of a newcomer's results that count."""
    games, score, opponents_total = totals(results)
    if by_event_figures(edition, results):
        return half_up(sum(result.figure * result.games for result in results), games)
    return figure(edition, games, score, opponents_total)


def by_event_figures(edition: PlayingEdition, results: Sequence[NewcomerResult]) -> bool:
    """A round robin that is a newcomer's only result keeps its own figure under either method."""
    return edition.first_rating == "weighted-mean" or (len(results) == 1 and results[0].round_robin)


def totals(results: Sequence[NewcomerResult]) -> tuple[int, Exact, int]:
    return sum(r.games for r in results), sum(r.score for r in results), sum(r.opponents_total for r in results)


def first_rating(edition: PlayingEdition, results: Sequence[NewcomerResult]) -> int | None:
    """None until enough games have counted and the figure reaches the floor."""
    counting = [result for result in results if result.counts]
    if sum(result.games for result in counting) < edition.first_rating_games:
        return None
    rating = combined_figure(edition, counting)
    return rating if rating >= edition.floor else None


def _joined(rules: PlayingEdition, earlier: NewcomerResult, later: NewcomerResult) -> NewcomerResult:
    games, score, total = totals([earlier, later])
    opponents = tuple(sorted({*earlier.opponents, *later.opponents}))
    return NewcomerResult(
        later.code, later.end, games, score, total, figure(rules, games, score, total), opponents=opponents
    )


def _why_dropped(rules: PlayingEdition, result: NewcomerResult, first_swiss: bool, floor: int) -> str | None:
    if result.round_robin:
        opponents, points = 0, rules.round_robin_points
    elif first_swiss:
        opponents, points = rules.first_event_opponents, rules.first_event_points
    else:
        opponents, points = rules.later_event_opponents, rules.later_event_points
    if len(result.opponents) < opponents:
        return f"{counted(len(result.opponents), 'rated opponent')}, and a result needs {opponents}"
    if result.score < Fraction(points) * WIN:
        return f"the score is under the {points} that a result needs"
    if first_swiss and not result.round_robin and rules.first_event_needs_floor and result.figure < floor:
        return f"a first result must reach the floor of {floor}"
    return None
