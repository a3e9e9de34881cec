"""An unrated player's way to a first rating: what has counted, and what is still missing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ledger.common.text import counted
from ledger.queries.figures import points
from ledger.rating import first_rating, methods
from ledger.rating.rounding import rounded
from ledger.rating.values import NewcomerResult, Outcome
from ledger.rules.editions import Edition, PlayingEdition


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
    if isinstance(edition, PlayingEdition):
        needed, noun = edition.first_rating_games, "more game"
        figure = first_rating.combined_figure(edition, counting) if counting else None
    else:
        needed, noun = edition.results_for_full_rating, "more result"
        figure = methods.mean_figure(edition, counting) if counting else None
    missing = counted(needed - games, noun) if games < needed else f"a figure of at least {edition.floor}, the floor"
    method = _method(edition, counting) if counting else None
    return NewcomerProgress(
        sorted(lines, key=lambda line: line.end), games, needed, figure, method, missing if rating is None else None
    )


def _line(edition: Edition, result: NewcomerResult, not_counted: str | None) -> ResultLine:
    average = result.opponents_total / result.games if isinstance(edition, PlayingEdition) else None
    figure = rounded(edition.rounding, result.figure)
    return ResultLine(result.code or None, result.end, result.games, points(result.score), average, figure, not_counted)


def _method(edition: Edition, results: Sequence[NewcomerResult]) -> str:
    if not isinstance(edition, PlayingEdition):
        return "the mean of the unrounded figures"
    if first_rating.by_event_figures(edition, results):
        return "the mean of the events' figures, weighted by games" if len(results) > 1 else "the event's figure"
    games, score, average = first_rating.opposition(edition, *first_rating.totals(results))
    draws = f", with {edition.imaginary_draws} draws against {edition.imaginary_opponent}" * bool(
        edition.imaginary_draws
    )
    most = f", and at most {edition.first_rating_most}" * bool(edition.first_rating_most)
    margin = float(first_rating.margin(edition, games, score))
    sums = f"an average of {float(average):g} and {margin:+g} for {points(score):g}/{games}"
    return f"all games as one event{draws}, with {sums}{most}"
