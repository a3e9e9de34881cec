"""Notices as their recipients read them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Row, or_, select

from ledger import accounts
from ledger.common.zones import zone_named
from ledger.notices.storing import cursor_of
from ledger.office import desk_tables
from ledger.projections.state.view import View
from ledger.store.schema import notices


@dataclass(frozen=True)
class ShownNotice:
    made: datetime  # in the ledger's time zone
    subject: str
    text: str
    link: str
    mail: Literal["none", "waiting", "sent", "refused"]


def notices_for(view: View, account: str) -> list[ShownNotice]:
    """Newest first."""
    own = select(notices).where(notices.c.recipient == account).order_by(notices.c.number.desc())
    return [
        ShownNotice(local_time(view, row.made), row.subject, text_of(view, row), row.link, row.mail)
        for row in desk_tables(view).execute(own).all()
    ]


def goes_by_mail(view: View) -> bool:
    return cursor_of(view).by_mail


def refused_addresses(view: View) -> list[str]:
    """Those whose latest mail the server refused at least twice."""
    tried = select(notices.c.recipient, notices.c.mail).where(or_(notices.c.tries > 1, notices.c.mail == "sent"))
    latest = {row.recipient: row.mail for row in desk_tables(view).execute(tried.order_by(notices.c.number))}
    addresses = (address_of(view, recipient) for recipient, mail in latest.items() if mail in ("waiting", "refused"))
    return sorted(set(filter(None, addresses)))


def address_of(view: View, recipient: str) -> str | None:
    """As it is today. Someone who is no longer a witness has none."""
    if view.state.accounts.get(recipient):
        return accounts.person(view, recipient).email
    return recipient if recipient in cursor_of(view).witnesses else None


def text_of(view: View, row: Row[Any]) -> str:
    reason = view.texts.get(row.reason or None)
    return f"{row.text}\n\nThe reason given: {reason}" if reason else str(row.text)


def local_time(view: View, stamp: str) -> datetime:
    return datetime.fromisoformat(stamp).astimezone(zone_named(view.state.charter.timezone))
