"""Appeals, complaints and requests for a waiver, as in docs/tournaments.md."""

from collections.abc import Iterator
from datetime import timedelta

from checker.conduct.office import is_chairman
from checker.conduct.players import unregistered
from checker.entries import Entry, Json
from checker.record import Record
from checker.tournaments import REPORTS, Stage


def impartial(record: Record, entry: Entry) -> Iterator[str]:
    author, stage = entry.by.casefold(), record.tournament(entry.body["code"]).stage()
    if stage.approval != "good" and stage.decided_by.casefold() == author and record.officers.keys() - {author}:
        yield "Its author decided an appeal against their own decision, while another officer could."
    chairmen = {name for name, role in record.officers.items() if role == "chairman"} - {stage.decided_by.casefold()}
    if chairmen and not is_chairman(record, author) and any(account.officer for account in record.accounts.values()):
        yield "Once staff use the desk, an appeal is for a chairman, unless it is against the only one."


def in_time(record: Record, entry: Entry) -> Iterator[str]:
    stage = record.tournament(entry.body["code"]).stage()
    days = getattr(record.book().in_force(stage.registration["pool"], stage.decided_on), "appeal_days", 0)
    if entry.version > 1 and days and entry.on > (last_day := stage.decided_on + timedelta(days)):
        yield f"The appeal came too late: its last day was {last_day}."


def respects_appeals(record: Record, entry: Entry) -> Iterator[str]:
    """Since version 2 of each step, only a chairman may go against a decided appeal."""
    if entry.version == 1 or is_chairman(record, entry.by):
        return
    tournament = record.tournament(entry.body["code"])
    stage, congress = tournament.stage(), record.congress_of(entry.body["code"])
    if _undoes(entry, stage, stage.ruling) or (congress and _undoes(entry, stage, congress.stage().ruling)):
        yield "It goes against a decided appeal, and its author was not a chairman."
    dismissed = record.dismissed if entry.type in REPORTS else set()
    for code in sorted(dismissed, key=lambda code: record.tournament(code).story[0].seq):
        other = record.tournament(code)
        filed = (step.body["report"] for step in other.story if step.type in REPORTS and other is not tournament)
        if any(_same(report, entry.body["report"]) for report in filed) and other.stage().ruling == "appeal.dismissed":
            yield f"It repeats the results of {code}, whose appeal was dismissed, and its author was not a chairman."


def _undoes(entry: Entry, stage: Stage, ruling: str | None) -> bool:
    if ruling != "appeal.upheld":
        return ruling == "appeal.dismissed" and entry.type == "tournament.reinstated"
    match entry.type:
        case "tournament.amended":
            new, old = entry.body["registration"], stage.registration
            return bool(stage.parts) and any(new[key] != old[key] for key in ("pool", "start", "end", "system"))
        case "results.corrected":
            return _played(entry.body["report"]) < _played(stage.parts[entry.body["part"]].body["report"])
    return entry.type in ("tournament.rejected", "tournament.declined", "tournament.cancelled", "results.withdrawn")


def _played(report: Json) -> int:
    table = report["table"]
    return sum(result in "1=0" for result in table["games"]["result"]) if "games" in table else len(table["scores"])


def _same(one: Json, other: Json) -> bool:
    return (
        any(one["roster"])
        and (one["roster"], one["table"]) == (other["roster"], other["table"])
        and _guests(one) == _guests(other)
    )


def _guests(report: Json) -> list[int | None]:
    return [guest["rating"] for guest in report["guests"]]


def complaint(record: Record, entry: Entry) -> Iterator[str]:
    yield from unregistered(record, [entry.body["player"]])
    if entry.body["number"] != len(record.complaints) + 1:
        yield f"It is numbered {entry.body['number']}, and complaint {len(record.complaints) + 1} was next."


def answer(record: Record, entry: Entry) -> Iterator[str]:
    last = record.complaints.get(entry.body["number"])
    if not last or last.type != "complaint.lodged" or last.body["player"] != entry.body["player"]:
        yield "No such complaint was open."
    elif entry.on < last.on:
        yield "It is dated before the complaint."


def request(record: Record, entry: Entry) -> Iterator[str]:
    code = entry.body["proposed_code"].upper()
    if code in record.tournaments or code in record.waiver_requests:
        yield f"The code {code} was already taken."


def refusal(record: Record, entry: Entry) -> Iterator[str]:
    code = entry.body["proposed_code"].upper()
    if record.waiver_requests.get(code) != "requested" or code in record.tournaments:
        yield f"No request for a waiver was open for {code}."
