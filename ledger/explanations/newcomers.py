"""An unrated player's way to a first rating: what has counted, and what is still missing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from ledger.common.text import counted, in_words, listed
from ledger.explanations.figures import figures, parts_played, points
from ledger.projections.history.corrected import History
from ledger.rating import methods
from ledger.rating.contest import Outcome
from ledger.rating.fide import first_rating
from ledger.rating.rounding import rounded
from ledger.rating.solving import line as solving
from ledger.rating.values import UNRATED, NewcomerResult
from ledger.rules.editions import Edition, FideEdition


@dataclass(frozen=True)
class ResultLine:
    code: str | None  # None for games carried over in an opening list
    end: date
    games: int
    score: float
    average: float | None  # of the opponents
    figure: int
    not_counted: str | None  # why


@dataclass(frozen=True)
class NewcomerProgress:
    results: list[ResultLine]
    games: int  # those that count
    games_needed: int
    figure: int | None  # for all that count
    method: str | None  # how the figure follows from them
    missing: str | None
    next_step: str | None  # the same in a plain sentence
    conditions: str | None  # what a coming tournament needs, to count


def newcomer_progress(
    edition: Edition, day: date, earlier: Sequence[NewcomerResult], new: Sequence[Outcome] = ()
) -> NewcomerProgress:
    results, rating, dropped = methods.candidacy(edition, day, earlier, new)
    kept = {result.code for result in results}
    why_dropped = {code: why for (code, _), why in dropped.items()}
    waiting = "the parts so far do not qualify"
    lines = [_line(edition, r, None if r.counts else why_dropped.get(r.code, waiting)) for r in results]
    lines += [_line(edition, r, "the result has lapsed") for r in earlier if r.code not in kept]
    lines += [
        _line(edition, o.result, why_dropped[o.result.code]) for o in new if o.result and o.result.code not in kept
    ]
    counting = [result for result in results if result.counts]
    games = sum(result.games for result in counting)
    if isinstance(edition, FideEdition):
        needed, noun = edition.first_rating_games, "more game"
        ru = first_rating.combined_ru(edition, counting) if counting else None
    else:
        needed, noun = edition.results_for_full_rating, "more result"
        ru = solving.mean_performance(edition, counting) if counting else None
    missing = counted(needed - games, noun) if games < needed else f"a figure of at least {edition.floor}, the floor"
    method = _method(edition, counting) if counting else None
    so_far = sorted(lines, key=lambda line: line.end), games, needed, ru, method
    if rating is not None:
        return NewcomerProgress(*so_far, None, None, None)
    next_step = _next_step(edition, counting, needed - games, ru)
    return NewcomerProgress(*so_far, missing, next_step, _conditions(edition, counting))


def results_not_counted(history: History, day: date, code: str, players: Collection[int]) -> dict[int, str | None]:
    """For newcomers with a result in a tournament on a list: why it does not count, or None if it does."""
    before = history.rating_states_before(day, players)
    outcomes = figures(history, day, parts_played(history, day, players), players).outcomes
    return {
        player: line.not_counted
        for player, own in outcomes.items()
        for line in newcomer_progress(history.edition(day), day, before.get(player, UNRATED).results, own).results
        if line.code == code
    }


def _next_step(edition: Edition, counting: Sequence[NewcomerResult], short: int, ru: int | None) -> str:
    if short <= 0:
        return (
            f"Enough games count, but they give {ru}, and the lowest rating published is {edition.floor}. "
            "Better results against rated players will raise it."
        )
    more = "more " if counting else ""
    if not isinstance(edition, FideEdition):
        return f"A full rating needs {in_words(short, f'{more}result')}."
    against = "" if edition.nominal_rating else " against a rated player" if short == 1 else " against rated players"
    return f"A first rating needs {in_words(short, f'{more}game')}{against}."


def _conditions(edition: Edition, counting: Sequence[NewcomerResult]) -> str | None:
    if not isinstance(edition, FideEdition):
        return None
    first = all(result.round_robin for result in counting)
    opponents = edition.first_event_opponents if first else edition.later_event_opponents
    score = edition.first_event_points if first else edition.later_event_points
    needs = [
        opponents > 1 and f"at least {in_words(opponents, 'rated opponent')}",
        score and f"a score of at least {float(score):g} against rated players",
        first and edition.first_event_needs_floor and f"a result worth at least {edition.floor}",
    ]
    conditions = [need for need in needs if isinstance(need, str)]
    return f"The next Swiss or team event counts only with {listed(conditions)}." if conditions else None


def _line(edition: Edition, result: NewcomerResult, not_counted: str | None) -> ResultLine:
    average = result.opponents_total / result.games if isinstance(edition, FideEdition) else None
    ru = rounded(edition.rounding, result.ru)
    return ResultLine(result.code or None, result.end, result.games, points(result.score), average, ru, not_counted)


def _method(edition: Edition, results: Sequence[NewcomerResult]) -> str:
    if not isinstance(edition, FideEdition):
        return "the mean of the unrounded figures"
    if first_rating.is_weighted_mean(edition, results):
        return "the mean of the events' figures, weighted by games" if len(results) > 1 else "the event's figure"
    games, score, average = first_rating.opposition(edition, *first_rating.totals(results))
    draws = f", with {edition.imaginary_draws} draws against {edition.imaginary_opponent}" * bool(
        edition.imaginary_draws
    )
    most = f", and at most {edition.first_rating_most}" * bool(edition.first_rating_most)
    margin = float(first_rating.margin(edition, games, score))
    sums = f"an average of {float(average):g} and {margin:+g} for {points(score):g}/{games}"
    return f"all games as one event{draws}, with {sums}{most}"
