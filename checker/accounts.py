"""The desk's accounts, as in docs/event-format.md."""

import re
from dataclasses import dataclass, field

from checker.entries import Entry


@dataclass
class Account:
    officer: str | None  # the name in lower case; None for an organiser
    disabled: bool = False
    erased: bool = False
    trusted: bool = False
    codes: set[str] = field(default_factory=set)  # an organiser's events, in capitals


def signed_in(entry: Entry) -> str | None:
    """The id of the account under which the entry was made."""
    found = re.fullmatch("desk:([0-9a-f]{12})", entry.account)
    return found[1] if found else None


def add(accounts: dict[str, Account], entry: Entry) -> None:
    body, author = entry.body, accounts.get(signed_in(entry) or "")
    match entry.type:
        case "account.opened":
            accounts[body["account"]] = Account(body["officer"] and body["officer"].casefold())
        case "account.reopened":
            accounts[body["account"]].disabled = accounts[body["account"]].erased
        case "account.disabled":
            accounts[body["account"]].disabled = True
        case "account.erased":
            accounts[body["account"]].disabled = accounts[body["account"]].erased = True
        case "organiser.trusted":
            accounts[body["account"]].trusted = body["trusted"]
        case "organiser.assigned" if body["assigned"]:
            accounts[body["account"]].codes.add(body["code"].upper())
        case "organiser.assigned":
            accounts[body["account"]].codes.discard(body["code"].upper())
        case "officer.dismissed":
            for account in accounts.values():
                account.disabled |= account.officer == body["name"].casefold()
        case "tournament.registered" if author and not body["registration"].get("congress"):
            author.codes.add(body["code"].upper())
        case "waiver.requested" if author:
            author.codes.add(body["proposed_code"].upper())
