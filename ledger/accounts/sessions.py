"""Signing in, the sessions that it starts, and changing a password."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from ledger import office
from ledger.accounts import passwords
from ledger.accounts.holders import Person, all_with_email, login_of, person
from ledger.accounts.one_time_codes import step_of
from ledger.accounts.tokens import digest, new_token, stamp
from ledger.errors import Refusal
from ledger.messages import Message
from ledger.office import Action, BaseLedger, Decision
from ledger.projections.state.view import View
from ledger.store.schema import invitations, logins, sessions

SESSION_HOURS = 12
# It is the same for each of the three, so that it tells nothing about the other two.
SIGN_IN_FAILED = Message("The address, the password or the app's code is wrong.", cause="sign-in-failed")
WRONG_PASSWORD = Message("This is not your present password.", cause="wrong-password")


@dataclass(frozen=True)
class Session:
    account: str
    token: str = field(default_factory=new_token, repr=False)


def signed_in(view: View, token: str, now: datetime) -> Person | None:
    """Whose session it is, unless it has ended or the account has lost its powers."""
    current = (sessions.c.token_hash == digest(token), sessions.c.expires > stamp(now))
    id = office.desk_tables(view).scalar(select(sessions.c.account).where(*current))
    return person(view, id) if office.role_of(view.state, id) else None


def sign_in(ledger: BaseLedger, email: str, password: str, code: str | None, earlier_token: str = "") -> Session:
    """It ends the session that the same browser had before."""
    with ledger.brief_reading() as view:
        login = next((login_of(view, one.id) for one in all_with_email(view, email) if not one.disabled), None)
    if not passwords.matches(login.password_hash if login else None, password) or login is None:
        raise Refusal(SIGN_IN_FAILED)
    step = step_of(login.authenticator, code or "", ledger.clock()) if login.authenticator else None
    if login.authenticator and step is None:
        raise Refusal(SIGN_IN_FAILED)
    session = Session(login.account)

    def start(tables: Connection) -> None:
        if step is not None:
            # A code works once, so that nobody who sees it typed can use it.
            unused = update(logins).where(logins.c.account == login.account, logins.c.last_step < step)
            if not tables.execute(unused.values(last_step=step)).rowcount:
                raise Refusal(SIGN_IN_FAILED)
        start_session(tables, session, ledger.clock(), earlier_token)

    change_as(ledger, login, start, SIGN_IN_FAILED)
    return session


def sign_out(ledger: BaseLedger, token: str) -> None:
    with ledger.database.writing() as tables:
        tables.execute(delete(sessions).where(sessions.c.token_hash == digest(token)))
        tables.commit()


def change_password(ledger: BaseLedger, id: str, present: str, new: str) -> Session:
    """It ends every session and any invitation, and starts a new session."""
    login, session, hashed = proven(ledger, id, present), Session(id), passwords.hash_of(new)

    def change(tables: Connection) -> None:
        set_login(tables, id, password_hash=hashed)
        end_access(tables, id)
        start_session(tables, session, ledger.clock())

    change_as(ledger, login, change)
    return session


def proven(ledger: BaseLedger, id: str, password: str) -> Row[Any]:
    """The account's login, if this is its password. Hashing is slow, so it is done outside any transaction."""
    with ledger.brief_reading() as view:
        login = login_of(view, id)
    if login is None or not passwords.matches(login.password_hash, password):
        raise Refusal(WRONG_PASSWORD)
    return login


def change_as(
    ledger: BaseLedger, login: Row[Any], change: Callable[[Connection], None], otherwise: str = WRONG_PASSWORD
) -> None:
    """Changes the desk's tables, unless the password that was checked has been replaced meanwhile."""

    def decide(action: Action) -> Decision:
        now = login_of(action, login.account)
        if now is None or (now.password_hash, now.authenticator) != (login.password_hash, login.authenticator):
            raise Refusal(otherwise)
        change(office.desk_tables(action))
        yield from ()

    ledger.write(decide, signed_in=login.account)


def start_session(tables: Connection, session: Session, now: datetime, earlier_token: str = "") -> None:
    over = (sessions.c.expires <= stamp(now)) | (sessions.c.token_hash == digest(earlier_token))
    tables.execute(delete(sessions).where(over))
    expires = stamp(now + timedelta(hours=SESSION_HOURS))
    tables.execute(insert(sessions).values(token_hash=digest(session.token), account=session.account, expires=expires))


def set_login(tables: Connection, id: str, **values: object) -> None:
    tables.execute(update(logins).where(logins.c.account == id).values(**values))


def end_access(tables: Connection, id: str) -> None:
    """Ends the account's sessions and its invitation."""
    for table in (sessions, invitations):
        tables.execute(delete(table).where(table.c.account == id))
