"""Disabling and erasing an account, with its credentials."""

from sqlalchemy import delete

from ledger import office
from ledger.accounts.sessions import end_access, set_login
from ledger.office import Action, Decision
from ledger.store.schema import logins


def disable(action: Action, id: str) -> Decision:
    """Only the address stays, for a new invitation."""
    yield from office.disable_account(action, id)
    tables = office.desk_tables(action)
    end_access(tables, id)
    set_login(tables, id, password_hash="", authenticator="")


def erase(action: Action, id: str) -> Decision:
    """Compact the database afterwards."""
    yield from office.erase_account(action, id)
    tables = office.desk_tables(action)
    end_access(tables, id)
    tables.execute(delete(logins).where(logins.c.account == id))
