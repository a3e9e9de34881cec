"""The birth years that decide a K, were every player private."""

from contextlib import closing

from checker.files import entry_of
from checker.verdict import Examination
from ledger.audit.history import stored_stand_ins
from ledger.store import log
from ledger.store.database import Database


def both_ways(db):
    """As a whole check finds them, and as the public history does. The second is None if it has no quick way."""
    examination = Examination(with_conduct=False)
    with closing(Database(str(db))) as database:
        entries = [entry_of(row._asdict()) for row in log.stored_events(database, log.pinned_head(database))]
        for entry in _without_withdrawn_lists(entries):
            examination.take(entry)
        found = stored_stand_ins(database, entries, set(examination.record.birth_years))
    return examination.claims.lists.ages.decisive, found


def _without_withdrawn_lists(entries):
    """Nothing rests on their K."""
    kept = []
    for entry in entries:
        if entry.type == "list.withdrawn":
            gone = "list.imported", entry.body["pool"], entry.body["date"]
            kept = [one for one in kept if (one.type, one.body.get("pool"), one.body.get("date")) != gone]
        else:
            kept.append(entry)
    return kept


def missed(db):
    """Those for which the public history would give too early a year, and so fail its check."""
    needed, found = both_ways(db)
    return {} if found is None else {key: year for key, year in needed.items() if found.get(key, 0) < year}
