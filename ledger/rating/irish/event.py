"""One event: performances, changes, bonuses, and a second pass if anyone has a bonus."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, cast

from ledger.events.results import Games
from ledger.rating.contest import Basis, Outcome, Sources
from ledger.rating.curve import CERTAIN, MILLION, expectation
from ledger.rating.event_by_event import Played, RatedEvent, first_result, played_games, seating_of
from ledger.rating.irish import performances, players
from ledger.rating.irish.performances import Figures, Performances
from ledger.rating.irish.players import Entrant
from ledger.rating.pairings import not_played
from ledger.rating.rounding import half_up
from ledger.rating.values import HUNDREDTHS, WIN, Contest
from ledger.rules.editions import IrishEdition

NO_FIGURE = "neither player has a rating or a performance"
TO_MILLIONTHS = MILLION // HUNDREDTHS
# The bonus is the change less 32 + 3 × (games − 4), and a quarter more with a young player's K.
BONUS_FROM, PER_GAME, USUAL_GAMES, FOR_THE_YOUNG = 32, 3, 4, Fraction(5, 4)
# So many halvings bring any move under any threshold that an edition can have.
ENOUGH_ROUNDS = 25

# Most gaps are whole points, and come up again and again.
_expected_score = lru_cache(maxsize=2**14)(expectation)


class Change(NamedTuple):
    """A full player's, in one pass."""

    opponents: Sequence[int]  # their figures, one for each game
    expected: int  # in parts of `CERTAIN`
    points: int


class Pass(NamedTuple):
    performances: Performances
    changes: dict[int, Change]  # by seat
    bonuses: dict[int, int]  # by seat, in whole points


@dataclass(frozen=True)
class Event(RatedEvent):
    entrants: Sequence[Entrant]
    played: Played
    passes: Sequence[Pass]

    @property
    def opposition(self) -> Sequence[int | None]:
        known = performances.figures(self.entrants, self.passes[-1].performances.values, {})
        return [None if figure is None else half_up(figure, MILLION) for figure in known]


def rate(contest: Contest, sources: Sources, games: Games, before: Sequence[Basis]) -> Event | str:
    """ICU: an event whose performances do not settle cannot be rated."""
    edition, played = cast(IrishEdition, contest.edition), played_games(games, len(before))
    entrants = _entrants(edition, contest, sources, before)
    passes = [_first_pass(edition, entrants, played)]
    if not passes[0].performances.settled:
        return _unsettled(edition.first_rounds)
    if passes[0].bonuses:
        passes.append(_second_pass(edition, entrants, played, passes[0]))
        if not passes[1].performances.settled and edition.second_rounds > 1:
            return _unsettled(edition.second_rounds)
    seating, last = seating_of(contest, before), passes[-1]
    outcomes = [_outcome(contest, seat, basis, entrants[seat], played, last) for seat, basis in enumerate(before)]
    return Event(
        *(contest, sources, seating, outcomes, entrants, played, passes),
        left_out=_between_players_without_figures(games, last.performances.values) | not_played(games),
        may_become_unratable=_may_not_settle(edition, entrants, played),
    )


def _entrants(edition: IrishEdition, contest: Contest, sources: Sources, before: Sequence[Basis]) -> list[Entrant]:
    """Reading: K is that of the event's first day. A guest with a rating is foreign, and any other is unrated."""
    entrants = []
    for player, (own, *_) in zip(contest.players, before, strict=True):
        kind, rating = players.kind_of(edition, own), own.hundredths * TO_MILLIONTHS
        if kind == "full":
            rule = players.k_rule(edition, own, sources.birth_years.get(player), contest.start)
            entrants.append(Entrant(kind, rating, 0, players.k_factor(edition, rule)))
        else:
            entrants.append(Entrant(kind, rating, own.total_games))
    for guest in contest.report.guests:
        if guest.rating:
            entrants[guest.seat] = Entrant("foreign", guest.rating * MILLION)
    return entrants


def _first_pass(edition: IrishEdition, entrants: Sequence[Entrant], played: Played) -> Pass:
    """ICU, steps 1 to 3."""
    settled = performances.worked_out(edition, entrants, played, [None] * len(entrants), {}, edition.first_rounds)
    known = performances.figures(entrants, settled.values, {})
    full = (seat for seat, entrant in enumerate(entrants) if entrant.kind == "full" and played.opponents[seat])
    changes = {seat: _change(entrants[seat], played, seat, known) for seat in full} if settled.settled else {}
    return Pass(settled, changes, _bonuses(edition, entrants, changes, settled.values))


