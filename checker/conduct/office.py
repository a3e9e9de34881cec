"""Who may act. Authority is judged when an entry is typed in, whatever date it bears."""

from collections.abc import Iterator

from checker.accounts import signed_in
from checker.conduct.desk import signed_in_entry
from checker.entries import Entry
from checker.record import Record

SCHEDULER = "scheduler"


def any_entry(record: Record, entry: Entry) -> Iterator[str]:
    if entry.on > (recorded := record.day_recorded(entry)):
        yield f"It is dated {entry.on}, after the day on which it was recorded, {recorded}."
    if id := signed_in(entry):
        yield from signed_in_entry(record, entry, id)
    elif entry.by.casefold() != SCHEDULER:
        if record.officers and entry.by.casefold() not in record.officers:
            yield "Its author was not an officer."
    elif entry.type != "list.published" or entry.body["revision"] > 1:
        yield "The scheduler may only publish the lists that are due."
    elif not record.scheduler_enabled:
        yield "The scheduler published it while automatic publication was off."


def is_chairman(record: Record, name: str) -> bool:
    """Until an officer is appointed, anyone may do what a chairman may."""
    return not record.officers or record.officers.get(name.casefold()) == "chairman"


def by_a_chairman(record: Record, entry: Entry) -> Iterator[str]:
    if not is_chairman(record, entry.by):
        yield "Only a chairman may do this, and its author was not one."


def appointment(record: Record, entry: Entry) -> Iterator[str]:
    name = entry.body["name"].casefold()
    if name == SCHEDULER:
        yield "It appoints someone under the scheduler's name."
    if "chairman" not in (record.officers | {name: entry.body["role"]}).values():
        yield "It leaves the officers without a chairman."


def dismissal(record: Record, entry: Entry) -> Iterator[str]:
    remaining = dict(record.officers)
    if not remaining.pop(entry.body["name"].casefold(), None):
        yield "It dismisses someone who was not an officer."
    elif "chairman" not in remaining.values():
        yield "It dismisses the last chairman."


def acknowledgement(record: Record, entry: Entry) -> Iterator[str]:
    if entry.body["event"] >= entry.seq:
        yield "It acknowledges a fault in an entry that had not yet happened."
