"""A notice before it is stored, and who can get one."""

from calendar import month_name
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from urllib.parse import quote

from ledger.office import AccountRole, organisers_of, role_of
from ledger.projections.state.state import State


@dataclass(frozen=True)
class Notice:
    """It quotes personal text only by its digest, so that an erasure needs no search."""

    key: str  # what it is about; nobody gets two notices with one key
    recipients: Sequence[str]  # accounts, or witnesses' addresses
    subject: str
    text: str
    link: str  # a path on the site
    reason: str | None = None
    publication: int = 0  # the event whose bulletin goes with it


def with_role(state: State, *roles: AccountRole) -> list[str]:
    return [account.id for account in state.accounts.all() if role_of(state, account.id) in roles]


def organisers(state: State, code: str) -> list[str]:
    return [account.id for account in organisers_of(state, code)]


def desk(*parts: str) -> str:
    return "/".join(["/desk", *(quote(part, safe="") for part in parts)])


def event_named(state: State, code: str) -> str:
    tournament = state.tournament(code)
    return f"{tournament.now.registration.name} ({tournament.code})"


def written(day: date) -> str:
    return f"{day.day} {month_name[day.month]} {day.year}"


def stamp(moment: datetime) -> str:
    """As an entry's `recorded_at`, which sorts as the time does."""
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
