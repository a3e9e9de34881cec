"""Performances. Those of provisional and unrated players depend on each other, so they are worked out in rounds."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.rating.curve import MILLION
from ledger.rating.event_by_event import Played
from ledger.rating.irish.players import Entrant
from ledger.rating.rounding import half_up
from ledger.rating.values import DRAW
from ledger.rules.editions import IrishEdition

Figures = Sequence[int | None]  # by seat

FOR_A_WIN = 400 * MILLION


class Performances(NamedTuple):
    values: Figures
    rounds: int = 0
    settled: bool = False


def figures(entrants: Sequence[Entrant], performances: Figures, raised: dict[int, int]) -> list[int | None]:
    """ICU: at which each player counts as an opponent."""
    return [
        raised.get(seat, entrant.rating) if entrant.kind in ("full", "foreign") else performances[seat]
        for seat, entrant in enumerate(entrants)
    ]


def worked_out(
    edition: IrishEdition,
    entrants: Sequence[Entrant],
    played: Played,
    earlier: Figures,
    raised: dict[int, int],
    most_rounds: int,
) -> Performances:
    """ICU: each round works out all performances together, from the figures of the round before."""
    threshold, values = int(edition.settled_within * MILLION), list(earlier)
    known, due = figures(entrants, values, raised), set(range(len(entrants)))
    for done in range(1, most_rounds + 1):
        new = {seat: _performance(entrants[seat], played, seat, known) for seat in due}
        settled = not any(_moves(values[seat], value, threshold) for seat, value in new.items())
        for seat, value in new.items():
            values[seat] = value
        if settled:
            return Performances(values, done, settled=True)
        # A performance can move only if an opponent's figure has.
        before, known = known, figures(entrants, values, raised)
        due = {opponent for seat in new if known[seat] != before[seat] for opponent in played.opponents[seat]}
    return Performances(values, most_rounds)


def _performance(entrant: Entrant, played: Played, seat: int, known: Figures) -> int | None:
    """ICU: the mean of the opponents' figures, with 400 more for a win and 400 less for a loss.

    A provisional player's earlier games join it, each at the old rating.
    """
    games, total = entrant.earlier_games, entrant.earlier_games * entrant.rating
    for opponent, score in zip(played.opponents[seat], played.results[seat], strict=True):
        if (figure := known[opponent]) is not None:
            games += 1
            total += figure + FOR_A_WIN // DRAW * (score - DRAW)
    if not games:
        return entrant.rating if entrant.kind == "provisional" else None
    return half_up(total, games)


def _moves(old: int | None, new: int | None, threshold: int) -> bool:
    return old != new and (old is None or new is None or abs(new - old) >= threshold)
