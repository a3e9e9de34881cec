"""The fold of accounts, and of whose each tournament is. No rating reads either."""

from dataclasses import replace

from ledger.events import accounts as events
from ledger.events.base import Entry
from ledger.projections.state.records import Account
from ledger.projections.state.state import State, tournament_key


def apply(state: State, entry: Entry, event: events.AccountEvent) -> None:
    if isinstance(event, events.AccountOpened):
        state.accounts.put(event.account, Account(event.account, entry.on, event.officer, event.organiser))
    elif account := state.accounts.get(event.account):
        state.accounts.put(account.id, _after(account, event))


def give_to_author(state: State, entry: Entry, code: str) -> None:
    """A tournament is the organiser's who registered it, or who asked for its waiver."""
    id = events.signed_in(entry)
    if id and (account := state.accounts.get(id)) and not account.officer:
        state.accounts.put(id, _with_event(account, code, assigned=True))


def dismiss(state: State, name: str) -> None:
    """A later officer of the same name must not bring the account back to life."""
    for account in state.accounts.all():
        if account.officer and account.officer.casefold() == name.casefold():
            state.accounts.put(account.id, replace(account, disabled=True))


def _after(account: Account, event: events.AccountEvent) -> Account:
    match event:
        case events.AccountReopened():
            return replace(account, disabled=account.erased)
        case events.AccountErased():
            return replace(account, disabled=True, erased=True)
        case events.OrganiserTrusted():
            return replace(account, trusted=event.trusted)
        case events.OrganiserAssigned():
            return _with_event(account, event.code, event.assigned)
    return replace(account, disabled=True)


def _with_event(account: Account, code: str, assigned: bool) -> Account:
    key = tournament_key(code)
    others = tuple(other for other in account.events if other != key)
    if assigned:
        return replace(account, events=(*others, key))
    return replace(account, events=others, former_events=(*account.former_events, key))
