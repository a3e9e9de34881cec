"""What monitoring must hear about."""

from ledger import lists
from ledger.common.text import counted
from ledger.errors import Unproven
from ledger.messages import Message
from ledger.office import BaseLedger
from ledger.overview.outstanding import pool_status
from ledger.projections.history.proof import proven_list, require_on_record
from ledger.projections.state.state import State
from ledger.projections.state.which_list import cutoff, due_reports, next_list
from ledger.rules.editions import POOLS, Pool
from ledger.store import compaction, log


def overdue_faults(ledger: BaseLedger) -> list[str]:
    with ledger.brief_reading() as view:
        overdue = {pool: pool_status(view, pool).overdue for pool in view.state.pools_in_use()}
    return [
        f"Overdue: {counted(len(days), f'{pool} list')}, from that of {days[0]}."
        for pool, days in overdue.items()
        if days
    ]


def clock_faults(ledger: BaseLedger) -> list[str]:
    head = log.pinned_head(ledger.database)
    with ledger.database.reading() as connection:
        recorded_at = log.recorded_at(connection, head)
    with ledger.brief_reading() as view:
        return [fault.message for fault in lists.clock_faults(view.state, recorded_at, ledger.clock())]


def erasure_faults(ledger: BaseLedger) -> list[str]:
    if not compaction.is_due(ledger.database):
        return []
    fault = "An erasure is not finished: the database's files may still hold the erased text."
    return [Message(fault, cause="erasure-unfinished" if ledger.database.on_sqlite else "erasure-unfinished-on-server")]


def proof_faults(ledger: BaseLedger) -> list[str]:
    """Why a publication would be refused. It works out each pool's next list, and writes nothing."""
    faults = []
    with ledger.database.snapshot() as snapshot:
        for pool in POOLS:
            try:
                with type(ledger)(snapshot, ledger.clock).brief_reading() as view:
                    _prove(view.state, pool)
            except Unproven as fault:
                faults.append(str(fault))
    return list(dict.fromkeys(faults))


def _prove(state: State, pool: Pool) -> None:
    state.storage.prove()
    if day := next_list(state, pool):
        until = cutoff(state, pool, day)
        proven_list(state, pool, day, until, due_reports(state, pool, day, until))
        # A revision of the latest list starts from the one before it.
        *earlier, latest = state.lists(pool)
        if not latest.imported:
            require_on_record(state, earlier[-1])
