"""One round of the scheduler: publish what the library says is due, fill the folder, and log it."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from cli.support.remedies import worded
from ledger import lists, overview, publication
from ledger.common.text import counted
from ledger.errors import LedgerError, Refusal
from ledger.office import NOT_ENABLED, Caution, Note
from ledger.overview import Ledger, review
from ledger.publication import Folder, fill
from scheduler.clock import Watch
from scheduler.logs import log

REVIEW_AHEAD = timedelta(5)


@dataclass
class Rounds:
    ledger: Ledger
    zone: ZoneInfo
    at: time = time()
    folder: Folder | None = None
    stopping: Callable[[], bool] = lambda: False
    watch: Watch | None = None
    before_list: Callable[[lists.NextList], None] = lambda coming: None
    # Only to keep the log short. What is due never depends on an earlier round.
    last_outlook: list[Note | Caution] = field(default_factory=list)
    last_review: date | None = None

    def run(self) -> bool:
        """Whether all went well. Nothing that goes wrong may end the service: the next round tries again."""
        try:
            return self._run()
        except LedgerError as error:
            _log(error)
        except Exception:
            log.exception("The round failed unexpectedly.")
        self.last_outlook = []
        return False

    def _run(self) -> bool:
        if self.stopping():
            return True
        now = self.ledger.clock()
        jump = self.watch.jump(now) if self.watch else None
        with self.ledger.brief_reading() as view:
            enabled = view.state.charter.scheduler_enabled
        well = enabled and not jump
        for step in self._work(now, may_publish=well):
            _log(step)
            well = well and not isinstance(step, LedgerError)
            self.last_outlook = []
            if self.stopping():
                return well
        if jump:
            raise Refusal(jump)
        if not enabled:
            self._announce([Caution(NOT_ENABLED)])
            return False
        self._announce(self._outlook())
        self._review(now.astimezone(self.zone).date())
        return well

    def _work(self, now: datetime, *, may_publish: bool) -> Iterator[Note | Caution | LedgerError]:
        """The folder is filled in any case, since it must drop the name of a player who is private or erased."""
        if may_publish:
            through, today = publication.due_through(now, self.at, self.zone), now.astimezone(self.zone).date()
            if due := lists.first_due(publication.upcoming(self.ledger, today), through):
                self.before_list(due)
                if self.stopping():
                    return
            write = partial(self.ledger.write, on=today, as_scheduler=True)
            yield from publication.publish_due(self.ledger, write, through, today)
        if self.folder:
            yield from fill(self.ledger, self.folder)

    def _outlook(self) -> list[Note | Caution]:
        today = self.ledger.clock().astimezone(self.zone).date()
        upcoming = publication.upcoming(self.ledger, today)
        if not upcoming:
            return [Note(lists.nothing_published(upcoming, today))]
        doubts = map(Caution, overview.clock_faults(self.ledger))
        return [*doubts, *(self._prospect(coming, coming.date <= today) for coming in upcoming)]

    def _prospect(self, coming: lists.NextList, day_has_come: bool) -> Note | Caution:
        # Before its day a rapid list always waits for standard, which is no news. A hold is.
        if coming.waits and (day_has_come or coming.held):
            return Caution(f"The {coming} ", coming.waits, ".")
        moment = publication.due_at(coming.date, self.at, self.zone).astimezone(self.zone)
        return Note(f"Next due: the {coming}, at {moment.isoformat(timespec='minutes')} ({self.zone.key}).")

    def _review(self, today: date) -> None:
        """Once on each of the last days before a list, while there is still time to act."""
        if self.last_review == today:
            return
        self.last_review = today
        for coming in publication.upcoming(self.ledger, today):
            if today < coming.date <= today + REVIEW_AHEAD:
                with self.ledger.reading() as view:
                    kinds = Counter(item.kind for item in review(view, coming.pool).items)
                each = f" ({', '.join(f'{kind}: {count:,}' for kind, count in kinds.items())})" if kinds else ""
                _log(Note(f"`list review` has {counted(kinds.total(), 'item')} for the {coming}{each}."))

    def _announce(self, outlook: list[Note | Caution]) -> None:
        if outlook != self.last_outlook:
            for line in outlook:
                _log(line)
        self.last_outlook = outlook


def _log(step: Note | Caution | LedgerError) -> None:
    if isinstance(step, LedgerError):
        log.error("%s", worded(step))
    else:
        log.log(logging.WARNING if isinstance(step, Caution) else logging.INFO, "%s", worded(step))
