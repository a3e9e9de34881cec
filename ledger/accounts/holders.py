"""Who has an account: what the log says of it, with the address that it signs in with."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Row, select

from ledger import office
from ledger.common.text import clean, words
from ledger.errors import NotFound, Refusal
from ledger.office import AccountRole
from ledger.projections.state.view import View
from ledger.store.schema import logins

# No space, comma or bracket, so that an address stays one address in a mail's header.
_EMAIL = re.compile(r'[^\s@,;:<>()\[\]\\"]+@(?:[\w-]+\.)*[\w-]+')


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    email: str | None  # None in a ledger that was restored from an export
    role: AccountRole  # that a disabled account had, where a former chairman counts as an officer
    status: Literal["invited", "active", "disabled"]
    has_authenticator: bool
    trusted: bool

    @property
    def is_staff(self) -> bool:
        return self.role != "organiser"

    @property
    def disabled(self) -> bool:
        return self.status == "disabled"


def person(view: View, id: str) -> Person:
    return _person(view, id, login_of(view, id))


def people(view: View) -> list[Person]:
    """All but the erased, by name."""
    rows = {row.account: row for row in office.desk_tables(view).execute(select(logins))}
    found = [_person(view, one.id, rows.get(one.id)) for one in view.state.accounts.all() if not one.erased]
    return sorted(found, key=lambda one: (words(one.name), one.id))


def all_with_email(view: View, email: str) -> list[Person]:
    """The open account first. Disabled ones may have the same address, as when an organiser has become an officer."""
    rows = office.desk_tables(view).execute(select(logins).where(logins.c.email == email_key(email))).all()
    return sorted((_person(view, row.account, row) for row in rows), key=lambda one: (one.disabled, one.id))


def with_email(view: View, email: str) -> list[Person]:
    """As `all_with_email`, and there is at least one."""
    if found := all_with_email(view, checked_email(email)):
        return found
    raise NotFound(f"No account has the address {email_key(email)}.", cause="unknown-email")


def login_of(view: View, id: str) -> Row[Any] | None:
    return office.desk_tables(view).execute(select(logins).where(logins.c.account == id)).first()


def act_of_managing(role: AccountRole) -> str:
    """The line of the powers table for inviting, resetting or disabling someone with this role."""
    return "manage organisers" if role == "organiser" else "manage the accounts of staff"


def email_key(email: str) -> str:
    return unicodedata.normalize("NFC", email.strip().lower())


def checked_email(email: str) -> str:
    key = email_key(clean(email, "email address"))
    if not (_EMAIL.fullmatch(key) and key.isprintable()):
        raise Refusal(f"“{key}” is not an email address such as name@example.org.", cause="not-an-email")
    return key


def _person(view: View, id: str, login: Row[Any] | None) -> Person:
    account = office.account_with(view.state, id)
    officer = view.state.officers.get(account.officer.casefold()) if account.officer else None
    is_open = office.role_of(view.state, id) is not None
    return Person(
        id=id,
        name=office.account_name(view, id),
        email=login.email if login else None,
        role=officer.role if officer else "officer" if account.officer else "organiser",
        status="disabled" if not is_open else "active" if login and login.password_hash else "invited",
        has_authenticator=bool(login and login.authenticator),
        trusted=account.trusted,
    )
