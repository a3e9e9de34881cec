"""Opening and closing the desk's accounts, and giving organisers their events."""

import secrets
from collections.abc import Generator
from typing import Any

from ledger.common.text import clean, counted, words
from ledger.errors import NotFound, Refusal
from ledger.events import accounts as events
from ledger.events.base import Event
from ledger.events.results import ResultsReported
from ledger.office.decision import Action, Decision, Note
from ledger.office.kept_files import erase_files
from ledger.office.officers import appoint
from ledger.office.powers import AccountRole, is_own, require_power
from ledger.projections.state.records import Account
from ledger.projections.state.state import State, tournament_key
from ledger.projections.state.view import View


def open_account(action: Action, name: str, role: AccountRole) -> Generator[Any, None, str]:
    """Open an account and return its id. Staff who do not hold the role yet are appointed to it."""
    name, id = clean(name, "name"), secrets.token_hex(events.ID_DIGITS // 2)
    if role == "organiser":
        yield events.AccountOpened(account=id, organiser=action.texts.seal(name))
    else:
        _require_no_account(action.state, name)
        serving = action.state.officers.get(name.casefold())
        # The account comes first, because whoever appoints the first chairman may write no more.
        yield events.AccountOpened(account=id, officer=serving.name if serving else name)
        if not serving or serving.role != role:
            yield from appoint(action, serving.name if serving else name, role)
    yield Note(f"Opened an account for {name}, as {role}.")
    return id


def reopen_account(action: Action, id: str) -> Decision:
    """Put a new invitation on record, since whoever holds its link can take the account. It ends a disabling."""
    account = account_with(action.state, id)
    if account.erased:
        raise Refusal("That account was erased. Open a new one.", cause="account-erased")
    if account.officer and not action.state.officers.get(account.officer.casefold()):
        raise Refusal(f"{account.officer} is no longer an officer.", cause="no-longer-an-officer")
    if account.officer and account.disabled:
        _require_no_account(action.state, account.officer)
    yield events.AccountReopened(account=id)
    if account.disabled:
        yield Note(f"The account of {account_name(action, id)} is open again.")


def disable_account(action: Action, id: str) -> Decision:
    """Take all its powers away. An officer stays one, and an organiser keeps their events."""
    if account_with(action.state, id).disabled:
        yield Note(f"The account of {account_name(action, id)} is already disabled. Nothing changed.")
        return
    yield events.AccountDisabled(account=id)
    yield Note(f"Disabled the account of {account_name(action, id)}.")


def erase_account(action: Action, id: str) -> Decision:
    """Close it for good, and erase an organiser's name, also from their events. Compact the database afterwards."""
    account = account_with(action.state, id)
    if account.erased:
        yield Note("That account is already erased. Nothing changed.")
        return
    name = set(words(action.texts.get(account.organiser) or ""))

    def has_the_name(text: str) -> bool:
        return bool(name) and name <= set(words(text))

    yield from erase_files(action, has_the_name, id)
    texts = tuple(
        sorted(
            digest
            for digest, text in _texts_about(action, account).items()
            if has_the_name(text) or digest == account.organiser
        )
    )
    yield events.AccountErased(account=id, texts=texts)
    if account.officer:
        yield Note(f"Erased the account. The name {account.officer} stays in the log, as that of an officer.")
    else:
        yield Note(f"Erased the account, and {counted(len(texts), 'text')} with the organiser's name.")


def trust_organiser(action: Action, id: str, trusted: bool = True) -> Decision:
    """Say whether the organiser's clean reports are recorded without an officer."""
    name = account_name(action, id)
    if _organiser(action.state, id).trusted == trusted:
        yield Note(f"{name} is {'already' if trusted else 'not'} trusted. Nothing changed.")
        return
    yield events.OrganiserTrusted(account=id, trusted=trusted)
    yield Note(
        f"From now on, clean reports from {name} {'are recorded at once' if trusted else 'wait for an officer'}."
    )


def give_event(action: Action, id: str, code: str) -> Decision:
    """Make a tournament the organiser's own, with its sections. It may have other organisers too."""
    require_power(action.state, action.by, "manage organisers")
    code, name = action.state.tournament(code).code, account_name(action, id)
    if is_own(action.state, _organiser(action.state, id), code):
        yield Note(f"{name} already has {code}. Nothing changed.")
        return
    yield events.OrganiserAssigned(account=id, code=code, assigned=True)
    yield Note(f"Gave {code} to {name}.")


def take_event(action: Action, id: str, code: str) -> Decision:
    """Take a tournament away from an organiser."""
    require_power(action.state, action.by, "manage organisers")
    account, code, name = _organiser(action.state, id), action.state.tournament(code).code, account_name(action, id)
    if tournament_key(code) in account.events:
        yield events.OrganiserAssigned(account=id, code=code, assigned=False)
        yield Note(f"Took {code} away from {name}.")
    elif is_own(action.state, account, code):
        raise Refusal(f"{name} has {code} as a section of their congress. Take the congress away.")
    else:
        yield Note(f"{name} does not have {code}. Nothing changed.")


def account_with(state: State, id: str) -> Account:
    """The account, whether or not it is disabled."""
    account = state.accounts.get(id)
    if account is None:
        raise NotFound("There is no such account.", cause="unknown-account")
    return account


def account_name(view: View, id: str) -> str:
    """The holder's name or, once that is erased, what the log calls them."""
    account = account_with(view.state, id)
    return view.texts.get(account.organiser) or account.by


def author_name(view: View, by: str) -> str:
    """An entry's `by` for staff to read: an organiser's name in place of the id."""
    id = events.id_after(events.ORGANISER, by)
    return account_name(view, id) if id and view.state.accounts.get(id) else by


def organisers_of(state: State, code: str) -> list[Account]:
    """The organisers whose tournament it is, without those who are disabled."""
    return [account for account in state.accounts.all() if not account.disabled and is_own(state, account, code)]


def _organiser(state: State, id: str) -> Account:
    account = account_with(state, id)
    if account.officer:
        raise Refusal(f"{account.officer} is not an organiser.", cause="not-an-organiser")
    return account


def _require_no_account(state: State, officer: str) -> None:
    for account in state.accounts.all():
        if not account.disabled and account.officer and account.officer.casefold() == officer.casefold():
            raise Refusal(f"{account.officer} already has an account.", cause="has-an-account", account=account.id)


def _texts_about(view: View, account: Account) -> dict[str, str]:
    """The account's name, and the texts in the story of each event that was ever theirs."""
    state, keys = view.state, {*account.events, *account.former_events}
    theirs = (t for t in state.tournaments.all() if keys & {tournament_key(t.code), tournament_key(t.congress or "")})
    entered = [state.event(step.seq, Event) for tournament in theirs for step in tournament.story]
    entered += [request.about for request in state.waiver_requests.many(keys).values()]
    # Whoever is in a report is there as a player, and is erased as one.
    digests = [digest for event in entered if not isinstance(event, ResultsReported) for digest in event.sealed()]
    returns = [arrival.returned_because for arrival in state.arrivals.all() if arrival.account == account.id]
    return view.texts.many([account.organiser, *digests, *returns])
