"""The numbering, the hash chain and the transactions' ends, checked on the stored text."""

from collections.abc import Iterable, Iterator

from ledger.audit.problems import Damage, Problem
from ledger.store.chain import BEFORE_THE_FIRST, StoredEvent, event_hash


def checked(rows: Iterable[StoredEvent], problems: list[Problem], to_the_end: bool = True) -> Iterator[StoredEvent]:
    """Pass the rows on. Each is checked against the stored hash before it, so that one fault is one problem."""
    seq, last_seq, previous_hash = 0, 0, BEFORE_THE_FIRST
    for row in rows:
        if row.seq <= seq:
            problems.append(Damage(row.seq, f"A row numbered {row.seq} stands where entry {seq + 1} should."))
            continue
        if row.seq != seq + 1:
            missing = "It is" if row.seq == seq + 2 else f"It and the entries up to {row.seq - 1} are"
            problems.append(Damage(seq + 1, f"{missing} missing from the log."))
        elif event_hash(previous_hash, row) != row.hash:
            problems.append(Damage(row.seq, "Its hash does not follow from its content and the hash before it."))
        elif not isinstance(row.last_seq, int) or row.last_seq < row.seq or (seq < last_seq != row.last_seq):
            problems.append(Damage(row.seq, "It does not belong to the transaction that it stands in."))
        seq, last_seq, previous_hash = row.seq, row.last_seq if isinstance(row.last_seq, int) else 0, row.hash
        yield row
    if to_the_end and seq < last_seq:
        problems.append(Damage(seq + 1, f"The log ends in the middle of a command, which ran to entry {last_seq}."))
    if to_the_end and not seq:
        problems.append(Damage(1, "The log is empty."))
