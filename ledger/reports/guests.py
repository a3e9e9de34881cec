"""Numbering a long event's guests. Replay reads no names, so a number tells it who is the same in two parts."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import TypeVar

from ledger.common import names
from ledger.events.details import Details
from ledger.events.results import Report, ResultsReported
from ledger.projections.state.view import View
from ledger.reports.report_details import as_received

Reported = TypeVar("Reported", bound=ResultsReported)
Person = tuple[object, ...]


def with_guests_numbered(view: View, event: Reported) -> Reported:
    """A guest with the name of one in another part has that guest's number."""
    if not event.report.guests or (event.part == 1 and not event.through):
        return event
    known: defaultdict[Person, list[int]] = defaultdict(list)
    for part in view.state.tournament(event.code).now.parts:
        report = view.state.event(part.seq, ResultsReported).report
        people = _people(view, report, view.state.details_of(part.seq)) if report.guests else ()
        for person, number in zip(people, report.guest_numbers().values(), strict=True):
            if number not in known[person]:
                known[person].append(number)
    taken = {number for numbers in known.values() for number in numbers}
    free = (number for number in count(1) if number not in taken)
    guests = tuple(
        guest.model_copy(update={"number": known[person].pop(0) if known[person] else next(free)})
        for guest, person in zip(event.report.guests, _people(view, event.report, event.details), strict=True)
    )
    return event.model_copy(update={"report": event.report.model_copy(update={"guests": guests})})


def _people(view: View, report: Report, details: Details | None) -> Iterator[Person]:
    """Each guest by name or, without one, by id and rating."""
    entrants = as_received(view, report, details).entrants
    for entrant in (entrants[guest.seat] for guest in report.guests):
        yield tuple(sorted(names.spelt_plainly(entrant.name))) if entrant.name else (entrant.id or 0, entrant.rating)
