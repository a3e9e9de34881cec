"""The errors that a user can cause or must hear about. Anything else is a bug."""

from typing import Any

from ledger.messages import Message


class LedgerError(Exception):
    """It is made like a `Message`, which says what is wrong and where. Nothing was written."""

    def __init__(self, *parts: object, cause: str | None = None, **facts: Any) -> None:
        message = Message(*parts, cause=cause, **facts)
        super().__init__(message)
        self.cause, self.facts = message.cause, message.facts


class Refusal(LedgerError):
    """The rules or the state of the ledger do not allow a request."""


class NotFound(Refusal):
    """No such player, tournament or list."""


class BadFile(LedgerError):
    """A file cannot be read as what it is meant to be."""


class StoreError(LedgerError):
    """The database is missing, foreign, damaged, busy or out of reach."""


class Unproven(StoreError):
    """What a list would be built on, or written out from, does not agree with the record."""
