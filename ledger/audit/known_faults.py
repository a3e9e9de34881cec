"""Faults that a chairman has put on record, told apart from new ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from ledger.audit.entries import with_reasons
from ledger.audit.problems import Damage, Problem, WrongDigest
from ledger.common.text import counted, itemised
from ledger.errors import NotFound, Refusal
from ledger.events.office import FaultAcknowledged
from ledger.office import Action, Caution, Decision, Note
from ledger.projections.state.records import Acknowledgement
from ledger.projections.state.state import State
from ledger.store import log
from ledger.store.database import Database

MOST_FAULTS_SHOWN = 10


@dataclass(frozen=True)
class KnownFault:
    event: int
    message: str
    acknowledged_in: int  # the event that put it on record
    on: date
    by: str
    reason: str | None


def set_apart(database: Database, state: State, problems: Sequence[Problem]) -> tuple[list[Problem], list[KnownFault]]:
    """The new problems, and the known faults."""
    on_record = _on_record(database, state)
    new, known = [], []
    for problem in problems:
        covering = [on_record.get((problem.event, key)) for key in problem.keys]
        if all(covering) and (made := covering[-1]) and not isinstance(problem, Damage):
            known.append(KnownFault(made.event, problem.message, made.seq, made.on, made.by, made.reason))
        else:
            new.append(problem)
    return new, with_reasons(database, known) if known else []


def _on_record(database: Database, state: State) -> dict[tuple[int | None, str], Acknowledgement]:
    """By event and key. An acknowledgement lapses if its event is rewritten."""
    return {
        (made.event, key): made
        for made in state.acknowledgements.all()
        for row in log.stored_events(database, made.event, after=made.event - 1)
        if row.hash == made.hash
        for key in made.covers
    }


def hashes_of(database: Database, events: Sequence[int]) -> dict[int, str]:
    if (last := max(events)) > (head := log.pinned_head(database)):
        raise NotFound(f"There is no entry {last}: the ledger has {head:,}.")
    return {seq: log.read_row(database, seq).hash for seq in events}


def acknowledge(
    action: Action, hashes: Mapping[int, str], reason: str, problems: Sequence[Problem], known: Sequence[KnownFault]
) -> Decision:
    """`hashes` has each event to acknowledge. `problems` and `known` are what a verification has just found."""
    left = [problem for problem in problems if problem.event and not isinstance(problem, Damage)]
    for seq in sorted(hashes):
        found = [problem for problem in problems if problem.event == seq]
        if faults := [problem for problem in found if not isinstance(problem, Damage)]:
            messages = tuple(fault.message for fault in faults)
            digest = next((fault.replayed for fault in faults if isinstance(fault, WrongDigest)), None)
            covers = tuple(sorted({key for fault in faults for key in fault.keys}))
            yield FaultAcknowledged(
                event=seq, hash=hashes[seq], faults=messages, covers=covers, digest=digest, reason=action.reason(reason)
            )
            yield Note(
                itemised(f"Put {counted(len(faults), 'fault')} of entry {seq} on record:", messages, MOST_FAULTS_SHOWN)
            )
            if digest:
                yield Note("The list stays as published.", cause="wrong-list-acknowledged")
            left = [problem for problem in left if problem not in faults]
        elif any(fault.event == seq for fault in known):
            yield Note(f"The faults of entry {seq} are already on record. Nothing changed.")
        elif found:
            raise Refusal(found[0], " That has to be put right, and cannot be acknowledged.", cause="damage-to-mend")
        else:
            raise NotFound(f"The audit finds no fault at entry {seq}.", cause="no-fault-there")
    if left:
        yield Caution(itemised("Other faults are not yet on record:", left, MOST_FAULTS_SHOWN))
