"""Checksums of the cached tables, by which a publication proves all that it reads without a replay.

The tables are cut into parts: a kind of record, a range of players' rosters, a layer. A layer never changes, and has
one hash. The others have the sum of their rows' hashes, to which a writer adds its own change alone. So a row that was
changed, added or deleted by other means keeps its part wrong, whatever is written afterwards, until a rebuild.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from hashlib import blake2b
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, delete, select

from ledger.errors import Unproven
from ledger.store.schema import records
from ledger.store.sql import KEYS_PER_QUERY, batches, insert_rows

KIND = "checksum"
_MODULUS = 2**128
_SUMS = select(records.c.key, records.c.value).where(
    records.c.kind == KIND, records.c.key.in_(bindparam("parts", expanding=True))
)
Pairs = Iterable[Any]  # of a key and its text


def sum_of(rows: Pairs) -> int:
    return sum(int.from_bytes(blake2b(f"{key} {text}".encode(), digest_size=16).digest()) for key, text in rows)


def sum_rows(sums: Mapping[str, int]) -> Iterator[tuple[str, str, str]]:
    """An empty part has no row."""
    return ((KIND, part, str(total % _MODULUS)) for part, total in sums.items() if total % _MODULUS)


def damaged(part: str) -> Unproven:
    return Unproven(
        f"The ledger's cached tables are damaged ({part}), so nothing was built on them.", cause="damaged-cache"
    )


class Proof:
    """What one transaction has read. Nothing is checked, and little spent, unless it demands the proof."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._demanded = False
        self._read: set[Hashable] = set()
        self._unchecked: list[Callable[[], object]] = []
        self._changes: Counter[str] = Counter()

    def demand(self) -> None:
        """Check all that has been read, and from now on whatever is about to be."""
        self._demanded = True
        while self._unchecked:
            self._unchecked.pop()()

    def rests_on(self, part: str, rows: Executable, **values: object) -> None:
        """On a part with a sum, whose rows the query gives."""
        self.rests_on_check(part, partial(_require_sum, self._connection, part, rows, values))

    def rests_on_check(self, part: Hashable, check: Callable[[], object]) -> None:
        if part not in self._read:
            self._read.add(part)
            self._unchecked.append(check)
            if self._demanded:
                self.demand()

    def checked(self, part: Hashable) -> None:
        """By its reader, so that it need not be read again."""
        self._read.add(part)

    def changed(self, part: str, removed: Pairs, added: Pairs) -> None:
        self._changes[part] += sum_of(added) - sum_of(removed)

    def save(self) -> None:
        for parts in batches(self._changes):
            stored = _stored(self._connection, parts)
            self._connection.execute(delete(records).where(records.c.kind == KIND, records.c.key.in_(parts)))
            insert_rows(self._connection, records, sum_rows({p: stored[p] + self._changes[p] for p in parts}))


def _require_sum(connection: Connection, part: str, rows: Executable, values: Mapping[str, object]) -> None:
    total = sum(map(sum_of, connection.execute(rows, values).partitions(KEYS_PER_QUERY)))
    if total % _MODULUS != _stored(connection, [part])[part]:
        raise damaged(part)


def _stored(connection: Connection, parts: list[str]) -> Counter[str]:
    try:
        return Counter({part: int(text) for part, text in connection.execute(_SUMS, {"parts": parts}).all()})
    except (TypeError, ValueError) as error:
        raise damaged("a checksum") from error
