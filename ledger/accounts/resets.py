"""A new password by a link in a mail, which the account's holder asks for.

Unlike an invitation, the link leaves the authenticator app and starts no session, so a mailbox alone lets no one past
the app.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row

from ledger.accounts import passwords
from ledger.accounts.holders import Person, email_key, login_of, people, person
from ledger.accounts.sessions import change_as, end_access, set_login
from ledger.accounts.tokens import digest, new_token
from ledger.errors import NotFound
from ledger.messages import Message
from ledger.office import BaseLedger
from ledger.projections.state.view import View

RESET_MINUTES = 60
NOT_VALID = Message(
    f"This link does not work. Only the latest one does, once and for at most {RESET_MINUTES} minutes.",
    cause="reset-not-valid",
)


@dataclass(frozen=True)
class Reset:
    made: datetime
    token: str = field(default_factory=new_token, repr=False)

    def link(self, site: str) -> str:
        return f"{site}/desk/reset/{self.token}"


@dataclass(frozen=True)
class _Asked:
    token_hash: str
    expires: datetime
    login: Row[Any]  # as it was then


class Resets:
    """Each account's latest link. They are in memory, so asking for one writes nothing to the database."""

    def __init__(self) -> None:
        self._asked: dict[str, _Asked] = {}

    def ask(self, view: View, email: str, reset: Reset) -> bool:
        """Whether to send the link. It reads every account, so that its time says next to nothing about the address."""
        for one in people(view):
            if one.email == email_key(email) and one.status == "active" and (login := login_of(view, one.id)):
                self._asked[one.id] = _Asked(digest(reset.token), reset.made + timedelta(minutes=RESET_MINUTES), login)
                return True
        return False

    def holder(self, view: View, token: str, now: datetime) -> Person:
        return person(view, self._login(view, token, now).account)

    def set_password(self, ledger: BaseLedger, token: str, password: str) -> None:
        """It ends the account's sessions and any invitation."""
        with ledger.brief_reading() as view:
            login = self._login(view, token, ledger.clock())
        hashed = passwords.hash_of(password)

        def change(tables: Connection) -> None:
            set_login(tables, login.account, password_hash=hashed)
            end_access(tables, login.account)

        change_as(ledger, login, change, NOT_VALID)

    def _login(self, view: View, token: str, now: datetime) -> Row[Any]:
        """A link ends with the password and the address for which it was made."""
        for id, asked in self._asked.copy().items():
            if asked.token_hash == digest(token) and now < asked.expires and (login := login_of(view, id)):
                is_same = (login.email, login.password_hash) == (asked.login.email, asked.login.password_hash)
                if is_same and not person(view, id).disabled:
                    return login
        raise NotFound(NOT_VALID)
