"""The desk's accounts and their powers. Addresses, passwords and sessions are no events."""

import re
from typing import Annotated

from pydantic import Field

from ledger.events.base import Entry, Event, Sealed, Sha256

ID_DIGITS = 12
_ID = f"[0-9a-f]{{{ID_DIGITS}}}"
AccountId = Annotated[str, Field(pattern=f"^{_ID}$")]

# An entry's `account` is this and an id, if its author was signed in. No account of a computer has a colon in its name.
SIGNED_IN = "desk:"
# An organiser's entry is by this and an id, since the name must stay erasable.
ORGANISER = "organiser "


def id_after(prefix: str, text: str) -> str | None:
    """The account that an entry's `account` or `by` stands for, if it stands for one."""
    found = re.fullmatch(f"{prefix}({_ID})", text)
    return found[1] if found else None


def signed_in(entry: Entry) -> str | None:
    """The account under which the entry was made. Without one, its author's name was only stated."""
    return id_after(SIGNED_IN, entry.account)


class AccountEvent(Event):
    account: AccountId


class AccountOpened(AccountEvent):
    """An officer's account has the role that the officer holds at each moment."""

    TYPE = "account.opened"
    officer: str | None = None
    organiser: Sealed | None = None  # the name


class AccountReopened(AccountEvent):
    """A new invitation, with which its holder sets the password. It also ends a disabling."""

    TYPE = "account.reopened"


class AccountDisabled(AccountEvent):
    TYPE = "account.disabled"


class AccountErased(AccountEvent):
    """It is disabled for good. `texts` are the personal texts removed."""

    TYPE = "account.erased"
    texts: tuple[Sha256, ...]


class OrganiserTrusted(AccountEvent):
    """Whether the organiser's clean reports are recorded without an officer."""

    TYPE = "organiser.trusted"
    trusted: bool


class OrganiserAssigned(AccountEvent):
    """An event is given to the organiser, or taken away."""

    TYPE = "organiser.assigned"
    code: str
    assigned: bool
