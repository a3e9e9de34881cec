"""Storing notices, and the cursor that says how far they are made."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import delete, func, insert, select

from ledger.events.accounts import AccountOpened
from ledger.notices.values import Notice
from ledger.office import desk_tables
from ledger.projections.state.view import View
from ledger.store.schema import events, notice_cursor, notices


@dataclass(frozen=True)
class Cursor:
    seq: int  # the last event whose notices are made
    day: str = ""  # of the last daily notices
    by_mail: bool = False
    witnesses: tuple[str, ...] = ()


def cursor_of(view: View) -> Cursor:
    """A ledger without one starts after its first account was opened, since there was nobody to tell before."""
    tables = desk_tables(view)
    if row := tables.execute(select(notice_cursor)).first():
        return Cursor(row.seq, row.day, bool(row.by_mail), tuple(row.witnesses.splitlines()))
    first = tables.scalar(select(func.min(events.c.last_seq)).where(events.c.type == AccountOpened.TYPE))
    return Cursor(first or view.state.head)


def keep_cursor(view: View, cursor: Cursor) -> None:
    row = {"seq": cursor.seq, "day": cursor.day, "by_mail": int(cursor.by_mail)}
    desk_tables(view).execute(delete(notice_cursor))
    desk_tables(view).execute(insert(notice_cursor).values(id=1, witnesses="\n".join(cursor.witnesses), **row))


def store(view: View, new: Iterable[Notice], made: str, already_mailed: Collection[str] = ()) -> None:
    """Each recipient gets a row of their own, unless they have one with the same key."""
    tables, mail = desk_tables(view), "waiting" if cursor_of(view).by_mail else "none"
    for notice in new:
        told = set(tables.scalars(select(notices.c.recipient).where(notices.c.key == notice.key)))
        row = {
            "key": notice.key,
            "number": (tables.scalar(select(func.max(notices.c.number))) or 0) + 1,
            "made": made,
            "subject": notice.subject,
            "text": notice.text,
            "link": notice.link,
            "reason": notice.reason or "",
            "publication": notice.publication,
            "tries": 0,
            "next_try": "",
        }
        for recipient in sorted(set(notice.recipients) - told):
            status = "sent" if recipient in already_mailed else mail
            tables.execute(insert(notices).values(recipient=recipient, mail=status, **row))


def is_made(view: View, key: str) -> bool:
    return desk_tables(view).execute(select(notices.c.key).where(notices.c.key == key).limit(1)).first() is not None
