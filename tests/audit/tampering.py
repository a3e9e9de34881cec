"""Makes every single edit, deletion and swap of rows in a copy of a ledger, and verifies after each.

For any SQLite ledger, from the checkout:  python -m tests.audit.tampering LEDGER
"""

import shutil
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

from ledger.audit.verifying import verify
from ledger.store.database import Database
from ledger.store.schema import LOG_AND_CACHES, metadata
from tests.audit.sample import unguarded

TABLES = [table.name for table in LOG_AND_CACHES]


class Change(NamedTuple):
    kind: str
    table: str
    before: list[tuple]
    after: list[tuple]


def changes(path, table):
    """Any two events are swapped. In the other tables each row's content is swapped with the next one's."""
    width = len(metadata.tables[table].primary_key)
    with closing(sqlite3.connect(path)) as connection:
        rows = connection.execute(f"SELECT * FROM {table}").fetchall()
    keys = {row[:width] for row in rows}
    for row in rows:
        yield Change("deletion", table, [row], [])
        for column, value in enumerate(row):
            candidates = ((*row[:column], other, *row[column + 1 :]) for other in near(value))
            yield Change(
                "edit", table, [row], [next(c for c in candidates if column >= width or c[:width] not in keys)]
            )
    for one, other in combinations(rows, 2) if table == "events" else pairwise(rows):
        if one[width:] != other[width:]:
            yield Change("swap", table, [one, other], [one[:width] + other[width:], other[:width] + one[width:]])


def near(value):
    """The smallest edits: the next numbers, or another last digit, which leaves JSON, dates and hashes well formed."""
    if isinstance(value, int):
        yield from range(value + 1, value + 100_000)
    elif digits := [at for at, character in enumerate(value) if character.isdigit()]:
        at = digits[-1]
        yield from (value[:at] + str((int(value[at]) + step) % 10) + value[at + 1 :] for step in range(1, 10))
    yield f"{value}x"


def detected(path, scratch, change):
    """A change to the log must also be reported at the event that it touched."""
    shutil.copyfile(path, scratch.path)
    key = [column.name for column in metadata.tables[change.table].primary_key]
    with unguarded(scratch.path) as connection:
        for row in change.before:
            where = " AND ".join(f'"{name}" = ?' for name in key)
            connection.execute(f"DELETE FROM {change.table} WHERE {where}", row[: len(key)])
        for row in change.after:
            connection.execute(f"INSERT INTO {change.table} VALUES ({', '.join('?' * len(row))})", row)
    found = verify(scratch)
    cut_off_the_end = not change.after and change.before and change.before[0][0] == found.events + 1
    if change.table == "events" and change.before and not cut_off_the_end:
        return {row[0] for row in change.before} <= {problem.event for problem in found.problems}
    return not found.ok


def main(path):
    if not verify(Database(path)).ok:
        sys.exit(f"{path} fails `audit verify` as it is.")
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        scratch = Database(Path(folder, "copy.db"))
        for table in TABLES:
            made = list(changes(path, table))
            unseen = [change for change in made if not detected(path, scratch, change)]
            print(f"{table}: {dict(Counter(change.kind for change in made))}, missed {len(unseen)}", flush=True)
            missed += len(unseen)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
