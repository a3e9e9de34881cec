"""The books' errors over the same games, and whether the differences between them are more than chance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb, fsum
from typing import Literal, NamedTuple

from ledger.overview.books.margins import margin
from ledger.overview.books.predicting import PredictedGame, Predictions

GroupName = Literal["all", "juniors", "newcomers", "lists"]
Verdict = Literal["clear", "chance", "equal", "too-few-events"]


class Tally(NamedTuple):
    """Some games of one event that every book predicted. The errors are squared, and added up."""

    games: int
    errors: tuple[float, ...]  # by book
    even_guess: float  # the error of expecting half a point in each game


@dataclass(frozen=True)
class BookError:
    name: str
    error: float | None  # None without games
    margin: float | None  # None with too few events


@dataclass(frozen=True)
class Difference:
    lower: str  # the book with the lower error
    higher: str
    difference: float
    margin: float | None
    verdict: Verdict


@dataclass(frozen=True)
class Group:
    name: GroupName
    games: int
    events: int
    even_guess: float | None
    books: list[BookError]
    differences: list[Difference]  # one for each pair of books


def tallies(games: Sequence[PredictedGame]) -> dict[GroupName, Tally]:
    """Of one contest, for each group that has games in it."""
    groups: dict[GroupName, list[tuple[float, Predictions]]] = {
        "all": [(game.score, game.newest) for game in games],
        "juniors": [(game.score, game.newest) for game in games if game.has_junior],
        "newcomers": [(game.score, game.newest) for game in games if game.has_newcomer],
        "lists": [(game.score, game.listed) for game in games],
    }
    found = {name: _tally(own) for name, own in groups.items()}
    return {name: tally for name, tally in found.items() if tally.games}


def added(parts: Sequence[Tally]) -> Tally:
    errors = tuple(map(fsum, zip(*(part.errors for part in parts), strict=True)))
    return Tally(sum(part.games for part in parts), errors, fsum(part.even_guess for part in parts))


def scored(name: GroupName, books: Sequence[str], events: Sequence[Tally]) -> Group:
    if not events:
        return Group(name, 0, 0, None, [BookError(book, None, None) for book in books], [])
    whole, games = added(events), [event.games for event in events]
    errors = [
        BookError(book, whole.errors[place] / whole.games, margin([event.errors[place] for event in events], games))
        for place, book in enumerate(books)
    ]
    differences = list(_differences(books, events))
    return Group(name, whole.games, len(events), whole.even_guess / whole.games, errors, differences)


def _tally(games: Sequence[tuple[float, Predictions]]) -> Tally:
    common = [(score, predictions) for score, predictions in games if None not in predictions]
    by_game = ([(score - (expected or 0)) ** 2 for expected in predictions] for score, predictions in common)
    errors = tuple(map(fsum, zip(*by_game, strict=True)))
    return Tally(len(common), errors, fsum((score - 0.5) ** 2 for score, _ in common))


def _differences(books: Sequence[str], events: Sequence[Tally]) -> Iterator[Difference]:
    """The errors are paired within each event, so the luck of the games, which all books share, mostly cancels."""
    whole, games = added(events), [event.games for event in events]
    best_first = sorted(range(len(books)), key=whole.errors.__getitem__)
    for lower, higher in combinations(best_first, 2):
        gaps = [event.errors[higher] - event.errors[lower] for event in events]
        difference = (whole.errors[higher] - whole.errors[lower]) / whole.games
        doubt = margin(gaps, games, comparisons=comb(len(books), 2))
        yield Difference(books[lower], books[higher], difference, doubt, _verdict(gaps, difference, doubt))


def _verdict(gaps: Sequence[float], difference: float, doubt: float | None) -> Verdict:
    if not any(gaps):
        return "equal"
    if doubt is None:
        return "too-few-events"
    return "clear" if difference > doubt else "chance"
