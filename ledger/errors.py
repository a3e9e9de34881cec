"""The errors that a user can cause or must hear about. Anything else is a bug."""


class LedgerError(Exception):
    """The message says what is wrong, where, and what to do next. Nothing was written."""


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
