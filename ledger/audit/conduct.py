"""Whether each entry was one that its author could make. The rules are the checker's, not those that admitted it."""

from checker import conduct
from checker.files import entry_of
from checker.record import Record
from ledger.audit.problems import Problem
from ledger.store.chain import StoredEvent


class Conduct:
    def __init__(self) -> None:
        self._record = Record()

    def problems(self, row: StoredEvent) -> list[Problem]:
        """For each readable row of the log, in order."""
        return [Problem(row.seq, fault) for fault in conduct.admit(self._record, entry_of(row._asdict()))]
