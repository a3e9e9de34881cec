"""Was each entry one that its author could make? A rule reads the record before the entry, and yields what is wrong.

A rule may ask only what every release that wrote that version of the event asked.
"""

from collections.abc import Callable, Iterator

from checker.conduct import desk, disputes, lists, office, players, reports, sections, steps, titles
from checker.entries import NONSENSE, Entry, in_plain_words
from checker.record import Record

Rule = Callable[[Record, Entry], Iterator[str]]

# Every type of event: its latest version, and its rules besides those of `office.any_entry`.
EVENTS: dict[str, tuple[int, list[Rule]]] = {
    "ledger.opened": (1, []),
    "rules.adopted": (1, [lists.adoption]),
    "officer.appointed": (1, [office.by_a_chairman, office.appointment]),
    "officer.dismissed": (1, [office.by_a_chairman, office.dismissal]),
    "fault.acknowledged": (1, [office.by_a_chairman, office.acknowledgement]),
    "account.opened": (1, [desk.opening]),
    "account.reopened": (1, [desk.change]),
    "account.disabled": (1, [desk.change]),
    "account.erased": (1, [desk.change]),
    "organiser.trusted": (1, [desk.change]),
    "organiser.assigned": (1, [desk.change]),
    "scheduler.enabled": (1, []),
    "scheduler.disabled": (1, []),
    "players.registered": (1, [players.registration]),
    "players.amended": (1, [players.amendment]),
    "player.merged": (1, [players.merge]),
    "player.unmerged": (1, [players.unmerge]),
    "player.erased": (2, [players.erasure]),
    "members.amended": (1, [players.in_the_register]),
    "fide_list.noted": (1, [players.in_the_register]),
    "tournament.registered": (3, [steps.registration, sections.fits_congress]),
    "tournament.amended": (3, [steps.is_open, steps.amendment, sections.fits_congress, disputes.respects_appeals]),
    "tournament.rejected": (3, [steps.is_open, steps.ground, disputes.respects_appeals]),
    "tournament.declined": (3, [steps.is_open, steps.ground, disputes.respects_appeals]),
    "tournament.reinstated": (2, [steps.is_open, sections.congress_is_good, disputes.respects_appeals]),
    "tournament.cancelled": (2, [steps.is_open, disputes.respects_appeals]),
    "appeal.lodged": (2, [steps.is_open, disputes.in_time]),
    "appeal.upheld": (2, [steps.is_open, sections.congress_is_good, disputes.impartial]),
    "appeal.dismissed": (2, [steps.is_open, disputes.impartial]),
    "appeal.withdrawn": (1, [steps.is_open]),
    "complaint.lodged": (1, [disputes.complaint]),
    "complaint.decided": (1, [disputes.answer]),
    "waiver.requested": (3, [disputes.request]),
    "waiver.refused": (1, [office.by_a_chairman, disputes.refusal]),
    "report.received": (1, [desk.arrival]),
    "report.accepted": (1, [desk.was_waiting]),
    "report.returned": (1, [desk.was_waiting]),
    "results.submitted": (
        4,
        [
            steps.is_open,
            reports.next_part,
            reports.in_time,
            reports.possible,
            disputes.respects_appeals,
            desk.was_waiting,
        ],
    ),
    "results.corrected": (
        4,
        [steps.is_open, reports.same_part, reports.possible, disputes.respects_appeals, desk.was_waiting],
    ),
    "results.detailed": (2, [reports.details]),
    "results.kept_as_history": (1, [steps.is_open]),
    "results.withdrawn": (3, [steps.is_open, disputes.respects_appeals]),
    "norm.certified": (1, [titles.any_entry, titles.norm, titles.certificate]),
    "norm.recorded": (1, [titles.any_entry, titles.norm]),
    "norm.revoked": (1, [titles.any_entry, titles.revocation]),
    "title.awarded": (1, [titles.any_entry, titles.title]),
    "title.revoked": (1, [titles.any_entry, titles.title]),
    "evaluations.attached": (1, []),
    "evaluations.detached": (1, []),
    "list.imported": (3, [players.in_the_register, lists.opening]),
    "list.withdrawn": (1, [lists.withdrawal]),
    "list.published": (1, [lists.publication, lists.revision, sections.rated_with_congress]),
    "list.held": (1, [lists.hold]),
    "list.released": (1, [lists.hold]),
    "list.annulled": (1, [office.by_a_chairman, lists.annulment]),
    "ratings.assigned": (2, [players.in_the_register, lists.assignment]),
}


def faults(record: Record, entry: Entry) -> Iterator[str]:
    yield from office.any_entry(record, entry)
    code = entry.body.get("code")
    if code and code.upper() not in record.tournaments and entry.type != "tournament.registered":
        yield f"{code} was never registered."
    elif entry.type in EVENTS:
        for rule in EVENTS[entry.type][1]:
            yield from rule(record, entry)


def admit(record: Record, entry: Entry, rule: Rule = faults) -> list[str]:
    """Judge an entry and put it on the record, where it stands whether it was allowed or not."""
    found: list[str] = []
    try:
        found += rule(record, entry)
        record.add(entry)
    except NONSENSE as error:
        return found or [f"It is malformed, or cannot follow the events before it: {in_plain_words(error)}."]
    return found