def _second_pass(edition: IrishEdition, entrants: Sequence[Entrant], played: Played, first: Pass) -> Pass:
    """ICU, step 4: the changes and then the performances again, with the raised ratings."""
    bonuses = first.bonuses
    raised = {seat: entrants[seat].rating + first.changes[seat].points + bonuses[seat] * MILLION for seat in bonuses}
    known, changes = performances.figures(entrants, first.performances.values, raised), {}
    for seat in first.changes:
        changes[seat] = _change(entrants[seat], played, seat, known)
        if seat in bonuses and edition.second_pass == "bonuses-stay":
            known[seat] = raised[seat] = entrants[seat].rating + changes[seat].points + bonuses[seat] * MILLION
    again = performances.worked_out(edition, entrants, played, first.performances.values, raised, edition.second_rounds)
    if edition.second_pass == "bonuses-again":
        bonuses = bonuses | _bonuses(edition, entrants, changes, again.values)
    return Pass(again, changes, bonuses)


def _change(entrant: Entrant, played: Played, seat: int, known: Figures) -> Change:
    """ICU: K × Σ (score − expectation). Whoever has played a full player has a figure."""
    opponents = cast(list[int], [known[opponent] for opponent in played.opponents[seat]])
    expected = sum([_expected_score(entrant.rating - opponent) for opponent in opponents])
    margin = sum(played.results[seat]) * CERTAIN // WIN - expected
    return Change(opponents, expected, half_up(entrant.k * margin, CERTAIN // MILLION))


def _bonuses(
    edition: IrishEdition, entrants: Sequence[Entrant], changes: dict[int, Change], performed: Figures
) -> dict[int, int]:
    """Of those who have one."""
    large = (seat for seat, change in changes.items() if change.points > edition.bonus_change * MILLION)
    bonuses = {seat: _bonus(edition, entrants[seat], changes[seat], performed[seat] or 0) for seat in large}
    return {seat: bonus for seat, bonus in bonuses.items() if bonus > 0}


def _bonus(edition: IrishEdition, entrant: Entrant, change: Change, performance: int) -> int:
    """ICU, step 3, for a change that is large enough. Reading: a bonus that was cut is rounded again."""
    games = len(change.opponents)
    if entrant.k <= edition.k_others or games < edition.bonus_games:
        return 0
    bonus = half_up(change.points, MILLION) - BONUS_FROM - PER_GAME * (games - USUAL_GAMES)
    if entrant.k >= edition.k_young:
        bonus = half_up(FOR_THE_YOUNG * bonus)
    room = min(edition.high_rating * MILLION, performance) - entrant.rating - change.points
    return min(bonus, half_up(room, MILLION))


def _outcome(contest: Contest, seat: int, basis: Basis, entrant: Entrant, played: Played, last: Pass) -> Outcome:
    """ICU, step 5. Reading: a newcomer joined in the year in which their first rated event began."""
    edition, own = cast(IrishEdition, contest.edition), basis.rating_state
    games, score, performance = len(played.opponents[seat]), sum(played.results[seat]), last.performances.values[seat]
    if not games or performance is None or entrant.kind == "foreign":
        return Outcome(contest, seat, None if own.rating is None else basis, entrant.k or None)
    joined, total_games = players.year_joined(own), own.total_games + games
    if entrant.kind == "unrated":
        after = players.with_rating(edition, own, half_up(performance, MILLION), games, joined or contest.start.year)
        return first_result(contest, seat, games, score, after)
    if entrant.kind == "provisional":
        after = players.with_rating(edition, own, half_up(performance, MILLION), total_games, joined)
        return Outcome(contest, seat, basis, None, games, score, 0, None, after)
    change, bonus = last.changes[seat], last.bonuses.get(seat, 0)
    moved = half_up(change.points, MILLION)
    after = players.with_rating(edition, own, entrant.rating // MILLION + moved + bonus, total_games, joined)
    expected = Fraction(change.expected, CERTAIN // WIN)
    return Outcome(
        contest, seat, basis, entrant.k, games, score, expected, None, after, (("bonus", bonus * HUNDREDTHS),)
    )


def _between_players_without_figures(games: Games, performed: Figures) -> dict[int, str]:
    if None not in performed:
        return {}
    return {game: NO_FIGURE for game, white in enumerate(games.white) if performed[white] is None}


def _may_not_settle(edition: IrishEdition, entrants: Sequence[Entrant], played: Played) -> bool:
    """Each round halves the moves while everyone meets a full or foreign player in at least one game of two."""
    if edition.first_rounds < ENOUGH_ROUNDS or 1 < edition.second_rounds < ENOUGH_ROUNDS:
        return True
    moving = {seat for seat, entrant in enumerate(entrants) if entrant.kind in ("provisional", "unrated")}
    met = (played.opponents[seat] for seat in moving)
    return any(2 * sum(opponent in moving for opponent in opponents) > len(opponents) for opponents in met)


def _unsettled(rounds: int) -> str:
    return (
        f"the performances of its provisional and unrated players do not settle in {rounds} rounds of working, because "
        "too few of their games are against players with a full rating"
    )
