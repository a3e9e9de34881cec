"""Each pass of an event, in words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import cast

from ledger.common.text import counted
from ledger.rating.contest import Basis, Outcome
from ledger.rating.curve import CERTAIN, MILLION, expectation
from ledger.rating.event_by_event import in_decimals
from ledger.rating.irish import performances
from ledger.rating.irish.event import TO_MILLIONTHS, Change, Event
from ledger.rating.irish.players import k_rule
from ledger.rating.rounding import half_up
from ledger.rating.values import HUNDREDTHS, WIN, NewcomerResult
from ledger.rating.workings import GameLine, NewcomerTerms, in_places
from ledger.rules.editions import IrishEdition

SECOND_PASS = "Second pass. Players with a bonus count at their raised ratings."


def game_lines(event: Event, seat: int) -> list[GameLine]:
    """Of the last pass, which gives the result."""
    last, lines = event.passes[-1], []
    change = last.changes.get(seat)
    figures = iter(change.opponents if change else _figures_met(event, seat))
    for pairing in event.pairings[seat]:
        if left_out := event.left_out.get(pairing.game):
            lines.append(GameLine(pairing, event.seating.ratings[pairing.opponent], left_out))
            continue
        figure = next(figures)
        line = GameLine(pairing, Fraction(half_up(figure, TO_MILLIONTHS), HUNDREDTHS), None)
        if change:
            gap = event.entrants[seat].rating - figure
            expected, whole = Fraction(expectation(gap) * WIN, CERTAIN), half_up(gap, MILLION)
            line = line._replace(gap=whole, counted_gap=whole, expected=expected)
        lines.append(line)
    return lines


def rating_source(event: Event, seat: int) -> str | None:
    if seat in event.passes[0].bonuses:
        return "bonus"
    is_moving = event.entrants[seat].kind in ("provisional", "unrated") and event.played.opponents[seat]
    return "performance" if is_moving and event.passes[0].performances.values[seat] is not None else None


def k_reason(event: Event, outcome: Outcome, basis: Basis, period_games: int) -> str | None:
    if not outcome.k:
        return None
    contest, edition = event.contest, cast(IrishEdition, event.contest.edition)
    birth_year = event.sources.birth_years.get(contest.players[outcome.seat])
    return {
        "high": f"the rating is {edition.high_rating} or more",
        "young": f"the player is under {edition.young_under}",
        "new member": f"the player is in the first {counted(edition.new_member_years, 'year')} of membership",
        "others": (
            f"the rating is under {edition.high_rating}, and the player is not on record as young or as a new member"
        ),
    }[k_rule(edition, basis.rating_state, birth_year, contest.start)]


def working(event: Event, outcome: Outcome) -> Iterator[str]:
    edition, seat = cast(IrishEdition, event.contest.edition), outcome.seat
    if not outcome.after:
        return
    yield from _full(event, outcome) if event.entrants[seat].kind == "full" else _by_performance(event, seat)
    rating = outcome.after.hundredths // HUNDREDTHS
    yield f"Rounded, the new rating is {rating}."
    if event.entrants[seat].kind != "full":
        games, needed = outcome.after.total_games, edition.full_games
        yield f"With {counted(games, 'game')} it is {'full' if games >= needed else f'provisional, until {needed}'}."


def newcomer_terms(edition: IrishEdition, counting: Sequence[NewcomerResult]) -> NewcomerTerms:
    figure = int(counting[0].ru) if counting else None
    return NewcomerTerms(1, figure, "the performance in the first event", against_rated=True)


def _full(event: Event, outcome: Outcome) -> Iterator[str]:
    seat, (first, *later) = outcome.seat, event.passes
    bonus = first.bonuses.get(seat)
    if not later:
        yield f"{_change(outcome, first.changes[seat])} Nobody in the event has a bonus."
        return
    opponents = ", ".join(_shown(figure) for figure in first.changes[seat].opponents)
    earned = f"That earns a bonus of {bonus}." if bonus else "That earns no bonus."
    yield f"First pass. The opponents count at {opponents}. {_change(outcome, first.changes[seat])} {earned}"
    final = later[0].bonuses.get(seat)
    now = "" if not final else f" The bonus {'stays' if final == bonus else 'is now'} {final}."
    yield f"{SECOND_PASS} {_change(outcome, later[0].changes[seat])}{now}"
    if final:
        limit = cast(IrishEdition, event.contest.edition).high_rating
        performance = _shown(first.performances.values[seat] or 0)
        yield f"A bonus is cut to stay within {limit} and within the performance, {performance} in the first pass."


def _by_performance(event: Event, seat: int) -> Iterator[str]:
    entrant = event.entrants[seat]
    yield (
        f"The player is {entrant.kind}, so the new rating is the performance: the mean of the opponents’ figures, with "
        "400 more for a win and 400 less for a loss."
    )
    if entrant.earlier_games:
        yield f"The mean also has {counted(entrant.earlier_games, 'earlier game')} at {entrant.rating // MILLION}."
    first, *later = (one.performances for one in event.passes)
    yield f"First pass. After {counted(first.rounds, 'round')} of working it is {_shown(first.values[seat] or 0)}."
    for second in later:
        yield f"{SECOND_PASS} It is {_shown(second.values[seat] or 0)}."


def _figures_met(event: Event, seat: int) -> list[int]:
    """As the last round of performances read them, but for that round's own small moves."""
    first, last = event.passes[0], event.passes[-1]
    source = last if cast(IrishEdition, event.contest.edition).second_pass == "bonuses-stay" else first
    raised = {
        own: event.entrants[own].rating + source.changes[own].points + bonus * MILLION
        for own, bonus in first.bonuses.items()
    }
    read = first if last.performances.rounds == 1 else last
    known = performances.figures(event.entrants, read.performances.values, raised)
    return [known[opponent] or 0 for opponent in event.played.opponents[seat]]


def _change(outcome: Outcome, change: Change) -> str:
    margin = f"{in_places(int(outcome.score), WIN, 1)} − {in_places(change.expected, CERTAIN, 4)}"
    return f"The change is {outcome.k} × ({margin}) = {in_decimals(half_up(change.points, TO_MILLIONTHS), '+')}."


def _shown(millionths: int) -> str:
    return in_decimals(half_up(millionths, TO_MILLIONTHS))
