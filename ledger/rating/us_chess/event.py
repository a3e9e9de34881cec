"""One event, by the five steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, cast

from ledger.events.results import GUEST, Games
from ledger.rating.contest import Basis, Outcome, Sources
from ledger.rating.curve import CERTAIN, MILLION
from ledger.rating.event_by_event import RatedEvent, first_result, played_games, seating_of
from ledger.rating.pairings import not_played
from ledger.rating.rounding import half_up
from ledger.rating.us_chess import floors, formulas
from ledger.rating.us_chess.formulas import K_NUMERATOR, Pass
from ledger.rating.us_chess.start import Start, newcomer
from ledger.rating.values import DRAW, HUNDREDTHS, WIN, Contest, RatingState, UsChessRecord
from ledger.rules.editions import UsChessEdition


class Entrant(NamedTuple):
    """A player who is rated in the event."""

    start: Start
    weight: int
    opponents: Sequence[int]  # seats, one for each game
    score: int
    draws: int
    is_special: bool
    may_earn_bonus: bool


@dataclass(frozen=True)
class Section(RatedEvent):
    """By seat."""

    entrants: dict[int, Entrant]
    first_figures: Sequence[int]  # at which players count as opponents in step 4
    first_pass: dict[int, Pass]
    second_figures: Sequence[int]  # and in step 5
    second_pass: dict[int, Pass]

    @property
    def opposition(self) -> Sequence[int | None]:
        return [half_up(figure, HUNDREDTHS) for figure in self.second_figures]


def rate(contest: Contest, sources: Sources, games: Games, before: Sequence[Basis]) -> Section:
    """US Chess (2025). Reading: a guest with a rating counts at it in every step, and any other is a newcomer."""
    edition, played = cast(UsChessEdition, contest.edition), played_games(games, len(before))
    guests = {guest.seat: guest.rating * HUNDREDTHS for guest in contest.report.guests if guest.rating}
    entrants = {}
    for seat, (opponents, results) in enumerate(zip(*played, strict=True)):
        if opponents and seat not in guests:
            start = _start(edition, contest, sources, seat, before[seat].rating_state)
            kinds = formulas.is_special(edition, start), formulas.may_earn_bonus(edition, opponents)
            entrants[seat] = Entrant(
                start, formulas.weight(start), opponents, sum(results), results.count(DRAW), *kinds
            )

    starts = [entrants[seat].start.rating if seat in entrants else guests.get(seat, 0) for seat in range(len(before))]
    estimates = {
        seat: _one_pass(edition, entrant._replace(weight=MILLION), starts)
        for seat, entrant in entrants.items()
        if not entrant.start.games
    }
    first_figures = _with_results(starts, estimates)
    first_pass = {seat: _one_pass(edition, entrant, first_figures) for seat, entrant in entrants.items()}
    second_figures = _with_results(starts, first_pass)
    second_pass = {seat: _one_pass(edition, entrant, second_figures) for seat, entrant in entrants.items()}

    seating = seating_of(contest, before)
    outcomes = [
        _outcome(contest, seat, basis, entrants[seat], second_pass[seat])
        if seat in entrants
        else Outcome(contest, seat, seating.bases[seat])
        for seat, basis in enumerate(before)
    ]
    passes = first_figures, first_pass, second_figures, second_pass
    return Section(contest, sources, seating, outcomes, entrants, *passes, left_out=not_played(games))


def as_kept(edition: UsChessEdition, rating: int) -> int:
    """US Chess (2025): ratings keep their fractions since 2014. Reading: before, the last pass was rounded."""
    return rating if edition.keeps_fractions else half_up(rating, HUNDREDTHS) * HUNDREDTHS


def _start(edition: UsChessEdition, contest: Contest, sources: Sources, seat: int, own: RatingState) -> Start:
    if own.rating is not None:
        record = cast(UsChessRecord, own.record)
        return Start(record.hundredths, own.total_games, record.only)
    player = contest.players[seat]
    standard = sources.standard.basis(player) if sources.standard and player != GUEST else None
    return newcomer(edition, own, standard, sources.birth_years.get(player), contest.end)


def _one_pass(edition: UsChessEdition, entrant: Entrant, figures: Sequence[int]) -> Pass:
    start, weight, seats, score, _, is_special, may_earn_bonus = entrant
    opponents = [figures[seat] for seat in seats]
    if is_special:
        return formulas.special(edition, start, weight, opponents, score)
    return formulas.standard(edition, start.rating, weight, opponents, score, may_earn_bonus)


def _with_results(starts: Sequence[int], results: dict[int, Pass]) -> list[int]:
    return [results[seat].rating if seat in results else start for seat, start in enumerate(starts)]


def _outcome(contest: Contest, seat: int, basis: Basis, entrant: Entrant, last: Pass) -> Outcome:
    """As the published figures show, a player's own floor applies only after the last pass."""
    edition, own, games = cast(UsChessEdition, contest.edition), basis.rating_state, len(entrant.opponents)
    record, kept = cast(UsChessRecord, own.record), as_kept(edition, last.rating)
    rating = max(kept, max(floors.floors(edition, record).values()) * HUNDREDTHS)
    record = floors.after_event(edition, record, entrant.start, rating, games, entrant.score, entrant.draws)
    after = RatingState(half_up(rating, HUNDREDTHS), entrant.start.games + games, own.peak, own.last_rated, (), record)
    if own.rating is None:
        return first_result(contest, seat, games, entrant.score, after)
    if entrant.is_special:
        return Outcome(contest, seat, basis, None, games, entrant.score, 0, None, after, (("floor", rating - kept),))
    raised = last.rating - entrant.start.rating - last.gain - last.bonus + rating - kept
    additions = ("bonus", last.bonus), ("rounding", kept - last.rating), ("floor", raised)
    k = Fraction(K_NUMERATOR * MILLION, entrant.weight + games * MILLION)
    expected = Fraction(last.expected, CERTAIN // WIN)
    return Outcome(contest, seat, basis, k, games, entrant.score, expected, None, after, additions)
