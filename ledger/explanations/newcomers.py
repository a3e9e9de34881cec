"""An unrated player's way to a first rating: what has counted, and what is still missing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from ledger.common.text import counted, in_words
from ledger.explanations.figures import figures_of, points
from ledger.projections.history.corrected import History
from ledger.rating.contest import Outcome
from ledger.rating.methods import method_of
from ledger.rating.rounding import rounded
from ledger.rating.values import UNRATED, NewcomerResult
from ledger.rating.workings import NewcomerTerms
from ledger.rules.editions import Edition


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
    method = method_of(edition)
    results, rating, dropped = method.candidacy(edition, day, earlier, new)
    kept = {result.code for result in results}
    why_dropped = {code: why for (code, _), why in dropped.items()}
    waiting = "the parts so far do not qualify"
    lines = [_line(edition, r, None if r.counts else why_dropped.get(r.code, waiting)) for r in results]
    lines += [_line(edition, r, "the result has expired") for r in earlier if r.code not in kept]
    lines += [
        _line(edition, o.result, why_dropped[o.result.code]) for o in new if o.result and o.result.code not in kept
    ]
    counting = [result for result in results if result.counts]
    games = sum(result.games for result in counting)
    terms = method.newcomer_terms(edition, counting)
    so_far = (
        sorted(lines, key=lambda line: line.end),
        games,
        terms.needed,
        terms.figure,
        terms.how if counting else None,
    )
    if rating is not None:
        return NewcomerProgress(*so_far, None, None, None)
    short = terms.needed - games
    missing = counted(short, f"more {terms.unit}") if short > 0 else f"a figure of at least {edition.floor}, the floor"
    return NewcomerProgress(*so_far, missing, _next_step(edition, terms, short), terms.conditions)


def results_not_counted(history: History, day: date, code: str, players: Collection[int]) -> dict[int, str | None]:
    """For newcomers with a result in a tournament on a list: why it does not count, or None if it does."""
    before = history.rating_states_before(day, players)
    outcomes = figures_of(history, day, players).outcomes
    return {
        player: line.not_counted
        for player, own in outcomes.items()
        for line in newcomer_progress(history.edition(day), day, before.get(player, UNRATED).results, own).results
        if line.code == code
    }


def _next_step(edition: Edition, terms: NewcomerTerms, short: int) -> str:
    if short <= 0:
        return (
            f"Enough games count, but they give {terms.figure}, and the lowest rating published is {edition.floor}. "
            "Better results against rated players will raise it."
        )
    unit = terms.unit if terms.figure is None else f"more {terms.unit}"
    against = " against a rated player" if short == 1 else " against rated players"
    return f"A {terms.goal} rating needs {in_words(short, unit)}{against if terms.against_rated else ''}."


def _line(edition: Edition, result: NewcomerResult, not_counted: str | None) -> ResultLine:
    average = result.opponents_total / result.games if result.opponents_total else None
    ru = rounded(edition.rounding, result.ru)
    return ResultLine(result.code or None, result.end, result.games, points(result.score), average, ru, not_counted)
