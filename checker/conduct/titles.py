"""Norms and titles. Whether one was earned is not judged here."""

from collections.abc import Iterator

from checker.conduct.office import by_a_chairman
from checker.conduct.players import unregistered
from checker.entries import Entry, day
from checker.record import Record


def any_entry(record: Record, entry: Entry) -> Iterator[str]:
    yield from by_a_chairman(record, entry)
    yield from unregistered(record, [entry.body["player"]])


def norm(record: Record, entry: Entry) -> Iterator[str]:
    start, end = day(entry.body["norm"]["start"]), day(entry.body["norm"]["end"])
    # A norm may be certified before its tournament is over.
    if end < start or (start if entry.type == "norm.certified" else end) > record.day_recorded(entry):
        yield "The norm's dates are out of order, or had not yet come."


def certificate(record: Record, entry: Entry) -> Iterator[str]:
    code, player, survivors = entry.body["code"], entry.body["player"], record.survivors()
    stage = record.tournament(code).stage()
    if stage.approval != "good":
        yield f"{code} was {stage.approval}, and could give no norm."
    if all(survivors.get(id, id) != player for part in stage.parts.values() for id in part.body["report"]["roster"]):
        yield f"Player {player} is in no report of {code}."


def revocation(record: Record, entry: Entry) -> Iterator[str]:
    holder, survivors = record.norms.get(entry.body["event"], 0), record.survivors()
    if survivors.get(holder, holder) != survivors.get(entry.body["player"], entry.body["player"]):
        yield "The player had no such norm on record."


def title(record: Record, entry: Entry) -> Iterator[str]:
    if day(entry.body["since"]) > record.day_recorded(entry):
        yield f"It holds from {entry.body['since']}, which had not yet come."
