"""The calendar of registered tournaments, as pages and as a feed."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import Depends, Query

from ledger.common.text import words
from ledger.explanations import with_games_checked
from ledger.projections import Status
from ledger.rules import Pool, add_months
from ledger.tournaments import TournamentSummary, tournaments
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
    found, today = _matching(visit, wanted, wanted.since), visit.view.today
    in_order = [t for t in found if t.end >= today] + [t for t in reversed(found) if t.end < today]
    shown, paging = paged(in_order, page, per_page)
    return CalendarPage(today, with_games_checked(visit.view, shown), paging)


def feed(visit: Visit, wanted: Wanted) -> Feed:
    """The calendar as iCalendar, to subscribe to. Without a date, it begins a year before the latest list."""
    state, dated = visit.view.state, wanted.since or wanted.until or wanted.rated_on
    latest = max((publication.date for publication in state.publications.all()), default=None)
    found = _matching(visit, wanted, wanted.since if dated or not latest else add_months(latest, -12))
    return Feed(state.charter.ledger_id, [_feed_entry(visit, t) for t in found])


def _feed_entry(visit: Visit, about: TournamentSummary) -> FeedEntry:
    """A change to a section is a change to its congress."""
    days = [step.on for tournament in visit.view.state.tournaments_coded(_codes(about)) for step in tournament.story]
    return FeedEntry(about, len(days) - 1, max(days))


def _codes(about: TournamentSummary) -> list[str]:
    return [about.code, *(section.code for section in about.sections)]


def _matching(visit: Visit, wanted: CalendarFilter, since: date | None) -> list[TournamentSummary]:
    state, sought = visit.view.state, words(wanted.q)
    lists = (p for p in state.publications.all() if p.date == wanted.rated_on)
    rated = {report.code for publication in lists for report in state.periods.get(publication.seq) or ()}
    return [
        t
        for t in tournaments(visit.view, wanted.pool, wanted.status, since, wanted.until)
        if (not wanted.rated_on or not rated.isdisjoint(_codes(t))) and (not sought or _mentions(t, sought))
    ]


def _mentions(tournament: TournamentSummary, wanted: list[str]) -> bool:
    about = (
        tournament.code,
        tournament.name,
        tournament.place,
        tournament.series,
        *(s.name for s in tournament.sections),
    )
    text = " ".join(words(" ".join(filter(None, about))))
    return all(word in text for word in wanted)
