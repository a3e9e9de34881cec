"""The calendar of registered tournaments, as pages and as a feed."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import Depends, Query

from ledger.common.text import words
from ledger.explanations import with_games_checked
from ledger.projections import State, Status, Tournament, View
from ledger.rules import Pool, add_months
from ledger.tournaments import TournamentSummary, in_order_of_start, sections_of, summary
from web.public.paging import Paging, paged
from web.public.parameters import PER_PAGE, Day, PageNumber, PageSize, Words
from web.public.reader import Visit

Since = Annotated[Day | None, Query(alias="from", description="Only those that end on or after this day")]
Until = Annotated[Day | None, Query(description="Only those that start on or before this day")]
RatedOn = Annotated[Day | None, Query(alias="list", description="Only those rated on a published list of this date")]


@dataclass(frozen=True)
class CalendarFilter:
    q: Words = ""
    pool: Pool | None = None
    status: Status | None = None
    since: Since = None
    until: Until = None
    rated_on: RatedOn = None


Wanted = Annotated[CalendarFilter, Depends()]


@dataclass(frozen=True)
class CalendarPage:
    today: date
    tournaments: list[TournamentSummary]
    paging: Paging


@dataclass(frozen=True)
class FeedEntry:
    tournament: TournamentSummary
    changes: int  # since its registration
    changed: date


@dataclass(frozen=True)
class Feed:
    ledger_id: str
    entries: list[FeedEntry]


def calendar(visit: Visit, wanted: Wanted, page: PageNumber = 1, per_page: PageSize = PER_PAGE) -> CalendarPage:
    """The tournaments not yet ended, the soonest first, then the rest, the latest first."""
    view = visit.view
    found = _matching(view.state, wanted, wanted.since)
    coming = [event for event in found if event.now.registration.end >= view.today]
    ended = [event for event in reversed(found) if event.now.registration.end < view.today]
    shown, paging = paged(coming + ended, page, per_page)
    return CalendarPage(view.today, with_games_checked(view, [summary(view, event) for event in shown]), paging)


def feed(visit: Visit, wanted: Wanted) -> Feed:
    """The calendar as iCalendar, to subscribe to. Without a date, it begins a year before the latest list."""
    state, dated = visit.view.state, wanted.since or wanted.until or wanted.rated_on
    latest = max((publication.date for publication in state.publications.all()), default=None)
    found = _matching(state, wanted, wanted.since if dated or not latest else add_months(latest, -12))
    return Feed(state.charter.ledger_id, [_feed_entry(visit.view, event) for event in found])


def _feed_entry(view: View, event: Tournament) -> FeedEntry:
    """A change to a section is a change to its congress."""
    days = [step.on for tournament in _with_sections(view.state, event) for step in tournament.story]
    return FeedEntry(summary(view, event), len(days) - 1, max(days))


def _with_sections(state: State, event: Tournament) -> list[Tournament]:
    return [event, *sections_of(state, event.code)]


def _matching(state: State, wanted: CalendarFilter, since: date | None) -> list[Tournament]:
    found = in_order_of_start(state, wanted.pool, wanted.status, since, wanted.until)
    if wanted.rated_on:
        lists = (p for p in state.publications.all() if p.date == wanted.rated_on)
        rated = {report.code for publication in lists for report in state.periods.get(publication.seq) or ()}
        found = [event for event in found if any(own.code in rated for own in _with_sections(state, event))]
    if sought := words(wanted.q):
        found = [event for event in found if _mentions(state, event, sought)]
    return found


def _mentions(state: State, event: Tournament, sought: list[str]) -> bool:
    r, sections = event.now.registration, sections_of(state, event.code)
    about = event.code, r.name, r.place, r.series, *(section.section for section in sections)
    text = " ".join(words(" ".join(filter(None, about))))
    return all(word in text for word in sought)
