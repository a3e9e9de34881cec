"""The history that a pool would have had under another rule book, with that book's own list dates.

It has the ledger's opening lists, and its reports as they now stand. Each report is taken to have arrived in time for
the first list that could rate it. Nothing is stored, and the state is left as it is.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from ledger.events.lists import RatedReport
from ledger.projections.history.corrected import History
from ledger.projections.state.as_of import NOW
from ledger.projections.state.lifecycle import Part, Tournament
from ledger.projections.state.records import Publication
from ledger.projections.state.state import State
from ledger.rating import methods, readable
from ledger.rating.contest import Contests, Outcome, Sources
from ledger.rating.period import Period, edition_for_list
from ledger.rating.seating import basis_at_start
from ledger.rating.tables.values import Closing, StateTable
from ledger.rating.values import UNRATED, Contest, RatingState
from ledger.rules.calendar import closing_date, list_dates
from ledger.rules.editions import Edition, Pool, RuleBook


class Known(NamedTuple):
    """What a book knew of a contest's players before its first day. Both are by seat."""

    edition: Edition
    listed: Sequence[RatingState]  # on the list in force
    newest: Sequence[RatingState]  # after any events that have ended since, under a method that rates event by event


class Trial(History):
    def __init__(self, state: State, pool: Pool, book: RuleBook, through: date) -> None:
        """Its lists go on until they have rated all that ended by `through`."""
        super().__init__(state, pool, NOW)
        self.book, self.through = book, through
        self.version = methods.latest_version(book, pool, date.max)
        self.stale_from = date.min  # no stored list holds under another book
        self.not_rated: dict[str, str] = {}  # by code: why the book could not rate a contest
        self._latest_outcomes: Mapping[int, Sequence[Outcome]] = {}  # by player, of the period worked out last

        imported = [listed for listed in self.lists if listed.imported and book.editions(pool)]
        self._reports = _reports_by_list(state, pool, book, imported[-1].date, through) if imported else {}
        imagined = [replace(imported[-1], date=day, worked_from=day, imported=False) for day in self._reports]
        self.lists = imported + imagined
        self.dates = [listed.date for listed in self.lists]

    def known_before(self, contests: Iterable[Contest]) -> Iterator[Known | None]:
        """For contests in the order of their starts, once. None where the book has no rules for the start."""
        for following, together in groupby(contests, key=lambda contest: self._list_after(contest.start)):
            # Working out the following list shows what each event before it did, and not only where they all led.
            self.rating_states(following)
            outcomes, sources = self._latest_outcomes, self._sources(following)
            for contest in together:
                edition, own = self.book.in_force(self.pool, contest.start), sources(contest.start)
                if edition is None:
                    self.not_rated[contest.code] = f"the book has no {self.pool} rules for {contest.start}"
                yield _known(contest._replace(edition=edition), own, outcomes) if edition and own else None

    def reports(self, publication: Publication) -> Sequence[RatedReport] | None:
        return self._reports.get(publication.date)

    @cached_property
    def standard(self) -> "Trial":
        return Trial(self.state, "standard", self.book, self.through)

    @cached_property
    def _rests_on(self) -> tuple[object, ...]:
        """No other history may share its layers."""
        return (object(),)

    def _close(self, period: Period, latest: StateTable, contests: Contests) -> Closing:
        method, self._latest_outcomes = self.method(period.list_date), {}
        if not method.event_by_event:
            return super()._close(period, latest, contests)
        prepared = list(method.prepare(contests))
        for (contest, _), ready in zip(contests, prepared, strict=True):
            if isinstance(ready, str):
                self.not_rated[contest.code] = ready
        self._latest_outcomes = method.outcomes(prepared)
        return readable.close_after(period, latest, self._latest_outcomes)

    def _list_after(self, day: date) -> date:
        return self.dates[bisect_right(self.dates, day)]

    def _set_by_staff_for(self, list_date: date) -> list[date]:
        """What staff set from one of the ledger's lists holds from the book's first list on or after that day."""
        previous, last = self._list_before(list_date) or date.min, min(list_date, self.through)
        return sorted({made.list_date for made in self.state.assignments.all() if previous < made.list_date <= last})


def parts_to_rate(state: State, pool: Pool) -> Iterator[tuple[Tournament, Part]]:
    """All of a pool's reports that are in good standing, whether or not a list has taken them yet."""
    for tournament in state.tournaments.all():
        if tournament.now.approval == "good" and tournament.now.registration.pool == pool:
            yield from ((tournament, part) for part in tournament.now.parts_to_rate)


def _reports_by_list(
    state: State, pool: Pool, book: RuleBook, opening: date, through: date
) -> dict[date, list[RatedReport]]:
    """The book's lists after the opening list. Each rates what has ended by its closing date and is not rated yet."""
    waiting: defaultdict[tuple[date, bool], list[RatedReport]] = defaultdict(list)
    for tournament, part in parts_to_rate(state, pool):
        registration = tournament.now.registration
        report = RatedReport(code=tournament.code, part=part.number, seq=part.seq)
        waiting[part.dates(registration)[1], registration.official].append(report)
    by_list = {}
    for day in list_dates(book, pool, opening):
        closes = {
            official: closing_date(edition_for_list(book, pool, day), day, official) for official in (False, True)
        }
        due = sorted((end, official) for end, official in waiting if end <= closes[official])
        by_list[day] = [report for key in due for report in waiting.pop(key)]
        if min(closes.values()) >= through:
            break
    return by_list


def _known(contest: Contest, sources: Sources, outcomes: Mapping[int, Sequence[Outcome]]) -> Known:
    """Events are rated in the order of their last days, so an outcome rests on no event that ended after its own."""
    listed = [basis_at_start(contest, sources, player).rating_state for player in contest.players]
    for guest in contest.report.guests:
        listed[guest.seat] = RatingState(guest.rating) if guest.rating else UNRATED
    newest = list(listed)
    for seat, player in enumerate(contest.players):
        for outcome in outcomes.get(player, ()):
            if outcome.after and outcome.contest.end < contest.start:
                newest[seat] = outcome.after
    return Known(contest.edition, listed, newest)
