"""Invitations: the only way to a first password, and to a new one when the phone is lost or there is no mail."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import delete, insert, select

from ledger import office
from ledger.accounts import passwords
from ledger.accounts.holders import Person, act_of_managing, all_with_email, checked_email, people, person
from ledger.accounts.sessions import Session, end_access, set_login, start_session
from ledger.accounts.tokens import digest, new_token, stamp
from ledger.common.text import words
from ledger.errors import NotFound, Refusal
from ledger.office import AccountRole, Action, BaseLedger, Decision, Note
from ledger.projections.state.view import View
from ledger.store.schema import invitations, logins

INVITATION_DAYS = 7


@dataclass(frozen=True)
class Invitation:
    made: datetime
    token: str = field(default_factory=new_token, repr=False)

    def link(self, site: str) -> str:
        return f"{site}/desk/invitation/{self.token}"


def invite(action: Action, invitation: Invitation, email: str, name: str, role: AccountRole) -> Decision:
    """Open an account or, if this person has one, let them set a new password."""
    email = checked_email(email)
    office.require_power(action.state, action.by, act_of_managing(role))
    if known := _account_of(action, email, name, role):
        yield from invite_again(action, invitation, known.id, email)
    else:
        id = yield from office.open_account(action, name, role)
        yield from _issue(action, invitation, person(action, id), email)


def invite_again(action: Action, invitation: Invitation, id: str, email: str) -> Decision:
    """A new link, also for a new address. The present password works until the link is used."""
    invitee, email = person(action, id), checked_email(email)
    office.require_power(action.state, action.by, act_of_managing(invitee.role))
    for other in all_with_email(action, email):
        if other.id != id and not other.disabled:
            raise _taken(other)
    yield from office.reopen_account(action, id)
    yield from _issue(action, invitation, invitee, email)


def invited(view: View, token: str, now: datetime) -> Person:
    """For whom the link is. It ends when whoever made it on the desk loses the power to make it."""
    current = (invitations.c.token_hash == digest(token), invitations.c.expires > stamp(now))
    found = office.desk_tables(view).execute(select(invitations).where(*current)).first()
    role = office.role_of(view.state, found.account) if found else None
    if not (found and role) or (found.made_by and not office.may(view.state, found.made_by, act_of_managing(role))):
        raise NotFound(
            f"This invitation does not work. A link works once, for {INVITATION_DAYS} days, and must be copied whole.",
            cause="invitation-not-valid",
        )
    return person(view, found.account)


def accept(ledger: BaseLedger, token: str, password: str, earlier_token: str = "") -> Session:
    """Set the password, remove any authenticator app, end the account's sessions, and start a new one."""
    with ledger.brief_reading() as view:
        session = Session(invited(view, token, ledger.clock()).id)
    hashed = passwords.hash_of(password)

    def decide(action: Action) -> Decision:
        tables, id = office.desk_tables(action), invited(action, token, ledger.clock()).id
        set_login(tables, id, password_hash=hashed, authenticator="")
        end_access(tables, id)
        start_session(tables, session, ledger.clock(), earlier_token)
        yield from ()

    ledger.write(decide, signed_in=session.account)
    return session


def _account_of(view: View, email: str, name: str, role: AccountRole) -> Person | None:
    # An export holds no addresses, so after restoring one an account is known only by its name.
    for one in all_with_email(view, email) or [one for one in people(view) if not (one.email or one.disabled)]:
        dismissed = one.is_staff and not view.state.officers.get(one.name.casefold())
        if (words(one.name), one.role) == (words(name), role) and not dismissed:
            return one
        if one.email and not one.disabled:
            raise _taken(one)
    return None


def _taken(holder: Person) -> Refusal:
    return Refusal(f"{holder.email} is the address of {holder.name}, as {holder.role}.", cause="email-taken")


def _issue(action: Action, invitation: Invitation, invitee: Person, email: str) -> Decision:
    """`invitee` is as the account stood before. A disabled one gets back neither its password nor its sessions."""
    tables, id = office.desk_tables(action), invitee.id
    if invitee.disabled or not invitee.email:
        end_access(tables, id)
        tables.execute(delete(logins).where(logins.c.account == id))
        tables.execute(insert(logins).values(account=id, email=email, password_hash="", authenticator="", last_step=0))
    set_login(tables, id, email=email)
    tables.execute(delete(invitations).where(invitations.c.account == id))
    expires = stamp(invitation.made + timedelta(INVITATION_DAYS))
    link = {"token_hash": digest(invitation.token), "expires": expires, "made_by": action.account or ""}
    tables.execute(insert(invitations).values(account=id, **link))
    password = "a new password" if invitee.status == "active" else "a password"
    yield Note(f"With the link, {invitee.name} chooses {password}. It works once, for {INVITATION_DAYS} days.")
