"""Which list comes next, and which reports it rates."""

from collections.abc import Iterator
from datetime import date, timedelta

from ledger.events.lists import RatedReport
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.projections.state.state import State
from ledger.rules.calendar import closing_date, list_dates
from ledger.rules.editions import Pool, RuleBook


def coming_lists(state: State, pool: Pool) -> Iterator[date]:
    """The dates of the lists still unpublished, without end; none until the pool has an opening list."""
    lists = state.lists(pool)
    return list_dates(state.book, pool, lists[-1].date) if lists else iter(())


def next_list(state: State, pool: Pool) -> date | None:
    return next(coming_lists(state, pool), None)


def cutoff(state: State, pool: Pool, list_date: date) -> date:
    """The list date or, if staff held the list, the day after they released it. There is none during a hold."""
    hold = state.hold(pool, list_date)
    if hold is None:
        return list_date
    return max(list_date, hold.released + timedelta(1)) if hold.released else date.max


def is_held(state: State, pool: Pool, list_date: date | None) -> bool:
    return list_date is not None and cutoff(state, pool, list_date) == date.max


def due_reports(state: State, pool: Pool, list_date: date, cutoff: date) -> tuple[RatedReport, ...]:
    """The reports not yet rated that a list takes, in the order in which they were played."""
    book = state.book
    due = [
        (end, start, tournament.code, part.number, part.seq)
        for tournament in state.unsettled_tournaments()
        for part, start, end in _due_parts(book, tournament, pool, list_date, cutoff)
    ]
    return tuple(RatedReport(code=code, part=part, seq=seq) for _, _, code, part, seq in sorted(due))


def list_for(state: State, tournament: Tournament, part: Part) -> date | None:
    """The list that rated a part on file, or that will as things stand. None if no list is to rate it."""
    stage = tournament.now
    if stage.approval != "good" or part.number in stage.history_only:
        return None
    if rated := tournament.rated_on(part.number):
        return rated
    pool, book = stage.registration.pool, state.book
    for day in coming_lists(state, pool):
        if any(
            due.number == part.number for due, _, _ in _due_parts(book, tournament, pool, day, cutoff(state, pool, day))
        ):
            return day
    return None


def overdue_lists(state: State, tournament: Tournament, on: date) -> Iterator[tuple[date, set[Part]]]:
    """The unpublished lists whose cutoff has come by a day, and that rate the tournament: with the parts they take."""
    pool = tournament.now.registration.pool
    for day in coming_lists(state, pool):
        if (until := cutoff(state, pool, day)) > on:
            return
        if due := {part for part, _, _ in _due_parts(state.book, tournament, pool, day, until)}:
            yield day, due


def list_that_misses_a_change(state: State, tournament: Tournament) -> date | None:
    """A list that is not out yet, but rates the tournament as it stood at a cutoff before its latest entries."""
    now = tournament.now
    for day, due in overdue_lists(state, tournament, tournament.story[-1].on):
        until = cutoff(state, now.registration.pool, day)
        then = tournament.before(next(step for step in tournament.story if step.on >= until))
        if then and (now.approval != "good" or now.registration != then.registration or due - set(now.parts_to_rate)):
            return day
    return None


def _due_parts(
    book: RuleBook, tournament: Tournament, pool: Pool, list_date: date, cutoff: date
) -> Iterator[tuple[Part, date, date]]:
    stage, edition = tournament.as_of(lambda seq, on: on < cutoff), book.in_force(pool, list_date)
    if edition and stage and stage.approval == "good" and stage.registration.pool == pool:
        closes = closing_date(edition, list_date, stage.registration.official)
        for part in stage.parts_to_rate:
            start, end = part.dates(stage.registration)
            if end <= closes and not tournament.rated_on(part.number):
                yield part, start, end
