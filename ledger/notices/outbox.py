"""The queue of mail. A sender takes one letter at a time, and then says what became of it.

Taking a letter puts off its next try, so a second copy of the service leaves it alone. If the sender is killed, the
letter is taken again later. It may then arrive twice, with the same id, but it is never lost.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, and_, func, or_, select, update

from ledger.notices.reading import address_of, text_of
from ledger.notices.values import stamp
from ledger.office import BaseLedger, desk_tables
from ledger.projections.state.view import View
from ledger.store.schema import notices

# Longer than the server may take for one letter.
FIRST_WAIT = timedelta(minutes=10)
LONGEST_WAIT = timedelta(hours=6)
MOST_TRIES = 25  # about five days


@dataclass(frozen=True)
class Letter:
    key: str
    recipient: str
    address: str
    made: datetime
    subject: str
    text: str
    link: str
    publication: int = 0
    tries: int = 0  # before this one


def waiting_since(ledger: BaseLedger) -> datetime | None:
    """When the oldest letter that may be tried now was made."""
    with ledger.brief_reading() as view:
        made = desk_tables(view).scalar(select(func.min(notices.c.made)).where(_is_due(ledger.clock())))
    return datetime.fromisoformat(made) if made else None


def take_next(ledger: BaseLedger) -> Letter | None:
    now = ledger.clock()
    with ledger.changing_desk_tables() as view:
        oldest = select(notices).where(_is_due(now)).order_by(notices.c.number, notices.c.recipient).limit(1)
        while row := desk_tables(view).execute(oldest).first():
            if address := address_of(view, row.recipient):
                wait = min(FIRST_WAIT * 2 ** min(row.tries, MOST_TRIES), LONGEST_WAIT)
                _set(view, row.key, row.recipient, tries=row.tries + 1, next_try=stamp(now + wait))
                made, content = datetime.fromisoformat(row.made), (row.subject, text_of(view, row), row.link)
                return Letter(row.key, row.recipient, address, made, *content, row.publication, row.tries)
            _set(view, row.key, row.recipient, mail="none")
    return None


def note_sent(ledger: BaseLedger, letter: Letter) -> None:
    with ledger.changing_desk_tables() as view:
        _set(view, letter.key, letter.recipient, mail="sent")


def note_refused(ledger: BaseLedger, letter: Letter) -> None:
    """Even a refusal that calls itself final is tried again for some days, since a wrong setting can cause one."""
    with ledger.changing_desk_tables() as view:
        _set(view, letter.key, letter.recipient, mail="refused" if letter.tries + 1 >= MOST_TRIES else "waiting")


def give_back(ledger: BaseLedger, letter: Letter) -> None:
    """The server failed and not the letter, so the try does not count."""
    with ledger.changing_desk_tables() as view:
        _set(view, letter.key, letter.recipient, tries=letter.tries, next_try="")


def _is_due(now: datetime) -> ColumnElement[bool]:
    """A next try that is too far ahead was set by a wrong clock."""
    next_try = notices.c.next_try
    return and_(notices.c.mail == "waiting", or_(next_try <= stamp(now), next_try > stamp(now + 2 * LONGEST_WAIT)))


def _set(view: View, key: str, recipient: str, **values: object) -> None:
    desk_tables(view).execute(update(notices).filter_by(key=key, recipient=recipient).values(**values))
