"""What someone who is signed in may enter, and the rules for accounts."""

from collections.abc import Iterator

from checker.accounts import Account, signed_in
from checker.entries import Entry
from checker.record import LATEST_ZONE, Record

NOT_ON_THE_DESK = ("rules.adopted", "list.imported", "list.withdrawn", "list.annulled", "fault.acknowledged")
FOR_ORGANISERS = (
    "tournament.registered",
    "tournament.amended",
    "tournament.cancelled",
    "waiver.requested",
    "report.received",
    "appeal.lodged",
    "appeal.withdrawn",
)
FOR_THE_TRUSTED = ("results.submitted", "report.accepted")
# What the acceptance of a report can record, under the date of its arrival.
FROM_AN_ARRIVAL = ("players.registered", "tournament.registered", "results.")
FIXED_BY_A_REPORT = (
    *("pool", "start", "end", "system", "championship"),
    *("match_games", "whole_match", "coefficient", "max_score"),
)


def signed_in_entry(record: Record, entry: Entry, id: str) -> Iterator[str]:
    account = record.accounts.get(id)
    if account is None or account.disabled:
        yield "It was made under an account that was not open."
        return
    if entry.by.casefold() != (account.officer or f"organiser {id}"):
        yield "Its author is not the holder of the account under which it was made."
    earliest = record.day_recorded(entry, LATEST_ZONE)
    if entry.type.startswith(FROM_AN_ARRIVAL) and _may_follow_an_arrival(entry):
        earliest = min([earliest, *(arrival.on for arrival in record.arrivals.values())])
    if entry.on < earliest:
        yield "It is back-dated, which nobody who is signed in can do."
    if not account.officer:
        yield from _by_an_organiser(record, entry, account)
    elif account.officer not in record.officers:
        yield "Its author was not an officer."
    elif entry.type in NOT_ON_THE_DESK:
        yield "It cannot be entered from the desk."


def _may_follow_an_arrival(entry: Entry) -> bool:
    if "report" in entry.body and "part" in entry.body:
        return bool(entry.body.get("upload"))
    return "registration" not in entry.body or bool(entry.body["registration"].get("congress"))


def _by_an_organiser(record: Record, entry: Entry, account: Account) -> Iterator[str]:
    if entry.type not in FOR_ORGANISERS and not (entry.type in FOR_THE_TRUSTED and account.trusted):
        yield "It is beyond the role of its author, an organiser."
        return
    sent = record.arrivals.get(entry.body.get("upload") or "")
    if entry.type in FOR_THE_TRUSTED and not (sent and sent.account == entry.account and not sent.body["correction"]):
        yield "A trusted organiser may record only a report that they sent, and no correction."
    new = entry.body.get("registration", {})
    code = (entry.body.get("code") or entry.body["proposed_code"]).upper()
    if entry.type == "tournament.registered" and new.get("congress"):
        code = new["congress"].upper()
    stage = record.tournament(code).stage() if code in record.tournaments else None
    old = stage.registration if stage else {}
    if (stage or code in record.waiver_requests) and not {code, (old.get("congress") or "").upper()} & account.codes:
        yield f"Its author, an organiser, did not have {code}."
    if entry.type.startswith("tournament.") and any(new.get(k) and not old.get(k) for k in ("official", "abroad")):
        yield "Only an officer may mark an event as official or abroad."
    changes_figures = any((new.get(key) or None) != (old.get(key) or None) for key in FIXED_BY_A_REPORT)
    if entry.type == "tournament.amended" and stage and stage.parts and changes_figures:
        yield "Only an officer may change how a reported event is rated."


def arrival(record: Record, entry: Entry) -> Iterator[str]:
    if not signed_in(entry):
        yield "Only someone who is signed in can send a report on the desk."
    if entry.body["upload"] in record.arrivals:
        yield "That upload was already waiting."


def was_waiting(record: Record, entry: Entry) -> Iterator[str]:
    """For an entry that names an upload. Its results may be those of a section."""
    if not entry.body.get("upload"):
        return
    sent, code = record.arrivals.get(entry.body["upload"]), entry.body["code"]
    congress = record.tournament(code).stage().registration.get("congress")
    if not sent or sent.body["code"] not in (code, congress):
        yield f"No such report for {code} was waiting."
    elif entry.on < sent.on:
        yield f"It is dated before the report's arrival, on {sent.on}."


def opening(record: Record, entry: Entry) -> Iterator[str]:
    if entry.body["account"] in record.accounts:
        yield "That account was already open."
    if bool(entry.body["officer"]) == bool(entry.body["organiser"]):
        yield "An account is either an officer's or an organiser's."
    yield from _for_staff(record, entry, entry.body["officer"])


def change(record: Record, entry: Entry) -> Iterator[str]:
    if account := record.accounts.get(entry.body["account"]):
        yield from _for_staff(record, entry, account.officer)
    else:
        yield "There was no such account."


def _for_staff(record: Record, entry: Entry, officer: str | None) -> Iterator[str]:
    if officer and record.officers and record.officers.get(entry.by.casefold()) != "chairman":
        yield "Only a chairman may manage the accounts of staff."
