"""Making the notices that are due.

An entry's notices are stored in one transaction with the cursor that passes it. So a crash loses none, two copies of
the service make none twice, and it does not matter where the entry was made.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import time, timedelta
from itertools import groupby
from operator import attrgetter

from sqlalchemy import delete, update

from ledger.common.zones import zone_named
from ledger.notices.daily import daily_notices
from ledger.notices.entries import notices_of
from ledger.notices.storing import cursor_of, keep_cursor, store
from ledger.notices.values import stamp
from ledger.office import BaseLedger, desk_tables
from ledger.store import log
from ledger.store.schema import notices

KEPT_DAYS = 90
MORNING = time(7)  # in the ledger's time zone


def set_up_mail(ledger: BaseLedger, by_mail: bool, witnesses: Sequence[str] = ()) -> None:
    """Say whether notices go by mail from now on. What happened while they did not is never mailed."""
    wanted = tuple(witnesses) if by_mail else ()
    with ledger.brief_reading() as view:
        before = cursor_of(view)
    if (before.by_mail, before.witnesses) == (by_mail, wanted):
        return
    if not before.by_mail:
        collect_entries(ledger)
    with ledger.changing_desk_tables() as view:
        keep_cursor(view, replace(cursor_of(view), by_mail=by_mail, witnesses=wanted))
        if not by_mail:
            desk_tables(view).execute(update(notices).where(notices.c.mail == "waiting").values(mail="none"))


def collect_entries(ledger: BaseLedger) -> None:
    """Make the notices of the entries after the cursor. With none, nothing is written."""
    with ledger.brief_reading() as view:
        if cursor_of(view).seq >= view.state.head:
            return
    with ledger.changing_desk_tables() as view:
        cursor, oldest = cursor_of(view), _oldest_kept(ledger)
        rows = log.stored_events(desk_tables(view), view.state.head, after=cursor.seq)
        recent = (row for row in rows if cursor.by_mail or row.recorded_at >= oldest)
        for _, together in groupby(recent, attrgetter("last_seq")):
            entries = [log.entry_of(row) for row in together]
            store(view, notices_of(view, entries, cursor.witnesses), entries[0].recorded_at)
        keep_cursor(view, replace(cursor, seq=view.state.head))


def collect_daily(ledger: BaseLedger) -> None:
    """Once each morning: reminders, the officers' summary and the review. Old notices go at the same time."""
    now = ledger.clock()
    with ledger.brief_reading() as view:
        local = now.astimezone(zone_named(view.state.charter.timezone))
        if local.time() < MORNING or cursor_of(view).day == local.date().isoformat():
            return
    with ledger.reading() as view:
        due = list(daily_notices(view))
    with ledger.changing_desk_tables() as view:
        old = notices.c.made < _oldest_kept(ledger)
        desk_tables(view).execute(delete(notices).where(old, notices.c.mail != "waiting"))
        store(view, due, stamp(now))
        keep_cursor(view, replace(cursor_of(view), day=local.date().isoformat()))


def _oldest_kept(ledger: BaseLedger) -> str:
    return stamp(ledger.clock() - timedelta(KEPT_DAYS))
