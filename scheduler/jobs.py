"""The service's jobs. Each may be called at any time and as often as one likes: it does only what is due."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, time

from cli.support.remedies import worded
from ledger import audit, inbox, notices, overview, publication
from ledger.common.text import counted
from ledger.errors import LedgerError, StoreError
from ledger.lists import NextList
from ledger.overview import Ledger
from scheduler import backups, disks
from scheduler.logs import log
from scheduler.mail import LinkMail, prepare_mail, send_mail
from scheduler.service import prepared_rounds
from scheduler.settings import Settings

NIGHT_BEGINS = time(3)
# The causes of alerts.
OVERDUE, BACKUP, AUDIT, CLOCK, DISK, DATABASE = "overdue list", "backup", "audit", "clock", "disk space", "database"
# Officers read alerts on the desk, where they can run no command.
TELL = 'Tell whoever looks after the server. The manual\'s page "Going live" says what to do.'


class Stopped(Exception):
    """Ends an audit or a backup when the service is told to stop."""


class Jobs:
    def __init__(self, ledger: Ledger, settings: Settings) -> None:
        """A fault here is most likely a wrong setting, so it ends the process instead of being retried."""
        self.ledger, self.settings = ledger, settings
        folder = publication.Folder(settings.lists, settings.signing_key, settings.ids)
        self.rounds = prepared_rounds(ledger, settings.publish_at, folder)
        self.rounds.before_list = self._back_up_before_due
        self.links = LinkMail(settings, settings.mail, ledger.clock) if settings.mail else None
        self._heavy_work = threading.Lock()  # An audit and a backup each hold a whole ledger in memory.
        self._audited_night: datetime | None = None
        self._passed_audit = True
        self._logged: dict[str, str] = {}
        with ledger.brief_reading() as view:
            self._owes_backup = any(fault.cause == BACKUP for fault in notices.open_faults(view))
        with _logging_failure("The mail"):
            prepare_mail(ledger, settings)

    def all(self) -> list[Callable[[], None]]:
        return [self.publish, self.nightly, self.look_for_faults, self.mail]

    def publish(self) -> None:
        self.rounds.run()

    def nightly(self) -> None:
        night = self._last_night()
        with self._heavy_work:
            if self._audited_night != night:
                with _logging_failure("Removing old drafts"):
                    self._drop_old_drafts()
                with _logging_failure("The audit"):
                    self._audit()
                    self._audited_night = night
            with _logging_failure("The backup"):
                self._back_up(backups.NIGHTLY, since=night)
            with _logging_failure("Removing old backups"):
                self._thin()

    def look_for_faults(self) -> None:
        for look in (self._look_at_disks, self._look_at_ledger):
            with _logging_failure("The search for faults"):
                look()

    def mail(self) -> None:
        if self.links:
            with _logging_failure("The mail"):
                self.links.send_waiting()
        with _logging_failure("The mail"):
            jump = self.rounds.watch and self.rounds.watch.jump(self.ledger.clock())
            send_mail(self.ledger, self.settings, self.rounds.stopping, clock_has_jumped=bool(jump))

    def back_up_before(self, what: str, day: date, since: datetime | None = None) -> None:
        """Unless one was made `since`. A list goes out even if its backup fails."""
        with self._heavy_work, _logging_failure("The backup"):
            self._back_up(backups.before(what, day), since or self.ledger.clock())

    def _last_night(self) -> datetime:
        zone = self.rounds.zone
        return publication.due_at(publication.due_through(self.ledger.clock(), NIGHT_BEGINS, zone), NIGHT_BEGINS, zone)

    def _drop_old_drafts(self) -> None:
        """A wrong clock could make every draft look old."""
        if not self._clock_faults():
            inbox.drop_old_drafts(self.ledger)

    def _audit(self) -> None:
        """The problems themselves may quote personal text, so only their number is told."""
        try:
            found = audit.verify(self.ledger.database, progress=self._go_on, cache_progress=self._go_on)
        except (Stopped, StoreError):
            raise  # A database that is away has an alert of its own, and is audited when it is back.
        except Exception:
            log.exception("The audit failed unexpectedly.")
            self._note(AUDIT, f"The nightly audit of the ledger could not be finished. {TELL}")
            return
        self._passed_audit = found.ok
        if found.ok:
            log.info("The audit found no problem, up to entry %s.", found.events)
        problems = counted(len(found.problems), "problem")
        self._note(AUDIT, None if found.ok else f"The nightly audit of the ledger found {problems}. {TELL}")

    def _back_up_before_due(self, coming: NextList) -> None:
        """The pools' lists of one date share a backup, and so do the tries at a list that is refused."""
        self.back_up_before("list", coming.date, since=publication.due_at(coming.date, time(), self.rounds.zone))

    def _back_up(self, occasion: str, since: datetime) -> None:
        folder, now = self.settings.backups.folder, self.ledger.clock()
        try:
            earlier = backups.backups_in(folder) if folder.exists() else []
            done = [one for one in earlier if one.occasion == occasion and since <= one.made <= now]
            if done and not self._owes_backup:
                return
            made = backups.make_backup(self.ledger.database, folder, now, occasion, self._passed_audit, self._go_on)
        except Stopped:
            raise
        except Exception:
            self._owes_backup = True
            self._note(BACKUP, f"A backup failed. It is tried again each minute, and lists still go out. {TELL}")
            raise
        log.info("Backed up to %s, and %s.", made.path, "verified it" if made.sound else "marked it as faulty")
        self._owes_backup = False
        self._note(BACKUP, None)
        if self._passed_audit and not made.sound:
            self._audited_night = None  # The audit then raises its alert at once.

    def _thin(self) -> None:
        """A wrong clock could make every backup look old."""
        folder = self.settings.backups.folder
        if not folder.is_dir() or self._clock_faults():
            return
        backups.sweep(folder)
        for old in backups.expired(backups.backups_in(folder), self.settings.backups, self.ledger.clock()):
            old.path.unlink()
            log.info("Removed the old backup %s.", old.path)

    def _look_at_disks(self) -> None:
        room = disks.least_room(self.settings, self.ledger.database.path)
        if room and room.free < room.needed:
            ample = -(-room.ample // disks.MEGABYTE)
            fault = f"The disk that holds {room.holds} is full, or nearly so. Make {ample:,} MB free on it. {TELL}"
            self._note(DISK, fault)
        elif room and room.free >= room.ample:
            self._note(DISK, None)

    def _look_at_ledger(self) -> None:
        try:
            clock, overdue = self._clock_faults(), overview.overdue_faults(self.ledger)
        except StoreError:
            self._note(DATABASE, f"The service cannot read the ledger, so nothing is published. {TELL}")
            raise
        self._note(DATABASE, None)
        self._note(CLOCK, " ".join([*clock, TELL]) if clock else None)
        # By a wrong clock, nobody can tell what is overdue.
        if not clock:
            self._note(OVERDUE, " ".join([*overdue, self._why_overdue()]) if overdue else None)

    def _clock_faults(self) -> list[str]:
        jump = self.rounds.watch.jump(self.ledger.clock()) if self.rounds.watch else None
        return [jump] if jump else overview.clock_faults(self.ledger)

    def _why_overdue(self) -> str:
        with self.ledger.brief_reading() as view:
            found = overview.status(view)
        if not found.scheduler_enabled:
            return "Automatic publication is off, so an officer must publish, under Lists on the desk."
        waits = [f"The {p.pool} list of {p.next_list} {p.waits}." for p in found.pools if p.overdue and p.waits]
        return " ".join(waits) or f"The service could not publish it. {TELL}"

    def _note(self, cause: str, fault: str | None) -> None:
        """Raises the cause's alert, or clears it."""
        if fault:
            if self._logged.get(cause) != fault:
                log.error("%s", fault.removesuffix(TELL).strip())
            self._logged[cause] = fault
            notices.note_fault(self.ledger, cause, fault)
        else:
            if self._logged.pop(cause, None):
                log.info("The fault has cleared: %s.", cause)
            notices.note_cleared(self.ledger, cause)

    def _go_on(self, done: int, total: int) -> None:
        if self.rounds.stopping():
            raise Stopped


@contextmanager
def _logging_failure(what: str) -> Iterator[None]:
    """Nothing that goes wrong may end the service or keep other work from being done. The next call tries again."""
    try:
        yield
    except Stopped:
        pass
    except (LedgerError, OSError) as error:
        log.error("%s failed. %s", what, worded(error))
    except Exception:
        log.exception("%s failed unexpectedly.", what)
